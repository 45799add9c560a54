package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Backend;

/** The inner loops of the octree. The scalar and the vector twin give the same results. */
interface BrickPrimitives {
    BrickPrimitives BEST = Backend.SIMD ? VectorBrickPrimitives.create() : new ScalarBrickPrimitives();

    /** Gives each long of a line of bricks the bits in which any of its 64 rows differs from the first. */
    void findDifferences(DenseBlock block, long start, int longs, int rowStride, int slabStride, long[] differences);

    /** Copies a brick whose rows are eight values of up to four bytes each. */
    void copyRows(DenseBlock block, long start, int rowStride, int slabStride, int[] values);

    /** Returns the least of 512 values that is above {@code floor}, or else the least of all. Values compare as unsigned. */
    int leastAbove(int[] values, int floor);

    /** Gives each of 512 values its index in a palette, which rises and repeats its last entry twice. */
    void rank(int[] values, int[] palette, int size, int[] ranks);

    /** Packs 512 fields of 1 to 32 bits into the {@code 16 * bits} words of a brick. */
    void pack(int[] fields, int bits, int[] words);

    /** Counts the fields in a brick's box whose bits under the mask are not the expected ones. */
    int countOthers(Encoding in, long voxels, int bits, int mask, int expected, long box);

    /** Undoes {@link #pack} for some rows. With a palette size of 1 to 16, it looks the fields up. */
    void unpack(Encoding in, long voxels, int bits, int[] palette, int size, int fromRow, int toRow, int[] target);

    /** Sets bit {@code y * 8 + z} of {@code marks[x]} for each value of some slabs whose bits under the mask are the expected ones. */
    void mark(int[] values, int mask, int expected, int fromX, int toX, long[] marks);

    /** Counts the voxels other than zero in a node's box, in children of a plain tree that hold zero and something else. */
    int countNonZero(Encoding in, int node, long children, long box, boolean stops);
}
