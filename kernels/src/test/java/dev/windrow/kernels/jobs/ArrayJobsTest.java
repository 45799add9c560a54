package dev.windrow.kernels.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.collections.list.Float3List;
import dev.windrow.collections.list.FloatCell;
import dev.windrow.collections.list.IntList;
import dev.windrow.collections.list.LongCell;
import dev.windrow.collections.list.LongList;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.DoubleArray;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.LongArray;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The jobs against plain loops over Java arrays, at lengths that leave awkward tails. */
class ArrayJobsTest extends WithJobs {
    private static final int[] LENGTHS = {0, 1, 7, 9, 25, 1000, 70_001};

    @Test
    void fillScaleAndClamp() {
        FloatCell dt = FloatCell.allocate(memory);
        for (int length : LENGTHS) {
            float[] steps = floats(3 * length, 9);
            Float3Array positions = Float3Array.allocate(memory, length);
            Float3List copy = Float3List.allocate(memory);
            FloatArray flat = FloatArray.wrap(MemorySegment.ofArray(steps.clone()));
            Job move = ArrayJobs.scaleAndAdd(positions, Float3Array.copyOf(memory, steps), dt);
            dt.set(0.3f);
            run(
                    ArrayJobs.fill(positions, 1, 2, 3),
                    move,
                    ArrayJobs.clamp(positions, 0, 1, 2, 2, 3, 4),
                    ArrayJobs.copy(positions, copy),
                    ArrayJobs.clamp(flat, -1, 5));
            var expected = new float[3 * length];
            for (int i = 0; i < expected.length; i++) {
                expected[i] = Math.clamp(i % 3 + 1 + steps[i] * 0.3f, i % 3, i % 3 + 2);
                assertEquals(Math.clamp(steps[i], -1, 5), flat.get(i));
            }
            assertArrayEquals(expected, copy.toArray());
        }
        FloatArray values = FloatArray.allocate(memory, 10);
        assertFails(ArrayJobs.clamp(values, 2, 1), "between");
        assertFails(ArrayJobs.scaleAndAdd(values.slice(0, 5), values.slice(1, 6), 1), "overlaps");
        assertFails(ArrayJobs.copy(values, FloatArray.allocate(memory, 9)), "9 targets for 10");
    }

    @Test
    void reductions() {
        FloatCell min = FloatCell.allocate(memory);
        FloatCell max = FloatCell.allocate(memory);
        FloatCell sum = FloatCell.allocate(memory);
        Float3Array corners = Float3Array.allocate(memory, 2);
        for (int length : LENGTHS) {
            float[] xyz = floats(3 * length, 100);
            FloatArray values = FloatArray.copyOf(memory, xyz);
            run(
                    ArrayJobs.min(values, min),
                    ArrayJobs.max(values, max),
                    ArrayJobs.sum(values, sum),
                    ArrayJobs.bounds(Float3Array.copyOf(memory, xyz), corners));
            var all = IntStream.range(0, xyz.length).mapToDouble(i -> xyz[i]).summaryStatistics();
            assertEquals(all.getMin(), min.get());
            assertEquals(all.getMax(), max.get());
            assertThat((double) sum.get()).isCloseTo(all.getSum(), within(0.05));
            for (int axis = 0; axis < 3; axis++) {
                int first = axis;
                var along = IntStream.range(0, length)
                        .mapToDouble(i -> xyz[3 * i + first])
                        .summaryStatistics();
                assertEquals(along.getMin(), corners.toArray()[axis]);
                assertEquals(along.getMax(), corners.toArray()[3 + axis]);
            }
        }
        run(ArrayJobs.min(FloatArray.copyOf(memory, 1, Float.NaN, -1), min));
        assertThat(min.get()).isNaN();
    }

    /** Spells out the documented order, which every backend must follow to the bit. */
    @Test
    void aSumHasOneOrder() {
        float[] values = floats(3000, 1e6f);
        var accumulators = new float[16];
        IntStream.range(0, values.length).forEach(i -> accumulators[i % 16] += values[i]);
        FloatCell sum = FloatCell.allocate(memory);
        run(ArrayJobs.sum(FloatArray.copyOf(memory, values), sum));
        assertEquals(
                (float) IntStream.range(0, 16).mapToDouble(i -> accumulators[i]).reduce(0, Double::sum), sum.get());
    }

    @Test
    void gatherScatterAndPack() {
        for (int length : LENGTHS) {
            int[] indices = random.ints(length, 0, 50).toArray();
            float[] table = floats(150, 1);
            float[] sums = table.clone();
            Float3Array target = Float3Array.copyOf(memory, table);
            Float3List picked = Float3List.allocate(memory);
            FloatArray vertices = FloatArray.allocate(memory, 5 * length);
            IntArray picks = IntArray.copyOf(memory, indices);
            run(
                    ArrayJobs.gather(target, picks, picked),
                    ArrayJobs.scatterAdd(target, picks, picked),
                    ArrayJobs.pack(picked, vertices, 4, 20));
            for (int i = 0; i < 3 * length; i++) {
                float expected = table[3 * indices[i / 3] + i % 3];
                sums[3 * indices[i / 3] + i % 3] += expected;
                assertEquals(expected, vertices.get(i / 3 * 5 + 1 + i % 3));
                assertEquals(0, vertices.get(i / 3 * 5));
            }
            assertArrayEquals(sums, target.toArray());
        }
        IntArray counts = IntArray.allocate(memory, 2);
        IntArray bad = IntArray.copyOf(memory, 1, 2);
        assertFails(ArrayJobs.scatterAdd(counts, bad, bad), "position 1 is 2");
        assertThat(counts.toArray()).containsOnly(0);
        assertFails(ArrayJobs.gather(bad, bad, counts), "position 1 is 2");
        assertFails(ArrayJobs.pack(bad, counts, 0, 8), "more than the 8 bytes");
    }

    @Test
    void wrappedMemoryGoesThroughEveryLoop() {
        for (int length : LENGTHS) {
            long[] longs = random.longs(length).toArray();
            int[] ints = random.ints(length, 0, Math.max(length, 1)).toArray();
            long[] picked = new long[length];
            long[] added = new long[length];
            int[] sums = new int[length];
            int[] packed = new int[2 * length];
            long[] sorted = longs.clone();
            int[] carried = ints.clone();
            LongArray source = LongArray.wrap(MemorySegment.ofArray(longs));
            IntArray indices = IntArray.wrap(MemorySegment.ofArray(ints));
            run(
                    ArrayJobs.gather(source, indices, LongArray.wrap(MemorySegment.ofArray(picked))),
                    ArrayJobs.scatterAdd(LongArray.wrap(MemorySegment.ofArray(added)), indices, source),
                    ArrayJobs.prefixSum(indices, IntArray.wrap(MemorySegment.ofArray(sums)), null),
                    ArrayJobs.pack(indices, IntArray.wrap(MemorySegment.ofArray(packed)), 4, 8),
                    ArrayJobs.sort(
                            LongArray.wrap(MemorySegment.ofArray(sorted)),
                            IntArray.wrap(MemorySegment.ofArray(carried))));
            long[] expected = new long[length];
            int[] order = IntStream.range(0, length)
                    .boxed()
                    .sorted(Comparator.comparingLong(i -> longs[i]))
                    .mapToInt(i -> i)
                    .toArray();
            for (int i = 0, sum = 0; i < length; sum += ints[i++]) {
                expected[ints[i]] += longs[i];
                assertEquals(longs[ints[i]], picked[i]);
                assertEquals(sum, sums[i]);
                assertEquals(ints[i], packed[2 * i + 1]);
                assertEquals(longs[order[i]], sorted[i]);
                assertEquals(ints[order[i]], carried[i]);
            }
            assertArrayEquals(expected, added);
        }
    }

    @Test
    void filterCompactAndPrefixSum() {
        IntList odd = IntList.allocate(memory);
        LongList kept = LongList.allocate(memory);
        LongCell total = LongCell.allocate(memory);
        for (int length : LENGTHS) {
            int[] values = random.ints(length).toArray();
            IntArray ints = IntArray.copyOf(memory, values);
            LongArray longs = LongArray.copyOf(
                    memory, Arrays.stream(values).asLongStream().toArray());
            ByteArray flags = ByteArray.allocate(memory, length);
            IntStream.range(0, length).forEach(i -> flags.set(i, (byte) (values[i] & 1)));
            run(
                    ArrayJobs.filter(Job.named("odd").reads(ints), ints, i -> ints.get(i) % 2 != 0, odd),
                    ArrayJobs.compact(longs, flags, kept),
                    ArrayJobs.prefixSum(ints, ints, null),
                    ArrayJobs.prefixSum(longs, longs, total));
            assertArrayEquals(
                    IntStream.range(0, length).filter(i -> values[i] % 2 != 0).toArray(), odd.toArray());
            assertArrayEquals(
                    Arrays.stream(values)
                            .filter(value -> value % 2 != 0)
                            .asLongStream()
                            .toArray(),
                    kept.toArray());
            long sum = 0;
            for (int i = 0; i < length; sum += values[i++]) {
                assertEquals(sum, longs.get(i));
                assertEquals((int) sum, ints.get(i));
            }
            assertEquals(sum, total.get());
        }
    }

    private static int[] order(int length, Comparator<Integer> byKey) {
        return IntStream.range(0, length).boxed().sorted(byKey).mapToInt(i -> i).toArray();
    }

    @Test
    void sortsAreStable() {
        for (int length : LENGTHS) {
            int[] indices = IntStream.range(0, length).toArray();
            int[] ints = random.ints(length).map(key -> key >> (length % 23)).toArray();
            long[] longs = random.longs(length)
                    .map(key -> key & 0xC000_0300_0000_1001L)
                    .toArray();
            float[] floats = floats(length, 1e9f);
            double[] doubles = random.doubles(length, -1, 1).toArray();
            IntArray intKeys = IntArray.copyOf(memory, ints);
            IntArray byInt = IntArray.copyOf(memory, indices);
            LongArray byLong = LongArray.copyOf(
                    memory, Arrays.stream(indices).asLongStream().toArray());
            IntArray byFloat = IntArray.copyOf(memory, indices);
            DoubleArray doubleKeys = DoubleArray.copyOf(memory, doubles);
            run(
                    ArrayJobs.sort(intKeys, byInt),
                    ArrayJobs.sort(LongArray.copyOf(memory, longs), byLong),
                    ArrayJobs.sort(FloatArray.copyOf(memory, floats), byFloat),
                    ArrayJobs.sort(doubleKeys, null));
            assertArrayEquals(order(length, Comparator.comparingInt(i -> ints[i])), byInt.toArray());
            assertArrayEquals(
                    order(length, Comparator.comparingLong(i -> longs[i])),
                    Arrays.stream(byLong.toArray()).mapToInt(i -> (int) i).toArray());
            assertArrayEquals(order(length, Comparator.comparingDouble(i -> floats[i])), byFloat.toArray());
            assertArrayEquals(Arrays.stream(ints).sorted().toArray(), intKeys.toArray());
            assertArrayEquals(Arrays.stream(doubles).sorted().toArray(), doubleKeys.toArray());
        }
    }

    @Test
    void aSortSeesOneStepDownAnywhereInRisingKeys() {
        int length = 1 << 17;
        for (int fall : new int[] {0, 1, 1 << 15, 1 << 16, length - 1}) {
            int[] keys = IntStream.range(0, length)
                    .map(i -> i < fall ? i : i - length)
                    .toArray();
            IntArray sorted = IntArray.copyOf(memory, keys);
            LongArray moved =
                    LongArray.copyOf(memory, Arrays.stream(keys).asLongStream().toArray());
            run(ArrayJobs.sort(sorted, moved));
            Arrays.sort(keys);
            assertThat(sorted.toArray()).isEqualTo(keys);
            assertThat(moved.toArray())
                    .isEqualTo(Arrays.stream(keys).asLongStream().toArray());
        }
    }
}
