package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.SIDE;

/** The half-open box around the occupied bricks of a tree, as ten bits for each end of each axis. */
public final class Bounds {
    /** No box is this, so it can stand for one that has not been worked out. */
    static final long UNKNOWN = 0;

    private static final int BITS = 10;

    /** For each axis, the children of a node that are first along it, and how far it is to the next ones. */
    private static final long[] FIRST_CHILDREN = {0xFFFF, 0x000F_000F_000F_000FL, 0x1111_1111_1111_1111L};

    private static final int[] STRIDES = {16, 4, 1};

    private Bounds() {}

    static long of(Encoding in) {
        long bounds = 0;
        for (int axis = 0; axis < 3; axis++) {
            int from = 1 << in.levels;
            int to = 0;
            for (int cube = 0; cube < 1 << (3 * in.tableLevels); cube++) {
                long occupied = in.plainOccupied(in.plainNode(cube));
                int corner = (cube >> ((2 - axis) * in.tableLevels) & ~(-1 << in.tableLevels)) * NODE_SIDE;
                for (int layer = 0; occupied != 0 && layer < NODE_SIDE / SIDE; layer++) {
                    if ((occupied & FIRST_CHILDREN[axis] << (layer * STRIDES[axis])) != 0) {
                        from = Math.min(from, corner + layer * SIDE);
                        to = Math.max(to, corner + (layer + 1) * SIDE);
                    }
                }
            }
            bounds |= (long) (to << BITS | from) << (2 * BITS * axis);
        }
        return bounds;
    }

    public static int from(long bounds, int axis) {
        return (int) (bounds >>> (2 * BITS * axis)) & (1 << BITS) - 1;
    }

    public static int to(long bounds, int axis) {
        return from(bounds >>> BITS, axis);
    }
}
