package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Handles;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** The ranges of a running loop, and the threads that share them. */
final class SharedLoop {
    private static final VarHandle NEXT = Handles.field(MethodHandles.lookup(), "nextRange", int.class);
    private static final VarHandle MEMBERS = Handles.field(MethodHandles.lookup(), "members", int.class);

    int length;
    int grain;
    int ranges;

    @SuppressWarnings("UnusedVariable")
    private int nextRange;

    /** The threads inside, plus one while an invitation is out. So the loop outlives everyone who may still join. */
    @SuppressWarnings("UnusedVariable")
    private int members;

    void begin(int newLength, int newGrain) {
        length = newLength;
        grain = newGrain;
        ranges = Math.ceilDiv(newLength, newGrain);
        nextRange = 0;
        members = 1;
    }

    boolean hasUnclaimedRanges() {
        return (int) NEXT.getVolatile(this) < ranges;
    }

    /**
     * Claims at least one range and at most a {@code 1 / divisor} share of the rest, in rising order. Returns the first
     * in the high half and the end in the low half, or 0 if none is left.
     */
    long claim(int divisor) {
        while (true) {
            int first = (int) NEXT.getVolatile(this);
            if (first >= ranges) {
                return 0;
            }
            int end = first + Math.max(1, (ranges - first) / divisor);
            if (NEXT.compareAndSet(this, first, end)) {
                return (long) first << 32 | end;
            }
        }
    }

    void abandonUnclaimedRanges() {
        NEXT.setVolatile(this, ranges);
    }

    void addMember() {
        MEMBERS.getAndAdd(this, 1);
    }

    /** Returns true to the last one out, which then sees what all the ranges wrote. */
    boolean removeMembers(int count) {
        return (int) MEMBERS.getAndAdd(this, -count) == count;
    }
}
