package dev.windrow.collections.internal.hash;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Raw;

/**
 * The buckets of a {@link Table}: 32 bytes of keys, and then a value for each. The table's hot methods take this as an
 * argument. Each typed map passes a constant, and so gets code with the sizes folded in from one untyped source.
 *
 * @param wideKeys whether keys take eight bytes rather than four
 */
public record Shape(boolean wideKeys, int valueBytes) {
    /** Where address 0 is in {@link Raw#CENTRED}. */
    static final long CENTRE = Raw.centred(0);

    private static final int KEY_BYTES = 32;

    /** Above any real size. Masking with it shows the JIT that products cannot overflow. */
    private static final int SIZE_MASK = (1 << 24) - 1;

    public static Shape of(ValueType key, ValueType value) {
        return new Shape(key.bytes == Long.BYTES, value.bytes);
    }

    public static Shape of(ValueType key) {
        return new Shape(key.bytes == Long.BYTES, 0);
    }

    int slots() {
        return wideKeys ? 4 : 8;
    }

    int bucketBytes() {
        return (KEY_BYTES + slots() * valueBytes) & SIZE_MASK;
    }

    long bucket(long table, int index) {
        return Raw.bounded(table) + (long) index * bucketBytes();
    }

    long value(long bucket, int slot) {
        return bucket + KEY_BYTES + (long) slot * (valueBytes & SIZE_MASK);
    }

    long keyAddress(long bucket, int slot) {
        return bucket + (wideKeys ? 8L : 4L) * slot;
    }

    long key(long bucket, int slot) {
        long address = keyAddress(bucket, slot);
        return wideKeys ? Raw.getLong(address) : Raw.getInt(address);
    }

    void setKey(long bucket, int slot, long key) {
        long address = keyAddress(Raw.bounded(bucket), slot);
        if (wideKeys) {
            Raw.putLong(address, key);
        } else {
            Raw.putInt(address, (int) key);
        }
    }

    /** Returns a bit for each slot that holds the key. */
    long slotsWith(long bucket, long key) {
        if (!Backend.MASK_INSTRUCTIONS) {
            return scalarSlotsWith(bucket, key);
        }
        return wideKeys ? VectorKeys.wide(bucket, key) : VectorKeys.narrow(bucket, (int) key);
    }

    private int scalarSlotsWith(long bucket, long key) {
        int equal = 0;
        for (int slot = 0; slot < slots(); slot++) {
            long difference = key(Raw.bounded(bucket), slot) ^ key;
            equal |= (int) (((difference - 1) & ~difference) >>> 63) << slot;
        }
        return equal;
    }
}
