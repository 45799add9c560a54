package dev.windrow.runtime.jobs;

import java.util.function.IntSupplier;

/** One step of a job: a single call, or a loop over ranges. */
sealed interface Phase {
    Grant[] grants();

    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed, and read on the hot path.
    record Single(Grant[] grants, Kernel kernel) implements Phase {}

    /** A grain of 0 stands for the automatic one. A length that reads needs the windows open. */
    @SuppressWarnings("ArrayRecordComponent")
    record Ranged(
            Grant[] grants,
            IntSupplier length,
            boolean readsLength,
            int grain,
            RangeKernel kernel,
            SharingAdvice advice)
            implements Phase {
        private static final int MOST_RANGES = 256;
        private static final int FEWEST_RANGES = 16;
        private static final int SMALL_GRAIN = 64;
        private static final int WHOLE_VECTORS = 16;

        /** Depends on the length alone, so that ranges are the same on every machine. */
        int grainFor(int count) {
            if (grain > 0) {
                return grain;
            }
            int size = Math.max(
                    Math.ceilDiv(count, MOST_RANGES), Math.clamp(Math.ceilDiv(count, FEWEST_RANGES), 1, SMALL_GRAIN));
            return size < WHOLE_VECTORS ? size : Math.ceilDiv(size, WHOLE_VECTORS) * WHOLE_VECTORS;
        }
    }
}
