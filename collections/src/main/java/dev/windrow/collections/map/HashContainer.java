package dev.windrow.collections.map;

import dev.windrow.collections.internal.hash.Table;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;

/**
 * What all maps and sets share: an exact capacity that is fixed at creation, and positions to walk the entries without
 * garbage. Every key is legal. {@link Container} says which threads may call it.
 *
 * {@snippet :
 * for (int at = map.first(); at >= 0; at = map.next(at)) {
 *     System.out.println(map.keyAt(at) + " " + map.valueAt(at));
 * }
 * }
 *
 * <p>An entry keeps its position until it is removed, so entries may be removed on the way. The order depends only on the
 * capacity and the calls made so far.
 */
public abstract class HashContainer extends Container {
    final Guard guard = Guard.of(this);

    HashContainer(Allocator allocator, int capacity) {
        Table.checkCapacity(capacity);
        super(allocator);
    }

    abstract Table table();

    /** Returns the number of entries, which is 0 after closing. */
    public final int size() {
        if (!isOpen()) {
            return 0;
        }
        long entry = guard.enter(false);
        int size = table().size();
        guard.leave(entry);
        return size;
    }

    /** Returns the most entries that it can hold, which is 0 after closing. */
    public final int capacity() {
        return isOpen() ? table().capacity() : 0;
    }

    public final int freeCount() {
        return capacity() - size();
    }

    public final boolean isEmpty() {
        return size() == 0;
    }

    public final boolean isFull() {
        return freeCount() == 0;
    }

    /** Removes every entry, and keeps the memory. */
    public final void clear() {
        long entry = guard.enter(true);
        table().clear();
        guard.leave(entry);
    }

    /** Returns the position of the first entry, or -1. */
    public final int first() {
        return next(Table.NO_POSITION);
    }

    /** Returns the position of the next entry, or -1. */
    public final int next(int position) {
        long entry = guard.enter(false);
        int next = table().next(position);
        guard.leave(entry);
        return next;
    }

    /** Returns the position of some entry, or -1. Peeking and removing until it is empty takes linear time. */
    public final int peek() {
        long entry = guard.enter(false);
        int position = table().peek();
        guard.leave(entry);
        return position;
    }

    public final void removeAt(int position) {
        long entry = guard.enter(true);
        try {
            table().removeAt(position);
        } finally {
            guard.leave(entry);
        }
    }

    /** Removes the entry that {@link #peek()} gives. Returns false if there is none. */
    public final boolean removeAny() {
        long entry = guard.enter(true);
        try {
            int position = table().peek();
            if (position >= 0) {
                table().removeAt(position);
            }
            return position >= 0;
        } finally {
            guard.leave(entry);
        }
    }

    /** Returns how many entries fit a destination from {@code offset} on. */
    final int fitting(int offset, int length) {
        if (offset < 0 || offset > length) {
            throw new IndexOutOfBoundsException(
                    "Offset " + offset + " is not within 0 to the destination's length, " + length);
        }
        guard.leave(guard.enter(false));
        return Math.min(size(), length - offset);
    }
}
