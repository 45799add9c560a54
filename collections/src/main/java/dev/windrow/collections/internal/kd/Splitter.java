package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;

import java.util.Arrays;

/**
 * Halves a range of records until the parts are small, and reports that binary tree in post-order.
 *
 * <p>One counting sort by cell does up to twelve halvings at once; they are then read off the cells' offsets. A cell
 * that is still too large is sorted again in its own box, so clusters and outliers cost one more pass each.
 */
final class Splitter {
    interface Sink {
        /** The records are in the buffer at {@code records}. Too many of them means that they are in one place. */
        void part(long records, int start, int count);

        /** The last two subtrees are siblings. */
        void join();
    }

    /** A frame is a range of cells, as indices into {@link #offsets}, and the end of their table. */
    private static final int FRAME = 4;

    private static final int JOIN = -1;

    private final CellGrid grid = new CellGrid();
    private final int[] box = new int[8];
    private final int largestPart;
    private final int pointsPerCell;
    private int[] offsets = new int[2 << CellGrid.MAX_BITS];
    private int[] frames = new int[128 * FRAME];
    private int top;

    Splitter(int largestPart, int pointsPerCell) {
        this.largestPart = largestPart;
        this.pointsPerCell = pointsPerCell;
    }

    /** Splits {@code [start, end)} of one buffer, and uses the same range of the other as scratch. */
    void split(long records, long other, long codes, int start, int end, Sink sink) {
        offsets[0] = start;
        offsets[1] = end;
        walk(1, largestPart, records, other, codes, sink);
    }

    /** Splits records that are sorted into cells, but never one cell. */
    void splitBetweenCells(int[] cellOffsets, int cells, int largest, long records, Sink sink) {
        System.arraycopy(cellOffsets, 0, offsets, 0, cells + 1);
        walk(cells, largest, records, 0, 0, sink);
    }

    private void walk(int cells, int largest, long records, long other, long codes, Sink sink) {
        top = 0;
        push(0, cells, cells + 1, 0);
        while (top > 0) {
            top -= FRAME;
            int low = frames[top];
            if (low == JOIN) {
                sink.join();
                continue;
            }
            int high = frames[top + 1];
            int tableEnd = frames[top + 2];
            int swapped = frames[top + 3];
            long here = swapped == 0 ? records : other;
            int start = offsets[low];
            int end = offsets[high];
            int middle = (low + high) >>> 1;
            if (end - start > largest && middle != low) {
                boolean hasLow = offsets[middle] > start;
                boolean hasHigh = offsets[middle] < end;
                if (hasLow && hasHigh) {
                    push(JOIN, 0, 0, 0);
                }
                if (hasHigh) {
                    push(middle, high, tableEnd, swapped);
                }
                if (hasLow) {
                    push(low, middle, tableEnd, swapped);
                }
            } else if (end - start > largest
                    && other != 0
                    && sort(here, records ^ other ^ here, codes, start, end, tableEnd)) {
                push(tableEnd, tableEnd + grid.cells(), tableEnd + grid.cells() + 1, swapped ^ 1);
            } else {
                sink.part(here, start, end - start);
            }
        }
    }

    /** Sorts records by cell into the other buffer, with the offsets at {@code table}. False if they are coincident. */
    private boolean sort(long from, long to, long codes, int start, int end, int table) {
        CellGrid.emptyBox(box, 0);
        Primitives.BEST.enclose(from + (long) start * POINT_BYTES, end - start, box, 0);
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros((end - start) / pointsPerCell);
        if (!grid.fit(box, Math.clamp(bits, 1, CellGrid.MAX_BITS))) {
            return false;
        }
        int tableEnd = table + grid.cells() + 1;
        if (tableEnd > offsets.length) {
            offsets = Arrays.copyOf(offsets, 2 * tableEnd);
        }
        // Counts and cursors sit one place up, so that each cursor ends as the offset of the next cell.
        Arrays.fill(offsets, table, tableEnd, 0);
        grid.count(from, codes, start, end, offsets, table + 1);
        for (int cell = table, position = start; cell < tableEnd; cell++) {
            int count = offsets[cell];
            offsets[cell] = position;
            position += count;
        }
        CellGrid.scatter(from, codes, start, end, offsets, table + 1, to);
        return true;
    }

    private void push(int low, int high, int tableEnd, int swapped) {
        if (top == frames.length) {
            frames = Arrays.copyOf(frames, 2 * top);
        }
        frames[top] = low;
        frames[top + 1] = high;
        frames[top + 2] = tableEnd;
        frames[top + 3] = swapped;
        top += FRAME;
    }
}
