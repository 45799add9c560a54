package dev.windrow.collections.internal.kd;

/** A result as one long, which orders by distance and then by id. */
public final class Hit {
    private Hit() {}

    static long of(int distanceBits, int id) {
        return (long) distanceBits << 32 | Integer.toUnsignedLong(id ^ Integer.MIN_VALUE);
    }

    static long ofSquared(int squaredBits, int id) {
        return of(root(squaredBits), id);
    }

    static int root(int squaredBits) {
        return Float.floatToRawIntBits((float) Math.sqrt(Float.intBitsToFloat(squaredBits)));
    }

    public static int id(long hit) {
        return (int) hit ^ Integer.MIN_VALUE;
    }

    public static float distance(long hit) {
        return Float.intBitsToFloat((int) (hit >>> 32));
    }
}
