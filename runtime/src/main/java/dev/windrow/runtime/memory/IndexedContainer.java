package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.Guard;

/** A container whose elements a range job can split by index: an array or a list. */
public abstract class IndexedContainer extends Container implements Sequence {
    protected IndexedContainer(Allocator allocator) {
        super(allocator);
    }

    IndexedContainer(Guard guard, int generation) {
        super(guard, generation);
    }
}
