package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;

import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;

/** Visits the leaves and runs near a probe, depth first and without recursion. */
final class Walk {
    static final long DONE = 0;

    private static final Primitives PRIMITIVES = Primitives.BEST;
    private static final long NO_NODE = 0;

    /** A frame has the keys of a node's children, the node, and what is left: the next key, or a bit for each child. */
    private static final int KEYS = 0;

    private static final int NODE = Layout.COLUMN;
    private static final int REST = NODE + Long.BYTES;
    private static final int FRAME = 2 * Layout.COLUMN;

    final Probe probe = new Probe();

    private final Scratch stack = new Scratch(32 * FRAME);
    private long top;
    private long unopened;

    void start(Tree tree) {
        if ((tree.height + 1L) * FRAME > stack.bytes()) {
            stack.growTo(2L * tree.height * FRAME);
        }
        top = stack.address();
        unopened = tree.root();
    }

    /** Returns the next child that holds points and may be within the bound, which may shrink between calls. */
    @OutOfLine
    long nextNearest(int bound) {
        long frame = Raw.bounded(top);
        long node = unopened;
        int limit = bound | (FANOUT - 1);
        unopened = NO_NODE;
        while (true) {
            int key = Layout.FAR;
            frame = Raw.bounded(frame + FRAME);
            if (node != NO_NODE) {
                Raw.putLong(frame + NODE, node);
                key = PRIMITIVES.measureChildren(node, probe, frame + KEYS);
            }
            while (key > limit) {
                frame = Raw.bounded(frame - FRAME);
                if (frame == stack.address()) {
                    return DONE;
                }
                key = Raw.getInt(frame + REST);
                node = Raw.getLong(frame + NODE);
            }
            long child = Layout.child(node, key & (FANOUT - 1));
            Raw.putInt(frame + REST, PRIMITIVES.nextKey(frame + KEYS, key));
            if (Layout.count(child) != 0) {
                top = frame;
                return child;
            }
            node = Layout.nodeOf(node, child);
        }
    }

    /** As {@link #nextNearest}, for a fixed bound, and in the order of the positions. */
    @OutOfLine
    long nextInTreeOrder(int bound) {
        long frame = Raw.bounded(top);
        long node = unopened;
        unopened = NO_NODE;
        while (true) {
            int lanes = 0;
            frame = Raw.bounded(frame + FRAME);
            if (node != NO_NODE) {
                Raw.putLong(frame + NODE, node);
                PRIMITIVES.measureChildren(node, probe, frame + KEYS);
                lanes = PRIMITIVES.keysWithin(frame + KEYS, bound | (FANOUT - 1));
            }
            while (lanes == 0) {
                frame = Raw.bounded(frame - FRAME);
                if (frame == stack.address()) {
                    return DONE;
                }
                lanes = Raw.getInt(frame + REST);
                node = Raw.getLong(frame + NODE);
            }
            long child = Layout.child(node, Integer.numberOfTrailingZeros(lanes));
            Raw.putInt(frame + REST, lanes & (lanes - 1));
            if (Layout.count(child) != 0) {
                top = frame;
                return child;
            }
            node = Layout.nodeOf(node, child);
        }
    }
}
