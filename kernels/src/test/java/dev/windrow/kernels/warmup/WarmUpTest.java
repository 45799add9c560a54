package dev.windrow.kernels.warmup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void saysWhenTheTimeRanOut() {
        assertThat(WarmUp.run(Duration.ZERO)).isFalse();
    }

    @Test
    void aRehearsalGoesOnForAsLongAsFramesMakeGarbage() {
        var garbage = new ArrayList<Object>();
        Runnable frame = () -> {
            garbage.clear();
            garbage.add(new byte[100]);
        };
        assertThat(WarmUp.rehearse(frame, Duration.ofMillis(700))).isFalse();
        assertThat(WarmUp.rehearse(garbage::clear, ChronoUnit.FOREVER.getDuration()))
                .isTrue();
    }

    @Test
    void theSmallFramesAllComeFirst() {
        var sizes = new LinkedHashSet<String>();
        var last = new AtomicReference<String>();
        Function<String, Runnable> frame = size -> () -> {
            sizes.add(size);
            last.set(size);
        };
        assertThat(WarmUp.rehearse(frame.apply("small"), frame.apply("whole"), Duration.ofMinutes(1)))
                .isTrue();
        assertThat(sizes).containsExactly("small", "whole");
        assertThat(last).hasValue("whole");
    }

    @Test
    void refusesAVirtualThread() {
        try (var threads = Executors.newVirtualThreadPerTaskExecutor()) {
            assertThatThrownBy(threads.submit(() -> WarmUp.run())::get).hasMessageContaining("platform thread");
        }
    }
}
