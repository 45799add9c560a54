package dev.windrow.collections.internal.hash;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Guard;
import org.jspecify.annotations.Nullable;

/** A table of number keys and values, as batch operations see it. */
public final class MapCore {
    public final Table table;
    public final ValueType keyType;

    /** Null for a set. */
    public final @Nullable ValueType valueType;

    final Guard guard;
    private @Nullable MapUpdate update;

    public MapCore(Guard guard, int capacity, ValueType keyType, @Nullable ValueType valueType) {
        this.guard = guard;
        this.keyType = keyType;
        this.valueType = valueType;
        table = new Table(
                guard::allocateFixed,
                capacity,
                valueType == null ? Shape.of(keyType) : Shape.of(keyType, valueType),
                null);

        guard.setCore(this);
    }

    /** All updates of a map share their scratch memory, since they never run at once. */
    public synchronized MapUpdate update() {
        if (update == null) {
            update = new MapUpdate(this);
        }
        return update;
    }
}
