package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;

/**
 * An off-heap array of 3D vectors. {@link Container} says which threads may call it.
 *
 * <p>The layout is that of a tightly packed vertex buffer: element {@code i} is the floats x, y and z, in native byte
 * order, at byte {@code 12 * i}. Java arrays that are copied in and out hold the floats in the same order.
 */
public sealed class Float3Array extends NativeArray implements Float3Sequence {
    private static final int BYTES = 3 * Float.BYTES;
    private static final int X = 0;
    private static final int Y = Float.BYTES;
    private static final int Z = 2 * Float.BYTES;

    private Float3Array(Allocator allocator, int length) {
        super(allocator, Float3Array.class, length, BYTES);
    }

    private Float3Array(MemorySegment segment) {
        super(segment, Float3Array.class, BYTES);
    }

    private Float3Array(Float3Array parent, int start, int end) {
        super(parent, start, end);
    }

    /** Returns an array of zero vectors. */
    public static Float3Array allocate(Allocator allocator, int length) {
        return new Float3Array(allocator, length);
    }

    /** Returns an array that holds a copy of {@code xyz}: three floats for each element. */
    public static Float3Array copyOf(Allocator allocator, float... xyz) {
        if (xyz.length % 3 != 0) {
            throw new IllegalArgumentException("A Float3Array takes three floats an element, but got " + xyz.length);
        }
        Float3Array array = allocate(allocator, xyz.length / 3);
        array.copyFrom(xyz, 0, 0, array.length());
        return array;
    }

    /** Returns an array over memory that stays the caller's. Jobs can use it unless its arena is confined. */
    public static Float3Array wrap(MemorySegment segment) {
        return new Wrapped(segment);
    }

    @Override
    public final Float3Array named(String name) {
        super.named(name);
        return this;
    }

    @Override
    @InlinedLate
    public float x(int index) {
        return get(index, X);
    }

    @Override
    @InlinedLate
    public float y(int index) {
        return get(index, Y);
    }

    @Override
    @InlinedLate
    public float z(int index) {
        return get(index, Z);
    }

    @Override
    @InlinedLate
    public void set(int index, float x, float y, float z) {
        if (inWindow(index, true)) {
            long address = at(index);
            Raw.putFloat(address + X, x);
            Raw.putFloat(address + Y, y);
            Raw.putFloat(address + Z, z);
        } else {
            store(index, x, y, z);
        }
    }

    /** Returns elements {@code [start, end)} as an array that shares this one's memory, guard and lifetime. */
    public Float3Array slice(int start, int end) {
        return new Float3Array(this, start, end);
    }

    @Override
    public final void copyFrom(float[] source, int sourceStart, int start, int count) {
        copyIn(start, count, Raw.FLOAT, source, sourceStart);
    }

    @Override
    public final void copyTo(int start, float[] target, int targetStart, int count) {
        copyOut(start, count, Raw.FLOAT, target, targetStart);
    }

    private float get(int index, int axis) {
        return inWindow(index, false) ? Raw.getFloat(at(index) + axis) : load(index, axis);
    }

    final float load(int index, int axis) {
        long entry = enter(index, 1, false);
        try {
            return memory.get(Raw.FLOAT, at(index) + axis);
        } finally {
            guard.leave(entry);
        }
    }

    final void store(int index, float x, float y, float z) {
        long entry = enter(index, 1, true);
        try {
            put(index, x, y, z);
        } finally {
            guard.leave(entry);
        }
    }

    final void put(int index, float x, float y, float z) {
        memory.set(Raw.FLOAT, at(index) + X, x);
        memory.set(Raw.FLOAT, at(index) + Y, y);
        memory.set(Raw.FLOAT, at(index) + Z, z);
    }

    final long at(int index) {
        return Raw.bounded(base) + (long) index * BYTES;
    }

    /** A subclass rather than a branch, so that only the loops that meet one pay for it. */
    private static final class Wrapped extends Float3Array {
        Wrapped(MemorySegment segment) {
            super(segment);
        }

        Wrapped(Wrapped parent, int start, int end) {
            super(parent, start, end);
        }

        @Override
        @InlinedLate
        public float x(int index) {
            return read(index, X);
        }

        @Override
        @InlinedLate
        public float y(int index) {
            return read(index, Y);
        }

        @Override
        @InlinedLate
        public float z(int index) {
            return read(index, Z);
        }

        @Override
        @InlinedLate
        public void set(int index, float x, float y, float z) {
            if (inWindow(index, true)) {
                put(index, x, y, z);
            } else {
                store(index, x, y, z);
            }
        }

        private float read(int index, int axis) {
            return inWindow(index, false) ? memory.get(Raw.FLOAT, at(index) + axis) : load(index, axis);
        }

        @Override
        public Float3Array slice(int start, int end) {
            return new Wrapped(this, start, end);
        }
    }
}
