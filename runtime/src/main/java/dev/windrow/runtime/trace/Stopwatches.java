package dev.windrow.runtime.trace;

import dev.windrow.runtime.jobs.JobSystem;

/** When each seat began its current stretch of work. */
final class Stopwatches {
    private static final int LONGS_PER_CACHE_LINE = 8;

    private final long[] nanos;

    Stopwatches(JobSystem jobs) {
        nanos = new long[jobs.seats() * LONGS_PER_CACHE_LINE];
    }

    void start(int seat) {
        nanos[seat * LONGS_PER_CACHE_LINE] = System.nanoTime();
    }

    long startedAt(int seat) {
        return nanos[seat * LONGS_PER_CACHE_LINE];
    }
}
