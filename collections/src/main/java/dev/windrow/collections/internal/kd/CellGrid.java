package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.runtime.internal.Raw;

/**
 * Divides a box into cells by halving its longest side again and again. A cell's number has one bit for each halving,
 * so for a cube it is the Morton code, and for a plane or a line no bit is wasted on the flat axes.
 */
final class CellGrid {
    static final int MAX_BITS = 12;

    /** Keeps a point on the far side of the box in the last cell. */
    private static final double JUST_INSIDE = 1 - 0x1p-40;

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
    void count(long records, long codes, int start, int end, int[] counts, int at) {
        short[] table = spread;
        double originX = origin[0];
        double originY = origin[1];
        double originZ = origin[2];
        double scaleX = scale[0];
        double scaleY = scale[1];
        double scaleZ = scale[2];
        for (int i = start; i < end; i++) {
            long record = Raw.bounded(records) + (long) i * POINT_BYTES;
            int cell = table[(int) ((Raw.getFloat(record) - originX) * scaleX)]
                    | table[(1 << MAX_BITS) + (int) ((Raw.getFloat(record + 4) - originY) * scaleY)]
                    | table[(2 << MAX_BITS) + (int) ((Raw.getFloat(record + 8) - originZ) * scaleZ)];
            Raw.putShort(Raw.bounded(codes) + 2L * i, (short) cell);
        }
        // A loop of its own, so that no load waits for a store whose address is still being worked out.
        for (int i = start; i < end; i++) {
            counts[at + Raw.getShort(Raw.bounded(codes) + 2L * i)]++;
        }
    }

    /** Moves each record to the position at {@code cursors[at + cell]}, and advances that. The order is stable. */
    static void scatter(long records, long codes, int start, int end, int[] cursors, int at, long target) {
        for (int i = start; i < end; i++) {
            long from = Raw.bounded(records) + (long) i * POINT_BYTES;
            long to = Raw.bounded(target)
                    + (long) cursors[at + Raw.getShort(Raw.bounded(codes) + 2L * i)]++ * POINT_BYTES;
            Raw.putLong(to, Raw.getLong(from));
            Raw.putLong(to + 8, Raw.getLong(from + 8));
        }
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
