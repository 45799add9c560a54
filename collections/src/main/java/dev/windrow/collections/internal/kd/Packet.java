package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.COLUMN;
import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.MAX;
import static dev.windrow.collections.internal.kd.Layout.MIN;
import static dev.windrow.collections.internal.kd.VectorPrimitives.FLOATS;
import static dev.windrow.collections.internal.kd.VectorPrimitives.INTS;
import static dev.windrow.runtime.internal.Raw.CENTRED;
import static dev.windrow.runtime.internal.Raw.ORDER;
import static jdk.incubator.vector.VectorOperators.GT;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Raw;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/**
 * The vector loops for a few neighbouring queries, one in each lane. They have no scalar twin: without SIMD, a batch
 * searches one query at a time.
 *
 * <p>An entry is a point that some lane wants, with a distance for each lane. A key is such a distance with the entry's
 * number in its low bits, so sorting keys needs only min and max.
 */
final class Packet {
    static final int WIDTH = Batch.PACKET_WIDTH;
    static final int ENTRY_BITS = 9;
    static final int MOST_ENTRIES = 1 << ENTRY_BITS;

    /** The rows that one pass keeps in registers. */
    static final int PASS_ROWS = 8;

    static final int MOST_ROWS = 8 * PASS_ROWS;

    /** Offsets in ints. The queries are the x of each lane, then y, then z. */
    private static final int QUERIES = 0;

    private static final int BOUNDS = QUERIES + 3 * WIDTH;

    private static final int WORDS = BOUNDS + WIDTH;

    private static final int DISTANCES = WORDS + MOST_ENTRIES;
    private static final int KEYS = DISTANCES + MOST_ENTRIES * WIDTH;

    private final Scratch memory = new Scratch((long) (KEYS + MOST_ENTRIES * WIDTH) * Integer.BYTES);

    /**
     * Each lane's smallest keys in rising order. One row more than the passes sort shows if the k-th was a close call. They
     * are on the heap, because eighteen off-heap accesses in one method would use up the JIT's inlining budget.
     */
    private final int[] rows = new int[(MOST_ROWS + 1) * WIDTH];

    private final int[] scanned = new int[Layout.LEAF * WIDTH];

    /** The bound of a lane that is not in use is -1. */
    void setLane(int lane, int xBits, int yBits, int zBits, int bound) {
        memory.set(QUERIES + lane, xBits);
        memory.set(QUERIES + WIDTH + lane, yBits);
        memory.set(QUERIES + 2 * WIDTH + lane, zBits);
        memory.set(BOUNDS + lane, bound);
    }

    int bound(int lane) {
        return memory.get(BOUNDS + lane);
    }

    int key(int row, int lane) {
        return rows[row * WIDTH + lane];
    }

    int distance(int entry, int lane) {
        return memory.get(DISTANCES + entry * WIDTH + lane);
    }

    void reject(int entry, int lane) {
        memory.set(DISTANCES + entry * WIDTH + lane, FAR);
        memory.set(KEYS + entry * WIDTH + lane, FAR);
    }

    /** Returns where an entry's id is. */
    int word(int entry) {
        return memory.get(WORDS + entry);
    }

    private long at(int index) {
        return VectorPrimitives.at(memory.address(), index);
    }

    /** Empties the rows, puts a probe around the queries, and returns the widest bound. */
    int start(int rowCount, Probe probe) {
        for (int row = 0; row != rowCount; row++) {
            IntVector.broadcast(INTS, FAR).intoArray(rows, row * WIDTH);
        }
        for (int axis = 0; axis < 3; axis++) {
            IntVector bits = IntVector.fromMemorySegment(INTS, CENTRED, at(QUERIES + axis * WIDTH), ORDER);
            IntVector ordered = bits.lanewise(
                    VectorOperators.XOR, bits.lanewise(VectorOperators.ASHR, 31).and(Integer.MAX_VALUE));
            probe.span(
                    axis,
                    Ordered.toFloat(ordered.reduceLanes(VectorOperators.MIN)),
                    Ordered.toFloat(ordered.reduceLanes(VectorOperators.MAX)));
        }
        return IntVector.fromMemorySegment(INTS, CENTRED, at(BOUNDS), ORDER).reduceLanes(VectorOperators.MAX);
    }

    /** Whether a child's box is within any lane's bound. */
    boolean wants(long child) {
        FloatVector sum = FloatVector.zero(FLOATS);
        for (int axis = 0; axis < 3; axis++) {
            long column = Raw.bounded(child) + (long) axis * COLUMN;
            FloatVector query = FloatVector.fromMemorySegment(FLOATS, CENTRED, at(QUERIES + axis * WIDTH), ORDER);
            FloatVector below =
                    FloatVector.broadcast(FLOATS, Raw.getFloat(column + MIN)).sub(query);
            FloatVector above = query.sub(Raw.getFloat(column + MAX));
            FloatVector gap = below.reinterpretAsInts()
                    .max(above.reinterpretAsInts())
                    .max(0)
                    .reinterpretAsFloats();
            sum = sum.add(gap.mul(gap));
        }
        IntVector spare =
                IntVector.fromMemorySegment(INTS, CENTRED, at(BOUNDS), ORDER).sub(sum.reinterpretAsInts());
        return Backend.BEYOND_SSE ? spare.compare(GT, -1).anyTrue() : spare.reduceLanes(VectorOperators.MAX) >= 0;
    }

    /**
     * Measures a leaf from every lane, and returns a bit for each point that is within any lane's bound. No address here
     * depends on a distance, since many servers make each load wait for the addresses of all earlier stores.
     */
    int scan(long leaf, int count) {
        FloatVector queryX = FloatVector.fromMemorySegment(FLOATS, CENTRED, at(QUERIES), ORDER);
        FloatVector queryY = FloatVector.fromMemorySegment(FLOATS, CENTRED, at(QUERIES + WIDTH), ORDER);
        FloatVector queryZ = FloatVector.fromMemorySegment(FLOATS, CENTRED, at(QUERIES + 2 * WIDTH), ORDER);
        IntVector bound = IntVector.fromMemorySegment(INTS, CENTRED, at(BOUNDS), ORDER);
        IntVector beyond = IntVector.broadcast(INTS, -1);
        long column = (long) count * Float.BYTES;
        for (int i = count - 1; i >= 0; i--) {
            long point = Raw.bounded(leaf) + (long) i * Float.BYTES;
            FloatVector dx = queryX.sub(Raw.getFloat(point));
            FloatVector dy = queryY.sub(Raw.getFloat(point + column));
            FloatVector dz = queryZ.sub(Raw.getFloat(point + 2 * column));
            IntVector distance = dx.mul(dx).add(dy.mul(dy)).add(dz.mul(dz)).reinterpretAsInts();
            distance.intoArray(scanned, i * WIDTH);
            beyond = beyond.add(beyond).add(bound.sub(distance).lanewise(VectorOperators.LSHR, 31));
        }
        return ~beyond.reduceLanes(VectorOperators.AND);
    }

    /** Makes an entry of each scanned point that has a bit, and returns the new number of entries. */
    int keep(int points, int firstWord, int entries) {
        IntVector bound = IntVector.fromMemorySegment(INTS, CENTRED, at(BOUNDS), ORDER);
        for (int rest = points; rest != 0; rest &= rest - 1, entries++) {
            int point = Integer.numberOfTrailingZeros(rest);
            IntVector distance = IntVector.fromArray(INTS, scanned, point * WIDTH);
            distance.intoMemorySegment(CENTRED, at(DISTANCES + entries * WIDTH), ORDER);
            IntVector far =
                    bound.sub(distance).lanewise(VectorOperators.ASHR, 31).lanewise(VectorOperators.LSHR, 1);
            distance.and(-MOST_ENTRIES)
                    .or(entries)
                    .or(far)
                    .intoMemorySegment(CENTRED, at(KEYS + entries * WIDTH), ORDER);
            memory.set(WORDS + entries, firstWord + point);
        }
        return entries;
    }

    /** Sorts new entries into the first {@code k} rows, tightens the bounds, and returns the widest. */
    int admit(int from, int to, int k) {

        for (int row = 0; row < k; row += PASS_ROWS) {
            sink(from, to, row * WIDTH, row + PASS_ROWS >= k);
        }
        IntVector bound = IntVector.fromArray(INTS, rows, (k - 1) * WIDTH)
                .min(Layout.UNBOUNDED)
                .or(MOST_ENTRIES - 1)
                .add(Layout.ROOT_SLACK)
                .min(IntVector.fromMemorySegment(INTS, CENTRED, at(BOUNDS), ORDER));
        bound.intoMemorySegment(CENTRED, at(BOUNDS), ORDER);
        return bound.reduceLanes(VectorOperators.MAX);
    }

    /** Passes each key down eight sorted rows. What falls out of the last takes its place, for the next pass. */
    private void sink(int from, int to, int first, boolean last) {
        IntVector row0 = IntVector.fromArray(INTS, rows, first);
        IntVector row1 = IntVector.fromArray(INTS, rows, first + WIDTH);
        IntVector row2 = IntVector.fromArray(INTS, rows, first + 2 * WIDTH);
        IntVector row3 = IntVector.fromArray(INTS, rows, first + 3 * WIDTH);
        IntVector row4 = IntVector.fromArray(INTS, rows, first + 4 * WIDTH);
        IntVector row5 = IntVector.fromArray(INTS, rows, first + 5 * WIDTH);
        IntVector row6 = IntVector.fromArray(INTS, rows, first + 6 * WIDTH);
        IntVector row7 = IntVector.fromArray(INTS, rows, first + 7 * WIDTH);
        IntVector fallen = IntVector.fromArray(INTS, rows, first + 8 * WIDTH);
        for (int cell = from * WIDTH, end = to * WIDTH; cell != end; cell += WIDTH) {
            IntVector key = IntVector.fromMemorySegment(INTS, CENTRED, at(KEYS + cell), ORDER);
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
            out.intoMemorySegment(CENTRED, at(KEYS + cell), ORDER);
        }
        row0.intoArray(rows, first);
        row1.intoArray(rows, first + WIDTH);
        row2.intoArray(rows, first + 2 * WIDTH);
        row3.intoArray(rows, first + 3 * WIDTH);
        row4.intoArray(rows, first + 4 * WIDTH);
        row5.intoArray(rows, first + 5 * WIDTH);
        row6.intoArray(rows, first + 6 * WIDTH);
        row7.intoArray(rows, first + 7 * WIDTH);
        if (last) {
            fallen.intoArray(rows, first + 8 * WIDTH);
        }
    }
}
