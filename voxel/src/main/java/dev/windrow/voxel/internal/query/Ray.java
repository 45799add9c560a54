package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.voxel.internal.Chunks;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Snapshot;
import dev.windrow.voxel.internal.Volumes;

/**
 * A ray on its way through the cells: from cube to cube, and within each by a {@link RayWalk} if that is sure of its way.
 *
 * <p>The rule: it starts in the cell that holds its origin, and crosses the plane at {@code p} of an axis at the time
 * {@code (p - origin) * (1.0 / direction)}, in doubles, with both measured from the anchor cell. Crossings happen in the
 * order of their times, and at equal times x goes before y before z. Times are never accumulated, so skipping empty space
 * lands on the very cell that stepping would.
 */
final class Ray {
    /** In a world with no edge, a ray that hits nothing has to end somewhere. */
    private static final int MAX_CHUNKS = 1 << 14;

    /** In place of an axis, for the cell that holds the origin. */
    private static final int INSIDE = -1;

    private final Query query;
    private final RayAxis x = new RayAxis();
    private final RayAxis y = new RayAxis();
    private final RayAxis z = new RayAxis();
    private final RayAxis[] axes = {x, y, z};
    private final RayWalk walk;

    private double maxTime;

    /** When it entered the current cube, and across which axis. */
    private double time;

    private int axis;

    Ray(Query query) {
        this.query = query;
        walk = new RayWalk(query, x, y, z);
    }

    boolean cast(
            long cellX,
            long cellY,
            long cellZ,
            float ox,
            float oy,
            float oz,
            float dx,
            float dy,
            float dz,
            double limit) {
        Volumes.checkPoint(query.chunks, "A ray's origin", cellX, cellY, cellZ, ox, oy, oz);
        float fastest = greatestMagnitude(dx, dy, dz);
        if (!(fastest > 0 && fastest <= Float.MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "A ray's direction must be finite and not zero, but is (%s, %s, %s)".formatted(dx, dy, dz));
        }
        int extentLevels = query.chunks.extentLevels();
        maxTime = limit;
        boolean hit;
        do {
            x.start(extentLevels, cellX, ox, dx);
            y.start(extentLevels, cellY, oy, dy);
            z.start(extentLevels, cellZ, oz, dz);
            walk.aim(greatestMagnitude(ox, oy, oz), fastest);
            query.unknown = false;
            hit = enter() && march(extentLevels == Long.SIZE);
        } while (query.retries());
        return hit;
    }

    /** NaN counts as the greatest. Comparing the bits is faster than comparing floats. */
    private static float greatestMagnitude(float x, float y, float z) {
        return Float.intBitsToFloat(Math.max(magnitudeBits(x), Math.max(magnitudeBits(y), magnitudeBits(z))));
    }

    private static int magnitudeBits(float value) {
        return Float.floatToRawIntBits(value) & Integer.MAX_VALUE;
    }

    /** Brings a ray that starts outside to its last entry into the volume's slabs. Returns false if there is none. */
    private boolean enter() {
        double timeX = x.entry();
        double timeY = y.entry();
        double timeZ = z.entry();
        time = 0;
        axis = INSIDE;
        if (timeX < 0 && timeY < 0 && timeZ < 0) {
            return true;
        }
        time = Math.max(timeX, Math.max(timeY, timeZ));
        if (time > maxTime) {
            return false;
        }
        axis = timeZ == time ? 2 : timeY == time ? 1 : 0;

        // Each axis has entered its slab by now, and may at most have left it again.
        x.cell = axis == 0 ? x.first : x.cellAt(time, true, Math.max(x.cell, x.first), x.last + 1);
        y.cell = axis == 1 ? y.first : y.cellAt(time, axis == 2, Math.max(y.cell, y.first), y.last + 1);
        z.cell = axis == 2 ? z.first : z.cellAt(time, false, Math.max(z.cell, z.first), z.last + 1);
        return true;
    }

    private boolean march(boolean isEndless) {
        Chunks chunks = query.chunks;
        int reach = chunks instanceof Snapshot ? 0 : RayWalk.reachIn(chunks);
        long lastAllowed = isEndless ? chunksFromCorner() + MAX_CHUNKS : 0;
        while (x.cell <= x.last && y.cell <= y.last && z.cell <= z.last && time <= maxTime) {
            if (isEndless && chunksFromCorner() >= lastAllowed) {
                throw new IllegalArgumentException("A ray crossed the limit of " + MAX_CHUNKS
                        + " chunks without a hit. Give it a smaller greatest distance");
            }
            Encoding in = query.at(x.position(), y.position(), z.position());
            if (in.isUnknown()) {
                query.meetUnknown(x.position(), y.position(), z.position());
                return false;
            }
            int levels = Math.max(reach, in.levels);
            int outcome = in.kind == Format.UNIFORM && levels == in.levels ? RayWalk.UNSURE : walk(in, levels);
            if (outcome == RayWalk.UNSURE && levels > in.levels) {
                // One chunk at a time from here, or each would meet the same doubt again.
                reach = 0;
            } else if (outcome == RayWalk.UNSURE
                    ? crossExactly(in)
                    : outcome == RayWalk.AT_A_PLANE ? stepExactly(in) : outcome == RayWalk.HIT) {
                return report(levels > in.levels ? query.at(x.position(), y.position(), z.position()) : in);
            }
        }
        return false;
    }

    /** Each crossing into another chunk adds 1. */
    private long chunksFromCorner() {
        int levels = query.chunks.levels();
        return (x.cell >> levels) + (y.cell >> levels) + (z.cell >> levels);
    }

    /** Moves to the hit, or beyond the cube, unless the walk is unsure. */
    private int walk(Encoding in, int levels) {
        int outcome = walk.walk(in, levels, time, maxTime);
        if (outcome == RayWalk.MISS) {
            leaveCube((1 << levels) - 1);
        } else if (outcome == RayWalk.HIT && walk.axis != RayWalk.NO_CROSSING) {
            axis = walk.axis;
            time = axes[axis].exit(axes[axis].cell - 1);
        }
        return outcome;
    }

    /** Moves to the first match in an encoding and returns true, or else moves beyond it or beyond the greatest time. */
    private boolean crossExactly(Encoding in) {
        long fromX = x.cell;
        long fromY = y.cell;
        long fromZ = z.cell;
        do {
            if (stepExactly(in)) {
                return true;
            }

        } while (((x.cell ^ fromX) | (y.cell ^ fromY) | (z.cell ^ fromZ)) >>> in.levels == 0 && time <= maxTime);
        return false;
    }

    /** Returns true if the current cell matches, or else moves beyond the empty space around it. */
    private boolean stepExactly(Encoding in) {
        int clear = clearSide(
                in, BoxWalk.local(in, x.position()), BoxWalk.local(in, y.position()), BoxWalk.local(in, z.position()));
        if (clear != 0) {
            leaveCube(clear - 1);
        }
        return clear == 0;
    }

    /** Returns the side of an aligned cube around a cell that has no match, or 0 if the cell is one. */
    private int clearSide(Encoding in, int cellX, int cellY, int cellZ) {
        if (in.kind == Format.UNIFORM) {
            return query.match.test(in) ? 0 : 1 << in.levels;
        }
        int node = in.node(cellX, cellY, cellZ);
        long candidates = query.match.zero ? -1 : in.occupied(node);
        int side = 1 << in.levels;
        if ((candidates >>> Format.child(cellX, cellY, cellZ) & 1) == 0) {
            return Math.min(candidates == 0 ? NODE_SIDE : SIDE, side);
        }
        long brick = in.brick(node, cellX, cellY, cellZ);
        if (query.match.at(in, brick, in.locate(brick, cellX, cellY, cellZ))) {
            return 0;
        }
        return Format.isUniform(brick) ? SIDE : 1;
    }

    private boolean report(Encoding in) {
        int cellX = BoxWalk.local(in, x.position());
        int cellY = BoxWalk.local(in, y.position());
        int cellZ = BoxWalk.local(in, z.position());
        Found found = query.found;
        found.set(
                x.position(),
                y.position(),
                z.position(),
                in.get(cellX, cellY, cellZ),
                in.widthLog == 4 ? in.getHigh(cellX, cellY, cellZ) : 0);
        found.distance = (float) Math.abs(time);
        int descending = x.descent() | y.descent() << 1 | z.descent() << 2;
        found.face = Found.faceOf(axis, (descending >>> axis & 1) != 0);
        return time <= maxTime;
    }

    /** Moves to the first cell beyond the aligned cube around the current one. {@code inside} is its side less 1. */
    private void leaveCube(int inside) {
        double timeX = x.exit(x.cell | inside);
        double timeY = y.exit(y.cell | inside);
        double timeZ = z.exit(z.cell | inside);
        axis = timeX <= timeY && timeX <= timeZ ? 0 : timeY <= timeZ ? 1 : 2;
        time = axis == 0 ? timeX : axis == 1 ? timeY : timeZ;
        x.cell = axis == 0 ? (x.cell | inside) + 1 : x.cellAt(time, true, x.cell, x.cell | inside);
        y.cell = axis == 1 ? (y.cell | inside) + 1 : y.cellAt(time, axis == 2, y.cell, y.cell | inside);
        z.cell = axis == 2 ? (z.cell | inside) + 1 : z.cellAt(time, false, z.cell, z.cell | inside);
    }
}
