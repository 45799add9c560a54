package dev.windrow.samples.cli;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the heap bytes allocated by all threads that were alive when it was made, without allocating itself. */
final class AllocationMeter {
    private static final int CALLS_TO_OPTIMISE = 50_000;
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] ids = threads.getAllThreadIds();

    AllocationMeter() {
        // HotSpot interns a class's strings when it first optimises it. The meter must not count its own.
        for (int call = 0; call < CALLS_TO_OPTIMISE; call++) {
            threads.getThreadAllocatedBytes(ids[0]);
        }
    }

    long bytes() {
        long total = 0;
        for (long id : ids) {
            total += Math.max(threads.getThreadAllocatedBytes(id), 0);
        }
        return total;
    }
}
