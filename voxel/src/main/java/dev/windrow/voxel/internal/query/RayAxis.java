package dev.windrow.voxel.internal.query;

import dev.windrow.voxel.internal.Bounds;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Volumes;

/** One axis of a {@link Ray}, mirrored so that the ray never moves down it. */
final class RayAxis {

    long cell;
    long first;
    long last;

    /** -1 if mirrored, or else 0. A cell's number less the base, XOR this, is its number on the mirrored axis. */
    private long flip;

    /** A chunk's corner near the ray, so that no sum overflows at the ends of the long range. */
    private long base;

    /** The cell whose far side the origin is measured from. */
    private long anchor;

    private double origin;

    double speed;
    double slowness;

    void start(int extentLevels, long anchorCell, float from, float direction) {
        boolean endless = extentLevels == Long.SIZE;
        base = endless ? anchorCell & -1L << Format.MAX_LEVELS : 0;
        long lowest = endless ? Math.max(Long.MIN_VALUE - Math.min(base, 0), -Volumes.FAR) : 0;
        long highest = endless ? Math.min(Long.MAX_VALUE - Math.max(base, 0), Volumes.FAR) : (1L << extentLevels) - 1;
        // Adding zero turns -0.0 into 0.0, and the sign bit spares a branch that random rays would mispredict.
        flip = Float.floatToRawIntBits(direction + 0.0f) >> 31;
        first = lowest ^ ((lowest ^ ~highest) & flip);
        last = highest ^ ((highest ^ ~lowest) & flip);
        anchor = ((anchorCell - base) ^ flip) - flip - 1;
        origin = (double) Float.intBitsToFloat(Float.floatToRawIntBits(from) ^ (int) flip << 31);
        speed = Math.abs((double) direction);
        slowness = 1 / speed;
        cell = (anchorCell - base + floor(from)) ^ flip;
    }

    /** All far cells are alike to a volume near the origin, and clamping keeps them in a long. */
    private static long floor(double place) {
        return Math.max(-Volumes.FAR, Math.min((long) Math.floor(place), Volumes.FAR));
    }

    /** Returns 1 if the ray moves down the axis, or else 0. */
    int descent() {
        return (int) -flip;
    }

    long position() {
        return base + (cell ^ flip);
    }

    /** Returns the cells from where the ray would enter a cube's {@link Bounds} to where it would leave the cube. */
    int cellsFromNear(long bounds, int axis, int side) {
        return pick(side - Bounds.from(bounds, axis), Bounds.to(bounds, axis));
    }

    int cellsFromFar(long bounds, int axis, int side) {
        return pick(side - Bounds.to(bounds, axis), Bounds.from(bounds, axis));
    }

    private int pick(int ascending, int descending) {
        return ascending ^ ((ascending ^ descending) & (int) flip);
    }

    /** Returns when the ray enters the volume's slab: -1 if it is inside, and infinity if it never does. */
    double entry() {
        return cell > last ? Double.POSITIVE_INFINITY : cell >= first ? -1 : exit(first - 1);
    }

    /** Returns when the ray leaves a cell. One that does not move gives infinity, as it starts short of the far side. */
    double exit(long mirrored) {
        return ((double) (mirrored - anchor) - origin) * slowness;
    }

    /** Returns the cell, between two, that the ray is in after all crossings before a time, and with {@code ties} at it. */
    long cellAt(double time, boolean ties, long from, long to) {
        long reached = Math.max(from, Math.min(anchor + 1 + floor(origin + speed * time), to));
        while (reached > from && !isBefore(exit(reached - 1), time, ties)) {
            reached--;
        }
        while (reached < to && isBefore(exit(reached), time, ties)) {
            reached++;
        }
        return reached;
    }

    private static boolean isBefore(double crossing, double time, boolean ties) {
        return crossing < time || (ties && crossing == time);
    }
}
