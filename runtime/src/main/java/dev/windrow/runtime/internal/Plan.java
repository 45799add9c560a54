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

        /** Runs all of it, unless there is more than one range and {@code mayShare}. */
        boolean runUnless(boolean mayShare, int seat) {
            int end = length.getAsInt();
            int size = end == 0 ? 1 : grain.getAsInt();
            if (mayShare && end > size) {
                return false;
            }
            for (int start = 0, count; start < end; start += count) {
                count = Math.min(size, end - start);
                body.run(start, start + count, seat);
            }
            return true;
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
            run(phases.get(i), 0, 1);
        }
    }

    /** Runs the phases from one on, up to the first that other threads could help with, and returns that one's index. */
    public static int runUnshared(Phase[] phases, int first, int seat, int seats) {
        int next = first;
        while (next < phases.length && run(phases[next], seat, seats)) {
            next++;
        }
        return next;
    }

    /** One of the seats is the I/O thread's, which never helps. */
    public static boolean hasHelpers(int seats) {
        return seats > 2;
    }

    private static boolean run(Phase phase, int seat, int seats) {
        if (phase instanceof Once once) {
            once.body().accept(seats);
            return true;
        }
        return ((Ranges) phase).runUnless(hasHelpers(seats), seat);
    }
}
