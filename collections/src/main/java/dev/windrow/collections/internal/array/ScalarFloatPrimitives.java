package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;

/** The primitives without SIMD. The vector twin leaves them what does not fill a whole step. */
class ScalarFloatPrimitives implements FloatPrimitives {
    @Override
    public void scaleAndAdd(MemorySegment target, long to, MemorySegment source, long from, int count, float scale) {
        for (int i = 0; i < count; i++) {
            float sum = target.get(Raw.FLOAT, to + 4L * i) + source.get(Raw.FLOAT, from + 4L * i) * scale;
            target.set(Raw.FLOAT, to + 4L * i, sum);
        }
    }

    @Override
    public void clamp(MemorySegment values, long start, int count, float[] mins, float[] maxes) {
        for (int i = 0; i < count; i++) {
            float value = values.get(Raw.FLOAT, start + 4L * i);
            float raised = value < mins[i % PERIOD] ? mins[i % PERIOD] : value;
            values.set(Raw.FLOAT, start + 4L * i, raised > maxes[i % PERIOD] ? maxes[i % PERIOD] : raised);
        }
    }

    @Override
    public void accumulate(MemorySegment values, long start, int count, float[] sums, int at) {
        for (int i = 0; i < count; i++) {
            sums[at + i % ACCUMULATORS] += values.get(Raw.FLOAT, start + 4L * i);
        }
    }

    @Override
    public void enclose(MemorySegment values, long start, int count, int[] bounds, int at) {
        for (int i = 0; i < count; i++) {
            int value = Ordered.flip(values.get(Raw.INT, start + 4L * i));
            int cell = at + i % PERIOD;
            bounds[cell] = Math.min(bounds[cell], value);
            bounds[cell + PERIOD] = Math.max(bounds[cell + PERIOD], value);
        }
    }
}
