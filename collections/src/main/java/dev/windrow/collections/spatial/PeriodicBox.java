package dev.windrow.collections.spatial;

/**
 * A space that wraps around. Along each axis, two points {@code d = |a - b|} apart count as
 * {@code min(d, period - d)} apart. An infinite period leaves its axis unwrapped and unbounded. Immutable, so any thread
 * may use it.
 */
public record PeriodicBox(float minX, float minY, float minZ, float periodX, float periodY, float periodZ) {
    public PeriodicBox {
        if (!(periodX > 0 && periodY > 0 && periodZ > 0) || !Float.isFinite(minX + minY + minZ)) {
            throw new IllegalArgumentException(
                    "A periodic box needs periods above 0 and a finite corner, but got periods (%s, %s, %s) from (%s, %s, %s)"
                            .formatted(periodX, periodY, periodZ, minX, minY, minZ));
        }
    }

    /** Returns the box from the origin to the given periods. */
    public static PeriodicBox of(float periodX, float periodY, float periodZ) {
        return new PeriodicBox(0, 0, 0, periodX, periodY, periodZ);
    }

    /** Whether a point is inside or on a face, as the points and queries of a periodic tree must be. */
    public boolean contains(float x, float y, float z) {
        return covers(x, minX, periodX) && covers(y, minY, periodY) && covers(z, minZ, periodZ);
    }

    /** Returns the shortest step along x that leads from one point to another, both inside. */
    public float displacementX(float from, float to) {
        return displacement(to - from, periodX);
    }

    public float displacementY(float from, float to) {
        return displacement(to - from, periodY);
    }

    public float displacementZ(float from, float to) {
        return displacement(to - from, periodZ);
    }

    /** Returns the x inside the box that stands for the given one. */
    public float wrapX(float x) {
        return wrap(x, minX, periodX);
    }

    public float wrapY(float y) {
        return wrap(y, minY, periodY);
    }

    public float wrapZ(float z) {
        return wrap(z, minZ, periodZ);
    }

    private static boolean covers(float value, float min, float period) {
        return period == Float.POSITIVE_INFINITY || (value >= min && value <= min + period);
    }

    private static float displacement(float direct, float period) {
        float around = period - Math.abs(direct);
        return Math.abs(direct) <= around ? direct : direct > 0 ? -around : around;
    }

    private static float wrap(float value, float min, float period) {
        if (period == Float.POSITIVE_INFINITY || (value >= min && value < min + period)) {
            return value;
        }
        double inside = ((double) value - min) % period;
        return Math.clamp((float) (min + (inside < 0 ? inside + period : inside)), min, min + period);
    }
}
