package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Raw;

/** Carries a primitive of any type as the bits in a long. With a constant width, the JIT folds all of it away. */
public final class Scalars {
    private Scalars() {}

    public static long bitsOf(long value) {
        return value;
    }

    public static long bitsOf(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static long bitsOf(double value) {
        return Double.doubleToRawLongBits(value);
    }

    public static byte toByte(long bits) {
        return (byte) bits;
    }

    public static short toShort(long bits) {
        return (short) bits;
    }

    public static int toInt(long bits) {
        return (int) bits;
    }

    public static long toLong(long bits) {
        return bits;
    }

    public static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static double toDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    /** In halves that are small enough to be inlined with no profile. */
    static long load(long address, int width) {
        return width < Integer.BYTES ? loadNarrow(address, width) : loadWide(address, width);
    }

    private static long loadNarrow(long address, int width) {
        return width == Byte.BYTES ? Raw.getByte(address) : Raw.getShort(address);
    }

    private static long loadWide(long address, int width) {
        return width == Integer.BYTES ? Raw.getInt(address) : Raw.getLong(address);
    }

    static void store(long address, int width, long bits) {
        if (width < Integer.BYTES) {
            storeNarrow(address, width, bits);
        } else {
            storeWide(address, width, bits);
        }
    }

    private static void storeNarrow(long address, int width, long bits) {
        if (width == Byte.BYTES) {
            Raw.putByte(address, (byte) bits);
        } else {
            Raw.putShort(address, (short) bits);
        }
    }

    private static void storeWide(long address, int width, long bits) {
        if (width == Integer.BYTES) {
            Raw.putInt(address, (int) bits);
        } else {
            Raw.putLong(address, bits);
        }
    }
}
