package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.list.Float3List;
import dev.windrow.collections.list.LongList;
import dev.windrow.kernels.entity.Entities;
import dev.windrow.kernels.entity.Float3Component;
import dev.windrow.kernels.jobs.ArrayJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.LongArray;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Array jobs on other types than floats and ints, and on other memory than Windrow's own. Times are for each element. */
public final class TypedArrayMatches {
    private static final int SIZE = 100_000;

    private final Lazy<float[]> vectors = new Lazy<>(() -> Points.UNIFORM.draw(SIZE, 1));
    private final Lazy<int[]> indices =
            new Lazy<>(() -> new Random(1).ints(SIZE, 0, SIZE).toArray());

    private TypedArrayMatches() {}

    public static List<Match> all() {
        var m = new TypedArrayMatches();
        return List.of(new Match(
                "arrays typed 100k",
                List.of(
                        m.fill(),
                        m.gather(),
                        m.scatterAdd(),
                        m.compact(),
                        m.fromEntities(),
                        m.sortFloats(),
                        m.sortLongs(),
                        m.wrapped())));
    }

    private Float3Array source(Resources resources) {
        return Float3Array.copyOf(resources.memory(), vectors.get());
    }

    private IntArray picks(Resources resources) {
        return IntArray.copyOf(resources.memory(), indices.get());
    }

    /** Both sides write to vectors that start at zero. */
    private static Contest onVectors(
            String operation, String way, BiFunction<Resources, Float3List, Job> job, Consumer<float[]> loop) {
        return Duel.of(
                operation,
                way,
                SIZE,
                resources -> {
                    Float3List target = Float3List.allocate(resources.memory());
                    target.resize(SIZE);
                    return Duel.job(
                            resources,
                            job.apply(resources, target),
                            () -> Arrays.hashCode(Arrays.copyOf(target.toArray(), 3 * SIZE)));
                },
                () -> {
                    var target = new float[3 * SIZE];
                    return Work.of(() -> loop.accept(target), () -> Arrays.hashCode(target));
                });
    }

    private static void copy(float[] source, int from, float[] target, int to) {
        target[3 * to] = source[3 * from];
        target[3 * to + 1] = source[3 * from + 1];
        target[3 * to + 2] = source[3 * from + 2];
    }

    private Contest fill() {
        return onVectors("fill vectors", "job", (_, target) -> ArrayJobs.fill(target, 1, 2, 3), target -> {
            for (int i = 0; i < target.length; i += 3) {
                target[i] = 1;
                target[i + 1] = 2;
                target[i + 2] = 3;
            }
        });
    }

    private Contest gather() {
        return onVectors(
                "gather vectors",
                "job",
                (resources, target) -> ArrayJobs.gather(source(resources), picks(resources), target),
                target -> {
                    float[] source = vectors.get();
                    int[] from = indices.get();
                    for (int i = 0; i < SIZE; i++) {
                        copy(source, from[i], target, i);
                    }
                });
    }

    private Contest scatterAdd() {
        return onVectors(
                "scatter-add vectors",
                "job",
                (resources, target) -> ArrayJobs.scatterAdd(target, picks(resources), source(resources)),
                target -> {
                    float[] amounts = vectors.get();
                    int[] to = indices.get();
                    for (int i = 0; i < SIZE; i++) {
                        target[3 * to[i]] += amounts[3 * i];
                        target[3 * to[i] + 1] += amounts[3 * i + 1];
                        target[3 * to[i] + 2] += amounts[3 * i + 2];
                    }
                });
    }

    private Contest compact() {
        return onVectors(
                "compact vectors",
                "job",
                (resources, target) -> {
                    ByteArray flags = ByteArray.allocate(resources.memory(), SIZE);
                    IntStream.range(0, SIZE).forEach(i -> flags.set(i, (byte) (indices.get()[i] & 1)));
                    return ArrayJobs.compact(source(resources), flags, target);
                },
                target -> {
                    float[] source = vectors.get();
                    int[] flags = indices.get();
                    for (int i = 0, kept = 0; i < SIZE; i++) {
                        if ((flags[i] & 1) != 0) {
                            copy(source, i, target, kept++);
                        }
                    }
                });
    }

    private Contest fromEntities() {
        var bodies = new Lazy<>(() -> IntStream.range(0, SIZE)
                .mapToObj(i -> Arrays.copyOfRange(vectors.get(), 3 * i, 3 * i + 3))
                .toArray(float[][]::new));
        return onVectors(
                "gather from entities",
                "job",
                (resources, target) -> {
                    Entities entities = Entities.allocate(resources.memory());
                    Float3Component position = Float3Component.of(entities, "position");
                    for (float[] body : bodies.get()) {
                        position.set(entities.create(position), body[0], body[1], body[2]);
                    }
                    return entities.query(position).gather(position, target, LongList.allocate(resources.memory()));
                },
                target -> {
                    float[][] all = bodies.get();
                    for (int i = 0; i < SIZE; i++) {
                        copy(all[i], 0, target, i);
                    }
                });
    }

    private Contest wrapped() {
        return onVectors(
                "read wrapped memory",
                "kernel",
                (resources, target) -> {
                    Float3Array source =
                            Float3Array.wrap(resources.arena().allocateFrom(ValueLayout.JAVA_FLOAT, vectors.get()));
                    return Job.named("turn")
                            .reads(source)
                            .writes(target)
                            .grain(16_384)
                            .forEachRange(SIZE, (start, end, _) -> {
                                for (int i = start; i < end; i++) {
                                    target.set(i, source.y(i), source.z(i), source.x(i));
                                }
                            });
                },
                target -> {
                    float[] source = vectors.get();
                    for (int i = 0; i < target.length; i += 3) {
                        target[i] = source[i + 1];
                        target[i + 1] = source[i + 2];
                        target[i + 2] = source[i];
                    }
                });
    }

    private Contest sortFloats() {
        var input = new Lazy<>(() -> Arrays.copyOf(vectors.get(), SIZE));
        return Duel.of(
                "sort floats",
                "job",
                SIZE,
                resources -> {
                    FloatArray keys = FloatArray.allocate(resources.memory(), SIZE);
                    Job job = Job.sequence(
                            "sort",
                            ArrayJobs.copy(FloatArray.copyOf(resources.memory(), input.get()), keys),
                            ArrayJobs.sort(keys, null));
                    return Duel.job(resources, job, () -> Arrays.hashCode(keys.toArray()));
                },
                () -> {
                    var keys = new float[SIZE];
                    return Work.of(
                            () -> {
                                System.arraycopy(input.get(), 0, keys, 0, SIZE);
                                Arrays.sort(keys);
                            },
                            () -> Arrays.hashCode(keys));
                });
    }

    private Contest sortLongs() {
        var input = new Lazy<>(() -> new Random(1).longs(SIZE).toArray());
        return Duel.of(
                "sort longs",
                "job",
                SIZE,
                resources -> {
                    LongArray keys = LongArray.allocate(resources.memory(), SIZE);
                    Job job = Job.sequence(
                            "sort",
                            ArrayJobs.copy(LongArray.copyOf(resources.memory(), input.get()), keys),
                            ArrayJobs.sort(keys, null));
                    return Duel.job(resources, job, () -> Arrays.hashCode(keys.toArray()));
                },
                () -> {
                    var keys = new long[SIZE];
                    return Work.of(
                            () -> {
                                System.arraycopy(input.get(), 0, keys, 0, SIZE);
                                Arrays.sort(keys);
                            },
                            () -> Arrays.hashCode(keys));
                });
    }
}
