package dev.windrow.collections.internal.kd;

import dev.windrow.collections.spatial.Search;

/** What a query looks for. One object is set again for each query, so that single calls make no garbage. */
public final class Goal {
    /** The k of a query that wants all points within its radius. */
    public static final int ALL = Integer.MAX_VALUE;

    int k;

    /** The largest squared distance that is within the radius. */
    int limit = Layout.UNBOUNDED;

    Search.Output output = Search.Output.SORTED;
    boolean onLayers;
    int layerMask;
    boolean excludesOwnId;
    int ownId;

    /** Only later positions count, so that a search from each point finds each pair once. */
    int afterPosition;

    /** Whether the layers or the own id rule points out. */
    boolean filters;

    private float radius = Float.POSITIVE_INFINITY;

    public Goal set(int count, float maxDistance, Search.Output form) {
        checkK(count);
        within(maxDistance);
        k = count;
        if (output != form) {
            output = form;
        }
        onLayers = false;
        excludesOwnId = false;
        afterPosition = -1;
        filters = false;
        return this;
    }

    public Goal set(Search search, int id) {
        set(search.k(), search.radius(), search.output());
        layerMask = search.layerMask();
        excludesOwnId = search.excludesOwnId();
        ownId = id;
        onLayers = search.isOnLayers();
        filters = onLayers || excludesOwnId;
        return this;
    }

    void within(float maxDistance) {
        if (maxDistance != radius) {
            limit = limitOf(maxDistance);
            radius = maxDistance;
        }
    }

    void countAll() {
        k = ALL;
        output = Search.Output.COUNT;
    }

    boolean isOffLayers(Tree tree, int position) {
        return onLayers && (tree.layersAt(position) & layerMask) == 0;
    }

    public static void checkK(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("k must be at least 1, but is " + count);
        }
    }

    public static void checkRadius(float maxDistance) {
        if (!(maxDistance >= 0)) {
            throw new IllegalArgumentException("A radius must be 0 or more, but is " + maxDistance);
        }
    }

    /** The square of the radius is rounded, and may lose a point whose reported distance is exactly the radius. */
    static int limitOf(float maxDistance) {
        checkRadius(maxDistance);
        int reported = Float.floatToRawIntBits(Math.abs(maxDistance));
        int limit = Math.min(Float.floatToRawIntBits(maxDistance * maxDistance), Layout.UNBOUNDED);
        while (Hit.root(limit) > reported) {
            limit--;
        }
        while (limit < Layout.UNBOUNDED && Hit.root(limit + 1) <= reported) {
            limit++;
        }
        return limit;
    }
}
