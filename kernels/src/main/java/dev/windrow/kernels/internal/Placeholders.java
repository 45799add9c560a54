package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.internal.Window;

/**
 * The negative ids that stand for entities until a command buffer has created them.
 *
 * <p>They are tickets from a counter that wraps at 63 bits. A job takes a block of tickets for each of its ranges, so
 * tickets do not depend on the threads, and they rise in the order of playback.
 */
final class Placeholders {

    private static final int RANGE_BITS = 24;

    /** How many tickets each range of the running job has taken. */
    private final Buffer taken;

    private long oldest;
    private long next;
    private long firstOfJob;

    /** Buffers start far apart, so that one does not mistake another's placeholder for its own. */
    Placeholders(Storage storage, int bufferNumber) {
        taken = storage.newBuffer();

        next = bufferNumber * 0x9E37_79B9_7F4A_7C15L;
        oldest = next;
    }

    void beginJob(int ranges) {
        long bytes = (long) ranges * Integer.BYTES;
        Raw.zero(taken.reserve(bytes), bytes);
        firstOfJob = next;
        next += (long) ranges << RANGE_BITS;
    }

    long take(Window window) {
        return Long.MIN_VALUE
                | (window.isCollecting() ? takeInRange(window.seat().shift().range()) : next++);
    }

    private long takeInRange(int range) {
        long counter = taken.address() + (long) range * Integer.BYTES;
        int count = Raw.getInt(counter);
        if (count == 1 << RANGE_BITS) {
            throw new IllegalStateException(
                    "One range cannot create more than " + count + " entities. Give the job a smaller grain");
        }
        Raw.putInt(counter, count + 1);
        return firstOfJob + ((long) range << RANGE_BITS) + count;
    }

    /** Whether a placeholder is from this buffer, and from after its last playback. */
    boolean isPending(long placeholder) {
        return ((placeholder - oldest) & Long.MAX_VALUE) < next - oldest;
    }

    void endPending() {
        oldest = next;
    }
}
