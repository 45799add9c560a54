package dev.windrow.collections.internal.array;

import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;

/** Moves one element of any size. The usual sizes skip the set-up of a bulk copy. */
final class Elements {
    private Elements() {}

    static void copy(MemorySegment source, long from, MemorySegment target, long to, int bytes) {
        if (bytes == Integer.BYTES) {
            target.set(Raw.INT, to, source.get(Raw.INT, from));
        } else if (bytes >= Long.BYTES && bytes <= 2 * Long.BYTES) {
            int last = bytes - Long.BYTES;
            target.set(Raw.LONG, to, source.get(Raw.LONG, from));
            target.set(Raw.LONG, to + last, source.get(Raw.LONG, from + last));
        } else {
            MemorySegment.copy(source, from, target, to, bytes);
        }
    }
}
