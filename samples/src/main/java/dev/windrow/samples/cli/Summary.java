package dev.windrow.samples.cli;

import dev.windrow.runtime.Windrow;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** What a run measured. A job's time is summed over all threads. */
record Summary(int workers, Histogram frameNanos, long garbageBytes, long stateHash, Map<String, Duration> jobTimes) {
    void print(PrintStream out) {
        long frames = frameNanos.getTotalCount();
        out.println("frames: " + frames);
        out.println("workers: " + workers);
        out.println("backend: " + Windrow.backend());
        out.println("frame p50 ms: " + millis(frameNanos.getValueAtPercentile(50)));
        out.println("frame p99 ms: " + millis(frameNanos.getValueAtPercentile(99)));
        out.println("allocated bytes per frame: " + Math.ceilDiv(garbageBytes, frames));
        out.println("state hash: " + "%016x".formatted(stateHash));
        jobTimes.forEach((job, time) -> out.println("job " + job + " ms: " + millis(time.toNanos() / frames)));
    }

    private static String millis(long nanos) {
        return String.format(Locale.ROOT, "%.3f", nanos / 1e6);
    }
}
