package dev.windrow.samples.cli;

import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.trace.JobTimes;
import dev.windrow.runtime.trace.Trace;
import dev.windrow.samples.scene.Simulation;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/** Warms a simulation up, and then runs and measures it from its first frame. */
final class FrameLoop {
    /** Vector code allocates until the JIT has compiled it, so this long without garbage means warm. */
    private static final long QUIET_NANOS = Duration.ofMillis(1500).toNanos();

    private static final long LONGEST_WARM_UP_NANOS = Duration.ofSeconds(15).toNanos();
    private static final int TRACED_FRAMES = 10;

    private final JobSystem jobs;
    private final Simulation simulation;

    /** Made before the progress bar, whose own thread is no part of a frame. */
    private final AllocationMeter meter = new AllocationMeter();

    private long lastFrameNanos;

    FrameLoop(JobSystem jobs, Simulation simulation) {
        this.jobs = jobs;
        this.simulation = simulation;
    }

    Summary run(String title, RunOptions options) throws IOException {
        Summary summary;
        try (JobTimes times = JobTimes.of(jobs);
                ProgressBar progress = progressBar(title, options.frames)) {
            if (!options.cold) {
                warmUp(options.frames, progress);
            }
            times.reset();
            var frameNanos = new long[options.frames];
            var frameBytes = new long[options.frames];
            for (int frame = 0; frame < options.frames; frame++) {
                frameBytes[frame] = step();
                frameNanos[frame] = lastFrameNanos;
                if (progress != null) {
                    progress.step();
                }
            }
            summary = Summary.of(jobs.workers(), frameNanos, frameBytes, simulation.stateHash(), times.totals());
        }
        if (options.trace != null) {
            trace(options.trace);
        }
        return summary;
    }

    /** Returns the bytes that the frame allocated. */
    private long step() {
        long bytes = meter.bytes();
        long began = System.nanoTime();
        simulation.step(jobs);
        lastFrameNanos = System.nanoTime() - began;
        return meter.bytes() - bytes;
    }

    /** Rehearses the frames that will be measured, and starts again if it runs out of them. */
    private void warmUp(int frames, @Nullable ProgressBar progress) {
        if (progress != null) {
            progress.setExtraMessage("warming up");
        }
        long began = System.nanoTime();
        long lastGarbage = began;
        for (long frame = 1, now = began;
                now - lastGarbage < QUIET_NANOS && now - began < LONGEST_WARM_UP_NANOS;
                frame++) {
            boolean allocated = step() > 0;
            now = System.nanoTime();
            lastGarbage = allocated ? now : lastGarbage;
            if (frame % frames == 0) {
                simulation.reset();
            }
        }
        simulation.reset();
        if (progress != null) {
            progress.setExtraMessage("").reset();
        }
    }

    private void trace(Path file) throws IOException {
        try (Trace trace = Trace.record(jobs)) {
            for (int frame = 0; frame < TRACED_FRAMES; frame++) {
                simulation.step(jobs);
            }
            trace.writePerfetto(file);
        }
    }

    @SuppressWarnings("SystemConsoleNull") // It is null again since Java 25, when output is redirected.
    private static @Nullable ProgressBar progressBar(String title, int frames) {
        Console console = System.console();
        if (console == null || !console.isTerminal()) {
            return null;
        }
        return new ProgressBarBuilder()
                .setTaskName(title)
                .setInitialMax(frames)
                .setUpdateIntervalMillis(200)
                .clearDisplayOnFinish()
                .build();
    }
}
