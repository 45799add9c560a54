package dev.windrow.collections.spatial;

import static java.lang.Float.POSITIVE_INFINITY;

import dev.windrow.collections.internal.kd.Goal;
import dev.windrow.collections.internal.kd.Searcher;
import dev.windrow.collections.internal.kd.Tree;
import dev.windrow.collections.spatial.Search.Output;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An index of 3D points with int ids, made to be rebuilt every frame and queried in batches.
 *
 * <p>Results are exact. A distance is {@code (float) Math.sqrt((dx*dx + dy*dy) + dz*dz)} in float arithmetic. Results
 * are ordered, and cut at k or at a radius, by that distance and then by rising id.
 *
 * <p>Coordinates must be finite and within ±1e18, and a tree holds up to 2^28 points. Any number of threads may query at
 * once, each with its own {@link Neighbors}. {@link Container} gives the other rules; building counts as resizing.
 */
public final class KdTree extends Container {
    private final Guard guard = Guard.of(this);
    private final Tree tree;

    private KdTree(Allocator allocator, int capacity, @Nullable PeriodicBox box) {
        super(allocator);
        tree = new Tree(guard, capacity, box);
    }

    /** Returns an empty tree. The capacity is a hint: it grows as needed. */
    public static KdTree allocate(Allocator allocator, int capacity) {
        return new KdTree(allocator, capacity, null);
    }

    /** Returns an empty tree whose distances wrap around. Points and queries must lie in the box. */
    public static KdTree allocate(Allocator allocator, int capacity, PeriodicBox box) {
        return new KdTree(allocator, capacity, Objects.requireNonNull(box, "box"));
    }

    @Override
    public KdTree named(String name) {
        super.named(name);
        return this;
    }

    /** Replaces the contents with a copy of the points, whose ids are their indices. If it throws, they stay. */
    public void build(Float3Sequence points) {
        build(null, points, null);
    }

    /** As {@link #build(Float3Sequence)}, with any ids: negative and repeated ones too. */
    public void build(IntSequence ids, Float3Sequence points) {
        build(Objects.requireNonNull(ids, "ids"), points, null);
    }

    /** As {@link #build(Float3Sequence)}, with a mask for {@link Search#onLayers}. Without, a point is on all layers. */
    public void build(@Nullable IntSequence ids, Float3Sequence points, @Nullable IntSequence layers) {
        long entry = guard.enterToResize();
        try {
            tree.build().run(ids, points, layers);
        } finally {
            guard.leave(entry);
        }
    }

    /** Removes all points, and keeps the memory. */
    public void clear() {
        long entry = guard.enterToResize();
        tree.clear();
        guard.leave(entry);
    }

    /** Returns the number of points, which is 0 after closing. */
    public int size() {
        if (!isOpen()) {
            return 0;
        }
        long entry = guard.enter(false);
        int size = tree.size();
        guard.leave(entry);
        return size;
    }

    /** Returns the bytes of the tree itself. Builds keep about twice as much again as scratch. */
    public long byteSize() {
        long entry = guard.enter(false);
        long bytes = tree.byteSize();
        guard.leave(entry);
        return bytes;
    }

    /** Finds the nearest point. Returns false if the tree is empty. */
    public boolean nearest(float x, float y, float z, Neighbors out) {
        return kNearest(x, y, z, 1, out) == 1;
    }

    /** Finds the {@code min(k, size())} nearest points, and returns that number. */
    public int kNearest(float x, float y, float z, int k, Neighbors out) {
        return kNearest(x, y, z, k, POSITIVE_INFINITY, out);
    }

    /** Finds up to {@code k} nearest points within a distance, and returns their number. */
    public int kNearest(float x, float y, float z, int k, float maxDistance, Neighbors out) {
        Searcher searcher = out.acquire();
        try {
            searcher.goal.set(k, maxDistance, Output.SORTED);
            return out.accept(run(searcher, x, y, z), true);
        } finally {
            out.release();
        }
    }

    /** Finds all points whose distance is at most the radius, and returns their number. */
    public int withinRadius(float x, float y, float z, float radius, Neighbors out) {
        return kNearest(x, y, z, Goal.ALL, radius, out);
    }

    /** Runs any search that needs no own id, and returns the number of results. */
    public int search(float x, float y, float z, Search search, Neighbors out) {
        if (search.excludesOwnId()) {
            throw new IllegalArgumentException("The search excludes the query's own id, so pass that id too");
        }
        return search(x, y, z, 0, search, out);
    }

    /** Runs any search for a query with the given id, and returns the number of results. */
    public int search(float x, float y, float z, int ownId, Search search, Neighbors out) {
        Searcher searcher = out.acquire();
        try {
            searcher.goal.set(search, ownId);
            return out.accept(run(searcher, x, y, z), search.output() != Output.COUNT);
        } finally {
            out.release();
        }
    }

    private int run(Searcher searcher, float x, float y, float z) {
        long entry = guard.enter(false);
        try {
            return searcher.search(tree, x, y, z);
        } finally {
            guard.leave(entry);
        }
    }

    /**
     * Finds the points in a box or on its faces, by rising id and at distance 0, and returns their number. Sides may be
     * infinite. The box does not wrap around.
     */
    public int withinBox(float minX, float minY, float minZ, float maxX, float maxY, float maxZ, Neighbors out) {
        Searcher searcher = out.acquire();
        long entry = 0;
        try {
            entry = guard.enter(false);
            return out.accept(searcher.searchBox(tree, minX, minY, minZ, maxX, maxY, maxZ), true);
        } finally {
            guard.leave(entry);
            out.release();
        }
    }

    /** Runs a batch on the calling thread, which is much faster than a loop of single calls. */
    public void search(Queries queries, Search search, NeighborTable out) {
        long entry = guard.enter(false);
        long outEntry = 0;
        try {
            outEntry = out.guard.enterToResize();
            out.batch.run(tree, queries, search);
        } finally {
            out.guard.leave(outEntry);
            guard.leave(entry);
        }
    }

    /** Finds each pair of points whose distance is at most the radius. */
    public void pairsWithin(float radius, PairList out) {
        long entry = guard.enter(false);
        long outEntry = 0;
        try {
            outEntry = out.guard.enterToResize();
            out.search.run(tree, radius);
        } finally {
            out.guard.leave(outEntry);
            guard.leave(entry);
        }
    }
}
