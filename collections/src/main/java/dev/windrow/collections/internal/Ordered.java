package dev.windrow.collections.internal;

/** Floats as ints that order the same way, with NaN beyond the infinities. Min and max of ints are one instruction. */
public final class Ordered {
    private Ordered() {}

    /** Maps a float's bits to an ordered int, and back. */
    public static int flip(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }

    public static long flip(long bits) {
        return bits ^ ((bits >> 63) & Long.MAX_VALUE);
    }

    public static float toFloat(int ordered) {
        return Float.intBitsToFloat(flip(ordered));
    }
}
