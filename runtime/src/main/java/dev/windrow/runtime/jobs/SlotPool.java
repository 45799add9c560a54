package dev.windrow.runtime.jobs;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Hands out slots, lowest index first, and the handles that name them. Only the owner changes it. */
final class SlotPool {
    static final int MAX_SLOTS = 1 << Slot.INDEX_BITS;

    private static final int FIRST_CAPACITY = 256;
    private static final int SYSTEM_SHIFT = Slot.INDEX_BITS + 32;
    private static final int SYSTEM_IDS = (1 << (63 - SYSTEM_SHIFT)) - 1;
    private static final AtomicInteger SYSTEMS = new AtomicInteger();

    private final long systemBits = (1L + Math.floorMod(SYSTEMS.getAndIncrement(), SYSTEM_IDS)) << SYSTEM_SHIFT;

    /** Other threads learn of an index through an atomic step that follows the growth, so they see the new array. */
    private Slot[] slots = {};

    private long[] taken = {};
    private int firstOpenPage;
    private long nextSequence = 1;
    private int pendingCount;

    /** The pending jobs that no other depends on. */
    private int unfollowedCount;

    SlotPool() {
        grow();
    }

    Slot get(int index) {
        return slots[index];
    }

    int capacity() {
        return slots.length;
    }

    long nextSequence() {
        return nextSequence;
    }

    /** Returns the slot of a job that has not been completed. */
    @Nullable
    Slot pending(long handle) {
        Slot slot = slots[Slot.indexOf(handle)];
        return slot.handle == handle && handle != 0 ? slot : null;
    }

    /** As {@link #pending}, for a handle that comes from a user. */
    @Nullable
    Slot lookUp(long handle) {
        if (handle == 0) {
            return null;
        }
        if (handle >>> SYSTEM_SHIFT != systemBits >>> SYSTEM_SHIFT || Slot.indexOf(handle) >= slots.length) {
            throw new IllegalArgumentException(
                    "Handle " + handle + " is not from this job system. Pass it to the one that returned it");
        }
        return pending(handle);
    }

    /** Returns the lowest taken index from {@code index} on, or {@link Slot#NONE}. */
    int nextTaken(int index) {
        long mask = -1L << index;
        for (int page = index >>> 6; page < taken.length; page++, mask = -1) {
            if ((taken[page] & mask) != 0) {
                return page << 6 | Long.numberOfTrailingZeros(taken[page] & mask);
            }
        }
        return Slot.NONE;
    }

    boolean hasRoom() {
        while (firstOpenPage < taken.length && taken[firstOpenPage] == -1) {
            firstOpenPage++;
        }
        return firstOpenPage < taken.length;
    }

    /** Needs {@link #hasRoom()}. */
    Slot take(Job job, Priority priority, long argument) {
        int index = firstOpenPage << 6 | Long.numberOfTrailingZeros(~taken[firstOpenPage]);
        taken[firstOpenPage] |= 1L << index;
        long sequence = nextSequence++;
        pendingCount++;
        unfollowedCount++;
        Slot slot = slots[index];
        slot.reset(
                systemBits | (sequence & 0xFFFF_FFFFL) << Slot.INDEX_BITS | index, sequence, job, priority, argument);
        return slot;
    }

    void markFollowed(Slot slot) {
        unfollowedCount -= slot.hasSuccessor ? 0 : 1;
        slot.hasSuccessor = true;
    }

    void markCompleted(Slot slot) {
        markFollowed(slot);
        slot.handle = 0;
        pendingCount--;
    }

    int pendingCount() {
        return pendingCount;
    }

    /** Whether every other pending job leads to this one, as at the end of most frames. */
    boolean isLastOfAll(Slot slot) {
        return unfollowedCount == 1 && !slot.hasSuccessor;
    }

    /** Returns a bit for each of 64 slots that is taken. */
    long taken(int page) {
        return taken[page];
    }

    void giveBack(int index) {
        taken[index >>> 6] &= ~(1L << index);
        firstOpenPage = Math.min(firstOpenPage, index >>> 6);
    }

    void grow() {
        int old = slots.length;
        Slot[] more = Arrays.copyOf(slots, Math.max(FIRST_CAPACITY, 2 * old));
        var loops = new SharedLoop[more.length - old];
        Arrays.setAll(loops, _ -> new SharedLoop());
        for (int i = old; i < more.length; i++) {
            more[i] = new Slot(i, loops[i - old]);
        }
        taken = Arrays.copyOf(taken, more.length / Long.SIZE);
        VarHandle.releaseFence();
        slots = more;
    }
}
