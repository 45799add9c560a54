package dev.windrow.collections.spatial;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The tree's contract, written out with no index. */
final class BruteForce {
    record Result(float distance, int id) {}

    static final Comparator<Result> ORDER =
            Comparator.comparingDouble(Result::distance).thenComparingInt(Result::id);

    private final float[] xyz;
    private final int[] ids;
    private final int[] layers;
    private final float[] periods;

    BruteForce(float[] xyz, int[] ids, int[] layers, float... periods) {
        this.xyz = xyz;
        this.ids = ids;
        this.layers = layers;
        this.periods = periods;
    }

    float distance(int point, float[] others, int other) {
        var d = new float[3];
        for (int axis = 0; axis < 3; axis++) {
            d[axis] = Math.abs(xyz[3 * point + axis] - others[3 * other + axis]);
            d[axis] = periods.length == 0 ? d[axis] : Math.min(d[axis], periods[axis] - d[axis]);
        }
        return (float) Math.sqrt((d[0] * d[0] + d[1] * d[1]) + d[2] * d[2]);
    }

    List<Result> search(float[] queries, int query, int ownId, Search search) {
        var found = new ArrayList<Result>();
        for (int i = 0; i < ids.length; i++) {
            float distance = distance(i, queries, query);
            if (distance <= search.radius()
                    && !(search.excludesOwnId() && ids[i] == ownId)
                    && !(search.isOnLayers() && (layers[i] & search.layerMask()) == 0)) {
                found.add(new Result(distance, ids[i]));
            }
        }
        found.sort(ORDER);
        return found.subList(0, Math.min(search.k(), found.size()));
    }

    static List<Result> results(Neighbors out) {
        return IntStream.range(0, out.size())
                .mapToObj(j -> new Result(out.distance(j), out.id(j)))
                .toList();
    }

    static List<Result> results(NeighborTable table, int query) {
        return IntStream.range(0, table.count(query))
                .mapToObj(j -> new Result(table.distance(query, j), table.id(query, j)))
                .toList();
    }
}
