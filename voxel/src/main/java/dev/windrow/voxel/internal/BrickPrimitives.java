package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Backend;
import java.lang.foreign.MemorySegment;

/** The inner loops of the octree. The scalar and the vector twin give the same results. */
interface BrickPrimitives {
    BrickPrimitives BEST = Backend.SIMD ? VectorBrickPrimitives.create() : new ScalarBrickPrimitives();

    /** Whether the 64 rows of a dense brick, each a multiple of eight bytes, all equal the first. */
    boolean rowsAreEqual(MemorySegment source, long start, int rowBytes, long rowStride, long slabStride);

    /** Copies a brick whose rows are eight ints each. */
    void copyRows(MemorySegment source, long start, long rowStride, long slabStride, int[] values);

    /**
     * Adds 1 to the rank of each of 512 values that is above {@code floor}, and returns the least of those, or else the
     * least of all. Values compare as unsigned.
     */
    int rankAbove(int[] values, int floor, int[] ranks);

    /** Packs 512 fields of 1 to 32 bits into the {@code 16 * bits} words of a brick. */
    void pack(int[] fields, int bits, int[] words);

    /** Counts the fields in a brick's box whose bits under the mask are not the expected ones. */
    int countOthers(Encoding in, long voxels, int bits, int mask, int expected, long box);
}
