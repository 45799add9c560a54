package dev.windrow.runtime.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.LongArray;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

/** Random jobs over shared arrays end as a plain loop over Java arrays does. */
class RandomProgramsTest {
    private static final int ARRAYS = 5;
    private static final int LENGTH = 48;

    enum Form {
        SINGLE,
        RANGES,
        PHASES,
        BACKGROUND,
        BLOCKING
    }

    enum Then {
        NOTHING,
        FLUSH,
        POLL,
        COMPLETE_EARLIER,
        COMPLETE_FRAME
    }

    record Step(int source, int shift, Form form, Then then, int delayMicros) {
        int target() {
            return (source + shift) % ARRAYS;
        }
    }

    @Provide
    Arbitrary<List<Step>> programs() {
        return Combinators.combine(
                        Arbitraries.integers().between(0, ARRAYS - 1),
                        Arbitraries.integers().between(1, ARRAYS - 1),
                        Arbitraries.of(Form.class),
                        Arbitraries.frequencyOf(
                                Tuple.of(1, Arbitraries.of(Then.class)), Tuple.of(1, Arbitraries.just(Then.NOTHING))),
                        Arbitraries.of(0, 0, 0, 1, 80))
                .as(Step::new)
                .list()
                .ofMaxSize(60);
    }

    private static long mix(long old, long read, long salt) {
        return Long.rotateLeft(old, 7) * 31 + read + salt;
    }

    @Property(tries = 60, seed = "20270102")
    void parallelEqualsSequential(@ForAll("programs") List<Step> program) {
        var expected = new long[ARRAYS][LENGTH];
        for (int n = 0; n < program.size(); n++) {
            Step step = program.get(n);
            for (int pass = step.form() == Form.PHASES ? 2 : 1; pass > 0; pass--) {
                for (int i = 0; i < LENGTH; i++) {
                    expected[step.target()][i] =
                            mix(expected[step.target()][i], expected[step.source()][LENGTH - 1 - i], n + i);
                }
            }
        }
        for (int workers : new int[] {0, 1, 3, 7}) {
            assertThat(run(program, workers)).isDeepEqualTo(expected);
        }
    }

    private static long[][] run(List<Step> program, int workers) {
        try (var memory = Allocator.persistent();
                var jobs = JobSystem.start(workers)) {
            List<LongArray> arrays = Stream.generate(() -> LongArray.allocate(memory, LENGTH))
                    .limit(ARRAYS)
                    .toList();
            var handles = new long[program.size()];
            for (int n = 0; n < handles.length; n++) {
                Step step = program.get(n);
                handles[n] = jobs.scheduleWith(
                        jobOf(step, arrays.get(step.source()), arrays.get(step.target())),
                        n,
                        n % 5 == 4 ? handles[n - 3] : 0);
                switch (step.then()) {
                    case NOTHING -> {}
                    case FLUSH -> jobs.flush();
                    case POLL -> jobs.isDone(handles[n]);
                    case COMPLETE_EARLIER -> jobs.complete(handles[n / 2]);
                    case COMPLETE_FRAME -> jobs.completeFrame();
                }
            }
            jobs.completeAll();
            return arrays.stream().map(LongArray::toArray).toArray(long[][]::new);
        }
    }

    private static Job jobOf(Step step, LongArray source, LongArray target) {
        RangeKernel kernel = (start, end, worker) -> {
            LockSupport.parkNanos(1000L * step.delayMicros());
            for (int i = start; i < end; i++) {
                target.set(i, mix(target.get(i), source.get(LENGTH - 1 - i), worker.argument() + i));
            }
        };
        Job.Builder job = Job.named("step").reads(source).writes(target).grain(7);
        Job ranges = job.forEachRange(target, kernel);
        Job single = job.run(worker -> kernel.run(0, LENGTH, worker));
        return switch (step.form()) {
            case SINGLE -> single;
            case RANGES -> ranges;
            case PHASES -> Job.sequence("phases", ranges, ranges);
            case BACKGROUND -> ranges.inBackground();
            case BLOCKING -> single.blocking();
        };
    }
}
