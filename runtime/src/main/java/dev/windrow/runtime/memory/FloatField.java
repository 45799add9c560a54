package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemoryLayout.PathElement;

// One master serves all six primitive types: see variants.xml.

/**
 * One {@code float} field of every struct in a {@link StructArray}. Jobs declare the array, and the threads that may
 * use the array may use this.
 */
public final class FloatField {
    private final StructArray array;
    private final long base;
    private final int stride;

    private FloatField(StructArray array, PathElement... path) {
        this.array = array;
        this.base = array.fieldBase(Raw.FLOAT, path);
        this.stride = (int) array.layout().byteSize();
    }

    public static FloatField of(StructArray array, String name) {
        return new FloatField(array, PathElement.groupElement(name));
    }

    /** Returns a field inside a nested struct or sequence. */
    public static FloatField of(StructArray array, PathElement... path) {
        return new FloatField(array, path);
    }

    @InlinedLate
    public float get(int index) {
        if (array.inWindow(index, false)) {
            return array.isWrapped() ? array.memory.get(Raw.FLOAT, at(index)) : Raw.getFloat(at(index));
        }
        long entry = array.enter(index, 1, false);
        try {
            return array.memory.get(Raw.FLOAT, at(index));
        } finally {
            array.guard.leave(entry);
        }
    }

    @InlinedLate
    public void set(int index, float value) {
        if (array.inWindow(index, true)) {
            if (array.isWrapped()) {
                array.memory.set(Raw.FLOAT, at(index), value);
            } else {
                Raw.putFloat(at(index), value);
            }
            return;
        }
        long entry = array.enter(index, 1, true);
        try {
            array.memory.set(Raw.FLOAT, at(index), value);
        } finally {
            array.guard.leave(entry);
        }
    }

    private long at(int index) {
        // The mask shows the JIT that the product cannot overflow.
        return Raw.bounded(base) + (long) index * (stride & (2 * StructArray.MAX_STRUCT_BYTES - 1));
    }
}
