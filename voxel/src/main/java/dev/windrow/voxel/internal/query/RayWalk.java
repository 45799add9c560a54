package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;
import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.query.RayClock.SAFE_GAP;
import static dev.windrow.voxel.internal.query.RayClock.TAG;

import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.voxel.internal.Chunks;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Match;

/**
 * The fast way through plain trees: chunk by chunk, node by node, brick by brick and voxel by voxel, with no branch in a step.
 *
 * <p>Each axis holds the tick of its next crossing, tagged with the axis and with what the crossing takes off the key. A
 * key counts the cubes that lie ahead on each axis, so a key XOR the ascending axes is an index of the encoding.
 *
 * <p>Each level has a loop of its own, so that its crossings stay in registers.
 *
 * <p>Ticks are rounded. So if the ray stays in any cube for less than {@link RayClock#SAFE_GAP}, as it does near an edge,
 * the walk gives up, and {@link Ray} takes the steps by its exact rule.
 */
final class RayWalk {
    static final int HIT = 0;
    static final int MISS = 1;
    static final int UNSURE = 2;

    /** Unsure of the first step alone. */
    static final int AT_A_PLANE = 3;

    /** In place of an axis, for the cell where the walk began. */
    static final int NO_CROSSING = 3;

    private static final int AXIS_SHIFT = 9;
    private static final int STRIDE = (1 << AXIS_SHIFT) - 1;
    private static final int MOST_KEY_LEVELS = Format.MAX_LEVELS - NODE_LEVELS;
    private static final int CHILD_LEVELS = NODE_LEVELS - BRICK_LEVELS;

    /** Up to here, the doubles of the exact rule are as good as ticks. */
    private static final double LATEST_TICK = 0x1p68;

    private static final float FARTHEST_ORIGIN = 0x1p40f;

    /** Across which axis the ray entered the cell that it hit. */
    int axis;

    private final Query query;
    private final Match match;
    private final RayAxis rayX;
    private final RayAxis rayY;
    private final RayAxis rayZ;
    private final RayClock x = new RayClock();
    private final RayClock y = new RayClock();
    private final RayClock z = new RayClock();
    private double ticksPerTime;
    private int ascendingChildren;
    private int ascendingVoxels;

    /** The cells that lie ahead of the hit on each axis, in ten bits each. */
    private int ahead;

    RayWalk(Query query, RayAxis x, RayAxis y, RayAxis z) {
        this.query = query;
        match = query.match;
        rayX = x;
        rayY = y;
        rayZ = z;
    }

    /** Follows the start of the axes. Takes the greatest magnitudes of the origin and of the direction. */
    void aim(float origin, float fastest) {
        double unit = 1.0 / fastest;
        x.set(rayX.slowness * fastest, rayX.speed * unit);
        y.set(rayY.slowness * fastest, rayY.speed * unit);
        z.set(rayZ.slowness * fastest, rayZ.speed * unit);
        ticksPerTime = origin < FARTHEST_ORIGIN ? fastest * RayClock.FASTEST_PACE : Double.NaN;
        ascendingChildren = ascending(CHILD_LEVELS, (1 << CHILD_LEVELS) - 1);
        ascendingVoxels = ascending(BRICK_LEVELS, SIDE - 1);
    }

    private int ascending(int levels, int last) {
        return key(levels, rayX.descent() - 1 & last, rayY.descent() - 1 & last, rayZ.descent() - 1 & last);
    }

    /** Returns the levels of the largest cube of a world that one walk can cross. */
    static int reachIn(Chunks world) {
        return Math.min(Math.min(world.levels() + MOST_KEY_LEVELS, Format.MAX_LEVELS), world.extentLevels());
    }

    /**
     * Looks for a match in the aligned cube around the axes' cells, where the ray is at a time. A hit moves the axes there.
     *
     * @param in the encoding at those cells
     * @param levels of the cube, which may hold more chunks than that one
     */
    int walk(Encoding in, int levels, double time, double maxTime) {
        if (!(time * ticksPerTime < LATEST_TICK)) {
            return UNSURE;
        }

        long firstX = RayClock.first((rayX.exit(rayX.cell) - time) * ticksPerTime);
        long firstY = RayClock.first((rayY.exit(rayY.cell) - time) * ticksPerTime);
        long firstZ = RayClock.first((rayZ.exit(rayZ.cell) - time) * ticksPerTime);
        // It starts a little late, so that an origin on a plane is clearly past it.
        long now = 2 * SAFE_GAP + (NO_CROSSING << AXIS_SHIFT);
        if (earliest(firstX, firstY, firstZ) < now + SAFE_GAP) {
            return AT_A_PLANE;
        }
        int last = (1 << levels) - 1;
        long outX = firstX + (~rayX.cell & last) * x.pace;
        long outY = firstY + (~rayY.cell & last) * y.pace;
        long outZ = firstZ + (~rayZ.cell & last) * z.pace;
        long end = RayClock.ticks((maxTime - time) * ticksPerTime + 4 * SAFE_GAP, earliest(outX, outY, outZ));
        ahead = 0;
        int outcome = levels > in.levels
                ? chunks(levels, outX, outY, outZ, now, end)
                : encoding(in, outX, outY, outZ, now, end);

        if (outcome == HIT) {
            rayX.cell = (rayX.cell | last) - (ahead >> 20);
            rayY.cell = (rayY.cell | last) - (ahead >> 10 & 1023);
            rayZ.cell = (rayZ.cell | last) - (ahead & 1023);
        }
        return outcome;
    }

    @OutOfLine
    private int chunks(int cubeLevels, long outX, long outY, long outZ, long now, long end) {
        int chunkLevels = query.chunks.levels();
        int levels = cubeLevels - chunkLevels;
        int last = (1 << levels) - 1;
        int aheadX = x.cubesBefore(outX, now, chunkLevels, last);
        int aheadY = y.cubesBefore(outY, now, chunkLevels, last);
        int aheadZ = z.cubesBefore(outZ, now, chunkLevels, last);
        long nextX = x.before(outX, aheadX << chunkLevels) + tag(0, levels);
        long nextY = y.before(outY, aheadY << chunkLevels) + tag(1, levels);
        long nextZ = z.before(outZ, aheadZ << chunkLevels) + tag(2, levels);
        int key = key(levels, aheadX, aheadY, aheadZ);
        int ascending = ascending(levels, last);
        long cornerX = rayX.position() & -1L << cubeLevels;
        long cornerY = rayY.position() & -1L << cubeLevels;
        long cornerZ = rayZ.position() & -1L << cubeLevels;
        for (long next; (next = earliest(nextX, nextY, nextZ)) - now >= SAFE_GAP; now = next) {
            if (now >= end) {
                return MISS;
            }
            int chunk = key ^ ascending;
            Encoding in = query.at(
                    cornerX + ((long) (chunk >> (2 * levels)) << chunkLevels),
                    cornerY + ((long) (chunk >> levels & last) << chunkLevels),
                    cornerZ + ((long) (chunk & last) << chunkLevels));
            if (in.kind != Format.UNIFORM || match.test(in)) {
                int outcome = in.levels == chunkLevels
                        ? encoding(in, nextX, nextY, nextZ, now, Math.min(next & ~TAG, end))
                        : UNSURE;
                if (outcome != MISS) {
                    return leave(outcome, key, levels, chunkLevels);
                }
            }
            nextX = stepped(nextX, next, x.pace << chunkLevels);
            nextY = stepped(nextY, next, y.pace << chunkLevels);
            nextZ = stepped(nextZ, next, z.pace << chunkLevels);
            key -= (int) next & STRIDE;
        }
        return UNSURE;
    }

    /** A uniform one must match. */
    private int encoding(Encoding in, long outX, long outY, long outZ, long now, long end) {
        if (!in.isPlain) {
            return in.kind == Format.UNIFORM ? hitAtOnce((1 << in.levels) - 1, outX, outY, outZ, now) : UNSURE;
        }
        return in.tableLevels == 0
                ? bricks(in, in.plainNode(0), outX, outY, outZ, now, end)
                : withinBounds(in, outX, outY, outZ, now, end);
    }

    /** Passes over the empty space around all that a large tree holds, up to just short of it. */
    private int withinBounds(Encoding in, long outX, long outY, long outZ, long now, long end) {
        if (match.zero) {
            return nodes(in, outX, outY, outZ, now, end);
        }
        long bounds = in.bounds();
        int side = 1 << in.levels;
        long entry = Math.max(
                x.before(outX, rayX.cellsFromNear(bounds, 0, side)),
                Math.max(
                        y.before(outY, rayY.cellsFromNear(bounds, 1, side)),
                        z.before(outZ, rayZ.cellsFromNear(bounds, 2, side))));
        long exit = earliest(
                x.before(outX, rayX.cellsFromFar(bounds, 0, side)),
                y.before(outY, rayY.cellsFromFar(bounds, 1, side)),
                z.before(outZ, rayZ.cellsFromFar(bounds, 2, side)));
        long from = Math.max(now, entry - 2 * SAFE_GAP);
        long to = Math.min(end, exit + 2 * SAFE_GAP);
        return from - SAFE_GAP >= to ? MISS : nodes(in, outX, outY, outZ, from, to);
    }

    private int hitAtOnce(int last, long outX, long outY, long outZ, long now) {
        int aheadX = x.cubesBefore(outX, now, 0, last);
        int aheadY = y.cubesBefore(outY, now, 0, last);
        int aheadZ = z.cubesBefore(outZ, now, 0, last);
        ahead = key(10, aheadX, aheadY, aheadZ);
        axis = (int) (now & TAG) >> AXIS_SHIFT;
        return earliest(x.before(outX, aheadX), y.before(outY, aheadY), z.before(outZ, aheadZ)) - now >= SAFE_GAP
                ? HIT
                : UNSURE;
    }

    @OutOfLine
    private int nodes(Encoding in, long outX, long outY, long outZ, long now, long end) {
        int levels = in.tableLevels;
        int last = (1 << levels) - 1;
        int aheadX = x.cubesBefore(outX, now, NODE_LEVELS, last);
        int aheadY = y.cubesBefore(outY, now, NODE_LEVELS, last);
        int aheadZ = z.cubesBefore(outZ, now, NODE_LEVELS, last);
        long nextX = x.before(outX, aheadX << NODE_LEVELS) + tag(0, levels);
        long nextY = y.before(outY, aheadY << NODE_LEVELS) + tag(1, levels);
        long nextZ = z.before(outZ, aheadZ << NODE_LEVELS) + tag(2, levels);
        int key = key(levels, aheadX, aheadY, aheadZ);
        int ascending = ascending(levels, last);
        for (long next; (next = earliest(nextX, nextY, nextZ)) - now >= SAFE_GAP; now = next) {
            if (now >= end) {
                return MISS;
            }
            int node = in.plainNode(key ^ ascending);
            if (in.plainOccupied(node) != 0 || match.zero) {
                int outcome = bricks(in, node, nextX, nextY, nextZ, now, Math.min(next & ~TAG, end));
                if (outcome != MISS) {
                    return leave(outcome, key, levels, NODE_LEVELS);
                }
            }
            nextX = stepped(nextX, next, x.pace << NODE_LEVELS);
            nextY = stepped(nextY, next, y.pace << NODE_LEVELS);
            nextZ = stepped(nextZ, next, z.pace << NODE_LEVELS);
            key -= (int) next & STRIDE;
        }
        return UNSURE;
    }

    @OutOfLine
    private int bricks(Encoding in, int node, long outX, long outY, long outZ, long now, long end) {
        int last = (1 << Math.min(in.levels - BRICK_LEVELS, CHILD_LEVELS)) - 1;
        int aheadX = x.cubesBefore(outX, now, BRICK_LEVELS, last);
        int aheadY = y.cubesBefore(outY, now, BRICK_LEVELS, last);
        int aheadZ = z.cubesBefore(outZ, now, BRICK_LEVELS, last);
        long nextX = x.before(outX, aheadX << BRICK_LEVELS) + tag(0, CHILD_LEVELS);
        long nextY = y.before(outY, aheadY << BRICK_LEVELS) + tag(1, CHILD_LEVELS);
        long nextZ = z.before(outZ, aheadZ << BRICK_LEVELS) + tag(2, CHILD_LEVELS);
        int key = key(CHILD_LEVELS, aheadX, aheadY, aheadZ);
        int ascending = ascendingChildren & key(CHILD_LEVELS, last, last, last);
        long candidates = match.zero ? -1 : in.plainOccupied(node);
        for (long next; (next = earliest(nextX, nextY, nextZ)) - now >= SAFE_GAP; now = next) {
            if (now >= end) {
                return MISS;
            }
            if ((candidates >>> (key ^ ascending) & 1) != 0) {
                int outcome = voxels(in, node, key ^ ascending, nextX, nextY, nextZ, now, next & ~TAG);
                if (outcome != MISS) {
                    return leave(outcome, key, CHILD_LEVELS, BRICK_LEVELS);
                }
            }
            nextX = stepped(nextX, next, x.pace << BRICK_LEVELS);
            nextY = stepped(nextY, next, y.pace << BRICK_LEVELS);
            nextZ = stepped(nextZ, next, z.pace << BRICK_LEVELS);
            key -= (int) next & STRIDE;
        }
        return UNSURE;
    }

    @OutOfLine
    private int voxels(Encoding in, int node, int child, long outX, long outY, long outZ, long now, long end) {
        long brick = in.childBrick(node, child);
        int bits = Format.fieldBits(brick);
        if (!match.judgesFields(brick)) {
            return UNSURE;
        }
        long wanted = match.fields(in, node, child, brick);
        if (wanted == 0) {
            return MISS;
        }
        int aheadX = x.cubesBefore(outX, now, 0, SIDE - 1);
        int aheadY = y.cubesBefore(outY, now, 0, SIDE - 1);
        int aheadZ = z.cubesBefore(outZ, now, 0, SIDE - 1);
        long nextX = x.before(outX, aheadX) + tag(0, BRICK_LEVELS);
        long nextY = y.before(outY, aheadY) + tag(1, BRICK_LEVELS);
        long nextZ = z.before(outZ, aheadZ) + tag(2, BRICK_LEVELS);
        int key = key(BRICK_LEVELS, aheadX, aheadY, aheadZ);
        long words = Raw.centred(in.address + Format.voxels(brick));
        for (long next; (next = earliest(nextX, nextY, nextZ)) - now >= SAFE_GAP; now = next) {
            if (now >= end) {
                return MISS;
            }
            if (Match.mark(wanted, words, bits, key ^ ascendingVoxels) != 0) {
                axis = (int) (now & TAG) >> AXIS_SHIFT;
                return leave(HIT, key, BRICK_LEVELS, 0);
            }
            nextX = stepped(nextX, next, x.pace);
            nextY = stepped(nextY, next, y.pace);
            nextZ = stepped(nextZ, next, z.pace);
            key -= (int) next & STRIDE;
        }
        return UNSURE;
    }

    /** Adds a key's share to the cells that lie ahead. */
    private int leave(int outcome, int key, int keyLevels, int cubeLevels) {
        int last = (1 << keyLevels) - 1;
        ahead += key(10, key >> (2 * keyLevels), key >> keyLevels & last, key & last) << cubeLevels;
        return outcome;
    }

    private static int key(int levels, int x, int y, int z) {
        return (x << levels | y) << levels | z;
    }

    private static int tag(int axis, int levels) {
        return axis << AXIS_SHIFT | 1 << ((2 - axis) * levels);
    }

    private static long earliest(long x, long y, long z) {
        return Math.min(x, Math.min(y, z));
    }

    /** Moves an axis on to its next crossing, if this one is the earliest. */
    private static long stepped(long crossing, long earliest, long pace) {
        return crossing + (pace & ~((earliest - crossing) >> 63));
    }
}
