package dev.windrow.collections.internal.kd;

import dev.windrow.runtime.internal.Raw;

/**
 * How a tree lies in memory.
 *
 * <p>Space is halved along its longest side until at most 32 points remain, and that binary tree is folded into nodes of
 * up to eight children. A node holds each field of its children as a column, so one vector step tests all their boxes,
 * which are tight. A leaf holds its points as the columns x, y, z and id. More than 32 points in one place form a run:
 * full leaves in a row, in id order, of which a query for k points reads only the first k.
 *
 * <p>Squared distances are handled as their bits, which order as the floats do and compare faster.
 */
final class Layout {
    static final int FANOUT = 8;
    static final int LEAF = 32;

    /** Also the size of a record during a build: x, y, z and a tag, side by side. */
    static final int POINT_BYTES = 16;

    static final int TAG = 12;

    /** A scan reads whole vectors, and so past the last leaf. */
    static final int OVERREAD_BYTES = LEAF * Float.BYTES;

    static final int COLUMN = FANOUT * Integer.BYTES;
    static final int MIN = 0;
    static final int MAX = 3 * COLUMN;

    /** A leaf's or run's first position, or how many nodes before its parent a node lies. */
    static final int LINK = 6 * COLUMN;

    /** The points of a leaf or run, or 0 for a node. An unused child has an inside-out box, and 0 in both fields. */
    static final int COUNT = 7 * COLUMN;

    static final int NODE_BYTES = 8 * COLUMN;

    /** Above every real squared distance, and below that of an unused child. */
    static final int UNBOUNDED = Float.floatToRawIntBits(1e38f);

    /** The distance of a lane that holds no candidate. */
    static final int FAR = Integer.MAX_VALUE;

    /** Squared distances this many steps apart may have the same square root, and then the id decides. */
    static final int ROOT_SLACK = 4;

    /** Scans overrun a column into the ids. Flipping this bit keeps small ids from reading as slow, subnormal floats. */
    static final int ID_MASK = 1 << 30;

    private Layout() {}

    /** A child is named by the address of its lane in the first column. */
    static long child(long node, int lane) {
        return node + (long) lane * Integer.BYTES;
    }

    static int count(long child) {
        return Raw.getInt(Raw.bounded(child) + COUNT);
    }

    static int link(long child) {
        return Raw.getInt(Raw.bounded(child) + LINK);
    }

    static long nodeOf(long parent, long child) {
        return parent - (long) link(child) * NODE_BYTES;
    }

    /** Returns the word, counted from the first leaf, that holds the first id of a leaf. */
    static int idWord(int start, int count) {
        return 4 * start + 3 * count;
    }
}
