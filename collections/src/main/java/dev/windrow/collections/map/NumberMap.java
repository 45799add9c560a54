package dev.windrow.collections.map;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Sequence;

/**
 * A map from ints or longs to ints, longs, floats or doubles. {@link HashContainer} says which threads may call it.
 *
 * @param <K> the kind of array or list that batch jobs take its keys from
 * @param <V> the same for its values
 */
public abstract class NumberMap<K extends Sequence, V extends Sequence> extends NumberTable<K> {
    NumberMap(Allocator allocator, int capacity, ValueType keyType, ValueType valueType) {
        super(allocator, capacity, keyType, valueType);
    }
}
