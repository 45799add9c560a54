package dev.windrow.voxel.internal.query;

import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Volumes;
import org.jspecify.annotations.Nullable;

/**
 * Halves a box at the boundaries of aligned cubes, until each part lies in one encoding and a subclass can deal with it.
 * The parts come in Morton order, whatever the size of the chunks. Here a box includes its last cell, so that it can reach
 * the ends of the long range.
 */
abstract class BoxWalk {
    final Query query;

    /** Set to end the walk. */
    boolean done;

    BoxWalk(Query query) {
        this.query = query;
    }

    /** Forgets what an earlier attempt found. */
    abstract void restart();

    /**
     * Returns false to have the box halved again.
     *
     * @param span the levels of the smallest aligned cube that holds the box
     */
    abstract boolean visit(Encoding in, int span, long x0, long y0, long z0, long x1, long y1, long z1);

    void visitUnknown(long x0, long y0, long z0, long x1, long y1, long z1) {
        query.meetUnknown(x0, y0, z0);
        done = true;
    }

    boolean skips(long x0, long y0, long z0, long x1, long y1, long z1) {
        return false;
    }

    /** Whether to take the half from {@code middle} on first. */
    boolean prefersUpper(int axis, long middle) {
        return false;
    }

    /** Walks a half-open box, which must be empty or inside the volume. */
    final void walkChecked(long x0, long y0, long z0, long x1, long y1, long z1) {
        if (x0 < x1 && y0 < y1 && z0 < z1) {
            Volumes.checkBox(query.chunks, x0, y0, z0, x1, y1, z1);
            walk(x0, y0, z0, x1 - 1, y1 - 1, z1 - 1);
        } else {
            query.unknown = false;
            restart();
        }
    }

    final void walk(long x0, long y0, long z0, long x1, long y1, long z1) {
        if (query.chunks.extentLevels() == Long.SIZE) {
            Volumes.checkChunkCount(query.chunks.levels(), x0, y0, z0, x1, y1, z1);
        }
        do {
            query.unknown = false;
            done = false;
            restart();
            descend(null, x0, y0, z0, x1, y1, z1);
        } while (query.retries());
    }

    private void descend(@Nullable Encoding known, long x0, long y0, long z0, long x1, long y1, long z1) {
        int span = Long.SIZE - Long.numberOfLeadingZeros((x0 ^ x1) | (y0 ^ y1) | (z0 ^ z1));
        Encoding in = known == null && span <= query.chunks.regionLevels() ? query.at(x0, y0, z0) : known;
        if (in != null && span > in.levels) {
            in = null;
        } else if (in != null && in.isUnknown()) {
            visitUnknown(x0, y0, z0, x1, y1, z1);
            return;
        } else if (in != null && visit(in, span, x0, y0, z0, x1, y1, z1)) {
            return;
        }
        long bit = 1L << (span - 1);
        int axis = ((z0 ^ z1) & bit) != 0 ? 2 : ((y0 ^ y1) & bit) != 0 ? 1 : 0;
        long middle = (axis == 2 ? z1 : axis == 1 ? y1 : x1) & -bit;
        boolean upper = prefersUpper(axis, middle);
        for (int half = 0; half < 2; half++, upper = !upper) {
            long fromX = upper && axis == 0 ? middle : x0;
            long fromY = upper && axis == 1 ? middle : y0;
            long fromZ = upper && axis == 2 ? middle : z0;
            long toX = !upper && axis == 0 ? middle - 1 : x1;
            long toY = !upper && axis == 1 ? middle - 1 : y1;
            long toZ = !upper && axis == 2 ? middle - 1 : z1;
            if (!done && !skips(fromX, fromY, fromZ, toX, toY, toZ)) {
                descend(in, fromX, fromY, fromZ, toX, toY, toZ);
            }
        }
    }

    /** Returns a coordinate within the cube of an encoding. */
    static int local(Encoding in, long coordinate) {
        return (int) coordinate & ~(-1 << in.levels);
    }
}
