package dev.windrow.collections.internal.kd;

import dev.windrow.runtime.internal.Backend;

/** The inner loops of the KD-tree. The scalar and the vector twin give the same results. */
interface Primitives {
    Primitives BEST = Backend.SIMD ? VectorPrimitives.create() : new ScalarPrimitives();

    /** Widens a box, as ordered ints x, y, z, unused of the minimum and then of the maximum, to hold some records. */
    void enclose(long records, int count, int[] box, int at);

    /**
     * Writes a key for each child of a node: its squared distance from the probe, rounded down, with its lane in the low
     * three bits.
     */
    void measureChildren(long node, Probe probe, int[] keys, int at);

/** Writes 32 squared distances from the probe's point, {@link Layout#FAR} past the count. Returns the smallest. */
    int measureLeaf(long leaf, int count, Probe probe, int[] distances);

    /** Writes 32 distances: 0 for a point in the probe's box, and {@link Layout#FAR} otherwise. */
    void measureBox(long leaf, int count, Probe probe, int[] distances);

    /**
     * Lets 32 distances sink into rows of eight, in which each lane keeps its smallest. Returns the largest of the last
     * row, which at least {@code 8 * rowCount} of all distances so far do not exceed.
     */
    int sink(int[] distances, int count, int[] rows, int rowCount);

    /** Adds the distances within the bound to the candidates, in order, with the words of their ids. */
    void collect(int[] distances, int count, int firstWord, int bound, Candidates into);

    /** Drops the candidates beyond the bound, and keeps the order of the rest. */
    void prune(Candidates candidates, int bound);

    /** Writes the candidates' hits in rising order. */
    void sort(Candidates candidates, Tree tree);
}
