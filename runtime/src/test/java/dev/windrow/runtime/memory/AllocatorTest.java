package dev.windrow.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.runtime.Threads;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;

class AllocatorTest {
    @Test
    void reportsWhatIsLeftOpenAndClosesIt() {
        var memory = Allocator.persistent();
        IntArray kept = IntArray.allocate(memory, 10).named("scores");
        FloatArray.allocate(memory, 5).close();
        LongArray.allocate(memory, 1);
        assertThat(memory.leakReport()).containsExactly("IntArray 'scores': 40 bytes", "an unnamed LongArray: 8 bytes");
        assertThat(memory.liveBytes()).isEqualTo(48);
        assertThatIllegalStateException().isThrownBy(memory::rewind);
        memory.close();
        memory.close();
        assertThat(kept.isOpen()).isFalse();
        assertThat(memory.liveBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(() -> IntArray.allocate(memory, 1));
    }

    @Test
    void aRewindReusesMemoryButOldArraysStayDead() {
        try (var frame = Allocator.frame()) {
            IntArray first = IntArray.allocate(frame, 100).named("first");
            MemorySegment view = first.segment();
            for (int round = 0; round < 5; round++) {
                frame.rewind();
                assertThat(frame.liveBytes()).isZero();
                IntArray fresh = IntArray.allocate(frame, 100);
                IntArray large = IntArray.allocate(frame, 100_000);
                assertThat(fresh.get(99) + large.get(99_999)).isZero();
                fresh.set(99, 1);
                large.set(99_999, 1);
                first.close();
                assertThat(fresh.isOpen() && large.isOpen()).isTrue();
                assertThatIllegalStateException()
                        .isThrownBy(() -> first.get(0))
                        .withMessageContainingAll("'first'", "rewound");
                assertThatIllegalStateException().isThrownBy(() -> Threads.elsewhere(() -> first.get(0)));
                assertThatIllegalStateException().isThrownBy(() -> view.get(ValueLayout.JAVA_INT, 0));
            }
        }
    }

    @Test
    void runningOutOfMemoryLeavesNothingBehind() {
        try (var memory = Allocator.persistent()) {
            var huge = MemoryLayout.sequenceLayout(1 << 24, ValueLayout.JAVA_BYTE);
            assertThatExceptionOfType(OutOfMemoryError.class)
                    .isThrownBy(() -> StructArray.allocate(memory, huge, Integer.MAX_VALUE));
            assertThat(memory.leakReport()).isEmpty();
        }
    }

    @Test
    void otherThreadsUseButDoNotCloseUntilHandedOver() throws InterruptedException {
        var memory = Allocator.persistent();
        IntArray array = IntArray.allocate(memory, 1);
        Threads.elsewhere(() -> {
            array.set(0, 1);
            try (var _ = array.pinForWriting();
                    var _ = array.pin()) {
                array.set(0, array.get(0) + 1);
            }
            try (var _ = array.pin()) {
                assertThatIllegalStateException()
                        .isThrownBy(() -> array.set(0, 9))
                        .withMessageContaining("pinForWriting");
            }
            assertThatIllegalStateException().isThrownBy(array::close).withMessageContaining("handOver");
            assertThatIllegalStateException().isThrownBy(memory::close).withMessageContaining("handOver");
        });
        assertThat(array.get(0)).isEqualTo(2);

        Thread heir = Thread.ofVirtual().unstarted(memory::close);
        memory.handOver(heir);
        assertThatIllegalStateException().isThrownBy(array::close);
        heir.start();
        heir.join();
        assertThat(array.isOpen()).isFalse();
    }

    @Test
    void whatAnEndedThreadOwnedCanBeTakenOver() throws InterruptedException {
        try (var memory = Allocator.persistent()) {
            var loaded = new AtomicReference<IntArray>();
            Thread.ofPlatform()
                    .start(() -> loaded.set(IntArray.copyOf(memory, 7)))
                    .join();
            assertThat(loaded.get().get(0)).isEqualTo(7);
        }
    }

    @Test
    void closingUnderAReaderThrowsOnOneSideAndNeverCrashes() {
        for (int round = 0; round < 40; round++) {
            // Large enough that freeing it unmaps the pages, so a late read would fault.
            IntArray array = IntArray.allocate(Allocator.persistent(), 1 << 24);
            boolean scoped = round % 2 == 0;
            var reading = new CompletableFuture<Void>();
            var reader = Threads.start(() -> assertThatIllegalStateException()
                    .isThrownBy(() -> {
                        while (true) {
                            try (var _ = scoped ? array.pin() : null) {
                                for (int i = 0; i < 1 << 24; i += 1 << 18) {
                                    assertThat(array.get(i)).isZero();
                                }
                            }
                            reading.complete(null);
                            LockSupport.parkNanos(1);
                        }
                    })
                    .withMessageMatching(".*(closed|closing).*"));
            reading.join();
            while (array.isOpen()) {
                try {
                    array.close();
                } catch (IllegalStateException e) {
                    assertThat(e).hasMessageContaining("another thread");
                }
            }
            reader.join();
        }
    }

    @Test
    void threadsWhoseIdsCollideStillGetTheirWindows() throws InterruptedException {
        try (var memory = Allocator.persistent()) {
            IntArray array = IntArray.allocate(memory, 1);
            Thread twin;
            do {
                twin = Thread.ofVirtual().unstarted(() -> {
                    try (var _ = array.pinForWriting()) {
                        array.set(0, 5);
                    }
                });
            } while ((twin.threadId() - Thread.currentThread().threadId()) % 4096 != 0);
            twin.start();
            twin.join();
            assertThat(array.get(0)).isEqualTo(5);
        }
    }
}
