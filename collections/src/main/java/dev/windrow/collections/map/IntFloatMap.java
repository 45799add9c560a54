package dev.windrow.collections.map;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.collections.internal.hash.Shape;
import dev.windrow.collections.internal.hash.Table;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.FloatSequence;
import dev.windrow.runtime.memory.IntSequence;
import java.util.NoSuchElementException;

// One master serves all eight pairs of types: see variants.xml.

/** An off-heap hash map from {@code int} to {@code float}. {@link HashContainer} says which threads may call it. */
public final class IntFloatMap extends NumberMap<IntSequence, FloatSequence> {
    private static final Shape SHAPE = Shape.of(ValueType.INT, ValueType.FLOAT);

    /** Takes the entries of a map, on the thread that asked for them. */
    @FunctionalInterface
    public interface EntryConsumer {
        void accept(int key, float value);
    }

    private IntFloatMap(Allocator allocator, int capacity) {
        super(allocator, capacity, ValueType.INT, ValueType.FLOAT);
    }

    /** Returns an empty map that holds exactly {@code capacity} entries, or one if that is less. */
    public static IntFloatMap allocate(Allocator allocator, int capacity) {
        return new IntFloatMap(allocator, capacity);
    }

    @Override
    public IntFloatMap named(String name) {
        super.named(name);
        return this;
    }

    /** Inserts or overwrites. Returns false, and changes nothing, if the key is new and the map is full. */
    @InlinedLate
    public boolean upsert(int key, float value) {
        long entry = guard.enter(true);
        long claimed = table.claim(SHAPE, key, null);
        if (claimed != Table.NONE) {
            Raw.putFloat(claimed, value);
        }
        guard.leave(entry);
        return claimed != Table.NONE;
    }

    /** Adds to a key's value, which starts at 0. Returns false, and changes nothing, if it is new and the map is full. */
    @InlinedLate
    public boolean addTo(int key, float amount) {
        long entry = guard.enter(true);
        int size = table.size();
        long claimed = table.claim(SHAPE, key, null);
        if (claimed != Table.NONE) {
            Raw.putFloat(claimed, (table.size() > size ? 0 : Raw.getFloat(claimed)) + amount);
        }
        guard.leave(entry);
        return claimed != Table.NONE;
    }

    /** Returns whether it inserted, which it does not if the key is there or the map is full. */
    @InlinedLate
    public boolean putIfAbsent(int key, float value) {
        long entry = guard.enter(true);
        int size = table.size();
        long claimed = table.claim(SHAPE, key, null);
        boolean isNew = claimed != Table.NONE && table.size() > size;
        if (isNew) {
            Raw.putFloat(claimed, value);
        }
        guard.leave(entry);
        return isNew;
    }

    @InlinedLate
    public float getOrDefault(int key, float missing) {
        long entry = guard.enter(false);
        long found = table.find(SHAPE, key, null);
        float value = found == Table.NONE ? missing : Raw.getFloat(found);
        guard.leave(entry);
        return value;
    }

    /** Returns a key's value, or throws {@link NoSuchElementException}. */
    public float get(int key) {
        float value = getOrDefault(key, 0);
        if (value == 0 && !containsKey(key)) {
            throw new NoSuchElementException(this + " has no key " + key);
        }
        return value;
    }

    @InlinedLate
    public boolean containsKey(int key) {
        return has(SHAPE, key);
    }

    /** Returns whether the key was there. */
    @InlinedLate
    public boolean remove(int key) {
        return delete(SHAPE, key);
    }

    public int keyAt(int position) {
        return narrowToInt(keyOf(position));
    }

    public float valueAt(int position) {
        long entry = guard.enter(false);
        try {
            return Raw.getFloat(table.entryAt(position));
        } finally {
            guard.leave(entry);
        }
    }

    public void forEach(EntryConsumer consumer) {
        for (int bucket = 0; bucket <= table.lastBucket(); bucket++) {
            // The consumer may remove entries, so each turn looks again.
            for (int rest = entriesIn(bucket); rest != 0; rest &= (rest - 1) & entriesIn(bucket)) {
                int at = 8 * bucket + Integer.numberOfTrailingZeros(rest);
                consumer.accept(keyAt(at), valueAt(at));
            }
        }
    }

    /** Copies as many entries as fit both arrays from {@code offset} on, and returns how many. */
    public int copyTo(int[] keys, float[] values, int offset) {
        int count = fitting(offset, Math.min(keys.length, values.length));
        for (int i = 0, at = Table.NO_POSITION; i < count; i++) {
            at = next(at);
            keys[offset + i] = keyAt(at);
            values[offset + i] = valueAt(at);
        }
        return count;
    }

    /** Copies as many entries as fit both arrays or lists from {@code offset} on, and returns how many. */
    public int copyTo(IntSequence keys, FloatSequence values, int offset) {
        int count = fitting(offset, Math.min(keys.length(), values.length()));
        for (int i = 0, at = Table.NO_POSITION; i < count; i++) {
            at = next(at);
            keys.set(offset + i, keyAt(at));
            values.set(offset + i, valueAt(at));
        }
        return count;
    }
}
