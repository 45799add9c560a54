package dev.windrow.collections.internal.hash;

import static org.agrona.BitUtil.CACHE_LINE_LENGTH;

import dev.windrow.collections.internal.Bits;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Hashes a block of keys, and touches their buckets in a loop so short that the cache misses overlap. */
class Lookahead {
    /** A smaller table is in the cache anyway. */
    private static final long LARGE_TABLE_BYTES = 512 << 10;

    final Bits keys = new Bits();
    final Bits values = new Bits();
    final int[] homes = new int[Bits.BLOCK];

    /** Stands in for the bucket of a key that is absent. Nobody reads it. */
    final MemorySegment sink = Arena.ofAuto().allocate(CACHE_LINE_LENGTH, CACHE_LINE_LENGTH);

    @SuppressWarnings("UnusedVariable") // Java has no prefetch, and a load whose result is unused is dropped.
    private long touched;

    void hashAndTouch(Table table, int count, boolean expectsNewKeys) {
        for (int i = 0; i < count; i++) {
            homes[i] = table.home(keys.values[i]);
        }
        if (table.byteSize() >= LARGE_TABLE_BYTES) {
            long sum = 0;
            for (int i = 0; i < count; i++) {
                sum += Raw.getLong(table.bucket(table.shape, homes[i]));
            }
            // Only a search for an absent key reads the count of its first bucket.
            for (int i = 0; expectsNewKeys && i < count; i++) {
                sum += table.overflowsAt(homes[i]);
            }
            touched = sum;
        }
    }
}
