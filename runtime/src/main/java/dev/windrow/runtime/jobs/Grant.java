package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.NativeArray;

/**
 * One declaration of a job.
 *
 * @param offset where the container starts in the array that it is a slice of
 */
record Grant(Container container, Guard guard, Use use, int offset) {
    /** In rising order of what they allow. */
    enum Use {
        READ,
        WRITE,
        WRITE_UNCHECKED,
        APPEND,
        COLLECT
    }

    static Grant of(Container container, Use use) {
        return new Grant(container, Guard.of(container), use, container instanceof NativeArray a ? a.offset() : 0);
    }

    boolean writes() {
        return use != Use.READ;
    }

    boolean collects() {
        return use == Use.APPEND || use == Use.COLLECT;
    }
}
