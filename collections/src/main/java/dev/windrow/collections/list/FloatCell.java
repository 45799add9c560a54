package dev.windrow.collections.list;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;

// One master serves all six primitive types: see variants.xml.

/**
 * One {@code float} under the guard, for a parameter that changes between frames or a result of one job.
 * {@link Container} says which threads may call it.
 */
public final class FloatCell extends Container implements FloatValue {
    private final Guard guard = Guard.of(this);
    private float value;

    private FloatCell(Allocator allocator) {
        super(allocator);
    }

    public static FloatCell allocate(Allocator allocator) {
        return new FloatCell(allocator);
    }

    public static FloatCell of(Allocator allocator, float value) {
        FloatCell cell = allocate(allocator);
        cell.value = value;
        return cell;
    }

    @Override
    public FloatCell named(String name) {
        super.named(name);
        return this;
    }

    @Override
    public float get() {
        long entry = guard.enter(false);
        float current = value;
        guard.leave(entry);
        return current;
    }

    public void set(float newValue) {
        long entry = guard.enter(true);
        value = newValue;
        guard.leave(entry);
    }
}
