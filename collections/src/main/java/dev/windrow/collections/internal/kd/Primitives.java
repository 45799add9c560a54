package dev.windrow.collections.internal.kd;

import dev.windrow.runtime.internal.Backend;

/** The inner loops of the KD-tree, on ints at the given addresses. The scalar and the vector twin give the same results. */
interface Primitives {
    Primitives BEST = Backend.SIMD ? VectorPrimitives.create() : new ScalarPrimitives();

    /** Widens a box, as ordered ints x, y, z, unused of the minimum and then of the maximum, to hold some records. */
    void enclose(long records, int count, int[] box, int at);

    /**
     * Writes a key for each child of a node: its squared distance from the probe, rounded down, with its lane in the low
     * three bits. Returns the smallest.
     */
    int measureChildren(long node, Probe probe, long keys);

    /** Returns the smallest of eight keys that is above {@code last}, or {@link Layout#FAR}. */
    int nextKey(long keys, int last);

    /** Returns a bit for each of eight keys that is at most the bound. */
    int keysWithin(long keys, int bound);

    /** Writes 32 squared distances from the probe's point, {@link Layout#FAR} past the count. Returns the smallest. */
    int measureLeaf(long leaf, int count, Probe probe, long distances);

    /** Writes 32 distances: 0 for a point in the probe's box, and {@link Layout#FAR} otherwise. */
    void measureBox(long leaf, int count, Probe probe, long distances);

    /**
     * Lets 32 distances sink into rows of eight, in which each lane keeps its smallest in order. Each pair of lanes
     * {@code i} and {@code i + 4} then has {@code rowCount} smallest. Returns the largest of all those, which at least
     * {@code 4 * rowCount} distances do not exceed.
     */
    int sink(long distances, long rows, int rowCount);

    /**
     * Writes a key for each distance within the bound, in order: the distance, with its index in the bits of the mask.
     * Returns their number. The distances are a multiple of eight.
     */
    int select(long distances, int count, int bound, int indexMask, long keys);

    /** Returns the most keys that {@link #sort} takes. */
    int mostSorted();

    /** Writes distinct keys in rising order. It may use as many ints again, and 32 more, after them. */
    void sort(long keys, int count, long sorted);

    /** Makes each distance of a leaf {@link Layout#FAR} if its word has a value under a mask, and returns the smallest. */
    int exclude(long distances, int count, long words, int mask, int value);
}
