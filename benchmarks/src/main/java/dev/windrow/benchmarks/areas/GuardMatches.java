package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.FloatArray;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Objects;
import java.util.Random;

/**
 * The cost of the guard: each loop in a job over guarded arrays, and over off-heap arrays that only check their length.
 * The loops are written twice, since sharing them would measure a type profile instead.
 */
public final class GuardMatches {
    private static final int LENGTH = 2048;
    private static final int PASSES = 64;
    private static final int STENCIL = 8;
    private static final int[] PICKS = new Random(1).ints(LENGTH, 0, LENGTH).toArray();

    private interface Loop<A> {
        void run(A a, A b, A c, A out, int length);
    }

    private static final class Unguarded {
        private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

        private final long address;
        private final int length;

        Unguarded(Resources resources, float[] values) {
            address = FloatArray.copyOf(resources.memory(), values).segment().address();
            length = values.length;
        }

        float get(int index) {
            return ALL.get(ValueLayout.JAVA_FLOAT_UNALIGNED, address + 4L * Objects.checkIndex(index, length));
        }

        void set(int index, float value) {
            ALL.set(ValueLayout.JAVA_FLOAT_UNALIGNED, address + 4L * Objects.checkIndex(index, length), value);
        }
    }

    private GuardMatches() {}

    public static List<Match> all() {
        return List.of(new Match(
                "jobs guard",
                List.of(
                        contest("three-array loop", 1 / 1.1, GuardMatches::blend, GuardMatches::blendUnguarded),
                        contest("gather", 1 / 1.1, GuardMatches::gather, GuardMatches::gatherUnguarded),
                        contest("24 reads an element", 0, GuardMatches::stencil, GuardMatches::stencilUnguarded))));
    }

    private static Contest contest(
            String operation, double target, Loop<FloatArray> guarded, Loop<Unguarded> unguarded) {
        var values = new float[LENGTH + STENCIL];
        for (int i = 0; i < values.length; i++) {
            values[i] = i % 97;
        }
        return new Contest(operation)
                .enter("guard", LENGTH * PASSES, resources -> {
                    FloatArray a = FloatArray.copyOf(resources.memory(), values);
                    FloatArray b = FloatArray.copyOf(resources.memory(), values);
                    FloatArray c = FloatArray.copyOf(resources.memory(), values);
                    FloatArray out = FloatArray.copyOf(resources.memory(), values);
                    JobSystem jobs = resources.jobs(0);
                    Job job = Job.named("loop")
                            .reads(a, b, c)
                            .writes(out)
                            .grain(LENGTH)
                            .forEachRange(LENGTH, (_, end, _) -> passes(guarded, a, b, c, out, end));
                    return Work.of(() -> jobs.complete(jobs.schedule(job)), () -> (long) (1000 * out.get(LENGTH - 1)));
                })
                .enter("length check", LENGTH * PASSES, resources -> {
                    var a = new Unguarded(resources, values);
                    var b = new Unguarded(resources, values);
                    var c = new Unguarded(resources, values);
                    var out = new Unguarded(resources, values);
                    return Work.of(
                            () -> passes(unguarded, a, b, c, out, LENGTH), () -> (long) (1000 * out.get(LENGTH - 1)));
                })
                .goal("guard", target, "length check");
    }

    private static <A> void passes(Loop<A> loop, A a, A b, A c, A out, int length) {
        for (int pass = 0; pass < PASSES; pass++) {
            loop.run(a, b, c, out, length);
        }
    }

    private static void blend(FloatArray a, FloatArray b, FloatArray c, FloatArray out, int length) {
        for (int i = 0; i < length; i++) {
            out.set(i, a.get(i) * 0.5f + b.get(i));
        }
    }

    private static void blendUnguarded(Unguarded a, Unguarded b, Unguarded c, Unguarded out, int length) {
        for (int i = 0; i < length; i++) {
            out.set(i, a.get(i) * 0.5f + b.get(i));
        }
    }

    private static void gather(FloatArray a, FloatArray b, FloatArray c, FloatArray out, int length) {
        for (int i = 0; i < length; i++) {
            out.set(i, a.get(PICKS[i]));
        }
    }

    private static void gatherUnguarded(Unguarded a, Unguarded b, Unguarded c, Unguarded out, int length) {
        for (int i = 0; i < length; i++) {
            out.set(i, a.get(PICKS[i]));
        }
    }

    private static void stencil(FloatArray a, FloatArray b, FloatArray c, FloatArray out, int length) {
        for (int i = 0; i < length; i++) {
            float x = a.get(i)
                    + a.get(i + 1)
                    + a.get(i + 2)
                    + a.get(i + 3)
                    + a.get(i + 4)
                    + a.get(i + 5)
                    + a.get(i + 6)
                    + a.get(i + 7);
            float y = b.get(i)
                    + b.get(i + 1)
                    + b.get(i + 2)
                    + b.get(i + 3)
                    + b.get(i + 4)
                    + b.get(i + 5)
                    + b.get(i + 6)
                    + b.get(i + 7);
            float z = c.get(i)
                    + c.get(i + 1)
                    + c.get(i + 2)
                    + c.get(i + 3)
                    + c.get(i + 4)
                    + c.get(i + 5)
                    + c.get(i + 6)
                    + c.get(i + 7);
            out.set(i, x * y + z);
        }
    }

    private static void stencilUnguarded(Unguarded a, Unguarded b, Unguarded c, Unguarded out, int length) {
        for (int i = 0; i < length; i++) {
            float x = a.get(i)
                    + a.get(i + 1)
                    + a.get(i + 2)
                    + a.get(i + 3)
                    + a.get(i + 4)
                    + a.get(i + 5)
                    + a.get(i + 6)
                    + a.get(i + 7);
            float y = b.get(i)
                    + b.get(i + 1)
                    + b.get(i + 2)
                    + b.get(i + 3)
                    + b.get(i + 4)
                    + b.get(i + 5)
                    + b.get(i + 6)
                    + b.get(i + 7);
            float z = c.get(i)
                    + c.get(i + 1)
                    + c.get(i + 2)
                    + c.get(i + 3)
                    + c.get(i + 4)
                    + c.get(i + 5)
                    + c.get(i + 6)
                    + c.get(i + 7);
            out.set(i, x * y + z);
        }
    }
}
