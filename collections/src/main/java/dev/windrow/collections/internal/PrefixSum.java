package dev.windrow.collections.internal;

import dev.windrow.runtime.internal.Plan;

/** A parallel prefix sum: each range adds up its values, the totals are chained, and each range writes its sums. */
public final class PrefixSum {
    public interface Values {
        int length();

        long sum(int start, int end);

        /** Does all the work in one pass and returns true, or else false. It is asked where no other thread can help. */
        default boolean writeAlone(int length) {
            return false;
        }

        /** Called once, before anything is written. */
        default void total(long sum) {}

        /** Writes the running sums of {@code [start, end)}, given the sum of all before. */
        void write(int start, int end, long sumBefore, long sumAfter);
    }

    private static final int MOST_RANGES = 64;
    private static final int SMALLEST_GRAIN = 1 << 14;

    private final long[] sumsBefore = new long[MOST_RANGES + 1];
    private final Plan plan;
    private boolean isDone;
    private int length;
    private int grain = SMALLEST_GRAIN;

    public PrefixSum(Values values) {
        plan = new Plan()
                .once(seats -> {
                    length = values.length();
                    grain = Math.max(SMALLEST_GRAIN, Math.ceilDiv(length, MOST_RANGES));
                    isDone = (length <= grain || !Plan.hasHelpers(seats)) && values.writeAlone(length);
                    length = isDone ? 0 : length;
                })
                .forEach(
                        () -> length,
                        () -> grain,
                        (start, end, _) -> sumsBefore[start / grain + 1] = values.sum(start, end))
                .once(_ -> {
                    for (int range = 0; range < Math.ceilDiv(length, grain); range++) {
                        sumsBefore[range + 1] += sumsBefore[range];
                    }
                    if (!isDone) {
                        values.total(total());
                    }
                })
                .forEach(
                        () -> length,
                        () -> grain,
                        (start, end, _) ->
                                values.write(start, end, sumsBefore[start / grain], sumsBefore[start / grain + 1]));
    }

    public Plan plan() {
        return plan;
    }

    /** Valid from the last phase on, unless the values were written alone. */
    public long total() {
        return sumsBefore[Math.ceilDiv(length, grain)];
    }
}
