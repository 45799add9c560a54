package dev.windrow.collections.internal;

import dev.windrow.runtime.memory.DoubleSequence;
import dev.windrow.runtime.memory.FloatSequence;
import dev.windrow.runtime.memory.IntSequence;
import dev.windrow.runtime.memory.LongSequence;
import dev.windrow.runtime.memory.Sequence;

/**
 * A block of an array or list of any {@link ValueType}, as bits in longs. Bulk operations move data this way, so they
 * pass the guard once a block and their loops are written once.
 */
public final class Bits {
    public static final int BLOCK = 256;

    public final long[] values = new long[BLOCK];

    private final int[] ints = new int[BLOCK];
    private final float[] floats = new float[BLOCK];
    private final double[] doubles = new double[BLOCK];

    public void read(Sequence source, int start, int count) {
        switch (source) {
            case LongSequence longs -> longs.copyTo(start, values, 0, count);
            case IntSequence sequence -> {
                sequence.copyTo(start, ints, 0, count);
                for (int i = 0; i < count; i++) {
                    values[i] = ints[i];
                }
            }
            case FloatSequence sequence -> {
                sequence.copyTo(start, floats, 0, count);
                for (int i = 0; i < count; i++) {
                    values[i] = Float.floatToRawIntBits(floats[i]);
                }
            }
            default -> {
                ((DoubleSequence) source).copyTo(start, doubles, 0, count);
                for (int i = 0; i < count; i++) {
                    values[i] = Double.doubleToRawLongBits(doubles[i]);
                }
            }
        }
    }

    public void write(Sequence target, int start, int count) {
        switch (target) {
            case LongSequence longs -> longs.copyFrom(values, 0, start, count);
            case IntSequence sequence -> {
                for (int i = 0; i < count; i++) {
                    ints[i] = (int) values[i];
                }
                sequence.copyFrom(ints, 0, start, count);
            }
            case FloatSequence sequence -> {
                for (int i = 0; i < count; i++) {
                    floats[i] = Float.intBitsToFloat((int) values[i]);
                }
                sequence.copyFrom(floats, 0, start, count);
            }
            default -> {
                for (int i = 0; i < count; i++) {
                    doubles[i] = Double.longBitsToDouble(values[i]);
                }
                ((DoubleSequence) target).copyFrom(doubles, 0, start, count);
            }
        }
    }
}
