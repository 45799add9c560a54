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
    static final int KEY_BYTES = 32;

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

    long key(long bucket, int slot) {
        return wideKeys ? Raw.getLong(bucket + 8L * slot) : Raw.getInt(bucket + 4L * slot);
    }

    void putKey(long bucket, int slot, long key) {
        if (wideKeys) {
            Raw.putLong(bucket + 8L * slot, key);
        } else {
            Raw.putInt(bucket + 4L * slot, (int) key);
        }
    }

    /** Returns a bit for each slot that holds the key. */
    int slotsWith(long bucket, long key) {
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
