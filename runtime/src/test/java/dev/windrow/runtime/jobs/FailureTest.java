package dev.windrow.runtime.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.IntArray;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
    private final Allocator memory = Allocator.persistent();
    private final IntArray data = IntArray.allocate(memory, 64);
    private final List<String> log = new CopyOnWriteArrayList<>();
    private final IOException cause = new IOException("disk full");
    private final Job failing = Job.named("save").writes(data).run(_ -> {
        throw cause;
    });

    @AfterEach
    void close() {
        memory.close();
    }

    private Job dependent(String name) {
        return Job.named(name).writes(data).run(_ -> log.add(name));
    }

    private static void poll(JobSystem jobs, long handle) {
        while (!jobs.isDone(handle)) {
            Thread.onSpinWait();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 7})
    void aFailedRangeIsReportedAfterTheOthersStopped(int workers) {
        try (var jobs = JobSystem.start(workers)) {
            var running = new AtomicInteger();
            Job job = Job.named("ranges").writes(data).grain(1).forEachRange(data, (start, _, _) -> {
                running.incrementAndGet();
                Thread.sleep(start == 20 ? 10 : 1);
                running.decrementAndGet();
                if (start >= 20) {
                    throw new IllegalStateException("range " + start);
                }
            });
            JobFailedException failure =
                    catchThrowableOfType(JobFailedException.class, () -> jobs.complete(jobs.schedule(job)));
            assertThat(running).hasValue(0);
            assertThat(failure.jobName()).isEqualTo("ranges");
            assertThat(failure).hasMessageContaining("'ranges'").cause().hasMessage("range 20");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void dependentsAreSkippedUntilTheFailureIsReported(int workers) {
        try (var jobs = JobSystem.start(workers)) {
            IntArray doomed = IntArray.allocate(memory, 1);
            long failed = jobs.schedule(failing);
            poll(jobs, jobs.schedule(dependent("early")));
            long late =
                    jobs.schedule(Job.named("late").reads(data).writes(doomed).run(_ -> log.add("late")));
            long closed = jobs.closeAfter(doomed);
            jobs.complete(jobs.schedule(Job.named("unrelated").run(_ -> log.add("unrelated"))));

            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> jobs.complete(failed))
                    .withCause(cause);
            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> jobs.complete(late))
                    .withMessageContainingAll("'late' was skipped", "'save'");
            jobs.complete(closed);
            assertThat(doomed.isOpen()).isFalse();

            jobs.complete(jobs.schedule(dependent("next frame")));
            assertThat(log).containsExactly("unrelated", "next frame");
        }
    }

    @Test
    void aDependentThatIsStillBlockedIsSkippedAfterTheReport() {
        try (var jobs = JobSystem.start(1)) {
            try (var gate = Gate.blockingAllWorkers(jobs)) {
                long failed = jobs.schedule(failing);
                jobs.schedule(dependent("blocked"), jobs.schedule(gate.job().blocking()));
                assertThatExceptionOfType(JobFailedException.class).isThrownBy(() -> jobs.complete(failed));
                Job nothing = Job.named("churn").run(_ -> {});
                for (int i = 0; i < 2000; i++) {
                    jobs.schedule(nothing);
                }
                jobs.schedule(dependent("after the report"));
            }
            jobs.completeAll();
            assertThat(log).containsExactly("after the report");
        }
    }

    @Test
    void failuresThatNobodyWaitedForSurfaceOnce() {
        var jobs = JobSystem.start(1);
        jobs.schedule(failing);
        jobs.schedule(Job.named("other").run(_ -> {
            throw new AssertionError("second");
        }));
        JobFailedException failure = catchThrowableOfType(JobFailedException.class, jobs::completeAll);
        assertThat(failure.jobName()).isEqualTo("save");
        assertThat(failure.getSuppressed()).singleElement().asString().contains("second");
        jobs.completeAll();

        jobs.schedule(failing);
        assertThatExceptionOfType(JobFailedException.class)
                .isThrownBy(jobs::close)
                .withCause(cause);
        jobs.close();
    }

    @Test
    void backgroundFailuresCanBePolled() {
        try (var jobs = JobSystem.start(1)) {
            assertThat(jobs.pollFailure()).isNull();
            poll(jobs, jobs.schedule(failing.blocking()));
            jobs.completeFrame();
            assertThat(jobs.pollFailure()).hasCause(cause);
            assertThat(jobs.pollFailure()).isNull();
            assertThat(data.get(0)).isZero();
        }
    }

    @Test
    void aFailedPhaseEndsItsJob() {
        try (var jobs = JobSystem.start(0)) {
            long handle = jobs.schedule(Job.sequence("phases", dependent("first"), failing, dependent("third")));
            assertThatExceptionOfType(JobFailedException.class)
                    .isThrownBy(() -> jobs.complete(handle))
                    .withMessageContaining("'phases'");
            assertThat(log).containsExactly("first");
        }
    }

    @Test
    void failingEveryFrameDoesNotUseUpSlots() {
        try (var jobs = JobSystem.start(0)) {
            int highestSlot = 0;
            for (int frame = 0; frame < 3000; frame++) {
                long handle = jobs.schedule(failing);
                highestSlot = Math.max(highestSlot, Slot.indexOf(handle));
                assertThatExceptionOfType(JobFailedException.class).isThrownBy(jobs::completeAll);
            }
            assertThat(highestSlot).isLessThan(512);
        }
    }
}
