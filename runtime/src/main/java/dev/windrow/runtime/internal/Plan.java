package dev.windrow.runtime.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;

/**
 * A bulk operation as a list of phases, with no word of threads. A serial call runs it inline and a job runs its
 * ranges in parallel, so both run the same code.
 */
public final class Plan {
    /** Works on indices {@code [start, end)}. The seat numbers the running thread, for its scratch state. */
    public interface Body {
        void run(int start, int end, int seat);
    }

    public sealed interface Phase {}

    /** One call, which is told how many seats the other phases may see. */
    public record Once(IntConsumer body) implements Phase {}

    /** Ranges of {@code grain} indices, in any order. Length and grain are read when the phase starts. */
    public record Ranges(IntSupplier length, IntSupplier grain, Body body) implements Phase {
        public int count() {
            return Math.ceilDiv(length.getAsInt(), grain.getAsInt());
        }

        public void run(int range, int seat) {
            int size = grain.getAsInt();
            int start = range * size;
            body.run(start, start + Math.min(size, length.getAsInt() - start), seat);
        }
    }

    private final List<Phase> phases = new ArrayList<>();

    public Plan once(IntConsumer body) {
        phases.add(new Once(body));
        return this;
    }

    public Plan forEach(IntSupplier length, IntSupplier grain, Body body) {
        phases.add(new Ranges(length, grain, body));
        return this;
    }

    public Plan then(Plan next) {
        phases.addAll(next.phases);
        return this;
    }

    public List<Phase> phases() {
        return phases;
    }

    public void runInline() {
        for (int i = 0; i < phases.size(); i++) {
            switch (phases.get(i)) {
                case Once once -> once.body().accept(1);
                case Ranges ranges -> {
                    for (int range = 0, count = ranges.count(); range < count; range++) {
                        ranges.run(range, 0);
                    }
                }
            }
        }
    }
}
