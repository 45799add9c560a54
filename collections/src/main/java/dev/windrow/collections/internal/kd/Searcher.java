package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.LEAF;
import static dev.windrow.collections.internal.kd.Layout.ROOT_SLACK;

import dev.windrow.collections.spatial.Search;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;

/**
 * Answers one query at a time, with scratch memory of its own.
 *
 * <p>There is no heap of the best k, whose branches cannot be predicted. A search keeps a cheap upper bound on the k-th
 * distance, and in the end picks and sorts the few points within it.
 */
public final class Searcher {
    private static final Primitives PRIMITIVES = Primitives.BEST;

    /** For a larger k the bound comes from sorting the candidates each time that they have doubled. */
    private static final int MOST_SUNK = 256;

    private static final int RANKS_PER_ROW = 4;
    private static final int COUNTED_AT_ONCE = 1024;

    public final Goal goal = new Goal();

    final Walk walk = new Walk();
    final Candidates candidates = new Candidates();

    private final Scratch rows = new Scratch(MOST_SUNK / RANKS_PER_ROW * Layout.COLUMN);

    /** Valid up to the count that the last query returned, unless that was all it asked for. */
    public long[] hits() {
        return candidates.hits;
    }

    /** Returns the number of results of {@link #goal} at a point. */
    public int search(Tree tree, float x, float y, float z) {
        if (!tree.admits(x, y, z)) {
            throw tree.refusal("The query", x, y, z);
        }
        if (tree.size == 0) {
            return 0;
        }
        walk.probe.place(tree, x, y, z);
        candidates.clear();
        walk.start(tree);
        if (goal.k < tree.size) {
            return candidates.sort(tree, measureNearest(tree), goal.k);
        }
        int counted = measureAll(tree, false);
        return goal.output == Search.Output.COUNT ? counted + candidates.count(goal.limit) : finish(tree, goal.limit);
    }

    private int finish(Tree tree, int bound) {
        return goal.output == Search.Output.UNSORTED
                ? candidates.list(tree, bound)
                : candidates.sort(tree, bound, goal.k);
    }

    /** Returns the final bound. */
    private int measureNearest(Tree tree) {
        int k = goal.k;
        int rowCount = k == 1 || k > MOST_SUNK ? 0 : (k + RANKS_PER_ROW - 1) / RANKS_PER_ROW;
        for (int row = 0; row != rowCount; row++) {
            for (int lane = 0; lane < FANOUT; lane++) {
                rows.set(row * FANOUT + lane, Layout.UNBOUNDED);
            }
        }
        int bound = goal.limit;
        long nextCut = k > MOST_SUNK ? 2L * k : Long.MAX_VALUE;
        for (long child; (child = walk.nextNearest(bound)) != Walk.DONE; ) {
            int count = Layout.count(child);
            bound = count <= LEAF
                    ? visitNear(tree, Layout.link(child), count, bound, rowCount)
                    : visitRun(tree, child, bound, rowCount);
            if (candidates.slots >= nextCut) {
                bound = candidates.sort(tree, bound, k) == k ? Goal.limitOf(Hit.distance(hits()[k - 1])) : bound;
                nextCut = 2L * candidates.slots;
            }
        }
        return bound;
    }

    /** Measures a leaf, keeps it if it may hold one of the nearest, and returns the bound that follows. */
    @OutOfLine
    private int visitNear(Tree tree, int start, int count, int bound, int rowCount) {
        long distances = candidates.nextLeaf();
        int nearest = measure(tree, start, count, distances, bound);
        candidates.addLeaf(Layout.idWord(start, count), count, ScalarPrimitives.isWithin(nearest, bound));
        int kth = rowCount > 0 ? PRIMITIVES.sink(distances, rows.address(), rowCount) : goal.k == 1 ? nearest : FAR;
        return Math.min(bound - ROOT_SLACK, kth) + ROOT_SLACK;
    }

    /** The k lowest ids of a run are all that can matter. */
    private int visitRun(Tree tree, long child, int bound, int rowCount) {
        int start = Layout.link(child);
        for (int end = start + Layout.count(child), wanted = goal.k; start < end && wanted > 0; start += LEAF) {
            int count = Math.min(LEAF, end - start);
            long distances = candidates.nextLeaf();
            bound = visitNear(tree, start, count, bound, rowCount);
            for (int i = 0; i < count; i++) {
                wanted -= ScalarPrimitives.get(distances, i) == FAR ? 0 : 1;
            }
        }
        return bound;
    }

    /** Measures every leaf in reach. A search that only counts drops them as it goes, and returns the count of those. */
    private int measureAll(Tree tree, boolean inBox) {
        int limit = inBox ? 0 : goal.limit;
        boolean counts = !inBox && goal.output == Search.Output.COUNT;
        int counted = 0;
        for (long child; (child = walk.nextInTreeOrder(limit)) != Walk.DONE; ) {
            int start = Layout.link(child);
            for (int end = start + Layout.count(child); start < end; start += LEAF) {
                int count = Math.min(LEAF, end - start);
                if (inBox) {
                    PRIMITIVES.measureBox(tree.leaf(start), count, walk.probe, candidates.nextLeaf());
                    candidates.addLeaf(Layout.idWord(start, count), count, 1);
                } else if (start + count - 1 > goal.afterPosition) {
                    visit(tree, start, count);
                }
                if (counts && candidates.slots > COUNTED_AT_ONCE) {
                    counted += candidates.count(limit);
                    candidates.clear();
                }
            }
        }
        return counted;
    }

    @OutOfLine
    private void visit(Tree tree, int start, int count) {
        long distances = candidates.nextLeaf();
        int nearest = measure(tree, start, count, distances, goal.limit);
        for (int position = start; position <= goal.afterPosition; position++) {
            ScalarPrimitives.put(distances, position - start, FAR);
        }
        candidates.addLeaf(Layout.idWord(start, count), count, ScalarPrimitives.isWithin(nearest, goal.limit));
    }

    /** Writes a leaf's distances, and returns the smallest of the points that the goal admits, if any is within a bound. */
    private int measure(Tree tree, int start, int count, long distances, int bound) {
        int nearest = PRIMITIVES.measureLeaf(tree.leaf(start), count, walk.probe, distances);
        return goal.filters && nearest <= bound ? filter(tree, start, count, distances) : nearest;
    }

    @OutOfLine
    private int filter(Tree tree, int start, int count, long distances) {
        long ids = tree.leaf(start) + 3L * count * Float.BYTES;
        int nearest = FAR;
        if (goal.onLayers) {
            // Without layers, every point is on all of them, and only an empty mask rules it out.
            nearest = tree.layered
                    ? PRIMITIVES.exclude(
                            distances, count, tree.layers.address() + (long) start * Integer.BYTES, goal.layerMask, 0)
                    : PRIMITIVES.exclude(distances, count, ids, 0, goal.layerMask);
        }
        return goal.excludesOwnId
                ? PRIMITIVES.exclude(distances, count, ids, -1, goal.ownId ^ Layout.ID_MASK)
                : nearest;
    }

    /** Finds the points in a closed box, at distance 0, and returns their number. The box does not wrap. */
    public int searchBox(Tree tree, float minX, float minY, float minZ, float maxX, float maxY, float maxZ) {
        if (Float.isNaN(minX)
                || Float.isNaN(minY)
                || Float.isNaN(minZ)
                || Float.isNaN(maxX)
                || Float.isNaN(maxY)
                || Float.isNaN(maxZ)) {
            throw new IllegalArgumentException("The box (%s, %s, %s) to (%s, %s, %s) has a side that is not a number"
                    .formatted(minX, minY, minZ, maxX, maxY, maxZ));
        }
        if (tree.size == 0 || minX > maxX || minY > maxY || minZ > maxZ) {
            return 0;
        }
        walk.probe.span(
                reachable(minX), reachable(minY), reachable(minZ), reachable(maxX), reachable(maxY), reachable(maxZ));
        candidates.clear();
        walk.start(tree);
        measureAll(tree, true);
        return candidates.sortById(tree);
    }

    /** An infinite side would make NaN against the box of an unused child. */
    private static float reachable(float side) {
        return Math.clamp(side, -2 * Tree.MAX_COORDINATE, 2 * Tree.MAX_COORDINATE);
    }

    /** Copies the first hits to native memory. */
    void copyHits(int count, long target) {
        long[] hits = candidates.hits;
        for (int i = 0; i < count; i++) {
            Raw.putLong(Raw.bounded(target) + (long) i * Long.BYTES, hits[i]);
        }
    }
}
