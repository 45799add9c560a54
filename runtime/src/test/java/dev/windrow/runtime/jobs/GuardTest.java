package dev.windrow.runtime.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.runtime.Threads;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.FloatArray;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to misuse a container with jobs throws, whichever thread runs them. */
@ParameterizedClass
@ValueSource(ints = {0, 2})
class GuardTest {
    private final Allocator memory = Allocator.frame();
    private final FloatArray heights = FloatArray.allocate(memory, 100).named("heights");
    private final FloatArray other = FloatArray.allocate(memory, 100).named("other");
    private final JobSystem jobs;

    GuardTest(int workers) {
        jobs = JobSystem.start(workers);
    }

    @AfterEach
    void close() {
        jobs.close();
        memory.close();
    }

    private long runToItsEnd(Job job) {
        long handle = jobs.schedule(job);
        while (!jobs.isDone(handle)) {
            Thread.onSpinWait();
        }
        return handle;
    }

    private void assertFails(Job job, String... words) {
        long handle = runToItsEnd(job);
        assertThatExceptionOfType(JobFailedException.class)
                .isThrownBy(() -> jobs.complete(handle))
                .havingCause()
                .withMessageContainingAll("'erode'", "'heights'")
                .withMessageContainingAll(words);
    }

    private static Job.Builder erode() {
        return Job.named("erode").grain(10);
    }

    @Test
    void undeclaredAccess() {
        assertFails(erode().reads(other).run(_ -> heights.get(0)), "reads(...)");
        assertFails(erode().run(_ -> heights.set(0, 1)), "writes(...)");
        assertFails(erode().run(_ -> heights.segment()), "reads(...)");
        assertFails(
                Job.sequence("erode", erode().reads(heights).run(_ -> {}), erode().run(_ -> heights.get(0))),
                "declaring");
    }

    @Test
    void writingWhatIsOnlyRead() {
        assertFails(erode().reads(heights).run(_ -> heights.set(0, 1)), "Move it to writes(...)");
        assertFails(erode().reads(heights).run(_ -> heights.writeView(0, 1)), "Move it to writes(...)");
        jobs.complete(jobs.schedule(erode().reads(heights)
                .run(_ -> assertThat(heights.segment().isReadOnly()).isTrue())));
    }

    @Test
    void leavingTheRange() {
        assertFails(
                erode().writes(heights).forEachRange(90, (_, end, _) -> heights.get(end)),
                "index 10",
                "[0, 10)",
                "writesUnchecked");
        assertFails(
                erode().writes(heights).forEachRange(heights, (start, _, _) -> heights.set(start / 2, 1)),
                "index 5",
                "[10, 20)");
        assertFails(
                erode().writes(heights).forEachRange(90, (start, end, _) -> heights.readView(start, end + 1)),
                "[0, 11)");
        assertFails(erode().writes(heights).forEachRange(heights, (_, _, _) -> heights.segment()), "outside its range");
    }

    @Test
    void outOfBounds() {
        assertFails(erode().reads(heights).run(_ -> heights.get(100)), "index 100", "length is 100");
        assertFails(erode().writesUnchecked(heights).forEachRange(1, (_, _, _) -> heights.set(-1, 0)), "index -1");
    }

    @Test
    void theOptOutAllowsScatter() {
        jobs.complete(jobs.schedule(erode().writesUnchecked(heights).forEachRange(heights, (start, end, _) -> {
            for (int i = start; i < end; i++) {
                heights.set(99 - i, i);
            }
        })));
        assertThat(heights.get(0)).isEqualTo(99);
    }

    @Test
    void accessBeforeCompletionThrowsEvenIfTheJobHasFinished() {
        long writer = runToItsEnd(erode().writes(heights).run(_ -> heights.set(0, 5)));
        assertThatIllegalStateException()
                .isThrownBy(() -> heights.get(0))
                .withMessageContainingAll("'erode'", "'heights'", "complete(");
        assertThatIllegalStateException()
                .isThrownBy(() -> Threads.elsewhere(() -> heights.get(0)))
                .withMessageContaining("'erode'");
        long reader = runToItsEnd(Job.named("measure").reads(heights).run(_ -> {}));
        jobs.complete(writer);
        assertThat(heights.get(0)).isEqualTo(5);
        Threads.elsewhere(() -> assertThat(heights.get(0)).isEqualTo(5));
        assertThatIllegalStateException().isThrownBy(() -> heights.set(0, 1)).withMessageContaining("'measure'");
        assertThatIllegalStateException()
                .isThrownBy(() -> Threads.elsewhere(() -> heights.set(0, 1)))
                .withMessageContaining("'measure'");
        jobs.complete(reader);
        heights.set(0, 1);
    }

    @Test
    void closeAndRewindAreRefusedWhileAJobIsPending() {
        other.set(0, 3);
        long handle = runToItsEnd(erode().writes(heights).run(_ -> heights.set(0, 5)));
        assertThatIllegalStateException().isThrownBy(heights::close).withMessageContaining("'erode'");
        assertThatIllegalStateException().isThrownBy(memory::rewind).withMessageContaining("'erode'");
        assertThatIllegalStateException().isThrownBy(memory::close).withMessageContaining("'erode'");
        jobs.complete(handle);
        assertThat(heights.get(0) + other.get(0)).isEqualTo(8);
        assertFails(erode().writes(heights).run(_ -> heights.close()), "closeAfter");
        assertFails(erode().run(_ -> heights.close()), "closeAfter");
    }

    @Test
    void aJobOnARewoundArrayIsRefusedAndClaimsNothing() {
        try (var lasting = Allocator.persistent()) {
            FloatArray kept = FloatArray.allocate(lasting, 1);
            Job job = erode().writes(kept, heights).run(_ -> {});
            memory.rewind();
            FloatArray.allocate(memory, 100);
            FloatArray.allocate(memory, 100);
            assertThatIllegalStateException()
                    .isThrownBy(() -> jobs.schedule(job))
                    .withMessageContainingAll("'erode'", "'heights'", "rewound");
            kept.set(0, 1);
            assertFails(erode().run(_ -> heights.get(0)), "rewound");
        }
    }

    @Test
    void closeAfterWaitsForTheJobs() {
        Job copy = erode().reads(heights).writes(other).run(_ -> other.set(0, heights.get(0)));
        heights.set(0, 4);
        jobs.schedule(copy);
        long closed = jobs.closeAfter(heights);
        assertThat(jobs.closeAfter(heights)).isZero();
        assertThatIllegalStateException().isThrownBy(() -> jobs.schedule(copy)).withMessageContaining("closed");
        jobs.complete(closed);
        assertThat(other.get(0)).isEqualTo(4);
        assertThat(memory.leakReport()).singleElement().asString().contains("other");
        assertThatIllegalStateException().isThrownBy(() -> heights.get(0)).withMessageContaining("closed");
    }

    @Test
    void slicesShareTheGuard() {
        FloatArray upper = heights.slice(50, 100);
        long handle =
                runToItsEnd(erode().writes(upper).forEachRange(upper, (start, _, _) -> upper.set(start, start + 1f)));
        assertThatIllegalStateException().isThrownBy(() -> heights.get(0));
        jobs.complete(handle);
        assertThat(heights.get(60)).isEqualTo(11);
        assertFails(
                erode().writes(upper).forEachRange(upper, (start, _, _) -> heights.set(start, 1)), "outside its range");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> erode().reads(heights).writes(upper).forEachRange(upper, (_, _, _) -> {}));
    }

    @Test
    void aRangeJobCannotWriteWhatHasNoIndices() {
        Container tree = new Container(memory) {}.named("tree");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> erode().writes(tree).forEachRange(1, (_, _, _) -> {}))
                .withMessageContainingAll("'erode'", "'tree'", "run(...)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> erode().appends(heights))
                .withMessageContaining("list");
    }

    @Test
    void scratchEndsWithItsRange() {
        var leaked = new AtomicReference<FloatArray>();
        assertFails(
                erode().forEachRange(1000, (_, _, worker) -> {
                    FloatArray scratch =
                            FloatArray.allocate(worker.scratch(), 8).named("heights");
                    assertThat(scratch.get(7)).isZero();
                    scratch.set(7, 1);
                    if (worker.range() == 0) {
                        leaked.set(scratch);
                    } else if (worker.range() == 99) {
                        while (leaked.get() == null || leaked.get().isOpen()) {
                            Thread.onSpinWait();
                        }
                        leaked.get().get(0);
                    }
                }),
                "rewound");
    }

    @Test
    void whatAJobAllocatesGoesToTheOwner() {
        var made = new AtomicReference<FloatArray>();
        jobs.complete(runToItsEnd(erode().run(_ -> made.set(FloatArray.copyOf(memory, 1, 2)))));
        FloatArray array = made.get();
        jobs.complete(jobs.schedule(erode().writes(array).run(_ -> array.set(0, 7))));
        assertThat(array.toArray()).containsExactly(7, 2);
        array.close();
    }

    @Test
    void pinsHoldJobsBack() {
        var gate = new Gate();
        var reader = Threads.start(() -> {
            try (var _ = heights.pin()) {
                gate.pass();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        Job writer = erode().writes(heights).run(_ -> {});
        try (gate) {
            gate.awaitArrivals(1);
            jobs.complete(jobs.schedule(erode().reads(heights).run(_ -> {})));
            assertThatIllegalStateException()
                    .isThrownBy(() -> jobs.schedule(writer))
                    .withMessageContaining("pinned");
        }
        reader.join();
        jobs.complete(jobs.schedule(writer));
    }

    @Test
    void wrappedMemoryIsGuardedToo() {
        try (Arena shared = Arena.ofShared();
                Arena confined = Arena.ofConfined()) {
            var segment = shared.allocate(ValueLayout.JAVA_FLOAT, 100);
            FloatArray wrapped = FloatArray.wrap(segment).named("heights");
            jobs.complete(jobs.schedule(
                    erode().writes(wrapped).forEachRange(wrapped, (start, _, _) -> wrapped.set(start, start))));
            assertThat(segment.getAtIndex(ValueLayout.JAVA_FLOAT, 90)).isEqualTo(90);
            assertFails(erode().writes(wrapped).forEachRange(90, (_, end, _) -> wrapped.get(end)), "outside its range");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> erode().reads(FloatArray.wrap(confined.allocate(4))))
                    .withMessageContaining("confined");
        }
    }
}
