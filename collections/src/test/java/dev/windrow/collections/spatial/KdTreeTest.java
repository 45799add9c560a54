package dev.windrow.collections.spatial;

import static dev.windrow.collections.spatial.BruteForce.results;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.collections.spatial.BruteForce.Result;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class KdTreeTest {
    private final Allocator memory = Allocator.persistent();
    private final KdTree tree = KdTree.allocate(memory, -3);
    private final Neighbors out = new Neighbors();

    @AfterEach
    void close() {
        memory.close();
    }

    private Float3Array points(int count, IntFunction<float[]> point) {
        Float3Array points = Float3Array.allocate(memory, count);
        for (int i = 0; i < count; i++) {
            points.copyFrom(point.apply(i), 0, i, 1);
        }
        return points;
    }

    private void build(float... xyz) {
        tree.build(Float3Array.copyOf(memory, xyz));
    }

    private List<Integer> ids() {
        return results(out).stream().map(Result::id).toList();
    }

    @Test
    void findsThePointJustPastAFullLeaf() {
        tree.build(points(33, i -> new float[] {5, i, 0}));
        tree.kNearest(5, 32, 0, 2, out);
        assertThat(results(out)).containsExactly(new Result(0, 32), new Result(1, 31));
    }

    @Test
    void coincidentPointsComeInIdOrder() {
        Float3Array points = points(200_000, i -> new float[] {i < 100_000 ? 1 : 2, 0, 0});
        tree.build(points);
        tree.kNearest(2, 0, 0, 3, out);
        assertThat(ids()).containsExactly(100_000, 100_001, 100_002);

        tree.build(
                IntArray.copyOf(memory, IntStream.range(0, 200_000).map(i -> -i).toArray()), points);
        tree.kNearest(2, 0, 0, 3, out);
        assertThat(ids()).containsExactly(-199_999, -199_998, -199_997);
    }

    @Test
    void aPointsOwnDistanceIsARadiusThatFindsIt() {
        build(1, 1, 0);
        tree.nearest(0, 0, 0, out);
        float distance = out.distance(0);
        assertThat(tree.withinRadius(0, 0, 0, distance, out)).isOne();
        assertThat(tree.withinRadius(0, 0, 0, Math.nextDown(distance), out)).isZero();
    }

    @Test
    void equalReportedDistancesGoById() {
        build(1, 0.0003f, 0, 1, 0, 0);
        tree.kNearest(0, 0, 0, 2, out);
        assertThat(results(out)).containsExactly(new Result(1, 0), new Result(1, 1));
        tree.nearest(0, 0, 0, out);
        assertThat(ids()).containsExactly(0);
    }

    @Test
    void copesWithEveryPointBeingACandidate() {
        var random = new Random(1);
        Float3Array sphere = points(10_000, _ -> {
            double z = random.nextDouble(-1, 1);
            double angle = random.nextDouble(2 * Math.PI);
            double ring = Math.sqrt(1 - z * z);
            return new float[] {(float) (ring * Math.cos(angle)), (float) (ring * Math.sin(angle)), (float) z};
        });
        tree.build(sphere);
        tree.kNearest(0, 0, 0, 5, out);
        int[] ids = IntStream.range(0, 10_000).toArray();
        assertThat(results(out))
                .isEqualTo(new BruteForce(sphere.toArray(), ids, ids).search(new float[3], 0, 0, Search.kNearest(5)));
    }

    @ParameterizedTest
    @ValueSource(ints = {32, Integer.MAX_VALUE})
    void aLargeKGivesAllPointsSorted(int k) {
        for (int size = 1; size <= 8; size++) {
            tree.build(points(size, i -> new float[] {20 - i, 0, 0}));
            assertThat(tree.kNearest(0, 0, 0, k, out)).isEqualTo(size);
            assertThat(ids().reversed())
                    .isEqualTo(IntStream.range(0, size).boxed().toList());
        }
    }

    @Test
    void aMaximumDistanceIsInclusive() {
        build(1, 0, 0, 2, 0, 0, 3, 0, 0);
        tree.kNearest(0, 0, 0, 3, 2, out);
        assertThat(ids()).containsExactly(0, 1);
    }

    @Test
    void aPeriodicBoxWrapsAround() {
        var box = PeriodicBox.of(10, 10, 10);
        KdTree wrapped = KdTree.allocate(memory, 2, box);
        wrapped.build(Float3Array.copyOf(memory, 9.5f, 0, 0, 2, 0, 0));
        wrapped.nearest(0.5f, 0, 0, out);
        assertThat(results(out)).containsExactly(new Result(1, 0));
        assertThat(box.displacementX(0.5f, 9.5f)).isEqualTo(-1);
        assertThat(box.displacementY(9.5f, 0.5f)).isEqualTo(1);
        assertThat(box.displacementZ(0.5f, 2)).isEqualTo(1.5f);
        assertThat(box.wrapX(-0.5f)).isEqualTo(9.5f);
        assertThat(box.wrapY(31)).isEqualTo(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> wrapped.nearest(11, 0, 0, out))
                .withMessageContaining("Wrap it");
    }

    @Test
    void refusesBatchesWithTooManyResultsAndKeepsTheTable() {
        Float3Array points = Float3Array.copyOf(memory, Cloud.UNIFORM.points(50_000, new Random(1)));
        NeighborTable table = NeighborTable.allocate(memory);
        tree.build(points);
        tree.search(Queries.at(points), Search.kNearest(1), table);
        for (Search search : List.of(Search.kNearest(Integer.MAX_VALUE), Search.withinRadius(1000))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> tree.search(Queries.at(points), search, table))
                    .withMessageContaining("2147483647");
            assertThat(table.id(77, 0)).isEqualTo(77);
        }
        assertThat(memory.liveBytes()).isLessThan(20 << 20);

        tree.search(Queries.at(points), Search.withinRadius(1000).countOnly(), table);
        assertThat(table.total()).isEqualTo(50_000L * 50_000);
        assertThat(table.count(49_999)).isEqualTo(50_000);
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, -1})
    void aBadRadiusIsRefusedAndTheTableStays(float bad) {
        Float3Array points = Float3Array.copyOf(memory, Cloud.UNIFORM.points(50_000, new Random(1)));
        NeighborTable table = NeighborTable.allocate(memory);
        FloatArray radii = FloatArray.allocate(memory, 50_000);
        radii.set(40_000, bad);
        tree.build(points);
        tree.search(Queries.at(points), Search.kNearest(2), table);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree.search(Queries.at(points).withRadii(radii), Search.kNearest(2), table))
                .withMessageContaining("radius at index 40000");
        assertThat(table.total()).isEqualTo(2 * 50_000);
        assertThat(table.id(77, 0)).isEqualTo(77);
    }

    @Test
    void refusesTooManyPairs() {
        tree.build(Float3Array.copyOf(memory, Cloud.UNIFORM.points(70_000, new Random(1))));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree.pairsWithin(1000, PairList.allocate(memory)))
                .withMessageContaining("2147483647");
    }

    @ParameterizedTest
    @ValueSource(floats = {Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, 1.1e18f, -2e18f})
    void badCoordinatesAreRefusedAndTheContentsStay(float bad) {
        build(1, 2, 3);
        Float3Array points = Float3Array.allocate(memory, 20_000);
        points.set(12_345, 0, bad, 0);
        points.set(19_000, bad, 0, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree.build(points))
                .withMessageContaining("index 12345");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree.search(Queries.at(points), Search.kNearest(1), NeighborTable.allocate(memory)))
                .withMessageContaining("query at index 12345");
        assertThat(tree.nearest(1, 2, 3, out)).isTrue();
        assertThatIllegalArgumentException().isThrownBy(() -> tree.nearest(0, 0, bad, out));
        assertThat(out.size()).isZero();
    }

    @Test
    void badArgumentsAreRefused() {
        build(1, 2, 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree.build(IntArray.allocate(memory, 2), Float3Array.allocate(memory, 3)))
                .withMessageContaining("2 ids for 3 points");
        assertThatIllegalArgumentException().isThrownBy(() -> tree.kNearest(0, 0, 0, 0, out));
        assertThatIllegalArgumentException().isThrownBy(() -> tree.withinRadius(0, 0, 0, -1, out));
        assertThatIllegalArgumentException().isThrownBy(() -> tree.withinRadius(0, 0, 0, Float.NaN, out));
        assertThatIllegalArgumentException().isThrownBy(() -> tree.withinBox(0, 0, 0, 1, Float.NaN, 1, out));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> tree.search(0, 0, 0, Search.kNearest(1).excludingOwnId(), out));
        assertThat(tree.withinRadius(0, 0, 0, Float.POSITIVE_INFINITY, out)).isOne();
    }

    @Test
    void buildCopiesAndClearKeepsTheMemory() {
        Float3Array points = Float3Array.copyOf(memory, 1, 2, 3);
        tree.build(points);
        points.close();
        assertThat(tree.nearest(1, 2, 3, out)).isTrue();
        long bytes = memory.liveBytes();
        tree.clear();
        assertThat(tree.nearest(1, 2, 3, out)).isFalse();
        assertThat(out.size()).isZero();
        assertThat(memory.liveBytes()).isEqualTo(bytes);
        tree.close();
        tree.close();
        assertThat(tree.size()).isZero();
        assertThat(memory.liveBytes()).isZero();
        assertThatIllegalStateException()
                .isThrownBy(() -> tree.nearest(1, 2, 3, out))
                .withMessageContaining("closed");
    }

    @ParameterizedTest
    @EnumSource
    void takesAtMost24BytesAPoint(Cloud cloud) {
        for (int size : new int[] {10_000, 17_000, 140_000}) {
            tree.build(
                    null,
                    Float3Array.copyOf(memory, cloud.points(size, new Random(1))),
                    IntArray.allocate(memory, size));
            assertThat(tree.byteSize()).isLessThanOrEqualTo(24L * size);
        }
    }

    @Test
    void manyThreadsQueryAtOnce() {
        Float3Array points = Float3Array.copyOf(memory, Cloud.UNIFORM.points(5000, new Random(1)));
        tree.build(points);
        long selves = IntStream.range(0, 5000)
                .parallel()
                .filter(i -> {
                    var own = new Neighbors();
                    return tree.nearest(points.x(i), points.y(i), points.z(i), own) && own.id(0) == i;
                })
                .count();
        assertThat(selves).isEqualTo(5000);
    }

    @Test
    void neighborsNoticeASecondThread() {
        build(1, 2, 3);
        tree.nearest(0, 0, 0, out);
        CompletableFuture.runAsync(() -> tree.nearest(1, 1, 1, out), task -> new Thread(task).start())
                .join();
        assertThatIllegalStateException().isThrownBy(() -> out.id(0)).withMessageContaining("PerWorker");
    }
}
