package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.list.FloatCell;
import dev.windrow.kernels.jobs.ArrayJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Array jobs on one thread, against the plain loop on a Java array. Sizes count 3D vectors, or floats for the sum. */
public final class ArrayMatches {
    private static final String LOOP = "float[] loop";
    private static final int SORTED_KEYS = 1_000_000;

    private final int size;
    private final int repeats;
    private final Lazy<float[]> floats;

    private ArrayMatches(int size) {
        this.size = size;
        repeats = Math.max(1, 1_000_000 / size);
        floats = new Lazy<>(() -> Points.UNIFORM.draw(size, 1));
    }

    public static List<Match> all() {
        var matches = new ArrayList<Match>();
        for (int size : new int[] {1000, 100_000, 10_000_000}) {
            var arrays = new ArrayMatches(size);
            matches.add(new Match(
                    "arrays " + Sizes.label(size), List.of(arrays.scaleAndAdd(), arrays.sum(), arrays.bounds())));
        }
        matches.add(new Match("arrays sort 1M", List.of(sort())));
        return matches;
    }

    private Work repeated(Runnable body, LongSupplier answer) {
        return Work.of(
                () -> {
                    for (int repeat = 0; repeat < repeats; repeat++) {
                        body.run();
                    }
                },
                answer);
    }

    private Work repeated(Resources resources, Job job, LongSupplier answer) {
        JobSystem jobs = resources.jobs(0);
        return repeated(() -> jobs.complete(jobs.schedule(job)), answer);
    }

    private Contest scaleAndAdd() {
        return new Contest("scale and add")
                .enter("job", repeats, resources -> {
                    Float3Array positions = Float3Array.copyOf(resources.memory(), floats.get());
                    Job job = ArrayJobs.scaleAndAdd(
                            positions, Float3Array.copyOf(resources.memory(), floats.get()), 0.25f);
                    return repeated(resources, job, () -> (long) (1000 * positions.z(size - 1)));
                })
                .enter(LOOP, repeats, _ -> {
                    float[] positions = floats.get().clone();
                    float[] velocities = floats.get();
                    return repeated(() -> addScaled(positions, velocities, 0.25f), () ->
                            (long) (1000 * positions[3 * size - 1]));
                })
                .goal("job", 1, LOOP);
    }

    private static void addScaled(float[] positions, float[] velocities, float dt) {
        for (int i = 0; i < positions.length; i++) {
            positions[i] += velocities[i] * dt;
        }
    }

    /** Of small whole numbers, which even the plain loop adds exactly. */
    private Contest sum() {
        var values = new Lazy<>(() -> {
            var small = new float[size];
            IntStream.range(0, size).forEach(i -> small[i] = i % 3);
            return small;
        });
        return new Contest("sum")
                .enter("job", repeats, resources -> {
                    FloatCell sum = FloatCell.allocate(resources.memory());
                    return repeated(
                            resources, ArrayJobs.sum(FloatArray.copyOf(resources.memory(), values.get()), sum), () ->
                                    (long) sum.get());
                })
                .enter(LOOP, repeats, _ -> {
                    float[] input = values.get();
                    var result = new float[1];
                    return repeated(
                            () -> {
                                float sum = 0;
                                for (float value : input) {
                                    sum += value;
                                }
                                result[0] = sum;
                            },
                            () -> (long) result[0]);
                })
                .goal("job", 1, LOOP);
    }

    private Contest bounds() {
        return new Contest("bounds")
                .enter("job", repeats, resources -> {
                    Float3Array corners = Float3Array.allocate(resources.memory(), 2);
                    Job job = ArrayJobs.bounds(Float3Array.copyOf(resources.memory(), floats.get()), corners);
                    return repeated(resources, job, () -> Arrays.hashCode(corners.toArray()));
                })
                .enter(LOOP, repeats, _ -> {
                    float[] xyz = floats.get();
                    var corners = new float[6];
                    return repeated(() -> enclose(xyz, corners), () -> Arrays.hashCode(corners));
                })
                .goal("job", 1, LOOP);
    }

    private static void enclose(float[] xyz, float[] corners) {
        for (int axis = 0; axis < 3; axis++) {
            float min = Float.POSITIVE_INFINITY;
            float max = Float.NEGATIVE_INFINITY;
            for (int i = axis; i < xyz.length; i += 3) {
                min = xyz[i] < min ? xyz[i] : min;
                max = xyz[i] > max ? xyz[i] : max;
            }
            corners[axis] = min;
            corners[3 + axis] = max;
        }
    }

    /** Both first copy the unsorted input. */
    private static Contest sort() {
        var keys = new Lazy<>(() -> new Random(1).ints(SORTED_KEYS).toArray());
        var contest = new Contest("int keys with int values");
        for (int workers = 0; workers <= 1; workers++) {
            int count = workers;
            String name = workers == 0 ? "job" : "two threads";
            contest.enter(name, 1, resources -> {
                        IntArray sorted = IntArray.allocate(resources.memory(), SORTED_KEYS);
                        IntArray values = IntArray.allocate(resources.memory(), SORTED_KEYS);
                        Job job = Job.sequence(
                                "sort",
                                ArrayJobs.copy(IntArray.copyOf(resources.memory(), keys.get()), sorted),
                                ArrayJobs.copy(
                                        IntArray.copyOf(
                                                resources.memory(),
                                                IntStream.range(0, SORTED_KEYS).toArray()),
                                        values),
                                ArrayJobs.sort(sorted, values));
                        JobSystem jobs = resources.jobs(count);
                        return Work.of(
                                () -> jobs.complete(jobs.schedule(job)), () -> Arrays.hashCode(values.toArray()));
                    })
                    .goal(name, 5, "Arrays.sort");
        }
        return contest.enter("Arrays.sort", 1, _ -> {
            long[] input = IntStream.range(0, SORTED_KEYS)
                    .mapToLong(i -> ((long) keys.get()[i] << 32) | i)
                    .toArray();
            var packed = new long[SORTED_KEYS];
            return Work.of(
                    () -> {
                        System.arraycopy(input, 0, packed, 0, SORTED_KEYS);
                        Arrays.sort(packed);
                    },
                    () -> Arrays.hashCode(
                            Arrays.stream(packed).mapToInt(pair -> (int) pair).toArray()));
        });
    }
}
