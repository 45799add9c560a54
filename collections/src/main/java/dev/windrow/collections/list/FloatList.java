package dev.windrow.collections.list;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.FloatSequence;

// One master serves all six primitive types: see variants.xml.

/** A growable off-heap list of {@code float}. {@link NativeList} says which threads may call it. */
public final class FloatList extends NativeList implements FloatSequence {
    private static final int BYTES = (int) Raw.FLOAT.byteSize();

    private FloatList(Allocator allocator, int capacity) {
        super(allocator, BYTES, capacity);
    }

    /** Returns an empty list with room for {@code capacity} elements. */
    public static FloatList allocate(Allocator allocator, int capacity) {
        return new FloatList(allocator, capacity);
    }

    public static FloatList allocate(Allocator allocator) {
        return allocate(allocator, 16);
    }

    @Override
    public FloatList named(String name) {
        super.named(name);
        return this;
    }

    @Override
    @InlinedLate
    public float get(int index) {
        long entry = store.enter(index, false);
        float value = Raw.getFloat(at(index));
        guard.leave(entry);
        return value;
    }

    @Override
    @InlinedLate
    public void set(int index, float value) {
        long entry = store.enter(index, true);
        Raw.putFloat(at(index), value);
        guard.leave(entry);
    }

    @InlinedLate
    public void add(float value) {
        Raw.putFloat(store.appendOne(BYTES), value);
    }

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

    private long at(int index) {
        return store.address() + (long) index * BYTES;
    }
}
