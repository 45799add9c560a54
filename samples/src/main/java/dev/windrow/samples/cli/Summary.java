package dev.windrow.samples.cli;

import dev.windrow.runtime.Windrow;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** What a run measured. A job's time is summed over all threads. */
record Summary(
        int frames,
        int workers,
        long warmUpNanos,
        long firstNanos,
        long p50Nanos,
        long p99Nanos,
        long firstBytes,
        long p50Bytes,
        long totalBytes,
        long stateHash,
        Map<String, Duration> jobTimes) {
    static Summary of(
            int workers,
            long warmUpNanos,
            long[] frameNanos,
            long[] frameBytes,
            long stateHash,
            Map<String, Duration> jobTimes) {
        long[] sorted = Arrays.stream(frameNanos).sorted().toArray();
        return new Summary(
                sorted.length,
                workers,
                warmUpNanos,
                frameNanos[0],
                percentile(sorted, 50),
                percentile(sorted, 99),
                frameBytes[0],
                percentile(Arrays.stream(frameBytes).sorted().toArray(), 50),
                Arrays.stream(frameBytes).sum(),
                stateHash,
                jobTimes);
    }

    void print(PrintStream out) {
        out.println("frames: " + frames);
        out.println("workers: " + workers);
        out.println("backend: " + Windrow.backend());
        out.println("warm-up ms: " + millis(warmUpNanos));
        out.println("first frame ms: " + millis(firstNanos));
        out.println("frame p50 ms: " + millis(p50Nanos));
        out.println("frame p99 ms: " + millis(p99Nanos));
        out.println("allocated bytes per frame: " + p50Bytes);
        out.println("allocated bytes in the first frame: " + firstBytes);
        out.println("allocated bytes in all frames: " + totalBytes);
        out.println("state hash: " + "%016x".formatted(stateHash));
        jobTimes.forEach((job, time) -> out.println("job " + job + " ms: " + millis(time.toNanos() / frames)));
    }

    private static long percentile(long[] sorted, int percent) {
        return sorted[Math.ceilDiv(sorted.length * percent, 100) - 1];
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.3f", nanos / 1e6);
    }
}
