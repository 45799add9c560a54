package dev.windrow.samples.cli;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** Counts the heap bytes allocated by all threads that were alive when it was made, without allocating itself. */
final class AllocationMeter {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final long[] ids = threads.getAllThreadIds();

    long bytes() {
        long total = 0;
        for (long id : ids) {
            total += Math.max(threads.getThreadAllocatedBytes(id), 0);
        }
        return total;
    }
}
