package dev.windrow.samples.cli;

import dev.windrow.kernels.warmup.WarmUp;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.trace.JobTimes;
import dev.windrow.runtime.trace.Trace;
import dev.windrow.samples.render.Subject;
import dev.windrow.samples.scene.Simulation;
import java.io.Console;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import org.jspecify.annotations.Nullable;

/** Warms a simulation up, and then runs, shows and measures it. */
final class FrameLoop {
    private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(15);
    private static final int EARLY_FRAMES = 16;
    private static final int FEW_AGENTS = 1000;
    private static final int TRACED_FRAMES = 300;

    private final JobSystem jobs;
    private final Simulation simulation;
    private final RunOptions options;

    /** Made before the progress bar and the window, whose threads are no part of a frame. */
    private final AllocationMeter meter = new AllocationMeter();

    private final LongStream.Builder frameNanos = LongStream.builder();
    private final LongStream.Builder frameBytes = LongStream.builder();

    FrameLoop(JobSystem jobs, Simulation simulation, RunOptions options) {
        this.jobs = jobs;
        this.simulation = simulation;
        this.options = options;
    }

    /**
     * Warms up on a miniature, and then on the frames that will be measured.
     *
     * @param reset goes back to the first frame, and makes no garbage
     */
    <S extends Simulation> void rehearse(IntFunction<S> withAgents, S whole, Consumer<S> reset) {
        WarmUp.rehearse(cycling(withAgents.apply(FEW_AGENTS), reset), cycling(whole, reset), LONGEST_WARM_UP);
        reset.accept(whole);
    }

    private <S extends Simulation> Runnable cycling(S rehearsed, Consumer<S> reset) {
        var frames = new AtomicInteger();
        return () -> {
            rehearsed.step(jobs);
            // Going back early on gets that compiled too, or the JIT would take a core from the first real frame.
            int frame = frames.incrementAndGet();
            if (frame % options.frameLimit() == 0 || (frame <= EARLY_FRAMES && Integer.bitCount(frame) == 1)) {
                reset.accept(rehearsed);
            }
        };
    }

    /** Prints the summary, and writes the files that the options ask for. */
    void run(int agents, Runnable warmUp, Subject subject) throws IOException {
        String title = options.command.name();
        try (JobTimes times = JobTimes.of(jobs)) {
            long began = System.nanoTime();
            if (!options.cold) {
                try (var _ = progressBar("warming up", -1)) {
                    warmUp.run();
                }
            }
            long warmUpNanos = System.nanoTime() - began;
            times.reset();
            try (var screens = new Screens(title, options, subject);
                    Trace trace = options.trace == null ? null : Trace.record(jobs)) {
                runFrames(title, screens, trace);
                jobs.completeAll();
                System.out.println("agents: " + agents);
                Summary.of(
                                jobs.workers(),
                                warmUpNanos,
                                frameNanos.build().toArray(),
                                frameBytes.build().toArray(),
                                simulation.stateHash(),
                                times.totals())
                        .print(System.out);
                if (trace != null && options.trace != null) {
                    System.out.printf(Locale.ROOT, "serial fraction: %.3f%n", trace.serialFraction());
                    trace.writePerfetto(options.trace);
                }
                screens.writeImage();
            }
        }
    }

    private void runFrames(String title, Screens screens, @Nullable Trace trace) {
        try (ProgressBar progress = options.window ? null : progressBar(title, options.frameLimit())) {
            int frames = 0;
            do {
                if (trace != null && frames == TRACED_FRAMES) {
                    jobs.completeAll();
                    trace.close();
                }
                step();
                if (progress != null) {
                    progress.step();
                }
            } while (screens.show(++frames) && frames < options.frameLimit());
        }
    }

    private void step() {
        long bytes = meter.bytes();
        long began = System.nanoTime();
        simulation.step(jobs);
        long nanos = System.nanoTime() - began;
        frameBytes.add(meter.bytes() - bytes);
        frameNanos.add(nanos);
    }

    @SuppressWarnings("SystemConsoleNull") // It is null again since Java 25, when output is redirected.
    private static @Nullable ProgressBar progressBar(String title, int steps) {
        Console console = System.console();
        if (console == null || !console.isTerminal()) {
            return null;
        }
        return new ProgressBarBuilder()
                .setTaskName(title)
                .setInitialMax(steps)
                .setUpdateIntervalMillis(200)
                .clearDisplayOnFinish()
                .build();
    }
}
