package dev.windrow.runtime.internal;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * Unchecked access to memory by address. Callers have passed the {@link Guard} and checked their arguments.
 *
 * <p>Access goes through a constant segment, whose type and lifetime the JIT folds away. Its bounds check goes too if the
 * address is a {@link #bounded} one plus anything made of ints, because real addresses lie in the middle of that segment.
 * That spares short loops both the checks and the set-up that hoisting them takes.
 */
public final class Raw {
    private static final long CENTRE = 1L << 62;

    public static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** All of memory again, with address 0 at offset {@link #CENTRE}. Vector loops load and store through this. */
    public static final MemorySegment CENTRED = MemorySegment.ofAddress(-CENTRE).reinterpret(Long.MAX_VALUE);

    public static final ByteOrder ORDER = ByteOrder.nativeOrder();

    public static final ValueLayout.OfByte BYTE = ValueLayout.JAVA_BYTE;
    public static final ValueLayout.OfShort SHORT = ValueLayout.JAVA_SHORT_UNALIGNED;
    public static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED;
    public static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED;
    public static final ValueLayout.OfFloat FLOAT = ValueLayout.JAVA_FLOAT_UNALIGNED;
    public static final ValueLayout.OfDouble DOUBLE = ValueLayout.JAVA_DOUBLE_UNALIGNED;

    private Raw() {}

    /** Returns the address unchanged, in a way that tells the JIT that it is far from overflow. */
    public static long bounded(long address) {
        return address & ((1L << 60) - 1);
    }

    /** Returns where an address is in {@link #CENTRED}. */
    public static long centred(long address) {
        return bounded(address) + CENTRE;
    }

    public static byte getByte(long address) {
        return CENTRED.get(BYTE, address + CENTRE);
    }

    public static void putByte(long address, byte value) {
        CENTRED.set(BYTE, address + CENTRE, value);
    }

    public static short getShort(long address) {
        return CENTRED.get(SHORT, address + CENTRE);
    }

    public static void putShort(long address, short value) {
        CENTRED.set(SHORT, address + CENTRE, value);
    }

    public static int getInt(long address) {
        return CENTRED.get(INT, address + CENTRE);
    }

    public static void putInt(long address, int value) {
        CENTRED.set(INT, address + CENTRE, value);
    }

    public static long getLong(long address) {
        return CENTRED.get(LONG, address + CENTRE);
    }

    public static void putLong(long address, long value) {
        CENTRED.set(LONG, address + CENTRE, value);
    }

    public static float getFloat(long address) {
        return CENTRED.get(FLOAT, address + CENTRE);
    }

    public static void putFloat(long address, float value) {
        CENTRED.set(FLOAT, address + CENTRE, value);
    }

    public static double getDouble(long address) {
        return CENTRED.get(DOUBLE, address + CENTRE);
    }

    public static void putDouble(long address, double value) {
        CENTRED.set(DOUBLE, address + CENTRE, value);
    }

    public static void copy(long from, long to, long bytes) {
        MemorySegment.copy(ALL, from, ALL, to, bytes);
    }

    public static void zero(long address, long bytes) {
        Malloc.zero(address, bytes);
    }
}
