package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.LEAF;
import static dev.windrow.collections.internal.kd.Layout.ROOT_SLACK;

import dev.windrow.collections.spatial.Search;
import dev.windrow.runtime.internal.Raw;
import java.util.Arrays;

/**
 * Answers one query at a time, with scratch memory of its own.
 *
 * <p>There is no heap of the best k, whose branches cannot be predicted. A search keeps a cheap upper bound on the k-th
 * distance, collects every point within it, and sorts those few at the end.
 */
public final class Searcher {
    private static final Primitives PRIMITIVES = Primitives.BEST;

    /** For a larger k the bound comes from sorting the candidates whenever they fill up. */
    private static final int MOST_SUNK = 256;

    public final Goal goal = new Goal();

    final Walk walk = new Walk();
    final Candidates candidates = new Candidates();

    private final int[] distances = new int[LEAF];
    private final int[] rows = new int[MOST_SUNK];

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
        candidates.size = 0;
        if (goal.k < tree.size) {
            PRIMITIVES.prune(candidates, collectNearest(tree));
        } else if (goal.output == Search.Output.COUNT) {
            return collectAll(tree, true);
        } else {
            collectAll(tree, false);
        }
        return finish(tree);
    }

    /** Turns the candidates into hits, and returns how many count. */
    int finish(Tree tree) {
        if (goal.output == Search.Output.UNSORTED || candidates.size == 1) {
            candidates.list(tree);
        } else {
            PRIMITIVES.sort(candidates, tree);
        }
        return Math.min(goal.k, candidates.size);
    }

    /** Returns the final bound. */
    private int collectNearest(Tree tree) {
        int k = goal.k;
        int rowCount = k == 1 || k > MOST_SUNK ? 0 : (k + FANOUT - 1) / FANOUT;
        Arrays.fill(rows, 0, rowCount * FANOUT, Layout.UNBOUNDED);
        int bound = goal.limit;
        walk.startNearestFirst(tree);
        for (long child; (child = walk.nextNearest(bound)) != Walk.DONE; ) {
            int start = Layout.link(child);
            int end = start + Layout.count(child);
            // Only a run goes round again, and the k lowest ids of a run are all that can matter.
            for (int wanted = k; start < end && wanted > 0; start += LEAF) {
                int count = Math.min(LEAF, end - start);
                int nearest = measure(tree, start, count);
                if (nearest <= bound) {
                    if (k == 1) {
                        bound = Math.min(bound, nearest + ROOT_SLACK);
                    } else if (rowCount > 0) {
                        bound = Math.min(bound, PRIMITIVES.sink(distances, count, rows, rowCount) + ROOT_SLACK);
                    }
                    int before = candidates.size;
                    PRIMITIVES.collect(distances, count, Layout.idWord(start, count), bound, candidates);
                    wanted -= candidates.size - before;
                    if (candidates.isFull()) {
                        bound = makeRoom(tree, bound);
                    }
                } else if (nearest != FAR) {
                    break;
                }
            }
        }
        return bound;
    }

    /** Cuts the candidates down to k, and returns the bound that follows. */
    private int makeRoom(Tree tree, int bound) {
        PRIMITIVES.prune(candidates, bound);
        if (candidates.size > goal.k) {
            PRIMITIVES.sort(candidates, tree);
            candidates.keepFirst(goal.k, tree);
            bound = Math.min(bound, Goal.limitOf(Hit.distance(candidates.hits[goal.k - 1])));
        }
        if (candidates.isHalfFull()) {
            candidates.grow();
        }
        return bound;
    }

    /** Collects all points within the limit, or just counts them. */
    private int collectAll(Tree tree, boolean counts) {
        int limit = goal.limit;
        int counted = 0;
        walk.startInTreeOrder(tree, limit);
        for (long child; (child = walk.nextInTreeOrder(limit)) != Walk.DONE; ) {
            int start = Layout.link(child);
            for (int end = start + Layout.count(child); start < end; start += LEAF) {
                int count = Math.min(LEAF, end - start);
                if (start + count - 1 > goal.afterPosition) {
                    measure(tree, start, count);
                    if (start <= goal.afterPosition) {
                        Arrays.fill(distances, 0, goal.afterPosition - start + 1, FAR);
                    }
                    PRIMITIVES.collect(distances, count, Layout.idWord(start, count), limit, candidates);
                }
                if (counts) {
                    counted += candidates.size;
                    candidates.size = 0;
                } else if (candidates.isFull()) {
                    candidates.grow();
                }
            }
        }
        return counted;
    }

    /** Fills {@link #distances} for a leaf, and returns the smallest of the points that the goal admits. */
    private int measure(Tree tree, int start, int count) {
        int nearest = PRIMITIVES.measureLeaf(tree.leaf(start), count, walk.probe, distances);
        return goal.filters ? filter(tree, start, count) : nearest;
    }

    private int filter(Tree tree, int start, int count) {
        int nearest = FAR;
        for (int i = 0, firstWord = Layout.idWord(start, count); i < count; i++) {
            distances[i] = goal.rejects(tree, start + i, firstWord + i) ? FAR : distances[i];
            nearest = Math.min(nearest, distances[i]);
        }
        return nearest;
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
        candidates.size = 0;
        if (tree.size == 0 || minX > maxX || minY > maxY || minZ > maxZ) {
            return 0;
        }
        walk.probe.span(
                reachable(minX), reachable(minY), reachable(minZ), reachable(maxX), reachable(maxY), reachable(maxZ));
        walk.startInTreeOrder(tree, 0);
        for (long child; (child = walk.nextInTreeOrder(0)) != Walk.DONE; ) {
            int start = Layout.link(child);
            for (int end = start + Layout.count(child); start < end; start += LEAF) {
                int count = Math.min(LEAF, end - start);
                PRIMITIVES.measureBox(tree.leaf(start), count, walk.probe, distances);
                PRIMITIVES.collect(distances, count, Layout.idWord(start, count), 0, candidates);
                if (candidates.isFull()) {
                    candidates.grow();
                }
            }
        }
        candidates.listSorted(tree);
        return candidates.size;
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
