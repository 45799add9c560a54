package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.COLUMN;
import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.MAX;
import static dev.windrow.collections.internal.kd.Layout.MIN;
import static dev.windrow.collections.internal.kd.VectorPrimitives.FLOATS;
import static dev.windrow.collections.internal.kd.VectorPrimitives.INTS;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Raw;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;

/**
 * The vector loops for a few neighbouring queries, one in each lane. They have no scalar twin: without SIMD, a batch
 * searches one query at a time.
 *
 * <p>An entry is a point that some lane wants, with a distance for each lane. A key is such a distance with the entry's
 * number in its low bits, so sorting keys needs only min and max.
 */
final class Packet {
    static final int WIDTH = Backend.VECTOR_BITS / Integer.SIZE;
    static final int ENTRY_BITS = 9;
    static final int MOST_ENTRIES = 1 << ENTRY_BITS;

    /** The rows that one pass keeps in registers. */
    static final int PASS_ROWS = 8;

    static final int MOST_ROWS = 8 * PASS_ROWS;

    final float[] x = new float[WIDTH];
    final float[] y = new float[WIDTH];
    final float[] z = new float[WIDTH];
    final int[] bounds = new int[WIDTH];
    final int[] distances = new int[MOST_ENTRIES * WIDTH];

    /** For each entry, where its id is. */
    final int[] words = new int[MOST_ENTRIES];

    /** Each lane's smallest keys in rising order. One row more than the passes sort shows if the k-th was a close call. */
    final int[] rows = new int[(MOST_ROWS + 1) * WIDTH];

    private final int[] keys = new int[MOST_ENTRIES * WIDTH];

    /** Whether a child's box is within any lane's bound. */
    boolean wants(long address) {
long child = Raw.bounded(address);
        FloatVector queryX = FloatVector.fromArray(FLOATS, x, 0);
        FloatVector queryY = FloatVector.fromArray(FLOATS, y, 0);
        FloatVector queryZ = FloatVector.fromArray(FLOATS, z, 0);
        IntVector belowX = FloatVector.broadcast(FLOATS, Raw.getFloat(child + MIN))
                .sub(queryX)
                .reinterpretAsInts();
        IntVector belowY = FloatVector.broadcast(FLOATS, Raw.getFloat(child + MIN + COLUMN))
                .sub(queryY)
                .reinterpretAsInts();
        IntVector belowZ = FloatVector.broadcast(FLOATS, Raw.getFloat(child + MIN + 2 * COLUMN))
                .sub(queryZ)
                .reinterpretAsInts();
        IntVector aboveX = queryX.sub(Raw.getFloat(child + MAX)).reinterpretAsInts();
        IntVector aboveY = queryY.sub(Raw.getFloat(child + MAX + COLUMN)).reinterpretAsInts();
        IntVector aboveZ = queryZ.sub(Raw.getFloat(child + MAX + 2 * COLUMN)).reinterpretAsInts();
        FloatVector dx = belowX.max(aboveX).max(0).reinterpretAsFloats();
        FloatVector dy = belowY.max(aboveY).max(0).reinterpretAsFloats();
        FloatVector dz = belowZ.max(aboveZ).max(0).reinterpretAsFloats();
        return dx.mul(dx)
                .add(dy.mul(dy))
                .add(dz.mul(dz))
                .reinterpretAsInts()
                .compare(LE, IntVector.fromArray(INTS, bounds, 0))
                .anyTrue();
    }

    /** Adds an entry for each point of a leaf that is within any lane's bound. Returns the new number of entries. */
    int scan(long leaf, int count, int firstWord, int entries) {
        FloatVector queryX = FloatVector.fromArray(FLOATS, x, 0);
        FloatVector queryY = FloatVector.fromArray(FLOATS, y, 0);
        FloatVector queryZ = FloatVector.fromArray(FLOATS, z, 0);
        IntVector bound = IntVector.fromArray(INTS, bounds, 0);
        long column = (long) count * Float.BYTES;
        for (int i = 0; i < count; i++) {
long point = Raw.bounded(leaf) + (long) i * Float.BYTES;
            FloatVector dx = queryX.sub(Raw.getFloat(point));
            FloatVector dy = queryY.sub(Raw.getFloat(point + column));
            FloatVector dz = queryZ.sub(Raw.getFloat(point + 2 * column));
            IntVector distance = dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz)).reinterpretAsInts();
            distance.intoArray(distances, entries * WIDTH);
            words[entries] = firstWord + i;
            VectorMask<Integer> within = distance.compare(LE, bound);
            entries += Backend.MASK_INSTRUCTIONS ? ((int) within.toLong() + 255) >>> 8 : within.anyTrue() ? 1 : 0;
        }
        return entries;
    }

    /** Sorts new entries into the first {@code k} rows, tightens the bounds, and returns the widest. */
    int admit(int from, int to, int k) {
        makeKeys(from, to);
        for (int row = 0; row < k; row += PASS_ROWS) {
            sink(from, to, row * WIDTH, row + PASS_ROWS >= k);
        }
        IntVector bound = IntVector.fromArray(INTS, rows, (k - 1) * WIDTH)
                .min(Layout.UNBOUNDED)
                .or(MOST_ENTRIES - 1)
                .add(Layout.ROOT_SLACK)
                .min(IntVector.fromArray(INTS, bounds, 0));
        bound.intoArray(bounds, 0);
        return bound.reduceLanes(VectorOperators.MAX);
    }

    private void makeKeys(int from, int to) {
        IntVector bound = IntVector.fromArray(INTS, bounds, 0);
        for (int entry = from; entry != to; entry++) {
            IntVector distance = IntVector.fromArray(INTS, distances, entry * WIDTH);
            distance.and(-MOST_ENTRIES)
                    .or(entry)
                    .blend(FAR, distance.compare(GT, bound))
                    .intoArray(keys, entry * WIDTH);
        }
    }

    /** Passes each key down eight sorted rows. What falls out of the last takes its place, for the next pass. */
    private void sink(int from, int to, int at, boolean last) {
        IntVector row0 = IntVector.fromArray(INTS, rows, at);
        IntVector row1 = IntVector.fromArray(INTS, rows, at + WIDTH);
        IntVector row2 = IntVector.fromArray(INTS, rows, at + 2 * WIDTH);
        IntVector row3 = IntVector.fromArray(INTS, rows, at + 3 * WIDTH);
        IntVector row4 = IntVector.fromArray(INTS, rows, at + 4 * WIDTH);
        IntVector row5 = IntVector.fromArray(INTS, rows, at + 5 * WIDTH);
        IntVector row6 = IntVector.fromArray(INTS, rows, at + 6 * WIDTH);
        IntVector row7 = IntVector.fromArray(INTS, rows, at + 7 * WIDTH);
        IntVector fallen = IntVector.fromArray(INTS, rows, at + 8 * WIDTH);
        for (int cell = from * WIDTH, end = to * WIDTH; cell != end; cell += WIDTH) {
            IntVector key = IntVector.fromArray(INTS, keys, cell);
            IntVector out = row7.max(key);
            row7 = row7.min(row6.max(key));
            row6 = row6.min(row5.max(key));
            row5 = row5.min(row4.max(key));
            row4 = row4.min(row3.max(key));
            row3 = row3.min(row2.max(key));
            row2 = row2.min(row1.max(key));
            row1 = row1.min(row0.max(key));
            row0 = row0.min(key);
            fallen = fallen.min(out);
            out.intoArray(keys, cell);
        }
        row0.intoArray(rows, at);
        row1.intoArray(rows, at + WIDTH);
        row2.intoArray(rows, at + 2 * WIDTH);
        row3.intoArray(rows, at + 3 * WIDTH);
        row4.intoArray(rows, at + 4 * WIDTH);
        row5.intoArray(rows, at + 5 * WIDTH);
        row6.intoArray(rows, at + 6 * WIDTH);
        row7.intoArray(rows, at + 7 * WIDTH);
        if (last) {
            fallen.intoArray(rows, at + 8 * WIDTH);
        }
    }
}
