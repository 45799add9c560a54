package dev.windrow.collections.internal.kd;

import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/**
 * Native memory that goes with its Java object. The loops of a search are so short that the bounds checks of Java arrays
 * would take a third of their time.
 */
final class Scratch {
    private MemorySegment segment;
    private long address;

    Scratch(long bytes) {
        segment = Arena.ofAuto().allocate(bytes, Layout.COLUMN);
        address = segment.address();
    }

    long address() {
        return Raw.bounded(address);
    }

    long bytes() {
        return segment.byteSize();
    }

    /** Keeps the contents. */
    void growTo(long bytes) {
        segment = Arena.ofAuto().allocate(bytes, Layout.COLUMN).copyFrom(segment);
        address = segment.address();
    }

    int get(int index) {
        return Raw.getInt(address() + (long) index * Integer.BYTES);
    }

    void set(int index, int value) {
        Raw.putInt(address() + (long) index * Integer.BYTES, value);
    }

    long at(int index) {
        return address() + (long) index * Integer.BYTES;
    }
}
