package dev.windrow.runtime.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.runtime.Threads;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.LongArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchedulingTest {
    private final Allocator memory = Allocator.persistent();
    private final LongArray total = LongArray.allocate(memory, 1);
    private final Job append =
            Job.named("append").writes(total).run(worker -> total.set(0, 10 * total.get(0) + worker.argument()));
    private final List<String> log = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        memory.close();
    }

    private Job logging(String name) {
        return Job.named(name).run(_ -> log.add(name));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void oneJobMayBePendingManyTimesWithItsOwnArgument(int workers) {
        try (var jobs = JobSystem.start(workers)) {
            long last = 0;
            for (int digit = 1; digit <= 9; digit++) {
                last = jobs.scheduleWith(append, digit);
            }
            jobs.complete(last);
            assertThat(total.get(0)).isEqualTo(123_456_789);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void rangesDependOnLengthAndGrainAlone(int workers) {
        try (var jobs = JobSystem.start(workers)) {
            Set<String> seen = ConcurrentHashMap.newKeySet();
            RangeKernel record = (start, end, worker) -> seen.add(worker.range() + ":" + start + "-" + end);
            Job job = Job.named("ranges").grain(4).forEachRange(10, record);
            jobs.complete(jobs.schedule(job));
            jobs.runInline(job);
            assertThat(seen).containsExactlyInAnyOrder("0:0-4", "1:4-8", "2:8-10");

            seen.clear();
            jobs.complete(jobs.schedule(Job.named("automatic").forEachRange(100_000, record)));
            assertThat(seen).hasSize(250).contains("0:0-400", "249:99600-100000");

            seen.clear();
            jobs.complete(jobs.schedule(job.oneIndexPerRange()));
            assertThat(seen).hasSize(10).contains("9:9-10");

            seen.clear();
            jobs.complete(jobs.schedule(Job.named("huge").grain(1 << 30).forEachRange(Integer.MAX_VALUE, record)));
            jobs.complete(jobs.schedule(Job.named("empty").forEachRange(0, record)));
            assertThat(seen).containsExactlyInAnyOrder("0:0-1073741824", "1:1073741824-2147483647");
        }
    }

    @Test
    void readersAndRangesRunSideBySide() {
        try (var jobs = JobSystem.start(3)) {
            var all = new CyclicBarrier(4);
            Job reader = Job.named("reader").reads(total).run(_ -> all.await());
            for (int i = 0; i < 4; i++) {
                jobs.schedule(reader);
            }
            jobs.completeAll();
            Set<Integer> seats = ConcurrentHashMap.newKeySet();
            jobs.complete(jobs.schedule(Job.named("ranges").grain(1).forEachRange(4, (_, _, worker) -> {
                seats.add(worker.seat());
                all.await();
            })));
            assertThat(seats).containsExactlyInAnyOrder(0, 1, 2, 3);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void phasesRunInTurnAndALengthIsReadLate(int workers) {
        IntArray squares = IntArray.allocate(memory, 1000);
        Job job = Job.sequence(
                "phases",
                Job.named("choose").writes(total).run(_ -> total.set(0, 700)),
                Job.named("fill")
                        .reads(total)
                        .writes(squares)
                        .forEachRange(() -> (int) total.get(0), (start, end, _) -> {
                            for (int i = start; i < end; i++) {
                                squares.set(i, i * i);
                            }
                        }),
                Job.named("pick")
                        .reads(squares)
                        .writes(total)
                        .run(_ -> total.set(0, squares.get(699) + squares.get(700))));
        try (var jobs = JobSystem.start(workers)) {
            jobs.complete(jobs.schedule(job));
        }
        assertThat(total.get(0)).isEqualTo(699 * 699);
    }

    @Test
    void handlesOrderJobsThatShareNoData() {
        try (var jobs = JobSystem.start(0)) {
            long a = jobs.schedule(logging("a"));
            long b = jobs.schedule(logging("b"));
            long c = jobs.schedule(logging("c"));
            jobs.schedule(logging("unrelated"));
            jobs.complete(jobs.schedule(
                    logging("last"), jobs.combine(jobs.combine(a, 0), jobs.combine(new long[] {b, c, 0}))));
            assertThat(log).containsExactlyInAnyOrder("a", "b", "c", "last").endsWith("last");
        }
    }

    @Test
    void staleHandlesAreDoneAndForeignOnesRefused() {
        try (var jobs = JobSystem.start(1);
                var other = JobSystem.start(0);
                var gate = new Gate()) {
            long stale = jobs.schedule(append);
            jobs.complete(stale);
            long inSameSlot = jobs.schedule(gate.job());
            assertThat(jobs.isDone(inSameSlot)).isFalse();
            assertThat(jobs.isDone(stale)).isTrue();
            assertThat(jobs.isDone(0)).isTrue();
            jobs.complete(stale);
            assertThatIllegalArgumentException().isThrownBy(() -> other.complete(stale));
            assertThatIllegalArgumentException().isThrownBy(() -> other.schedule(append, stale));
            assertThatIllegalArgumentException().isThrownBy(() -> jobs.isDone(12_345));
        }
    }

    @Test
    void theCallerRunsOnlyWhatItWaitsFor() {
        try (var jobs = JobSystem.start(2);
                var _ = Gate.blockingAllWorkers(jobs)) {
            jobs.schedule(logging("long"));
            jobs.schedule(logging("background").inBackground());
            long before = jobs.schedule(logging("before"));
            long small = jobs.schedule(logging("short"), before);
            jobs.schedule(logging("after"), small);
            jobs.flush();
            jobs.complete(small);
            assertThat(log).containsExactly("before", "short");
        }
    }

    @Test
    void runInlineStaysOnTheCaller() {
        try (var jobs = JobSystem.start(3)) {
            Set<Thread> threads = ConcurrentHashMap.newKeySet();
            jobs.scheduleWith(append, 4);
            jobs.flush();
            jobs.runInline(Job.named("inline").reads(total).grain(1).forEachRange(64, (_, _, _) -> {
                assertThat(total.get(0)).isEqualTo(4);
                threads.add(Thread.currentThread());
                Thread.sleep(1);
            }));
            assertThat(threads).containsExactly(Thread.currentThread());
        }
    }

    @Test
    void aCancelledJobIsAsIfNeverScheduled() {
        try (var jobs = JobSystem.start(1)) {
            try (var gate = new Gate()) {
                long running = jobs.schedule(gate.job());
                jobs.scheduleWith(append, 1);
                long waiting = jobs.scheduleWith(append, 2);
                jobs.scheduleWith(append, 3, running);
                long ready = jobs.schedule(logging("ready").inBackground());
                jobs.cancel(jobs.schedule(logging("first")));
                assertThat(jobs.cancel(waiting)).isTrue();
                jobs.flush();
                gate.awaitArrivals(1);
                assertThat(jobs.cancel(running)).isFalse();
                assertThat(jobs.cancel(ready)).isTrue();
                assertThat(jobs.cancel(jobs.scheduleWith(append, 4))).isTrue();
            }
            jobs.completeAll();
            assertThat(total.get(0)).isEqualTo(13);
            assertThat(log).isEmpty();
        }
    }

    @Test
    void cancelTellsTheTruthInARace() {
        try (var jobs = JobSystem.start(1)) {
            var runs = new AtomicInteger();
            Job job = Job.named("racer").run(_ -> runs.incrementAndGet());
            int expected = 0;
            for (int round = 0; round < 200_000; round++) {
                long handle = jobs.schedule(job);
                jobs.flush();
                for (int spin = round % 32; spin > 0; spin--) {
                    Thread.onSpinWait();
                }
                expected += jobs.cancel(handle) ? 0 : 1;
                jobs.complete(handle);
            }
            assertThat(runs).hasValue(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3})
    void aHundredThousandJobsMayBePendingWideOrDeep(int workers) {
        var reads = new AtomicInteger();
        Job increment = Job.named("increment").writes(total).run(_ -> total.set(0, total.get(0) + 1));
        Job read = Job.named("read").reads(total).run(_ -> reads.addAndGet(total.get(0) == 100_000 ? 1 : 0));
        try (var jobs = JobSystem.start(workers)) {
            for (Job job : List.of(increment, read)) {
                for (int i = 0; i < 100_000; i++) {
                    jobs.schedule(job);
                }
            }
            jobs.complete(jobs.schedule(increment));
        }
        assertThat(total.get(0)).isEqualTo(100_001);
        assertThat(reads).hasValue(100_000);
    }

    @Test
    void pendingJobsHaveALimitThatLosesNothing() {
        try (var jobs = JobSystem.start(0)) {
            var runs = new AtomicInteger();
            Job job = Job.named("count").run(_ -> runs.incrementAndGet());
            for (int i = 0; i < 1 << 20; i++) {
                jobs.schedule(job);
            }
            assertThatIllegalStateException()
                    .isThrownBy(() -> jobs.schedule(append))
                    .withMessageContaining("completeAll");
            assertThat(total.get(0)).isZero();
            jobs.completeAll();
            assertThat(runs).hasValue(1 << 20);
        }
    }

    @Test
    void callsFromJobsAndOtherThreadsFailAtOnce() {
        for (int workers : new int[] {0, 1}) {
            try (var jobs = JobSystem.start(workers)) {
                for (Runnable call : List.<Runnable>of(
                        () -> jobs.schedule(append),
                        jobs::completeAll,
                        jobs::flush,
                        jobs::close,
                        () -> jobs.isDone(0))) {
                    assertThatIllegalStateException()
                            .isThrownBy(() -> Threads.elsewhere(call))
                            .withMessageContainingAll("'other'", "belongs to");
                    long nested = jobs.schedule(Job.named("nested").run(_ -> call.run()));
                    assertThatExceptionOfType(JobFailedException.class)
                            .isThrownBy(() -> jobs.complete(nested))
                            .withMessageContainingAll("'nested'", "outside jobs");
                }
            }
        }
    }

    @Test
    void severalSystemsCoexistOnAnyKindOfThread() throws InterruptedException {
        var threads = new ArrayList<Thread>();
        var sums = new CopyOnWriteArrayList<Long>();
        for (int i = 0; i < 6; i++) {
            Thread.Builder kind = i % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform();
            threads.add(kind.start(() -> {
                try (var jobs = JobSystem.start(2);
                        LongArray own = LongArray.allocate(memory, 4096)) {
                    Job count = Job.named("count").writes(own).forEachRange(own, (start, end, _) -> {
                        for (int j = start; j < end; j++) {
                            own.set(j, own.get(j) + 1);
                        }
                    });
                    for (int frame = 0; frame < 100; frame++) {
                        jobs.complete(jobs.schedule(count));
                    }
                    sums.add(own.get(0) + own.get(4095));
                }
            }));
        }
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(sums).hasSize(6).containsOnly(200L);
    }

    @Test
    void aContainerServesOneSystemAtATime() {
        try (var first = JobSystem.start(1);
                var second = JobSystem.start(1)) {
            long pending = first.scheduleWith(append, 1);
            assertThatIllegalStateException()
                    .isThrownBy(() -> second.schedule(append))
                    .withMessageContaining("another job system");
            first.complete(pending);
            second.complete(second.scheduleWith(append, 2));
            first.complete(first.scheduleWith(append, 3));
        }
        assertThat(total.get(0)).isEqualTo(123);
    }

    @Test
    void closingWaitsForJobsAndCanBeRepeated() {
        var jobs = JobSystem.start(1);
        jobs.scheduleWith(append.inBackground(), 7);
        jobs.close();
        jobs.close();
        assertThat(total.get(0)).isEqualTo(7);
        assertThatIllegalStateException()
                .isThrownBy(() -> jobs.schedule(append))
                .withMessageContaining("closed");
    }

    @Test
    void eachThreadHasItsOwnPerWorkerObject() {
        PerWorker<List<Thread>> users = PerWorker.of(ArrayList::new);
        try (var jobs = JobSystem.start(3)) {
            var checked = new AtomicInteger();
            jobs.complete(jobs.schedule(Job.named("own").grain(1).forEachRange(200, (_, _, worker) -> {
                users.get(worker).add(Thread.currentThread());
                assertThat(users.get(worker)).containsOnly(Thread.currentThread());
                checked.incrementAndGet();
            })));
            assertThat(checked).hasValue(200);
        }
    }
}
