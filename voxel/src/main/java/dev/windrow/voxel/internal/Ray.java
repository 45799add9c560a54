package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.voxel.octree.VoxelFilter;

/**
 * A ray on its way through the cells.
 *
 * <p>The rule: it starts in the cell that holds its origin, and crosses the plane at {@code p} of an axis at the time
 * {@code (p - origin) * (1.0 / direction)}, in doubles. Crossings happen in the order of their times, and at equal times
 * x goes before y before z. Times are never accumulated, so skipping empty space lands on the very cell that stepping
 * would.
 */
public final class Ray {
    /** In place of an axis: the ray has not crossed a plane. */
    public static final int INSIDE = -1;

    /** One axis, mirrored so that the ray never moves down it. */
    public static final class Axis {
        /** -1 if mirrored, or else 0. A cell's number XOR this is its number on the mirrored axis, and back. */
        private int flip;

        private int cell;
        private double origin;
        private double speed;
        private double slowness;

        void start(float from, float direction) {
            flip = direction < 0 ? -1 : 0;
            origin = direction < 0 ? -(double) from : from;
            speed = Math.abs((double) direction);
            slowness = 1 / speed;
            // All far cells are alike to a volume near the origin, and clamping keeps them in an int.
            cell = (int) Math.clamp(Math.floor(from), -1 << 30, 1 << 30) ^ flip;
        }

        public int cell() {
            return cell ^ flip;
        }

        public boolean descends() {
            return flip != 0;
        }

        /** Returns when the ray leaves a cell of the mirrored axis. */
        double exit(int mirrored) {
            return (mirrored + 1 - origin) * slowness;
        }

        /** Makes all crossings up to cell {@code last} that come before a time, and with {@code ties} also at it. */
        void advance(double time, boolean ties, int last) {
            int reached = Math.max(cell, Math.min((int) Math.floor(origin + speed * time), last));
            while (reached > cell && !isBefore(exit(reached - 1), time, ties)) {
                reached--;
            }
            while (reached < last && isBefore(exit(reached), time, ties)) {
                reached++;
            }
            cell = reached;
        }

        private static boolean isBefore(double crossing, double time, boolean ties) {
            return crossing < time || (ties && crossing == time);
        }

        /** Returns when the ray enters {@code [0, side)}: -1 if it is inside, and infinity if it never does. */
        double entry(int side) {
            int first = flip & -side;
            return cell >= first + side ? Double.POSITIVE_INFINITY : cell >= first ? -1 : exit(first - 1);
        }
    }

    public final Axis x = new Axis();
    public final Axis y = new Axis();
    public final Axis z = new Axis();

    /** When it entered the current cell, and across which axis. */
    public double time;

    public int axis;
    public long low;
    public long high;

    private double maxTime;

    public void start(float ox, float oy, float oz, float dx, float dy, float dz, float maxDistance) {
        if (!Float.isFinite(ox) || !Float.isFinite(oy) || !Float.isFinite(oz)) {
            throw new IllegalArgumentException(
                    "A ray's origin must be finite, but is (%s, %s, %s)".formatted(ox, oy, oz));
        }
        if (!Float.isFinite(dx) || !Float.isFinite(dy) || !Float.isFinite(dz) || (dx == 0 && dy == 0 && dz == 0)) {
            throw new IllegalArgumentException(
                    "A ray's direction must be finite and not zero, but is (%s, %s, %s)".formatted(dx, dy, dz));
        }
        if (!(maxDistance >= 0)) {
            throw new IllegalArgumentException("A ray's greatest distance must be 0 or more, but is " + maxDistance);
        }
        x.start(ox, dx);
        y.start(oy, dy);
        z.start(oz, dz);
        time = 0;
        axis = INSIDE;
        // The distance is reported as a float, and a hit at exactly the reported distance must count.
        maxTime = Math.min(maxDistance + Math.ulp(maxDistance) / 2.0, Double.MAX_VALUE);
    }

    /** Moves to the first cell of a volume that matches, and returns whether there is one in reach. */
    public boolean march(Encoding in, VoxelFilter filter) {
        int side = 1 << in.levels;
        if (!enter(side)) {
            return false;
        }
        boolean skipsEmpty = !Match.zero(in, filter);
        while ((x.cell() | y.cell() | z.cell()) >>> in.levels == 0 && time <= maxTime) {
            int cellX = x.cell();
            int cellY = y.cell();
            int cellZ = z.cell();
            int node = in.node(cellX, cellY, cellZ);
            int child = Format.child(cellX, cellY, cellZ);
            long occupied = skipsEmpty ? in.occupied(node) : -1;
            if ((occupied >>> child & 1) == 0) {
                boolean octantIsEmpty = (occupied >>> (child & 0b101010) & 0x33_0033) == 0;
                leaveCube(occupied == 0 ? NODE_SIDE : octantIsEmpty ? 2 * SIDE : SIDE);
            } else if (walkBrick(in, in.brick(node, cellX, cellY, cellZ), filter, Math.min(side, SIDE))) {
                return time <= maxTime;
            }
        }
        return false;
    }

    /** Returns true at a match, and false once the ray has left the brick. */
    private boolean walkBrick(Encoding in, long brick, VoxelFilter filter, int side) {
        int lastX = x.cell | side - 1;
        int lastY = y.cell | side - 1;
        int lastZ = z.cell | side - 1;
        do {
            long offset = in.locate(brick, x.cell(), y.cell(), z.cell());
            low = in.low(brick, offset);
            high = in.high(brick, offset);
            if (Match.value(in, filter, low, high)) {
                return true;
            }
            if (Format.isUniform(brick)) {
                leaveCube(side);
                return false;
            }
            (firstCrossing(x.cell, y.cell, z.cell) == 0 ? x : axis == 1 ? y : z).cell++;
        } while (x.cell <= lastX && y.cell <= lastY && z.cell <= lastZ);
        return false;
    }

    /** Finds which of three cells the ray leaves first, and sets the time and axis to that crossing. */
    private int firstCrossing(int lastX, int lastY, int lastZ) {
        // An axis that does not move gives infinity, since its origin is short of its cell's far side.
        double timeX = x.exit(lastX);
        double timeY = y.exit(lastY);
        double timeZ = z.exit(lastZ);
        axis = timeX <= timeY && timeX <= timeZ ? 0 : timeY <= timeZ ? 1 : 2;
        time = axis == 0 ? timeX : axis == 1 ? timeY : timeZ;
        return axis;
    }

    /** Moves to the first cell beyond the aligned cube around the current one. */
    private void leaveCube(int side) {
        int lastX = x.cell | side - 1;
        int lastY = y.cell | side - 1;
        int lastZ = z.cell | side - 1;
        firstCrossing(lastX, lastY, lastZ);
        cross(lastX, lastY, lastZ, axis == 0 ? lastX + 1 : axis == 1 ? lastY + 1 : lastZ + 1);
    }

    /** Puts the current axis on a cell, and brings the others to the current time, but not past the given cells. */
    private void cross(int lastX, int lastY, int lastZ, int cell) {
        if (axis == 0) {
            x.cell = cell;
        } else {
            x.advance(time, true, lastX);
        }
        if (axis == 1) {
            y.cell = cell;
        } else {
            y.advance(time, axis == 2, lastY);
        }
        if (axis == 2) {
            z.cell = cell;
        } else {
            z.advance(time, false, lastZ);
        }
    }

    /** Brings a ray that starts outside to its last entry into the volume's slabs. Returns false if there is none. */
    private boolean enter(int side) {
        double timeX = x.entry(side);
        double timeY = y.entry(side);
        double timeZ = z.entry(side);
        double latest = Math.max(timeX, Math.max(timeY, timeZ));
        if (latest < 0 || latest > maxTime) {
            return latest < 0;
        }
        time = latest;
        axis = timeZ == latest ? 2 : timeY == latest ? 1 : 0;
        // Each axis has entered its slab by now, and may at most have left it again.
        x.cell = Math.max(x.cell, x.flip & -side);
        y.cell = Math.max(y.cell, y.flip & -side);
        z.cell = Math.max(z.cell, z.flip & -side);
        cross(~x.flip & side, ~y.flip & side, ~z.flip & side, (axis == 0 ? x : axis == 1 ? y : z).cell);
        return true;
    }
}
