package dev.windrow.kernels.jobs;

import dev.windrow.collections.internal.kd.Batch;
import dev.windrow.collections.internal.kd.PairSearch;
import dev.windrow.collections.internal.kd.Tree;
import dev.windrow.collections.list.FloatValue;
import dev.windrow.collections.list.IntValue;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.collections.spatial.PairList;
import dev.windrow.collections.spatial.Queries;
import dev.windrow.collections.spatial.Search;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import org.jspecify.annotations.Nullable;

/**
 * Parallel jobs that build and query a {@link KdTree}. Their inputs are arrays or lists, read each time that they start.
 * Any thread may build them.
 */
public final class SpatialJobs {
    private SpatialJobs() {}

    /** Rebuilds the tree, with the points' indices as their ids. */
    public static Job build(KdTree tree, Float3Sequence points) {
        return build(tree, null, points, null);
    }

    public static Job build(KdTree tree, IntSequence ids, Float3Sequence points) {
        return build(tree, ids, points, null);
    }

    /** Rebuilds the tree, with a mask for {@link Search#onLayers} for each point. */
    public static Job build(
            KdTree tree, @Nullable IntSequence ids, Float3Sequence points, @Nullable IntSequence layers) {
        return PlanJob.named("build " + tree.name())
                .reads(ids, points, layers)
                .writes(tree)
                .run(core(tree).build().plan(ids, points, layers));
    }

    public static Job nearest(KdTree tree, Float3Sequence queries, NeighborTable out) {
        return kNearest(tree, queries, 1, out);
    }

    public static Job kNearest(KdTree tree, Float3Sequence queries, int k, NeighborTable out) {
        return search(tree, Queries.at(queries), Search.kNearest(k), out);
    }

    public static Job kNearest(KdTree tree, Float3Sequence queries, IntValue k, NeighborTable out) {
        return search(tree, Queries.at(queries), Search.kNearest(1), k, FloatValue.of(Float.POSITIVE_INFINITY), out);
    }

    public static Job withinRadius(KdTree tree, Float3Sequence queries, float radius, NeighborTable out) {
        return search(tree, Queries.at(queries), Search.withinRadius(radius), out);
    }

    public static Job withinRadius(KdTree tree, Float3Sequence queries, FloatValue radius, NeighborTable out) {
        return search(tree, Queries.at(queries), Search.withinRadius(0), radius, out);
    }

    /** Runs any search for each query. */
    public static Job search(KdTree tree, Queries queries, Search search, NeighborTable out) {
        return search(tree, queries, search, FloatValue.of(search.radius()), out);
    }

    /** As above, with a radius that can change between runs in place of the search's. */
    public static Job search(KdTree tree, Queries queries, Search search, FloatValue radius, NeighborTable out) {
        return search(tree, queries, search, IntValue.of(search.k()), radius, out);
    }

    private static Job search(
            KdTree tree, Queries queries, Search search, IntValue k, FloatValue radius, NeighborTable out) {
        return PlanJob.named("search " + tree.name())
                .reads(tree, queries.points(), queries.ids(), queries.radii(), k, radius)
                .writes(out)
                .run(Guard.of(out).core(Batch.class).plan(core(tree), queries, search, k, radius));
    }

    /** Runs {@link KdTree#withinBox} for each pair of corners. */
    public static Job withinBox(KdTree tree, Float3Sequence mins, Float3Sequence maxes, NeighborTable out) {
        return PlanJob.named("boxes in " + tree.name())
                .reads(tree, mins, maxes)
                .writes(out)
                .run(Guard.of(out).core(Batch.class).boxPlan(core(tree), mins, maxes));
    }

    public static Job pairsWithin(KdTree tree, float radius, PairList out) {
        return pairsWithin(tree, FloatValue.of(Search.withinRadius(radius).radius()), out);
    }

    public static Job pairsWithin(KdTree tree, FloatValue radius, PairList out) {
        return PlanJob.named("pairs in " + tree.name())
                .reads(tree, radius)
                .writes(out)
                .run(Guard.of(out).core(PairSearch.class).plan(core(tree), radius::get));
    }

    private static Tree core(KdTree tree) {
        return Guard.of(tree).core(Tree.class);
    }
}
