package dev.windrow.collections.internal;

import dev.windrow.runtime.internal.Raw;

/** The number types of keys and values. Untyped cores carry all of them as the bits in a long. */
public enum ValueType {
    INT(Integer.BYTES),
    LONG(Long.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES);

    public final int bytes;

    ValueType(int bytes) {
        this.bytes = bytes;
    }

    public long load(long address) {
        return bytes == Long.BYTES ? Raw.getLong(address) : Raw.getInt(address);
    }

    public void store(long address, long bits) {
        if (bytes == Long.BYTES) {
            Raw.putLong(address, bits);
        } else {
            Raw.putInt(address, (int) bits);
        }
    }

    public long add(long a, long b) {
        if (this == FLOAT) {
            return Float.floatToRawIntBits(Float.intBitsToFloat((int) a) + Float.intBitsToFloat((int) b));
        }
        return this == DOUBLE
                ? Double.doubleToRawLongBits(Double.longBitsToDouble(a) + Double.longBitsToDouble(b))
                : a + b;
    }

    public long bitsOf(Number value) {
        return switch (this) {
            case INT -> value.intValue();
            case LONG -> value.longValue();
            case FLOAT -> Float.floatToRawIntBits(value.floatValue());
            case DOUBLE -> Double.doubleToRawLongBits(value.doubleValue());
        };
    }
}
