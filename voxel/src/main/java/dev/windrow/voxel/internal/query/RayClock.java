package dev.windrow.voxel.internal.query;

/**
 * One axis of a ray in the whole ticks of a {@link RayWalk}. The fastest axis takes 2^38 ticks for a cell. The low bits of
 * a time are free for a tag.
 */
final class RayClock {
    static final double FASTEST_PACE = 0x1p38;
    static final long TAG = (1 << 11) - 1;

    /** Two crossings that are this far apart are in the right order. Rounding adds up to a quarter of it in a cube. */
    static final long SAFE_GAP = 1 << 22;

    /** An axis this slow crosses at most one plane while the ray is in a cube, so it may as well be no slower. */
    private static final long SLOWEST_PACE = 1L << 52;

    /** The ticks for a cell. */
    long pace;

    /** 2^64 over the pace, rounded up. */
    private long rate;

    /** Takes the time for a cell over that of the fastest axis, and its inverse. */
    void set(double slowness, double speed) {
        pace = ticks(slowness * FASTEST_PACE, SLOWEST_PACE);
        rate = Math.max((long) (speed * (0x1p64 / FASTEST_PACE)), Long.divideUnsigned(-1, SLOWEST_PACE)) + 2;
    }

    /** Rounds the time to the next plane. If that is never, it lies half a cell ahead. */
    static long first(double ticks) {
        return ticks(ticks, SLOWEST_PACE / 2);
    }

    static long ticks(double ticks, long most) {
        return ticks < (double) most ? (long) ticks & ~TAG : most;
    }

    /**
     * Returns how many whole cubes of some levels lie between the ray and a plane, up to {@code most}. Near a crossing it
     * may be one too many, and never too few.
     */
    int cubesBefore(long plane, long now, int levels, int most) {
        return Math.min((int) Math.multiplyHigh(plane - now + SAFE_GAP, rate) >> levels, most);
    }

    /** Returns when the ray crosses the plane that is some cells short of another. */
    long before(long plane, int cells) {
        return (plane & ~TAG) - cells * pace;
    }
}
