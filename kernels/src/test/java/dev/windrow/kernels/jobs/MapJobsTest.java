package dev.windrow.kernels.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.collections.list.FloatCell;
import dev.windrow.collections.list.FloatList;
import dev.windrow.collections.list.LongList;
import dev.windrow.collections.map.IntFloatMap;
import dev.windrow.collections.map.IntSet;
import dev.windrow.collections.map.LongLongMap;
import dev.windrow.collections.map.MultiMap;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.LongArray;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** The jobs against the plain loop of single calls, down to the order of iteration. */
class MapJobsTest extends WithJobs {
    private static final int BATCH = 150_000;
    private static final int CAPACITY = 200_000;

    private static long[] inOrder(LongLongMap map) {
        LongStream.Builder entries = LongStream.builder();
        map.forEach((key, value) -> entries.add(key).add(value));
        return entries.build().toArray();
    }

    /** The rounds have room to spare, then room only because keys repeat, and then too little. */
    @Test
    void batchesEndAsTheLoopDoes() {
        LongLongMap map = LongLongMap.allocate(memory, CAPACITY);
        LongLongMap loop = LongLongMap.allocate(memory, CAPACITY);
        LongList refused = LongList.allocate(memory);
        for (int keyRange : new int[] {100_000, 110_000, 400_000, 400_000, 400_000}) {
            long[] keys = random.longs(BATCH, 0, keyRange).map(key -> key << 32).toArray();
            long[] values = random.longs(BATCH).toArray();
            boolean adds = random.nextBoolean();
            LongArray keyArray = LongArray.copyOf(memory, keys);
            LongArray valueArray = LongArray.copyOf(memory, values);
            run(
                    adds
                            ? MapJobs.addTo(map, keyArray, valueArray, refused)
                            : MapJobs.upsert(map, keyArray, valueArray, refused));
            long[] expected = IntStream.range(0, BATCH)
                    .filter(i -> !(adds ? loop.addTo(keys[i], values[i]) : loop.upsert(keys[i], values[i])))
                    .mapToLong(i -> keys[i])
                    .toArray();
            assertArrayEquals(expected, refused.toArray());
            assertArrayEquals(inOrder(loop), inOrder(map));

            long[] removed =
                    random.longs(BATCH, 0, 40L * keyRange).map(key -> key << 32).toArray();
            run(MapJobs.remove(map, LongArray.copyOf(memory, removed)));
            Arrays.stream(removed).forEach(loop::remove);
            assertEquals(loop.size(), map.size());
            assertArrayEquals(inOrder(loop), inOrder(map));
        }
        assertThat(refused.length()).isPositive();
        run(MapJobs.clear(map));
        assertThat(map.first()).isNegative();
    }

    @Test
    void distinctKeysFitTheCapacityAndOneMoreIsReported() {
        LongLongMap map = LongLongMap.allocate(memory, CAPACITY).named("heat");
        LongArray keys =
                LongArray.copyOf(memory, LongStream.rangeClosed(0, CAPACITY).toArray());
        run(MapJobs.upsert(map, keys.slice(0, CAPACITY), keys.slice(1, CAPACITY + 1)));
        assertThat(map.isFull()).isTrue();
        assertFails(MapJobs.upsert(map, keys, keys), "'heat'", "refused 1 of");
        assertThat(map.get(7)).isEqualTo(7);
        assertFails(MapJobs.upsert(map, keys, keys.slice(0, 3)), "3 values");
    }

    @Test
    void floatSumsAndLookUps() {
        int[] keys = random.ints(BATCH, -20_000, 20_000).toArray();
        float[] amounts = floats(BATCH, 1000);
        var sums = new float[40_000];
        IntStream.range(0, BATCH).forEach(i -> sums[keys[i] + 20_000] += amounts[i]);
        IntFloatMap map = IntFloatMap.allocate(memory, CAPACITY);
        IntSet set = IntSet.allocate(memory, CAPACITY);
        IntArray keyArray = IntArray.copyOf(memory, keys);
        IntArray all = IntArray.copyOf(memory, IntStream.range(-20_000, 20_000).toArray());
        FloatList values = FloatList.allocate(memory);
        ByteArray inMap = ByteArray.allocate(memory, 40_000);
        ByteArray inSet = ByteArray.allocate(memory, 40_000);
        run(
                MapJobs.addTo(map, keyArray, FloatArray.copyOf(memory, amounts)),
                MapJobs.add(set, keyArray),
                MapJobs.get(map, all, values, FloatCell.of(memory, -1), inMap),
                MapJobs.contains(set, all, inSet));
        assertArrayEquals(inMap.toArray(), inSet.toArray());
        for (int i = 0; i < sums.length; i++) {
            assertEquals(sums[i] == 0 ? -1 : sums[i], values.get(i));
            assertEquals(sums[i] == 0 ? 0 : 1, inMap.get(i));
        }
    }

    @Test
    void groupsKeepTheirInputOrder() {
        MultiMap byCell = MultiMap.allocate(memory);
        for (int size : new int[] {100, BATCH, 0, 5}) {
            long[] cells = random.longs(size, -3000, 3000)
                    .map(cell -> cell * 0x4_0020_0001L)
                    .toArray();
            run(MapJobs.group(byCell, LongArray.copyOf(memory, cells), null));
            Map<Long, List<Integer>> expected =
                    IntStream.range(0, size).boxed().collect(Collectors.groupingBy(i -> cells[i]));
            assertThat(List.of(byCell.size(), byCell.keyCount(), byCell.count(5)))
                    .containsExactly(size, expected.size(), 0);
            expected.forEach((cell, members) -> assertEquals(
                    members,
                    IntStream.range(byCell.start(cell), byCell.end(cell))
                            .map(byCell::valueAt)
                            .boxed()
                            .toList()));
        }
        run(MapJobs.group(byCell, IntArray.copyOf(memory, -4, 9, -4), IntArray.copyOf(memory, 7, 8, 6)));
        assertThat(IntStream.range(byCell.start(-4), byCell.end(-4)).map(byCell::valueAt))
                .containsExactly(7, 6);
    }
}
