package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Guard;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Marks finished jobs as completed, which gives their containers back to the owner and their slots to the pool. */
final class Retirement {
    private final Board board;
    private final SlotPool slots;
    private final List<Slot> unsuccessful = new ArrayList<>();

    Retirement(Board board) {
        this.board = board;
        this.slots = board.slots;
    }

    /** Returns the failures among the jobs that were not reported before. */
    @Nullable
    JobFailedException retireAll(Awaited finished) {
        boolean all = finished.size() == slots.pendingCount();
        for (int position = 0; position < finished.size(); position++) {
            Slot slot = finished.get(position);
            if (slot.failure != null) {
                unsuccessful.add(slot);
            }
            if (!all) {
                board.edges.removeAll(slot);
            }
            retire(slot);
        }
        if (all) {
            board.edges.clear();
            board.ready.shrink();
        }
        if (unsuccessful.isEmpty()) {
            return null;
        }
        JobFailedException failure = board.failures.report(unsuccessful, slots.nextSequence());
        for (Slot slot : unsuccessful) {
            slot.sequence = slots.nextSequence();
        }
        unsuccessful.clear();
        return failure;
    }

    private void retire(Slot slot) {
        Job job = slot.job();
        DependencyTracker.release(job, job.claims.length);
        slots.markCompleted(slot);
        // Dependents that are still blocked will read the failure from the slot, so only a sweep frees that.
        if (slot.failure == null) {
            slots.giveBack(slot.index);
        }
    }

    /**
     * Frees the slots whose completion no one could notice, so that polling without completing does not fill the pool.
     * Returns how many that were.
     */
    int sweep() {
        int freed = freeFailedSlots();
        for (int before = -1; freed > before; ) {
            before = freed;
            for (int index = slots.nextTaken(0); index != Slot.NONE; index = slots.nextTaken(index + 1)) {
                Slot slot = slots.get(index);
                if (slot.handle != 0 && slot.isFinished() && slot.failure == null && isForgettable(slot)) {
                    board.edges.removeAll(slot);
                    retire(slot);
                    freed++;
                }
            }
        }
        return freed;
    }

    /** A completed slot's sequence number is that of the first job that cannot depend on it. */
    private int freeFailedSlots() {
        long oldestUnfinished = Long.MAX_VALUE;
        for (int index = slots.nextTaken(0); index != Slot.NONE; index = slots.nextTaken(index + 1)) {
            if (!slots.get(index).isFinished()) {
                oldestUnfinished = Math.min(oldestUnfinished, slots.get(index).sequence);
            }
        }
        int freed = 0;
        for (int index = slots.nextTaken(0); index != Slot.NONE; index = slots.nextTaken(index + 1)) {
            if (slots.get(index).handle == 0 && slots.get(index).sequence <= oldestUnfinished) {
                slots.giveBack(index);
                freed++;
            }
        }
        return freed;
    }

    /** Whether it leads to no other job, and each of its containers is closed or waits for a later writer anyway. */
    private boolean isForgettable(Slot slot) {
        for (int edge = slot.firstEdge; edge != Slot.NONE; edge = board.edges.next(edge)) {
            if (slots.pending(board.edges.predecessor(edge)) != null) {
                return false;
            }
        }
        for (Grant grant : slot.job().claims) {
            Guard guard = grant.guard();
            Slot writer = slots.pending(guard.claims().lastWriter);
            if (guard.isOpen() && (writer == null || writer.sequence <= slot.sequence)) {
                return false;
            }
        }
        return true;
    }
}
