package dev.windrow.collections.list;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Float3Sequence;

/** A growable off-heap list of 3D vectors. {@link NativeList} says which threads may call it. */
public final class Float3List extends NativeList implements Float3Sequence {
    private static final int BYTES = 3 * Float.BYTES;

    private Float3List(Allocator allocator, int capacity) {
        super(allocator, BYTES, capacity);
    }

    /** Returns an empty list with room for {@code capacity} elements. */
    public static Float3List allocate(Allocator allocator, int capacity) {
        return new Float3List(allocator, capacity);
    }

    public static Float3List allocate(Allocator allocator) {
        return allocate(allocator, 16);
    }

    @Override
    public Float3List named(String name) {
        super.named(name);
        return this;
    }

    @Override
    @InlinedLate
    public float x(int index) {
        return get(index, 0);
    }

    @Override
    @InlinedLate
    public float y(int index) {
        return get(index, 1);
    }

    @Override
    @InlinedLate
    public float z(int index) {
        return get(index, 2);
    }

    @Override
    @InlinedLate
    public void set(int index, float x, float y, float z) {
        long entry = store.enter(index, true);
        put(at(index), x, y, z);
        guard.leave(entry);
    }

    @InlinedLate
    public void add(float x, float y, float z) {
        put(store.appendOne(3 * Float.BYTES), x, y, z);
    }

    /** Adds {@code count} vectors, given as x, y, z. {@code sourceStart} counts floats. */
    public void addAll(float[] source, int sourceStart, int count) {
        appendAll(source, source.length, sourceStart, count, Raw.FLOAT);
    }

    @Override
    public void copyFrom(float[] source, int sourceStart, int start, int count) {
        copyIn(start, count, Raw.FLOAT, source, sourceStart);
    }

    @Override
    public void copyTo(int start, float[] target, int targetStart, int count) {
        copyOut(start, count, Raw.FLOAT, target, targetStart);
    }

    private float get(int index, int axis) {
        long entry = store.enter(index, false);
        float value = Raw.getFloat(at(index) + (long) axis * Float.BYTES);
        guard.leave(entry);
        return value;
    }

    private static void put(long address, float x, float y, float z) {
        Raw.putFloat(address, x);
        Raw.putFloat(address + Float.BYTES, y);
        Raw.putFloat(address + 2 * Float.BYTES, z);
    }

    private long at(int index) {
        return store.address() + (long) index * BYTES;
    }
}
