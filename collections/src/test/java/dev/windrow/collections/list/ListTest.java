package dev.windrow.collections.list;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;

import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobFailedException;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ListTest {
    private final Allocator memory = Allocator.persistent();

    @AfterEach
    void close() {
        memory.close();
    }

    @Test
    void behavesAsAnArrayList() {
        LongList list = LongList.allocate(memory, 0);
        var model = new ArrayList<Long>();
        var random = new Random(1);
        for (int step = 0; step < 20_000; step++) {
            int index = random.nextInt(model.size() + 1);
            long value = random.nextLong();
            int choice = index == model.size() ? 0 : random.nextInt(100);
            if (choice < 60) {
                list.add(value);
                model.add(value);
            } else if (choice < 80) {
                list.set(index, value);
                model.set(index, value);
            } else if (choice < 99) {
                list.removeSwap(index);
                model.set(index, model.getLast());
                model.removeLast();
            } else {
                list.resize(index);
                list.resize(index + 1);
                list.addAll(new long[] {1, 2, 3}, 1, 2);
                model.subList(index, model.size()).clear();
                model.addAll(List.of(0L, 2L, 3L));
            }
        }
        assertThat(list.toArray())
                .containsExactly(model.stream().mapToLong(value -> value).toArray());
        for (int index : new int[] {-1, list.length(), Integer.MAX_VALUE}) {
            assertThatIndexOutOfBoundsException().isThrownBy(() -> list.get(index));
            assertThatIndexOutOfBoundsException().isThrownBy(() -> list.removeSwap(index));
        }
        assertThatIndexOutOfBoundsException().isThrownBy(() -> list.addAll(new long[1], 0, 2));
        assertThat(list.length()).isEqualTo(model.size());
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 7})
    void appendsArriveInIndexOrderAndFeedALaterJob(int workers) {
        IntList multiples = IntList.allocate(memory);
        Float3List points = Float3List.allocate(memory);
        multiples.add(-1);
        points.add(9, 9, 9);
        try (var jobs = JobSystem.start(workers)) {
            jobs.schedule(Job.named("find").appends(multiples).grain(50).forEachRange(100_000, (start, end, _) -> {
                for (int i = start; i < end; i++) {
                    if (i % 77 == 0) {
                        multiples.add(i);
                    }
                }
            }));
            jobs.schedule(Job.named("negate").writes(multiples).forEachRange(multiples, (start, end, _) -> {
                for (int i = start; i < end; i++) {
                    multiples.set(i, -multiples.get(i));
                }
            }));
            jobs.schedule(Job.named("spawn").collects(points).forEachRange(multiples, (start, end, _) -> {
                for (int i = start; i < end; i++) {
                    points.add(i, multiples.get(i), 0);
                }
            }));
        }
        assertThat(multiples.toArray())
                .containsExactly(IntStream.range(-1, 100_000)
                        .filter(i -> i % 77 == 0 || i < 0)
                        .map(i -> -i)
                        .toArray());
        assertThat(points.length()).isEqualTo(multiples.length());
        assertThat(points.y(1000)).isEqualTo(-999 * 77);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void singleAndBulkAppendsMixWhileTheOutputGrows(int workers) {
        IntList list = IntList.allocate(memory);
        int[] numbers = IntStream.range(0, 200_000).toArray();
        Job count = Job.named("count").collects(list).grain(3001).forEachRange(numbers.length, (start, end, _) -> {
            for (int i = start, run; i < end; i += run) {
                run = i % 3 == 0 ? Math.min(1 + i % 700, end - i) : 1;
                if (run == 1) {
                    list.add(i);
                } else {
                    list.addAll(numbers, i, run);
                }
            }
        });
        try (var jobs = JobSystem.start(workers)) {
            for (int frame = 0; frame < 2; frame++) {
                jobs.complete(jobs.schedule(count));
                assertThat(list.toArray()).isEqualTo(numbers);
            }
        }
    }

    @Test
    void aFailedOrUndeclaredAppendLeavesTheListAlone() {
        IntList list = IntList.allocate(memory);
        list.add(7);
        try (var jobs = JobSystem.start(1)) {
            long failing = jobs.schedule(Job.named("peek")
                    .collects(list)
                    .forEachRange(1000, (start, _, _) -> list.add(start < 500 ? 1 : list.get(0))));
            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> jobs.complete(failing))
                    .withMessageContaining("only add");
            long racing = jobs.schedule(Job.named("race").writes(list).forEachRange(1, (_, _, _) -> list.add(1)));
            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> jobs.complete(racing))
                    .withMessageContaining("appends(...)");
        }
        assertThatExceptionOfType(CompletionException.class)
                .isThrownBy(() -> CompletableFuture.runAsync(() -> list.add(1), task -> new Thread(task).start())
                        .join())
                .withMessageContaining("handOver");
        assertThat(list.toArray()).containsExactly(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 7})
    void reductionsFoldTheirRangesInOrder(int workers) {
        double[] values = new Random(1)
                .doubles(10_000)
                .map(value -> Math.pow(1e9, value) * Math.signum(value - 0.99))
                .toArray();
        double expected = 0;
        for (int start = 0; start < values.length; start += 100) {
            double partial = 0;
            for (int i = start; i < start + 100; i++) {
                partial += values[i];
            }
            expected += partial;
        }
        DoubleReduction sum = DoubleReduction.sum(memory);
        LongReduction highest = LongReduction.max(memory);
        Job job = Job.named("reduce").collects(sum, highest).grain(100).forEachRange(values.length, (start, end, _) -> {
            for (int i = start; i < end; i++) {
                sum.add(values[i]);
                highest.add(-i);
            }
        });
        try (var jobs = JobSystem.start(workers)) {
            jobs.schedule(job);
            jobs.schedule(job);
        }
        assertThat(sum.get()).isEqualTo(expected);
        assertThat(highest.get()).isZero();
    }

    @Test
    void rangesThatShareAWordKeepEachOthersBits() {
        int length = 100_003;
        BitArray bits = BitArray.allocate(memory, length);
        var expected = new BitSet();
        try (var jobs = JobSystem.start(3)) {
            for (int divisor : new int[] {1, 3, 1000}) {
                jobs.complete(jobs.schedule(Job.named("mark")
                        .writes(bits)
                        .grain(3)
                        .forEachRange(bits, (start, end, _) -> {
                            for (int i = start; i < end; i++) {
                                bits.set(i, i % divisor == 0);
                            }
                        })));
                IntStream.range(0, length).forEach(i -> expected.set(i, i % divisor == 0));
                assertThat(bits.cardinality()).isEqualTo(expected.cardinality());
                for (int from : new int[] {0, 1, 63, 64, 1001, length - 1, length}) {
                    assertThat(bits.nextSetBit(from)).isEqualTo(expected.nextSetBit(from));
                }
            }
        }
        bits.clear();
        assertThat(bits.get(0)).isFalse();
    }
}
