package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.areas.WindrowEcs.Way;
import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Work;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Entities on one thread, beside Dominion and artemis-odb. Times are for one entity. "In bulk" is the ready-made job or
 * the call that takes many entities, and "one by one" is a plain kernel or a call for each.
 */
public final class EntityMatches {
    private static final String BULK = "in bulk";
    private static final String SINGLY = "one by one";
    private static final String COMMANDS = "by commands";
    private static final String[] RIVALS = {"Dominion", "artemis-odb"};

    private EntityMatches() {}

    public static List<Match> all() {
        return List.of(match(10_000), match(1_000_000));
    }

    private static Match match(int count) {
        Lazy<int[]> inOrder = new Lazy<>(() -> IntStream.range(0, count).toArray());
        Lazy<int[]> shuffled = new Lazy<>(() -> shuffle(count));
        return new Match(
                "entities " + Sizes.label(count),
                List.of(
                        contest("move, 1 archetype", count, ecs -> move(ecs, 1))
                                .goal(BULK, 2, RIVALS)
                                .goal(SINGLY, 0, RIVALS),
                        contest("move, 64 archetypes", count, ecs -> move(ecs, 64))
                                .goal(BULK, 2, RIVALS)
                                .goal(SINGLY, 0, RIVALS),
                        changing("create and destroy", count, EntityMatches::churn)
                                .goal(BULK, 2, RIVALS)
                                .goal(SINGLY, 0, RIVALS),
                        changing("add and remove", count, ecs -> addAndRemove(ecs, inOrder.get()))
                                .goal(BULK, 1, RIVALS)
                                .goal(SINGLY, 1, RIVALS),
                        contest("add and remove, shuffled", count, ecs -> addAndRemove(ecs, shuffled.get()))
                                .goal(BULK, 1, RIVALS)
                                .goal(SINGLY, 1, RIVALS),
                        singly("read by id, shuffled", count, ecs -> read(ecs, shuffled.get()))
                                .goal(SINGLY, 1, RIVALS)));
    }

    private static Contest changing(String operation, int count, Function<Ecs, Work> work) {
        return contest(operation, count, work)
                .enter(COMMANDS, count, resources -> work.apply(new WindrowEcs(resources, count, Way.COMMANDS)))
                .goal(COMMANDS, 1, RIVALS);
    }

    private static Contest contest(String operation, int count, Function<Ecs, Work> work) {
        return singly(operation, count, work)
                .enter(BULK, count, resources -> work.apply(new WindrowEcs(resources, count, Way.BULK)));
    }

    private static Contest singly(String operation, int count, Function<Ecs, Work> work) {
        return new Contest(operation)
                .enter(SINGLY, count, resources -> work.apply(new WindrowEcs(resources, count, Way.SINGLY)))
                .enter("artemis-odb", count, _ -> work.apply(new ArtemisEcs(count)))
                .enter("Dominion", count, resources -> work.apply(new DominionEcs(resources, count, "MEDIUM")))
                .enter("Dominion, large", count, resources -> work.apply(new DominionEcs(resources, count, "LARGE")));
    }

    private static Work move(Ecs ecs, int archetypes) {
        ecs.create(archetypes);
        // Packs the peers' objects, which is their best case.
        System.gc();
        return Work.of(ecs::move, ecs::sumOfPositions);
    }

    private static Work read(Ecs ecs, int[] order) {
        ecs.create(8);
        System.gc();
        return () -> ecs.sumOfX(order);
    }

    private static Work churn(Ecs ecs) {
        ecs.create(1);
        return Work.of(
                () -> {
                    ecs.destroy();
                    ecs.create(1);
                },
                ecs::sumOfPositions);
    }

    private static Work addAndRemove(Ecs ecs, int[] order) {
        ecs.create(1);
        return new Work() {
            @Override
            public long run() {
                ecs.addHealth(order);
                ecs.removeHealth(order);
                return 0;
            }

            @Override
            public long answer() {
                ecs.addHealth(order);
                long added = ecs.countHealthy();
                ecs.removeHealth(order);
                return ecs.sumOfPositions() + 1000 * (added - ecs.countHealthy());
            }
        };
    }

    private static int[] shuffle(int count) {
        List<Integer> order = IntStream.range(0, count).boxed().collect(Collectors.toList());
        Collections.shuffle(order, new Random(1));
        return order.stream().mapToInt(Integer::intValue).toArray();
    }
}
