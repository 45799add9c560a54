package dev.windrow.collections.list;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReductionTest {
    private final Allocator memory = Allocator.persistent();
    private final long[] values =
            new Random(1).longs(10_000, -1L << 30, 1L << 30).toArray();

    @AfterEach
    void close() {
        memory.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachKindOfLongsAgreesWithAStream(boolean inJob) {
        var all = List.of(
                LongReduction.sum(memory),
                LongReduction.min(memory),
                LongReduction.max(memory),
                LongReduction.of(memory, 0, (a, b) -> a ^ b));
        addEach(inJob, all, i -> all.forEach(reduction -> reduction.add(values[i])));

        var expected = Arrays.stream(values).summaryStatistics();
        assertThat(all.stream().map(LongReduction::get))
                .containsExactly(
                        expected.getSum(),
                        expected.getMin(),
                        expected.getMax(),
                        Arrays.stream(values).reduce(0, (a, b) -> a ^ b));
    }

    /** The values are whole, so their sum is exact in any order. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachKindOfDoublesAgreesWithAStream(boolean inJob) {
        var all = List.of(
                DoubleReduction.sum(memory),
                DoubleReduction.min(memory),
                DoubleReduction.max(memory),
                DoubleReduction.of(memory, 0, (a, b) -> Math.abs(a) + Math.abs(b)));
        addEach(inJob, all, i -> all.forEach(reduction -> reduction.add((double) values[i])));

        var expected = Arrays.stream(values).asDoubleStream().summaryStatistics();
        assertThat(all.stream().map(DoubleReduction::get))
                .containsExactly(
                        expected.getSum(),
                        expected.getMin(),
                        expected.getMax(),
                        Arrays.stream(values).asDoubleStream().map(Math::abs).sum());
    }

    private void addEach(boolean inJob, List<? extends Reduction> outputs, IntConsumer add) {
        if (!inJob) {
            IntStream.range(0, values.length).forEach(add);
            return;
        }
        Job job = Job.named("reduce")
                .collects(outputs.toArray(Reduction[]::new))
                .forEachRange(
                        values.length,
                        (start, end, _) -> IntStream.range(start, end).forEach(add));
        try (var jobs = JobSystem.start(2)) {
            jobs.complete(jobs.schedule(job));
        }
    }
}
