package dev.windrow.collections.map;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.collections.internal.hash.MapCore;
import dev.windrow.collections.internal.hash.Shape;
import dev.windrow.collections.internal.hash.Table;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Sequence;
import org.jspecify.annotations.Nullable;

/**
 * A map or set with int or long keys. {@link HashContainer} says which threads may call it.
 *
 * @param <K> the kind of array or list that batch jobs take its keys from
 */
public abstract class NumberTable<K extends Sequence> extends HashContainer {
    final Table table;

    NumberTable(Allocator allocator, int capacity, ValueType keyType, @Nullable ValueType valueType) {
        super(allocator, capacity);
        table = new MapCore(guard, capacity, keyType, valueType).table;
    }

    @Override
    final Table table() {
        return table;
    }

    final boolean has(Shape shape, long key) {
        long entry = guard.enter(false);
        boolean found = table.find(shape, key, null) != Table.NONE;
        guard.leave(entry);
        return found;
    }

    final boolean delete(Shape shape, long key) {
        long entry = guard.enter(true);
        boolean found = table.remove(shape, key, null);
        guard.leave(entry);
        return found;
    }

    /** Returns a bit for each entry among the eight positions from {@code 8 * bucket}. */
    final int entriesIn(int bucket) {
        long entry = guard.enter(false);
        int used = table.usedSlots(bucket);
        guard.leave(entry);
        return used;
    }

    final long keyOf(int position) {
        long entry = guard.enter(false);
        try {
            return table.keyAt(position);
        } finally {
            guard.leave(entry);
        }
    }

    /** These two let one master serve both key types. */
    static int narrowToInt(long key) {
        return (int) key;
    }

    static long narrowToLong(long key) {
        return key;
    }
}
