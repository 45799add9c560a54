package dev.windrow.collections.map;

import dev.windrow.collections.internal.hash.Grouping;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Violations;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;

/**
 * Many int values for each key, such as the entities in each cell. {@code MapJobs.group} replaces its contents, and it
 * grows as needed. A key's values keep their input order. {@link Container} says which threads may call it.
 *
 * {@snippet :
 * for (int at = byCell.start(cell), end = byCell.end(cell); at < end; at++) {
 *     int entity = byCell.valueAt(at);
 * }
 * }
 */
public final class MultiMap extends Container {
    private final Guard guard = Guard.of(this);
    private final Grouping grouping = new Grouping(guard);

    private MultiMap(Allocator allocator) {
        super(allocator);
    }

    public static MultiMap allocate(Allocator allocator) {
        return new MultiMap(allocator);
    }

    @Override
    public MultiMap named(String name) {
        super.named(name);
        return this;
    }

    /** Returns the number of values. */
    public int size() {
        long entry = guard.enter(false);
        int size = grouping.size();
        guard.leave(entry);
        return size;
    }

    public int keyCount() {
        long entry = guard.enter(false);
        int count = grouping.keyCount();
        guard.leave(entry);
        return count;
    }

    @InlinedLate
    public int count(long key) {
        long run = run(key);
        return (int) (run >>> 32) - (int) run;
    }

    /** Returns the position of a key's first value. For a missing key, this and {@link #end} are 0. */
    @InlinedLate
    public int start(long key) {
        return (int) run(key);
    }

    /** Returns the position after a key's last value. */
    @InlinedLate
    public int end(long key) {
        return (int) (run(key) >>> 32);
    }

    @InlinedLate
    public int valueAt(int position) {
        long entry = guard.enter(false);
        try {
            if (Integer.compareUnsigned(position, grouping.size()) >= 0) {
                throw Violations.outOfBounds(toString(), position, 1, grouping.size());
            }
            return grouping.valueAt(position);
        } finally {
            guard.leave(entry);
        }
    }

    private long run(long key) {
        long entry = guard.enter(false);
        long run = grouping.run(key);
        guard.leave(entry);
        return run;
    }
}
