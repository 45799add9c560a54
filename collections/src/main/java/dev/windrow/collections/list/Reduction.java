package dev.windrow.collections.list;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Collector;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Window;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;

/**
 * One value that all ranges of a job add to, declared with {@code collects}. Each range reduces its own values in turn,
 * and the results are combined in range order, so even a floating-point sum is the same at any worker count.
 * {@link Container} says which threads may call it; adding counts as resizing.
 */
public abstract class Reduction extends Container {
    /** Ranges that run side by side must not share a cache line. */
    private static final int PARTIAL_BYTES = 64;

    private final Guard guard = Guard.of(this);
    private final Buffer partials = guard.storage().newBuffer();
    private final long identity;
    private long result;

    Reduction(Allocator allocator, long identity) {
        super(allocator);
        this.identity = identity;
        result = identity;
        guard.setCore(new Partials());
    }

    /** Forgets what was added. A job that collects here does this by itself. */
    public final void reset() {
        guard.soleWindow();
        result = identity;
    }

    /** Subclasses test for their own operators first. A call that has met three would stay a call in every kernel. */
    abstract long combine(long firstBits, long secondBits);

    final void addBits(long value) {
        Window window = guard.soleOrCollectingWindow();
        if (window.isCollecting()) {
            long partial = partial(window.seat().shift().range());
            Raw.putLong(partial, combine(Raw.getLong(partial), value));
        } else {
            result = combine(result, value);
        }
    }

    final long resultBits() {
        long entry = guard.enter(false);
        long bits = result;
        guard.leave(entry);
        return bits;
    }

    private long partial(int range) {
        return partials.address() + (long) range * PARTIAL_BYTES;
    }

    private final class Partials implements Collector {
        @Override
        public void begin(int seats, int ranges) {
            partials.reserve((long) ranges * PARTIAL_BYTES);
            for (int range = 0; range < ranges; range++) {
                Raw.putLong(partial(range), identity);
            }
        }

        @Override
        public void merge(int ranges, boolean keep) {
            long combined = identity;
            for (int range = 0; range < ranges; range++) {
                combined = combine(combined, Raw.getLong(partial(range)));
            }
            result = combined;
        }
    }
}
