package dev.windrow.collections.list;

import dev.windrow.collections.internal.ListStore;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;

/**
 * A growable off-heap list. {@link Container} says which threads may call it; a change of length counts as resizing.
 *
 * <p>A range job adds to a list that it declares with {@code appends} or {@code collects}. The elements then arrive in
 * the order of the ranges, as in a plain loop.
 */
public abstract class NativeList extends IndexedContainer {
    final Guard guard;
    final ListStore store;
    private final int elementBytes;

    NativeList(Allocator allocator, int elementBytes, int capacity) {
        super(allocator);
        this.guard = Guard.of(this);
        this.store = new ListStore(guard, elementBytes, capacity);
        this.elementBytes = elementBytes;
    }

    @Override
    public final int length() {
        return store.guardedLength();
    }

    public final boolean isEmpty() {
        return length() == 0;
    }

    /** Returns how many elements fit before it has to grow. */
    public final int capacity() {
        long entry = guard.enterAnywhere();
        int capacity = store.capacity();
        guard.leave(entry);
        return capacity;
    }

    /** Removes every element, and keeps the memory. */
    public final void clear() {
        store.resize(0);
    }

    /** Cuts the list, or extends it with zeros. */
    public final void resize(int length) {
        store.resize(length);
    }

    /** Removes an element by moving the last one to its place. */
    @InlinedLate
    public final void removeSwap(int index) {
        store.removeSwap(index);
    }

    final void copyOut(int start, int count, ValueLayout unit, Object target, int targetStart) {
        long entry = store.enter(start, count, false);
        try {
            MemorySegment.copy(Raw.ALL, unit, address(start), target, targetStart, units(count, unit));
        } finally {
            guard.leave(entry);
        }
    }

    final void copyIn(int start, int count, ValueLayout unit, Object source, int sourceStart) {
        long entry = store.enter(start, count, true);
        try {
            MemorySegment.copy(source, sourceStart, Raw.ALL, unit, address(start), units(count, unit));
        } finally {
            guard.leave(entry);
        }
    }

    final void appendAll(Object source, int sourceLength, int sourceStart, int count, ValueLayout unit) {
        int units = units(count, unit);
        Objects.checkFromIndexSize(sourceStart, units, sourceLength);
        MemorySegment.copy(source, sourceStart, Raw.ALL, unit, store.append(count), units);
    }

    private int units(int count, ValueLayout unit) {
        return Math.multiplyExact(count, elementBytes / (int) unit.byteSize());
    }

    private long address(int index) {
        return store.address() + (long) index * elementBytes;
    }
}
