package dev.windrow.runtime.jobs;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The failures that the owner has not heard of yet. Any thread adds, and the owner reports. */
final class FailureLog {
    private final Queue<Failure> failures = new ConcurrentLinkedQueue<>();

    void add(Failure failure) {
        failures.add(failure);
    }

    @Nullable
    Failure oldestUnreported() {
        Failure oldest;
        while ((oldest = failures.peek()) != null && oldest.isReported()) {
            failures.remove();
        }
        return oldest;
    }

    /** Returns the new failures among some failed or skipped jobs as one exception, led by the earliest. */
    @Nullable
    JobFailedException report(List<Slot> unsuccessful, long nextSequence) {
        unsuccessful.sort(Comparator.comparingLong(slot -> slot.sequence));
        JobFailedException first = null;
        for (Slot slot : unsuccessful) {
            Failure failure = Objects.requireNonNull(slot.failure);
            if (!failure.isReported()) {
                JobFailedException exception = failure.report(nextSequence);
                if (first == null) {
                    first = exception;
                } else {
                    first.addSuppressed(exception);
                }
            }
        }
        oldestUnreported();
        return first;
    }
}
