package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;

/** A value for each of some {@link Placeholders}, which are added in the order of their tickets. */
final class Bindings {
    static final long UNKNOWN = 0;

    private static final int PAIR_BYTES = 2 * Long.BYTES;

    private final Buffer pairs;
    private int size;

    /** Where the last search ended. It is only a hint, so readers may race on it. */
    private int recent;

    Bindings(Storage storage) {
        pairs = storage.newBuffer();
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    void reserve(int count) {
        pairs.grow((long) count * PAIR_BYTES);
    }

    /** Fills room that was reserved. */
    void add(long placeholder, long value) {
        recent = size;
        Raw.putLong(pair(size), placeholder);
        Raw.putLong(pair(size++) + Long.BYTES, value);
    }

    /** Returns the value of a placeholder, or {@link #UNKNOWN}. */
    long get(long placeholder) {
        long address = find(placeholder);
        return address == 0 ? UNKNOWN : Raw.getLong(address);
    }

    /** Returns the address of a placeholder's value, or 0. Searches mostly ask for the same one again, or for the next. */
    @OutOfLine
    long find(long placeholder) {
        for (int low = 0, high = size - 1, probe = Math.min(recent, high), tries = 0;
                low <= high;
                probe = ++tries == 1 ? low : (low + high) >>> 1) {
            // The shift makes the sign of a 63-bit difference that of the long.
            long order = (placeholder - Raw.getLong(pair(probe))) << 1;
            if (order == 0) {
                recent = probe;
                return pair(probe) + Long.BYTES;
            } else if (order < 0) {
                high = probe - 1;
            } else {
                low = probe + 1;
            }
        }
        return 0;
    }

    private long pair(int index) {
        return pairs.address() + (long) index * PAIR_BYTES;
    }
}
