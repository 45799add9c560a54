package dev.windrow.collections.map;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Sequence;

/**
 * A set of ints or longs. {@link HashContainer} says which threads may call it.
 *
 * @param <K> the kind of array or list that batch jobs take its keys from
 */
public abstract class NumberSet<K extends Sequence> extends NumberTable<K> {
    NumberSet(Allocator allocator, int capacity, ValueType keyType) {
        super(allocator, capacity, keyType, null);
    }
}
