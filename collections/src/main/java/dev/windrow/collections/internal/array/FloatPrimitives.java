package dev.windrow.collections.internal.array;

import dev.windrow.runtime.internal.Backend;
import java.lang.foreign.MemorySegment;

/** The inner loops over floats. The scalar and the vector twin give the same bits. */
interface FloatPrimitives {
    FloatPrimitives BEST = Backend.SIMD ? VectorFloatPrimitives.create() : new ScalarFloatPrimitives();

    int ACCUMULATORS = 16;

    /** A whole number of vectors and of 3D points. Arrays of this length hold something for each float in turn. */
    int PERIOD = 24;

    void scaleAndAdd(MemorySegment target, long to, MemorySegment source, long from, int count, float scale);

    /** Leaves NaN as it is. */
    void clamp(MemorySegment values, long start, int count, float[] mins, float[] maxes);

    /** Adds float {@code i} to {@code sums[at + i % 16]}. */
    void accumulate(MemorySegment values, long start, int count, float[] sums, int at);

    /** Widens {@link #PERIOD} minima at {@code at}, and as many maxima after them, which are kept as ordered ints. */
    void enclose(MemorySegment values, long start, int count, int[] bounds, int at);
}
