package dev.windrow.kernels.warmup;

import com.sun.management.ThreadMXBean;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gets code compiled before the first frame. Until the JIT has optimised it, vector code is right, but slow, and makes
 * garbage. Any platform thread may call it, such as the one that loads a level.
 *
 * {@snippet :
 * WarmUp.run();   // once, at start-up
 * }
 */
public final class WarmUp {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int QUIET_RUNS = 30;

    /** The JDK makes a class for a method handle at its 128th call, and a frame may call one only once. */
    private static final int LEAST_FRAMES = 140;

    /** Longer than the JIT takes for a large method, whose time it reports only at the end. */
    private static final Duration CALM = Duration.ofMillis(400);

    /** The JIT never quite stops: code that runs once a frame takes minutes to get hot. */
    private static final Duration CALM_JIT_TIME = CALM.dividedBy(10);

    private static final ThreadMXBean THREADS = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

    private WarmUp() {}

    /** As {@link #run(Duration)}, for 15 seconds at most. */
    public static boolean run() {
        return run(PATIENCE);
    }

    /**
     * Runs each of Windrow's SIMD kernels on data of its own, until it has stopped making garbage.
     *
     * @return false if the time ran out first
     */
    public static boolean run(Duration limit) {
        long began = System.nanoTime();
        try (var memory = Allocator.persistent();
                var jobs = JobSystem.start(0)) {
            var left = new ArrayDeque<>(new Drills(memory).all());
            while (!left.isEmpty() && !hasPassed(limit, began)) {
                Job drill = left.remove();
                if (!staysQuiet(jobs, drill)) {
                    left.add(drill);
                }
            }

            return left.isEmpty();
        }
    }

    private static boolean staysQuiet(JobSystem jobs, Job drill) {
        long before = garbage();
        for (int run = 0; run < QUIET_RUNS; run++) {
            jobs.complete(jobs.schedule(drill));
            if (garbage() != before) {
                return false;
            }
        }
        return true;
    }

    /**
     * Runs a frame of yours over and over, until it makes no garbage on this thread and the JIT has little left to do. That compiles your own kernels too, and grows the buffers that your jobs keep. Reset your state
     * afterwards.
     *
     * @return false if the time ran out first
     */
    public static boolean rehearse(Runnable frame, Duration limit) {
        return rehearse(frame, frame, limit);
    }

    /**
     * As {@link #rehearse(Runnable, Duration)}, but starts on the same jobs with less data, such as a thousand agents. Cold
     * code is a hundred times as slow, so this saves seconds.
     */
    public static boolean rehearse(Runnable smallFrame, Runnable frame, Duration limit) {
        Objects.requireNonNull(smallFrame, "smallFrame");
        Objects.requireNonNull(frame, "frame");
        long began = System.nanoTime();
        for (int frames = 0; frames < LEAST_FRAMES && !hasPassed(limit, began); frames++) {
            smallFrame.run();
        }
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        long calmSince = System.nanoTime();
        long jitMillis = millisOf(jit);
        while (!hasPassed(limit, began)) {
            long before = garbage();
            frame.run();
            if (garbage() != before || millisOf(jit) - jitMillis > CALM_JIT_TIME.toMillis()) {
                calmSince = System.nanoTime();
                jitMillis = millisOf(jit);
            } else if (hasPassed(CALM, calmSince)) {
                return true;
            }
        }

        return false;
    }

    /** There is no JIT under -Xint. */
    private static long millisOf(@Nullable CompilationMXBean jit) {
        return jit == null ? 0 : jit.getTotalCompilationTime();
    }

    private static boolean hasPassed(Duration time, long since) {
        return System.nanoTime() - since >= TimeUnit.NANOSECONDS.convert(time);
    }

    private static long garbage() {
        long bytes = THREADS.getCurrentThreadAllocatedBytes();
        if (bytes < 0) {
            throw new IllegalStateException(
                    "The JVM does not count this thread's garbage, as it does not a virtual thread's. Warm up on a platform thread");
        }
        return bytes;
    }
}
