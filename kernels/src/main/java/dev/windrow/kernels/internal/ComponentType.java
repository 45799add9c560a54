package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Guard;
import org.jspecify.annotations.Nullable;

/**
 * One kind of component. Its guard decides who may touch the values, but their memory is the store's, so closing a
 * component cannot pull memory from under a structural change.
 */
public final class ComponentType {
    public final int id;

    final Store store;
    final Guard guard;

    /** The size of a value, which is 0 for a tag. */
    final int bytes;

    /** By table id: what adds or removes this component there, once it has been needed. */
    @Nullable
    Move[] moves = {};

    /** By table id: the address of its values there, or 0. It spares access by id three dependent loads. */
    long[] columns = {};

    ComponentType(Store store, int id, Guard guard, int bytes) {
        this.store = store;
        this.id = id;
        this.guard = guard;
        this.bytes = bytes;
    }

    /** Returns {@link #bytes} as the JIT likes it: the width, which is a constant, or else a number that is known to be small. */
    int stride(int width) {
        return bytes == width ? width : bytes & ((1 << 25) - 1);
    }

    @Override
    public String toString() {
        return guard.describe();
    }
}
