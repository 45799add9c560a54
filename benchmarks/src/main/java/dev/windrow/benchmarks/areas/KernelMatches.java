package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.list.DoubleReduction;
import dev.windrow.collections.list.Float3List;
import dev.windrow.collections.list.LongList;
import dev.windrow.collections.list.LongReduction;
import dev.windrow.kernels.entity.Entities;
import dev.windrow.kernels.entity.FloatComponent;
import dev.windrow.kernels.entity.IntComponent;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.FloatField;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.IntField;
import dev.windrow.runtime.memory.StructArray;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** What a user's kernel writes to, other than arrays. Times are for each element, on one thread. */
public final class KernelMatches {
    private static final int SIZE = 100_000;
    private static final int GRAIN = 16_384;

    private final Lazy<int[]> keys =
            new Lazy<>(() -> new Random(1).ints(SIZE, 0, 2 * SIZE).toArray());

    private static final class Body {
        float mass;
        int team;
    }

    private KernelMatches() {}

    public static List<Match> all() {
        var m = new KernelMatches();
        return List.of(
                new Match("containers in kernels 100k", List.of(m.append(), m.reduce(), m.fields(), m.components())));
    }

    private Contest append() {
        return Duel.of(
                "append vectors to a list",
                "kernel",
                SIZE,
                resources -> {
                    IntArray input = IntArray.copyOf(resources.memory(), keys.get());
                    Float3List list = Float3List.allocate(resources.memory());
                    Job job = Job.named("append")
                            .reads(input)
                            .collects(list)
                            .grain(GRAIN)
                            .forEachRange(input, (start, end, _) -> {
                                for (int i = start; i < end; i++) {
                                    list.add((float) input.get(i), 1, 2);
                                }
                            });
                    return Duel.job(resources, job, () -> Arrays.hashCode(list.toArray()));
                },
                () -> {
                    var list = new FloatArrayList();
                    return Work.of(
                            () -> {
                                list.clear();
                                for (int key : keys.get()) {
                                    list.add((float) key);
                                    list.add(1);
                                    list.add(2);
                                }
                            },
                            () -> Arrays.hashCode(list.toFloatArray()));
                });
    }

    /** Several kinds at once, so that no call in a reduction has one target alone. */
    private Contest reduce() {
        return Duel.of(
                "add each to a sum, a min and a max",
                "kernel",
                SIZE,
                resources -> {
                    IntArray input = IntArray.copyOf(resources.memory(), keys.get());
                    LongReduction total = LongReduction.sum(resources.memory());
                    LongReduction least = LongReduction.min(resources.memory());
                    DoubleReduction most = DoubleReduction.max(resources.memory());
                    Job job = Job.named("total")
                            .reads(input)
                            .collects(total, least, most)
                            .grain(GRAIN)
                            .forEachRange(input, (start, end, _) -> {
                                for (int i = start; i < end; i++) {
                                    int key = input.get(i);
                                    total.add(key);
                                    least.add(key);
                                    most.add(key);
                                }
                            });
                    return Duel.job(resources, job, () -> total.get() + least.get() + (long) most.get());
                },
                () -> () -> {
                    long total = 0;
                    long least = Long.MAX_VALUE;
                    double most = Double.NEGATIVE_INFINITY;
                    for (int key : keys.get()) {
                        total += key;
                        least = Math.min(least, key);
                        most = Math.max(most, key);
                    }
                    return total + least + (long) most;
                });
    }

    private Contest fields() {
        return Duel.of(
                "update fields of structs",
                "kernel",
                SIZE,
                resources -> {
                    MemoryLayout body = MemoryLayout.structLayout(
                            ValueLayout.JAVA_FLOAT.withName("mass"), ValueLayout.JAVA_INT.withName("team"));
                    StructArray bodies = StructArray.allocate(resources.memory(), body, SIZE);
                    FloatField mass = FloatField.of(bodies, "mass");
                    IntField team = IntField.of(bodies, "team");
                    Job job = Job.named("feed").writes(bodies).grain(GRAIN).forEachRange(bodies, (start, end, _) -> {
                        for (int i = start; i < end; i++) {
                            mass.set(i, mass.get(i) + 2);
                            team.set(i, team.get(i) + i);
                        }
                    });
                    return Duel.job(resources, job, () -> (long) mass.get(9) + team.get(9));
                },
                KernelMatches::feedObjects);
    }

    private Contest components() {
        return Duel.of(
                "update number components",
                "kernel",
                SIZE,
                resources -> {
                    Entities entities = Entities.allocate(resources.memory());
                    FloatComponent mass = FloatComponent.of(entities, "mass");
                    IntComponent team = IntComponent.of(entities, "team");
                    LongList ids = LongList.allocate(resources.memory());
                    entities.create(entities.archetype(mass, team), SIZE, ids);
                    Job job = entities.query(mass, team)
                            .forEach(Job.named("feed").writes(mass, team).grain(GRAIN), (rows, _) -> {
                                for (int i = 0; i < rows.length(); i++) {
                                    mass.set(rows, i, mass.get(rows, i) + 2);
                                    team.set(rows, i, team.get(rows, i) + rows.index(i));
                                }
                            });
                    return Duel.job(resources, job, () -> (long) mass.get(ids.get(9)) + team.get(ids.get(9)));
                },
                KernelMatches::feedObjects);
    }

    private static Work feedObjects() {
        Body[] bodies = Stream.generate(Body::new).limit(SIZE).toArray(Body[]::new);
        return Work.of(
                () -> {
                    for (int i = 0; i < SIZE; i++) {
                        bodies[i].mass += 2;
                        bodies[i].team += i;
                    }
                },
                () -> (long) bodies[9].mass + bodies[9].team);
    }
}
