package dev.windrow.collections.spatial;

import static dev.windrow.collections.spatial.BruteForce.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.collections.spatial.BruteForce.Result;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of query, single and in batches, against brute force. */
class KdTreeOracleTest {
    private static final int[] SIZES = {0, 1, 2, 7, 8, 9, 31, 32, 33, 64, 65, 300, 1100, 9000};
    private static final int CHECKED_QUERIES = 12;

    private final Allocator memory = Allocator.persistent();
    private final Neighbors out = new Neighbors();
    private final NeighborTable table = NeighborTable.allocate(memory);
    private final Random random = new Random(4);

    @AfterEach
    void close() {
        memory.close();
    }

    @ParameterizedTest
    @EnumSource
    void searchesMatch(Cloud cloud) {
        KdTree tree = KdTree.allocate(memory, 0);
        for (int size : SIZES) {
            check(tree, cloud, size);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"UNIFORM", "LATTICE", "PLANE", "DUPLICATES"})
    void periodicSearchesMatch(Cloud cloud) {
        KdTree tree = KdTree.allocate(memory, 0, PeriodicBox.of(100, 104, Float.POSITIVE_INFINITY));
        for (int size : SIZES) {
            check(tree, cloud, size, 100, 104, Float.POSITIVE_INFINITY);
        }
    }

    private void check(KdTree tree, Cloud cloud, int size, float... periods) {
        float[] xyz = cloud.points(size, random);
        int[] ids = random.ints(size, -size / 2, size / 2 + 1).toArray();
        int[] layers = random.ints(size, 0, 8).toArray();
        tree.build(IntArray.copyOf(memory, ids), Float3Array.copyOf(memory, xyz), IntArray.copyOf(memory, layers));
        assertThat(tree.size()).isEqualTo(size);

        int count = size / 3 + 3;
        float[] queries = cloud.points(count, random);
        System.arraycopy(xyz, 0, queries, 0, size / 6 * 3);
        System.arraycopy(Cloud.UNIFORM.points(1, random), 0, queries, 3 * count - 3, 3);
        int[] ownIds = IntStream.range(0, count).map(i -> i < size ? ids[i] : 0).toArray();
        var oracle = new BruteForce(xyz, ids, layers, periods);
        List<Result> nearest = oracle.search(queries, 1, 0, Search.kNearest(30));
        float radius = nearest.isEmpty() ? 1 : nearest.getLast().distance();
        Queries batch = Queries.at(Float3Array.copyOf(memory, queries)).withIds(IntArray.copyOf(memory, ownIds));

        for (Search search : searches(radius, size)) {
            tree.search(batch, search, table);
            for (int round = 0; round < CHECKED_QUERIES; round++) {
                int query = round == 0 ? count - 1 : random.nextInt(count);
                List<Result> expected = oracle.search(queries, query, ownIds[query], search);
                String what = "%d points, query %d, k %d, %s".formatted(size, query, search.k(), search.output());
                int found = tree.search(
                        queries[3 * query], queries[3 * query + 1], queries[3 * query + 2], ownIds[query], search, out);
                assertEquals(expected.size(), found, what);
                assertEquals(expected.size(), table.count(query), what);
                if (search.output() != Search.Output.COUNT) {
                    assertEquals(results(out), results(table, query), what);
                    assertEquals(
                            expected,
                            search.output() == Search.Output.SORTED ? results(out) : sorted(results(out)),
                            what);
                }
            }
            assertOffsetsAreFlat();
        }
        checkOwnRadii(tree, oracle, queries, batch, radius);
    }

    private static List<Search> searches(float radius, int size) {
        var searches = new ArrayList<Search>();
        for (int k :
                size > 2000 ? new int[] {1, 8, 33} : new int[] {1, 2, 8, 9, 32, 64, 65, 257, 700, Integer.MAX_VALUE}) {
            searches.add(Search.kNearest(k));
        }
        Search within = Search.withinRadius(radius);
        searches.addAll(List.of(
                Search.kNearest(5).within(radius / 2),
                Search.kNearest(1).excludingOwnId(),
                Search.kNearest(8).excludingOwnId().onLayers(4),
                Search.kNearest(3).onLayers(0),
                Search.withinRadius(0),
                within,
                within.unsorted(),
                within.countOnly(),
                within.onLayers(3).excludingOwnId(),
                within.onLayers(1).countOnly()));
        return searches;
    }

    private void checkOwnRadii(KdTree tree, BruteForce oracle, float[] queries, Queries batch, float radius) {
        FloatArray radii = FloatArray.allocate(memory, queries.length / 3);
        for (int i = 0; i < radii.length(); i++) {
            radii.set(i, radius * random.nextFloat());
        }
        for (int k : new int[] {6, Integer.MAX_VALUE}) {
            tree.search(batch.withRadii(radii), Search.kNearest(k), table);
            for (int round = 0; round < CHECKED_QUERIES; round++) {
                int query = random.nextInt(radii.length());
                assertEquals(
                        oracle.search(queries, query, 0, Search.kNearest(k).within(radii.get(query))),
                        results(table, query));
            }
        }
    }

    private void assertOffsetsAreFlat() {
        int offset = 0;
        for (int query = 0; query < table.queryCount(); query++) {
            assertEquals(offset, table.offset(query));
            offset += table.count(query);
        }
        assertThat(table.total()).isEqualTo(offset);
    }

    private static List<Result> sorted(List<Result> results) {
        return results.stream().sorted(BruteForce.ORDER).toList();
    }

    @ParameterizedTest
    @EnumSource
    void everyQueryOfABatchEqualsItsSingleCall(Cloud cloud) {
        float[] xyz = cloud.points(cloud == Cloud.EXPONENTS ? 2000 : 20_000, random);
        Float3Array points = Float3Array.copyOf(memory, xyz);
        KdTree tree = KdTree.allocate(memory, 1);
        tree.build(points);
        for (int k : new int[] {1, 8, 20}) {
            tree.search(Queries.at(points), Search.kNearest(k), table);
            for (int i = 0; i < points.length(); i++) {
                tree.kNearest(points.x(i), points.y(i), points.z(i), k, out);
                assertEquals(results(out), results(table, i));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void boxesMatch(Cloud cloud) {
        KdTree tree = KdTree.allocate(memory, 0);
        for (int size : SIZES) {
            float[] xyz = cloud.points(size, random);
            tree.build(Float3Array.copyOf(memory, xyz));
            for (int round = 0; round < 10; round++) {
                float[] box = cloud.points(2, random);
                for (int axis = 0; axis < 3; axis++) {
                    float low = Math.min(box[axis], box[3 + axis]);
                    box[3 + axis] = round == axis ? Float.POSITIVE_INFINITY : Math.max(box[axis], box[3 + axis]);
                    box[axis] = round <= 1 ? Float.NEGATIVE_INFINITY : low;
                }
                List<Result> expected = IntStream.range(0, size)
                        .filter(i -> IntStream.range(0, 3)
                                .allMatch(a -> xyz[3 * i + a] >= box[a] && xyz[3 * i + a] <= box[3 + a]))
                        .mapToObj(i -> new Result(0, i))
                        .toList();
                tree.withinBox(box[0], box[1], box[2], box[3], box[4], box[5], out);
                assertEquals(expected, results(out));
            }
        }
    }

    record Pair(int first, int second, float distance) {}

    @ParameterizedTest
    @EnumSource
    void pairsMatch(Cloud cloud) {
        PairList pairs = PairList.allocate(memory);
        for (int size : Arrays.copyOf(SIZES, SIZES.length - 1)) {
            boolean wraps = cloud == Cloud.UNIFORM || cloud == Cloud.LATTICE;
            float[] xyz = cloud.points(size, random);
            int[] ids = random.ints(size, -size, size + 1).toArray();
            KdTree tree =
                    wraps ? KdTree.allocate(memory, 0, PeriodicBox.of(100, 100, 100)) : KdTree.allocate(memory, 0);
            tree.build(IntArray.copyOf(memory, ids), Float3Array.copyOf(memory, xyz));
            var oracle = wraps ? new BruteForce(xyz, ids, ids, 100, 100, 100) : new BruteForce(xyz, ids, ids);
            float radius = size == 0
                    ? 1
                    : oracle.search(xyz, size - 1, 0, Search.kNearest(6))
                            .getLast()
                            .distance();
            var expected = new ArrayList<Pair>();
            for (int a = 0; a < size; a++) {
                for (int b = 0; b < a; b++) {
                    if (oracle.distance(a, xyz, b) <= radius) {
                        expected.add(new Pair(
                                Math.min(ids[a], ids[b]), Math.max(ids[a], ids[b]), oracle.distance(a, xyz, b)));
                    }
                }
            }
            tree.pairsWithin(radius, pairs);
            List<Pair> found = IntStream.range(0, pairs.length())
                    .mapToObj(i -> new Pair(pairs.first(i), pairs.second(i), pairs.distance(i)))
                    .toList();
            assertEquals(inOrder(expected), inOrder(found));
        }
    }

    private static List<Pair> inOrder(List<Pair> pairs) {
        return pairs.stream()
                .sorted(Comparator.comparingInt(Pair::first)
                        .thenComparingInt(Pair::second)
                        .thenComparingDouble(Pair::distance))
                .toList();
    }
}
