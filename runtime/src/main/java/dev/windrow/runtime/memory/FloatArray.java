package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;

// One master serves all six primitive types: see variants.xml.

/** An off-heap array of {@code float}. {@link Container} says which threads may call it. */
public sealed class FloatArray extends NativeArray implements FloatSequence {
    private static final int BYTES = (int) Raw.FLOAT.byteSize();

    private FloatArray(Allocator allocator, int length) {
        super(allocator, FloatArray.class, length, BYTES);
    }

    private FloatArray(MemorySegment segment) {
        super(segment, FloatArray.class, BYTES);
    }

    private FloatArray(FloatArray parent, int start, int end) {
        super(parent, start, end);
    }

    /** Returns an array of zeros. */
    public static FloatArray allocate(Allocator allocator, int length) {
        return new FloatArray(allocator, length);
    }

    /** Returns an array that holds a copy of {@code values}. */
    public static FloatArray copyOf(Allocator allocator, float... values) {
        FloatArray array = allocate(allocator, values.length);
        array.copyFrom(values, 0, 0, values.length);
        return array;
    }

    /** Returns an array over memory that stays the caller's. Jobs can use it unless its arena is confined. */
    public static FloatArray wrap(MemorySegment segment) {
        return new Wrapped(segment);
    }

    @Override
    public final FloatArray named(String name) {
        super.named(name);
        return this;
    }

    @Override
    @InlinedLate
    public float get(int index) {
        return inWindow(index, false) ? Raw.getFloat(at(index)) : load(index);
    }

    @Override
    @InlinedLate
    public void set(int index, float value) {
        if (inWindow(index, true)) {
            Raw.putFloat(at(index), value);
        } else {
            store(index, value);
        }
    }

    /** Returns elements {@code [start, end)} as an array that shares this one's memory, guard and lifetime. */
    public FloatArray slice(int start, int end) {
        return new FloatArray(this, start, end);
    }

    @Override
    public final void copyFrom(float[] source, int sourceStart, int start, int count) {
        copyIn(start, count, Raw.FLOAT, source, sourceStart);
    }

    @Override
    public final void copyTo(int start, float[] target, int targetStart, int count) {
        copyOut(start, count, Raw.FLOAT, target, targetStart);
    }

    final float load(int index) {
        long entry = enter(index, 1, false);
        try {
            return memory.get(Raw.FLOAT, at(index));
        } finally {
            guard.leave(entry);
        }
    }

    final void store(int index, float value) {
        long entry = enter(index, 1, true);
        try {
            memory.set(Raw.FLOAT, at(index), value);
        } finally {
            guard.leave(entry);
        }
    }

    final long at(int index) {
        return Raw.bounded(base) + (long) index * BYTES;
    }

    /** A subclass rather than a branch, so that only the loops that meet one pay for it. */
    private static final class Wrapped extends FloatArray {
        Wrapped(MemorySegment segment) {
            super(segment);
        }

        Wrapped(Wrapped parent, int start, int end) {
            super(parent, start, end);
        }

        @Override
        @InlinedLate
        public float get(int index) {
            return inWindow(index, false) ? memory.get(Raw.FLOAT, at(index)) : load(index);
        }

        @Override
        @InlinedLate
        public void set(int index, float value) {
            if (inWindow(index, true)) {
                memory.set(Raw.FLOAT, at(index), value);
            } else {
                store(index, value);
            }
        }

        @Override
        public FloatArray slice(int start, int end) {
            return new Wrapped(this, start, end);
        }
    }
}
