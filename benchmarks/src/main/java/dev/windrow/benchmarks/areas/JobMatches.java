package dev.windrow.benchmarks.areas;

import static dev.windrow.benchmarks.areas.JvmSchedulers.inPool;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.CppPeer;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.FloatArray;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The cost of scheduling, on two threads. Everyone builds the graph anew each time. */
public final class JobMatches {
    private static final CppPeer CPP = new CppPeer("jobs");
    private static final String[] PEERS = {"ForkJoinPool", "CompletableFuture", "Taskflow", "oneTBB"};
    private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
    private static final int JOBS_PER_RUN = 100_000;
    private static final int LAYERS = 20;
    private static final int LAYER_JOBS = 10;
    private static final int FRAMES_PER_RUN = 10;
    private static final long JOB_NANOS = 5000;

    private JobMatches() {}

    public static List<Match> all() {
        return List.of(new Match(
                "jobs",
                List.of(
                        chain("one empty job", 1),
                        chain("chain of 1000", 1000),
                        fan(1000),
                        frame(),
                        range(1000),
                        range(100_000),
                        range(10_000_000))));
    }

    private static Job empty() {
        return Job.named("empty").run(_ -> {});
    }

    private static Work repeated(Resources resources, int repeats, Consumer<JobSystem> graph) {
        JobSystem jobs = resources.jobs(1);
        return () -> {
            for (int repeat = 0; repeat < repeats; repeat++) {
                graph.accept(jobs);
            }
            return repeats;
        };
    }

    private static Contest chain(String operation, int length) {
        int repeats = JOBS_PER_RUN / length;
        Job empty = empty();
        return new Contest(operation)
                .enter(
                        "Windrow",
                        repeats,
                        resources -> repeated(resources, repeats, jobs -> {
                            long last = 0;
                            for (int i = 0; i < length; i++) {
                                last = jobs.schedule(empty, last);
                            }
                            jobs.complete(last);
                        }))
                .enter(
                        "ForkJoinPool",
                        repeats,
                        resources -> inPool(resources, repeats, _ -> JvmSchedulers.forkJoinChain(length)))
                .enter(
                        "CompletableFuture",
                        repeats,
                        resources -> inPool(resources, repeats, pool -> JvmSchedulers.futureChain(pool, length)))
                .enter("Taskflow", repeats, _ -> CPP.bind("taskflow_chain", repeats, length))
                .enter("oneTBB", repeats, _ -> CPP.bind("tbb_chain", repeats, length))
                .goal("Windrow", 2, PEERS);
    }

    private static Contest fan(int width) {
        int repeats = JOBS_PER_RUN / width;
        Job empty = empty();
        return new Contest("fan of " + width)
                .enter(
                        "Windrow",
                        repeats,
                        resources -> repeated(resources, repeats, jobs -> {
                            long root = jobs.schedule(empty);
                            for (int i = 0; i < width; i++) {
                                jobs.schedule(empty, root);
                            }
                            jobs.completeAll();
                        }))
                .enter(
                        "ForkJoinPool",
                        repeats,
                        resources -> inPool(resources, repeats, _ -> JvmSchedulers.forkJoinFan(width)))
                .enter(
                        "CompletableFuture",
                        repeats,
                        resources -> inPool(resources, repeats, pool -> JvmSchedulers.futureFan(pool, width)))
                .enter("Taskflow", repeats, _ -> CPP.bind("taskflow_fan", repeats, width))
                .enter("oneTBB", repeats, _ -> CPP.bind("tbb_fan", repeats, width))
                .goal("Windrow", 2, PEERS);
    }

    private static void spin() {
        for (long end = System.nanoTime() + JOB_NANOS; System.nanoTime() < end; ) {
            // Reading the clock is the work.
        }
    }

    /** Each layer waits for the whole one before. The ideal is one thread doing half of the jobs. */
    private static Contest frame() {
        Job busy = Job.named("busy").run(_ -> spin());
        var layer = new long[LAYER_JOBS];
        return new Contest("frame of 200 jobs of 5 us")
                .enter(
                        "Windrow",
                        FRAMES_PER_RUN,
                        resources -> repeated(resources, FRAMES_PER_RUN, jobs -> {
                            long before = 0;
                            for (int depth = 0; depth < LAYERS; depth++) {
                                for (int i = 0; i < LAYER_JOBS; i++) {
                                    layer[i] = jobs.schedule(busy, before);
                                }
                                before = jobs.combine(layer);
                                if (depth == 0) {
                                    jobs.flush();
                                }
                            }
                            jobs.complete(before);
                        }))
                .enter("ideal", FRAMES_PER_RUN, _ -> () -> {
                    for (int i = 0; i < FRAMES_PER_RUN * LAYERS * LAYER_JOBS / 2; i++) {
                        spin();
                    }
                    return FRAMES_PER_RUN;
                })
                .goal("Windrow", 1 / 1.05, "ideal");
    }

    /** {@code y += x / 2}, in SIMD for all: the compilers vectorise the peers' loops. Each tries the same grains. */
    private static Contest range(int length) {
        int repeats = Math.max(1, 4_000_000 / length);
        var contest = new Contest("range job over " + Sizes.label(length) + " floats");
        for (int grain : new int[] {Math.max(length / 8, 1), 16_384}) {
            String ours = "Windrow, grain " + grain;
            contest.enter(ours, repeats, resources -> addScaled(resources, length, grain, repeats))
                    .enter(
                            "ForkJoinPool, grain " + grain,
                            repeats,
                            resources -> forkJoinRange(resources, length, grain, repeats))
                    .enter(
                            "Taskflow, grain " + grain,
                            repeats,
                            resources -> cppRange(resources, "taskflow_range", length, grain, repeats))
                    .enter(
                            "oneTBB, grain " + grain,
                            repeats,
                            resources -> cppRange(resources, "tbb_range", length, grain, repeats));
        }
        return contest.enter("Windrow, automatic", repeats, resources -> addScaled(resources, length, 0, repeats))
                .goal("Windrow, grain 16384", 1, PEERS)
                .goal("Windrow, automatic", 0, PEERS);
    }

    private static float[] ones(int length) {
        var values = new float[length];
        Arrays.fill(values, 1);
        return values;
    }

    private static Work cppRange(Resources resources, String function, int length, int grain, int repeats) {
        return CPP.bind(function, repeats, resources.copy(ones(length)), resources.copy(ones(length)), length, grain);
    }

    private static Work forkJoinRange(Resources resources, int length, int grain, int repeats) {
        float[] x = ones(length);
        float[] y = ones(length);
        JvmSchedulers.Loop loop = (start, end) -> {
            for (int i = start; i < end; i++) {
                y[i] += 0.5f * x[i];
            }
        };
        return inPool(resources, repeats, _ -> new JvmSchedulers.Halves(loop, 0, length, grain).invoke());
    }

    private static Work addScaled(Resources resources, int length, int grain, int repeats) {
        FloatArray x = FloatArray.copyOf(resources.memory(), ones(length));
        FloatArray y = FloatArray.copyOf(resources.memory(), ones(length));
        Job.Builder builder = Job.named("add").reads(x).writes(y);
        Job job = (grain == 0 ? builder : builder.grain(grain)).forEachRange(y, (start, end, _) -> {
            MemorySegment in = x.readView(start, end);
            MemorySegment out = y.writeView(start, end);
            int whole = FLOATS.loopBound(end - start);
            for (int i = 0; i < whole; i += FLOATS.length()) {
                FloatVector step = FloatVector.fromMemorySegment(FLOATS, in, 4L * i, ByteOrder.nativeOrder())
                        .mul(0.5f);
                FloatVector.fromMemorySegment(FLOATS, out, 4L * i, ByteOrder.nativeOrder())
                        .add(step)
                        .intoMemorySegment(out, 4L * i, ByteOrder.nativeOrder());
            }
            for (int i = start + whole; i < end; i++) {
                y.set(i, y.get(i) + 0.5f * x.get(i));
            }
        });
        return repeated(resources, repeats, jobs -> jobs.complete(jobs.schedule(job)));
    }
}
