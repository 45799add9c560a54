package dev.windrow.collections.internal.array;

import static dev.windrow.runtime.internal.Raw.ORDER;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.windrow.runtime.internal.Backend;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The primitives on the Vector API. Where a step is wider than the hardware, each part of it takes a pass. */
final class VectorFloatPrimitives extends ScalarFloatPrimitives {
    private static final VectorSpecies<Float> FLOATS =
            VectorShape.forBitSize(Backend.VECTOR_BITS).withLanes(float.class);
    private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);
    private static final int LANES = FLOATS.length();

    /** Hides the type, so that checking the caller's bytecode does not load this class. */
    static FloatPrimitives create() {
        return new VectorFloatPrimitives();
    }

    @Override
    public void scaleAndAdd(MemorySegment target, long to, MemorySegment source, long from, int count, float scale) {
        int whole = Backend.BEYOND_SSE ? count & -LANES : 0;
        for (int i = 0; i < whole; i += LANES) {
            FloatVector step = FloatVector.fromMemorySegment(FLOATS, source, from + 4L * i, ORDER)
                    .mul(scale);
            FloatVector.fromMemorySegment(FLOATS, target, to + 4L * i, ORDER)
                    .add(step)
                    .intoMemorySegment(target, to + 4L * i, ORDER);
        }
        super.scaleAndAdd(target, to + 4L * whole, source, from + 4L * whole, count - whole, scale);
    }

    @Override
    public void clamp(MemorySegment values, long start, int count, float[] mins, float[] maxes) {
        int whole = Backend.BEYOND_SSE ? count / PERIOD * PERIOD : 0;
        for (int lane = 0; lane < PERIOD; lane += LANES) {
            FloatVector min = FloatVector.fromArray(FLOATS, mins, lane);
            FloatVector max = FloatVector.fromArray(FLOATS, maxes, lane);
            for (int i = lane; i < whole; i += PERIOD) {
                FloatVector value = FloatVector.fromMemorySegment(FLOATS, values, start + 4L * i, ORDER);
                FloatVector raised = value.blend(min, value.compare(LT, min));
                raised.blend(max, raised.compare(GT, max)).intoMemorySegment(values, start + 4L * i, ORDER);
            }
        }
        super.clamp(values, start + 4L * whole, count - whole, mins, maxes);
    }

    @Override
    public void accumulate(MemorySegment values, long start, int count, float[] sums, int at) {
        int whole = count & -ACCUMULATORS;
        for (int lane = 0; lane < ACCUMULATORS; lane += 2 * LANES) {
            FloatVector low = FloatVector.fromArray(FLOATS, sums, at + lane);
            FloatVector high = FloatVector.fromArray(FLOATS, sums, at + lane + LANES);
            for (int i = lane; i < whole; i += ACCUMULATORS) {
                low = low.add(FloatVector.fromMemorySegment(FLOATS, values, start + 4L * i, ORDER));
                high = high.add(FloatVector.fromMemorySegment(FLOATS, values, start + 4L * i + 4L * LANES, ORDER));
            }
            low.intoArray(sums, at + lane);
            high.intoArray(sums, at + lane + LANES);
        }
        super.accumulate(values, start + 4L * whole, count - whole, sums, at);
    }

    @Override
    public void enclose(MemorySegment values, long start, int count, int[] bounds, int at) {
        int whole = count / PERIOD * PERIOD;
        for (int lane = 0; lane < PERIOD; lane += LANES) {
            IntVector min = IntVector.fromArray(INTS, bounds, at + lane);
            IntVector max = IntVector.fromArray(INTS, bounds, at + PERIOD + lane);
            for (int i = lane; i < whole; i += PERIOD) {
                IntVector bits = IntVector.fromMemorySegment(INTS, values, start + 4L * i, ORDER);
                IntVector ordered = bits.lanewise(XOR, bits.lanewise(ASHR, 31).and(Integer.MAX_VALUE));
                min = min.min(ordered);
                max = max.max(ordered);
            }
            min.intoArray(bounds, at + lane);
            max.intoArray(bounds, at + PERIOD + lane);
        }
        super.enclose(values, start + 4L * whole, count - whole, bounds, at);
    }
}
