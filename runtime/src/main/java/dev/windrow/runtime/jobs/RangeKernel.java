package dev.windrow.runtime.jobs;

/** The body of a range job. Several threads call it at once, each for other indices {@code [start, end)}. */
@FunctionalInterface
public interface RangeKernel {
    void run(int start, int end, Worker worker) throws Exception;
}
