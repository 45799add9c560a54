package dev.windrow.runtime.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.IntArray;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.agrona.concurrent.IdleStrategy;
import org.agrona.concurrent.SleepingIdleStrategy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which thread runs what, and what the others do meanwhile. */
class ThreadsTest {
    private final List<Thread> threads = new ArrayList<>();

    private JobSystem start(int workers) {
        return JobSystem.builder()
                .workers(workers)
                .threadFactory(body -> {
                    threads.add(Thread.ofPlatform().daemon().unstarted(body));
                    return threads.getLast();
                })
                .start();
    }

    /** Never returns for a thread that spins or polls. */
    private static void awaitStandstill(List<Thread> watched) throws InterruptedException {
        for (long before = -1, now = cpuNanos(watched); now != before; now = cpuNanos(watched)) {
            before = now;
            Thread.sleep(50);
        }
        assertThat(watched).extracting(Thread::getState).containsOnly(Thread.State.WAITING);
    }

    private static long cpuNanos(List<Thread> watched) {
        return watched.stream()
                .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.threadId()))
                .sum();
    }

    @Test
    void idleThreadsPark() throws InterruptedException {
        try (var jobs = start(3)) {
            List<Thread> workers = threads.subList(0, 3);
            awaitStandstill(workers);

            var gate = new Gate();
            long blocked = jobs.schedule(gate.job());
            jobs.flush();
            gate.awaitArrivals(1);
            awaitStandstill(workers);

            var everyone = new ArrayList<>(workers);
            everyone.add(Thread.currentThread());
            var stoodStill = new AtomicBoolean();
            Thread.ofPlatform().start(() -> {
                try (gate) {
                    awaitStandstill(everyone);
                    stoodStill.set(true);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            });
            // A pending interrupt must neither make the caller spin nor get lost.
            Thread.currentThread().interrupt();
            jobs.complete(blocked);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(stoodStill).isTrue();
        }
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    void noWakeUpIsLostInAMillionFlushes() {
        var runs = new AtomicInteger();
        Job job = Job.named("tick").run(_ -> runs.incrementAndGet());
        // Without the spin, the worker is on its way to park after every job.
        try (var jobs = JobSystem.builder().workers(1).spinNanos(0).start()) {
            int highestSlot = 0;
            for (int round = 0; round < 1_000_000; round++) {
                long handle = jobs.schedule(job);
                highestSlot = Math.max(highestSlot, Slot.indexOf(handle));
                for (int spin = round % 16; spin > 0; spin--) {
                    Thread.onSpinWait();
                }
                while (!jobs.isDone(handle)) {
                    Thread.onSpinWait();
                }
            }
            assertThat(runs).hasValue(1_000_000);
            assertThat(highestSlot).isLessThan(512);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void pollingAloneEndsAndLeaksNoSlots(int workers) {
        try (var memory = Allocator.persistent();
                var jobs = JobSystem.start(workers)) {
            IntArray count = IntArray.allocate(memory, 1);
            Job job = Job.named("count").writes(count).run(_ -> count.set(0, count.get(0) + 1));
            long handle = 0;
            for (int round = 0; round < 3000; round++) {
                jobs.schedule(job);
                handle = jobs.schedule(round % 100 == 0 ? job.blocking() : job);
                while (!jobs.isDone(handle)) {
                    Thread.onSpinWait();
                }
            }
            assertThat(Slot.indexOf(handle)).isLessThan(512);
            jobs.complete(handle);
            assertThat(count.get(0)).isEqualTo(6000);
        }
    }

    @Test
    void blockingJobsHaveTheirOwnThreadEvenWithoutWorkers() {
        try (var jobs = JobSystem.start(0)) {
            var ranOn = new AtomicReference<Thread>();
            try (var gate = new Gate()) {
                jobs.schedule(Job.named("load")
                        .run(_ -> {
                            ranOn.set(Thread.currentThread());
                            gate.pass();
                        })
                        .blocking());
                jobs.flush();
                gate.awaitArrivals(1);
                long frame = jobs.schedule(Job.named("frame").run(_ -> {}));
                jobs.completeFrame();
                assertThat(jobs.isDone(frame)).isTrue();
            }
            assertThat(ranOn.get().getName()).isEqualTo("windrow-io");
            assertThat(ranOn.get().isDaemon()).isTrue();
        }
    }

    @Test
    void workersTakeFrameJobsBeforeAndBetweenBackgroundRanges() {
        var log = new CopyOnWriteArrayList<String>();
        try (var jobs = JobSystem.start(1)) {
            long background;
            long second;
            try (var gate = new Gate()) {
                background = jobs.schedule(Job.named("generate")
                        .grain(1)
                        .forEachRange(3, (start, _, _) -> {
                            log.add("range " + start);
                            gate.pass();
                        })
                        .inBackground());
                jobs.flush();
                gate.awaitArrivals(1);
                second = jobs.combine(
                        background,
                        jobs.schedule(Job.named("later").run(_ -> {}).inBackground()));
                jobs.completeFrame();
                jobs.schedule(Job.named("frame")
                        .run(_ -> log.add(Thread.currentThread().getName())));
                assertThat(jobs.isDone(background)).isFalse();
            }
            while (!jobs.isDone(second)) {
                Thread.onSpinWait();
            }
            assertThat(log).containsExactly("range 0", "windrow-worker-1", "range 1", "range 2");
        }
    }

    @Test
    void anIdleStrategyAndVirtualWorkersCanBeGiven() {
        var strategies = new AtomicInteger();
        var ranOn = new AtomicReference<Thread>();
        try (var jobs = JobSystem.builder()
                .workers(2)
                .threadFactory(Thread.ofVirtual().factory())
                .idleStrategy(() -> countingStrategy(strategies))
                .start()) {
            long handle = jobs.schedule(Job.named("where").run(_ -> ranOn.set(Thread.currentThread())));
            while (!jobs.isDone(handle)) {
                Thread.onSpinWait();
            }
        }
        assertThat(ranOn.get().isVirtual()).isTrue();
        assertThat(strategies).hasValue(2);
    }

    private static IdleStrategy countingStrategy(AtomicInteger made) {
        made.incrementAndGet();
        return new SleepingIdleStrategy(100_000);
    }

    @Test
    void theDefaultLeavesOneProcessorToTheCaller() {
        try (var jobs = JobSystem.start()) {
            assertThat(jobs.workers()).isEqualTo(Runtime.getRuntime().availableProcessors() - 1);
        }
    }
}
