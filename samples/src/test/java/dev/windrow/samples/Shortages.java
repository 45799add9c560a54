package dev.windrow.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.runtime.jobs.JobFailedException;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import java.nio.file.Path;
import java.util.function.Function;

/** Refuses each native allocation of each {@link Growth} in turn, and prints what became of it. */
public final class Shortages {
    private static int untilRefusal = -1;
    private static int liveBlocks;
    private static boolean wasRefused;

    private Shortages() {}

    public static void allocate() {
        if (untilRefusal-- == 0) {
            throw new OutOfMemoryError("refused");
        }
        liveBlocks++;
    }

    public static void free() {
        liveBlocks--;
    }

    public static void main(String[] arguments) {
        try (var jobs = JobSystem.start(0)) {
            Growth.all(jobs, Path.of(arguments[0])).forEach((name, setUp) -> {
                try {
                    System.out.println(name + ": survives " + refuseEach(setUp));
                } catch (RuntimeException | AssertionError e) {
                    System.out.println(
                            name + ": " + e.toString().replaceAll("\\s+", " ").replaceAll("(.{300}).*", "$1"));
                }
            });
        }
    }

    /** Returns how many allocations there were to refuse. */
    private static int refuseEach(Function<Allocator, Growth> setUp) {
        Object undisturbed;
        try (var memory = Allocator.persistent();
                Growth growth = setUp.apply(memory)) {
            growth.change().run();
            undisturbed = growth.state().get();
        }
        int blocks = liveBlocks;
        for (int allowed = 0; ; allowed++) {

            try (var memory = Allocator.persistent();
                    Growth growth = setUp.apply(memory)) {
                Object before = growth.state().get();
                int containers = memory.leakReport().size();
                // A change that is made may still have met a refusal, as a world does when it evicts afterwards.
                if (fails(growth.change(), allowed)) {
                    assertEquals(containers, memory.leakReport().size(), "open containers");
                    assertEquals(before, growth.state().get(), "after refusal " + allowed);
                    growth.change().run();
                }
                assertEquals(undisturbed, growth.state().get(), "after retry " + allowed);
            }
            assertEquals(blocks, liveBlocks, "live blocks after refusal " + allowed);
            if (!wasRefused) {
                return allowed;
            }
        }
    }

    private static boolean fails(Runnable change, int allowed) {

        untilRefusal = allowed;
        try {
            change.run();

            return false;
        } catch (OutOfMemoryError e) {
            return true;
        } catch (JobFailedException e) {
            assertThat(e).hasRootCauseInstanceOf(OutOfMemoryError.class);
            return true;
        } finally {
            wasRefused = untilRefusal < 0;
            untilRefusal = -1;
        }
    }
}
