package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.collections.spatial.PairList;
import dev.windrow.kernels.jobs.SpatialJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Float3Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** The KD-tree queries that nanoflann lacks, against a sweep over points that are sorted by x. Both build each time. */
public final class MoreKdTreeMatches {
    private static final int SIZE = 20_000;
    private static final float REACH = 3;

    private final Lazy<float[]> points = new Lazy<>(() -> Points.UNIFORM.draw(SIZE, 1));

    private interface Test {
        boolean admits(float dx, float dy, float dz);
    }

    private MoreKdTreeMatches() {}

    public static List<Match> all() {
        var matches = new MoreKdTreeMatches();
        return List.of(new Match("kdtree more 20k", List.of(matches.pairs(), matches.boxes())));
    }

    private Contest pairs() {
        return Duel.of(
                "build, then all pairs",
                "job",
                SIZE,
                resources -> {
                    PairList pairs = PairList.allocate(resources.memory());
                    return afterBuild(resources, tree -> SpatialJobs.pairsWithin(tree, REACH, pairs), pairs::length);
                },
                () -> () -> sweep((dx, dy, dz) -> dx * dx + dy * dy + dz * dz <= REACH * REACH));
    }

    private Contest boxes() {
        return Duel.of(
                "build, then a box round each",
                "job",
                SIZE,
                resources -> {
                    NeighborTable found = NeighborTable.allocate(resources.memory());
                    return afterBuild(
                            resources,
                            tree -> SpatialJobs.withinBox(
                                    tree, moved(resources, -REACH), moved(resources, REACH), found),
                            () -> IntStream.range(0, SIZE).map(found::count).sum());
                },
                () -> () -> SIZE + 2 * sweep((_, dy, dz) -> Math.abs(dy) <= REACH && Math.abs(dz) <= REACH));
    }

    private Float3Array moved(Resources resources, float by) {
        float[] moved = points.get().clone();
        for (int i = 0; i < moved.length; i++) {
            moved[i] += by;
        }
        return Float3Array.copyOf(resources.memory(), moved);
    }

    private Work afterBuild(Resources resources, Function<KdTree, Job> query, LongSupplier answer) {
        KdTree tree = KdTree.allocate(resources.memory(), SIZE);
        Job both = Job.sequence("both", SpatialJobs.build(tree, moved(resources, 0)), query.apply(tree));
        return Duel.job(resources, both, answer);
    }

    /** Counts the pairs that are within reach along x, and pass a test. */
    private long sweep(Test test) {
        float[] input = points.get();
        var order = new long[SIZE];
        Arrays.setAll(order, i -> (long) Float.floatToIntBits(input[3 * i]) << 32 | i);
        Arrays.sort(order);
        var p = new float[3 * SIZE];
        for (int i = 0; i < SIZE; i++) {
            System.arraycopy(input, 3 * (int) order[i], p, 3 * i, 3);
        }
        long pairs = 0;
        for (int i = 0; i < p.length; i += 3) {
            for (int j = i + 3; j < p.length && p[j] - p[i] <= REACH; j += 3) {
                pairs += test.admits(p[j] - p[i], p[j + 1] - p[i + 1], p[j + 2] - p[i + 2]) ? 1 : 0;
            }
        }
        return pairs;
    }
}
