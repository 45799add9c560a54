package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;

import java.util.Arrays;

/** Visits the leaves and runs near a probe, depth first and without recursion. */
final class Walk {
    static final long DONE = 0;

    private static final Primitives PRIMITIVES = Primitives.BEST;
    private static final int FIRST_DEPTH = 32;

    final Probe probe = new Probe();

    private long[] nodes = new long[FIRST_DEPTH];
    private int[] keys = new int[FIRST_DEPTH * FANOUT];

    /** What is left at each level: the next key when going by distance, or else a bit for each child. */
    private int[] remaining = new int[FIRST_DEPTH];

    private int depth;

    void startNearestFirst(Tree tree) {
        depth = 0;
        open(tree.root(), 0);
remaining[0] = keyAbove(0, -1);
    }

    /** Returns the next child that holds points and may be within the bound, which may shrink between calls. */
    long nextNearest(int bound) {
        int level = depth;
        int key = remaining[level];
        while (true) {
            if ((key & -FANOUT) > bound) {
                if (level == 0) {
                    return DONE;
                }
                key = remaining[--level];
                continue;
            }
            long child = Layout.child(nodes[level], key & (FANOUT - 1));
            remaining[level] = keyAbove(level, key);
            if (Layout.count(child) != 0) {
                depth = level;
                return child;
            }
            open(Layout.nodeOf(nodes[level], child), ++level);
key = keyAbove(level, -1);
        }
    }

    void startInTreeOrder(Tree tree, int bound) {
        depth = 0;
        open(tree.root(), 0);
        remaining[0] = lanesWithin(0, bound);
    }

    /** As {@link #nextNearest}, for a fixed bound, and in the order of the positions. */
    long nextInTreeOrder(int bound) {
        int level = depth;
        int lanes = remaining[level];
        while (true) {
            if (lanes == 0) {
                if (level == 0) {
                    return DONE;
                }
                lanes = remaining[--level];
                continue;
            }
            long child = Layout.child(nodes[level], Integer.numberOfTrailingZeros(lanes));
            remaining[level] = lanes & (lanes - 1);
            if (Layout.count(child) != 0) {
                depth = level;
                return child;
            }
            open(Layout.nodeOf(nodes[level], child), ++level);
            lanes = lanesWithin(level, bound);
        }
    }

    private void open(long node, int level) {
        if (level == nodes.length) {
            keys = Arrays.copyOf(keys, 2 * level * FANOUT);
            remaining = Arrays.copyOf(remaining, 2 * level);
            nodes = Arrays.copyOf(nodes, 2 * level);
        }
        nodes[level] = node;
        PRIMITIVES.measureChildren(node, probe, keys, level * FANOUT);
    }

/** Returns the smallest of a level's keys that is above {@code last}, or {@link Layout#FAR}. */
    private int keyAbove(int level, int last) {
        int[] key = keys;
        int at = level * FANOUT;
        // Adding this wraps the keys above the last one round to negative numbers, in their order.
        int turn = Integer.MAX_VALUE - last;
        int low = Math.min(Math.min(key[at] + turn, key[at + 1] + turn), Math.min(key[at + 2] + turn, key[at + 3] + turn));
        int high = Math.min(Math.min(key[at + 4] + turn, key[at + 5] + turn), Math.min(key[at + 6] + turn, key[at + 7] + turn));
        return Math.min(Math.min(low, high), Layout.FAR + turn) - turn;
    }

    private int lanesWithin(int level, int bound) {
        int lanes = 0;
        for (int lane = 0; lane < FANOUT; lane++) {
            lanes |= ScalarPrimitives.isWithin(keys[level * FANOUT + lane], bound | (FANOUT - 1)) << lane;
        }
        return lanes;
    }
}
