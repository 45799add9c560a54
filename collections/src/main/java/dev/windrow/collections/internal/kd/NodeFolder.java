package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.COLUMN;
import static dev.windrow.collections.internal.kd.Layout.FANOUT;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.collections.internal.OrderedOutput;
import dev.windrow.runtime.internal.Raw;
import java.util.Arrays;

/**
 * Folds a binary tree, given in post-order, into nodes of up to eight children.
 *
 * <p>Each subtree is a row of children that have no node yet. Two siblings share a row if they fit, and otherwise the wide ones become nodes first. So every node but the root has at least four children.
 */
final class NodeFolder {
    /** A child is its box as for {@link Primitives#enclose}, its first position or node number, its count and its height. */
    static final int CHILD = 11;

    private static final int FEWEST_CHILDREN = 4;
    private static final int LINK = 8;
    private static final int COUNT = 9;
    private static final int HEIGHT = 10;

    private int[] children = new int[256 * CHILD];
    private int[] widths = new int[64];
    private int childCount;
    private int rowCount;
    private int nodeCount;
    private final OrderedOutput output;
    private int seat;
    private int range;

    NodeFolder(OrderedOutput output) {
        this.output = output;
    }

    /** Nodes go to the given range of the output, and are numbered from {@code firstNode}. */
    void start(int newSeat, int newRange, int firstNode) {
        seat = newSeat;
        range = newRange;
        nodeCount = firstNode;
        childCount = 0;
        rowCount = 0;
    }

    int nodeCount() {
        return nodeCount;
    }

    void addPoints(long records, int start, int count) {
        int at = addRow(1);
        CellGrid.emptyBox(children, at);
        Primitives.BEST.enclose(records, Math.min(count, Layout.LEAF), children, at);
        children[at + LINK] = start;
        children[at + COUNT] = count;
        children[at + HEIGHT] = 0;
    }

    /** Copies out the one row that is left, and returns its width. */
    int saveRow(int[] rows, int at) {
        System.arraycopy(children, 0, rows, at, childCount * CHILD);
        return childCount;
    }

    /** Adds a saved row, whose nodes were numbered from 0 and now start at {@code firstNode}. */
    void addSavedRow(int[] rows, int from, int width, int firstNode) {
        int at = addRow(width);
        System.arraycopy(rows, from, children, at, width * CHILD);
        for (int child = at; child < at + width * CHILD; child += CHILD) {
            children[child + LINK] += children[child + COUNT] == 0 ? firstNode : 0;
        }
    }

    private int addRow(int width) {
        if (rowCount == widths.length) {
            widths = Arrays.copyOf(widths, 2 * rowCount);
        }
        if ((childCount + width) * CHILD > children.length) {
            children = Arrays.copyOf(children, 2 * children.length);
        }
        widths[rowCount++] = width;
        childCount += width;
        return (childCount - width) * CHILD;
    }

    void join() {
        int left = widths[rowCount - 2];
        int right = widths[rowCount - 1];
        if (left + right > FANOUT) {
            // Folding only the wider side would leave a chain, and each link would cost every query a step.
            if (left >= FEWEST_CHILDREN) {
                fold(childCount - right - left, left);
                left = 1;
            }
            if (right >= FEWEST_CHILDREN) {
                fold(childCount - right, right);
                right = 1;
            }
        }
        widths[--rowCount - 1] = left + right;
    }

    /** Returns the height of the tree. */
    int foldRoot() {
        fold(0, childCount);
        return children[HEIGHT];
    }

    /** Writes some children as a node, and puts that in their place. */
    private void fold(int first, int width) {
        long node = output.append(seat, range, Layout.NODE_BYTES);
        int at = first * CHILD;
        for (int lane = 0; lane < FANOUT; lane++) {
            if (lane < width) {
                write(at + lane * CHILD, Layout.child(node, lane));
                CellGrid.unite(children, at, children, at + lane * CHILD);
                children[at + HEIGHT] = Math.max(children[at + HEIGHT], children[at + lane * CHILD + HEIGHT]);
            } else {
                writeUnused(Layout.child(node, lane));
            }
        }
        children[at + LINK] = nodeCount++;
        children[at + COUNT] = 0;
        children[at + HEIGHT]++;
        int rest = childCount - first - width;
        System.arraycopy(children, at + width * CHILD, children, at + CHILD, rest * CHILD);
        childCount -= width - 1;
    }

    private void write(int at, long child) {
        for (int axis = 0; axis < 3; axis++) {
            Raw.putInt(child + Layout.MIN + (long) axis * COLUMN, Ordered.flip(children[at + axis]));
            Raw.putInt(child + Layout.MAX + (long) axis * COLUMN, Ordered.flip(children[at + 4 + axis]));
        }
        int count = children[at + COUNT];
        Raw.putInt(child + Layout.LINK, count == 0 ? nodeCount - children[at + LINK] : children[at + LINK]);
        Raw.putInt(child + Layout.COUNT, count);
    }

    private static void writeUnused(long child) {
        for (int axis = 0; axis < 3; axis++) {
            Raw.putFloat(child + Layout.MIN + (long) axis * COLUMN, Float.POSITIVE_INFINITY);
            Raw.putFloat(child + Layout.MAX + (long) axis * COLUMN, Float.NEGATIVE_INFINITY);
        }
        Raw.putInt(child + Layout.LINK, 0);
        Raw.putInt(child + Layout.COUNT, 0);
    }
}
