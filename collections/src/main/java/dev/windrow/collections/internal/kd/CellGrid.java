package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;

/**
 * Divides a box into cells by halving its longest side again and again. A cell's number has one bit for each halving,
 * so for a cube it is the Morton code, and for a plane or a line no bit is wasted on the flat axes.
 */
final class CellGrid {
    static final int MAX_BITS = 12;

    /** Adding this leaves a number's whole part in the low bits of the upper half of a double, sooner than a cast would. */
    private static final double ALIGNER = 0x1p20;

    /** Keeps a point on the far side of the box in the last cell, even after that sum is rounded. */
    private static final double JUST_INSIDE = 1 - 0x1p-30;

    /** Many servers make each load wait for the addresses of all earlier stores. So the loops load a few records at a time. */
    private static final int STEP = 4;

    private final double[] origin = new double[3];
    private final double[] scale = new double[3];
    private final double[] cellSide = new double[3];
    private final int[] axisBits = new int[3];

    /** For each axis, the bits that each step along it contributes to the cell's number. */
    private final short[] spread = new short[3 << MAX_BITS];

    private int cells;

    /** Returns false if the box, given as for {@link Primitives#enclose}, is a single point. */
    boolean fit(int[] box, int bits) {
        for (int axis = 0; axis < 3; axis++) {
            origin[axis] = Ordered.toFloat(box[axis]);
            cellSide[axis] = Ordered.toFloat(box[4 + axis]) - origin[axis];
            axisBits[axis] = 0;
        }
        if (cellSide[0] + cellSide[1] + cellSide[2] == 0) {
            return false;
        }
        for (int bit = bits - 1; bit >= 0; bit--) {
            int longest = cellSide[1] > cellSide[0] ? 1 : 0;
            longest = cellSide[2] > cellSide[longest] ? 2 : longest;
            axisBits[longest] |= 1 << bit;
            cellSide[longest] /= 2;
        }
        for (int axis = 0; axis < 3; axis++) {
            int mask = axisBits[axis];
            scale[axis] = mask == 0 ? 0 : JUST_INSIDE / cellSide[axis];
            for (int step = 0, code = 0; step < 1 << Integer.bitCount(mask); step++, code = (code - mask) & mask) {
                spread[axis << MAX_BITS | step] = (short) code;
            }
        }
        cells = 1 << bits;
        return true;
    }

    int cells() {
        return cells;
    }

    /** Writes each record's cell to {@code codes}, and counts it at {@code counts[at + cell]}. */
    @OutOfLine
    void count(long records, long codes, int start, int end, int[] counts, int at) {
        short[] table = spread;
        double originX = origin[0];
        double originY = origin[1];
        double originZ = origin[2];
        double scaleX = scale[0];
        double scaleY = scale[1];
        double scaleZ = scale[2];
        long first = Raw.bounded(records + (long) start * POINT_BYTES);
        long firstCode = Raw.bounded(codes + 2L * start);
        int count = (end - start) & (2 * Tree.MAX_POINTS - 1);
        for (int i = 0; i < count; i++) {
            long record = first + (long) i * POINT_BYTES;
            int cell = table[step(Raw.getFloat(record), originX, scaleX)]
                    | table[(1 << MAX_BITS) + step(Raw.getFloat(record + 4), originY, scaleY)]
                    | table[(2 << MAX_BITS) + step(Raw.getFloat(record + 8), originZ, scaleZ)];
            Raw.putShort(firstCode + 2L * i, (short) cell);
        }
        int i = 0;
        for (; i <= count - STEP; i += STEP) {
            long four = Raw.getLong(firstCode + 2L * i);
            counts[at + (short) four]++;
            counts[at + (short) (four >> 16)]++;
            counts[at + (short) (four >> 32)]++;
            counts[at + (short) (four >> 48)]++;
        }
        for (; i < count; i++) {
            counts[at + Raw.getShort(firstCode + 2L * i)]++;
        }
    }

    private static int step(float coordinate, double origin, double scale) {
        return (int) (Double.doubleToRawLongBits((coordinate - origin) * scale + ALIGNER) >> Integer.SIZE)
                & (1 << MAX_BITS) - 1;
    }

    /** Moves each record to the position at {@code cursors[at + cell]}, and advances that. The order is stable. */
    @OutOfLine
    static void scatter(long records, long codes, int start, int end, int[] cursors, int at, long target) {
        int i = start;
        for (; i <= end - STEP; i += STEP) {
            long code = Raw.bounded(codes) + 2L * i;
            int cell0 = at + Raw.getShort(code);
            int cell1 = at + Raw.getShort(code + 2);
            int cell2 = at + Raw.getShort(code + 4);
            int cell3 = at + Raw.getShort(code + 6);
            int place0 = cursors[cell0]++;
            int place1 = cursors[cell1]++;
            int place2 = cursors[cell2]++;
            int place3 = cursors[cell3]++;
            move(records, i, target, place0);
            move(records + POINT_BYTES, i, target, place1);
            move(records + 2 * POINT_BYTES, i, target, place2);
            move(records + 3 * POINT_BYTES, i, target, place3);
        }
        for (; i < end; i++) {
            move(records, i, target, cursors[at + Raw.getShort(Raw.bounded(codes) + 2L * i)]++);
        }
    }

    private static void move(long records, int index, long target, int place) {
        long from = Raw.bounded(records) + (long) index * POINT_BYTES;
        long to = Raw.bounded(target) + (long) place * POINT_BYTES;
        long head = Raw.getLong(from);
        long tail = Raw.getLong(from + 8);
        Raw.putLong(to, head);
        Raw.putLong(to + 8, tail);
    }

    static void emptyBox(int[] box, int at) {
        for (int axis = 0; axis < 4; axis++) {
            box[at + axis] = Integer.MAX_VALUE;
            box[at + 4 + axis] = Integer.MIN_VALUE;
        }
    }

    static void unite(int[] box, int at, int[] other, int otherAt) {
        for (int axis = 0; axis < 3; axis++) {
            box[at + axis] = Math.min(box[at + axis], other[otherAt + axis]);
            box[at + 4 + axis] = Math.max(box[at + 4 + axis], other[otherAt + 4 + axis]);
        }
    }
}
