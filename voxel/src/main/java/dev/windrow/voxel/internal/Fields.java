package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.ROWS;
import static dev.windrow.voxel.internal.Format.SIDE;

/** Masks for the words of a brick whose fields have 1, 2, 4, 8, 16 or 32 bits. A field's mark is its top bit. */
final class Fields {
    static final int SPANS = 128;

    private static final int WIDTHS = 6;
    private static final int[] ONES = {-1, 0x5555_5555, 0x1111_1111, 0x0101_0101, 0x0001_0001, 1};

    /** By width, by axis x or y, by coordinate and by group: the marks of the rows below that coordinate. */
    private static final int[] BELOW = new int[WIDTHS * 2 * (SIDE + 1) * ROWS];

    static {
        for (int bits = 1; bits <= Integer.SIZE; bits *= 2) {
            for (int limit = 0; limit <= SIDE; limit++) {
                for (int row = 0; row < ROWS; row++) {
                    int top = (row + 1) * bits - 1;
                    BELOW[table(bits, 0, limit) + top / Integer.SIZE] |= (row / SIDE < limit ? 1 : 0) << top;
                    BELOW[table(bits, 1, limit) + top / Integer.SIZE] |= (row % SIDE < limit ? 1 : 0) << top;
                }
            }
        }
    }

    /**
     * By 1 or 2 bits, by axis x or y, and by one of the {@link Boxes#spans}: its rows, one bit each. With 2 bits the rows of
     * two groups alternate.
     */
    private static final long[] MERGED_ROWS = new long[2 * 2 * SPANS];

    static {
        for (int i = 0; i < MERGED_ROWS.length; i++) {
            for (int row = 0; row < ROWS; row++) {
                int bit = i < 2 * SPANS ? row : (row & 32) + 2 * (row & 15) + (row >> 4 & 1);
                MERGED_ROWS[i] |= (isInSpan(i, (i & SPANS) == 0 ? row / SIDE : row % SIDE) ? 1L : 0) << bit;
            }
        }
    }

    private Fields() {}

    /** Reads only the low seven bits, which is all that the span of a child inside a box has. */
    static boolean isInSpan(int span, int coordinate) {
        return coordinate >= (span >> 4 & 7) && coordinate < (span & 15);
    }

    /** Returns the rows within two spans. {@code two} is 1 for 2 bits a voxel, and 0 for 1. */
    static long mergedRowsIn(int two, int spanX, int spanY) {
        int table = 2 * SPANS * (two & 1);
        return MERGED_ROWS[table + (spanX & SPANS - 1)] & MERGED_ROWS[table + SPANS + (spanY & SPANS - 1)];
    }

    private static int table(int bits, int axis, int limit) {
        return ((Integer.numberOfTrailingZeros(bits) * 2 + axis) * (SIDE + 1) + limit) * ROWS;
    }

    /** Returns a word with the value in each field. */
    static int repeated(int bits, int value) {
        return (value & -1 >>> -bits) * ONES[Integer.numberOfTrailingZeros(bits)];
    }

    /** Returns a word with all bits but the marks. Adding it to a field's other bits carries into the mark if any is set. */
    static int belowMarks(int bits) {
        return ~(ONES[Integer.numberOfTrailingZeros(bits)] << (bits - 1));
    }

    static int firstGroup(int bits, long box) {
        return Boxes.from(box, 0) * bits / 4;
    }

    static int endGroup(int bits, long box) {
        return (Boxes.to(box, 0) * bits + 3) / 4;
    }

    /** Returns the marks of a group's rows that are in the box. */
    static int rowsIn(int bits, int group, long box) {
        return (BELOW[table(bits, 0, Boxes.to(box, 0)) + group] ^ BELOW[table(bits, 0, Boxes.from(box, 0)) + group])
                & (BELOW[table(bits, 1, Boxes.to(box, 1)) + group] ^ BELOW[table(bits, 1, Boxes.from(box, 1)) + group]);
    }
}
