package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Collector;
import dev.windrow.runtime.internal.Seat;
import dev.windrow.runtime.internal.Window;
import dev.windrow.runtime.jobs.Grant.Use;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs jobs on one thread: their phases, the guard's windows around them, and what they make ready. */
final class Runner implements Seat.Shift {
    /** Each thread that joins a loop wakes two more, so that no one pays for all the system calls. */
    private static final int WAKES_PER_INVITATION = 2;

    final Board board;
    final Publisher publisher;

    private final int seatNumber;
    private final Seat seat;
    private final Seat employer;
    private final Predicate<Slot> mayContinueWith;
    private final Worker worker = new Worker(this);
    private @Nullable JobListener listener;

    @SuppressWarnings("unused") // Keeps the next four off the cache line of another thread's runner.
    private long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

    private int slotIndex;
    private int range;
    private int skippedSteps;

    /** Whether the phase in hand has ordered output. */
    private boolean collects;

    Runner(Board board, int seatNumber, Seat seat, Seat employer, Predicate<Slot> mayContinueWith) {
        this.board = board;
        this.publisher = new Publisher(board);
        this.seatNumber = seatNumber;
        this.seat = seat;
        this.employer = employer;
        this.mayContinueWith = mayContinueWith;
    }

    /** Works on a slot that this thread has taken, and then on a chain of the jobs that it makes ready. */
    void run(Slot taken) {
        seat.enterJob(this);
        try {
            for (Slot slot = taken; slot != null; ) {
                slotIndex = slot.index;
                slot = advance(slot) ? finish(slot) : null;
            }
        } finally {
            seat.leaveJob();
        }
    }

    /** Returns true if the job is over, and false if other threads will take it from here. */
    private boolean advance(Slot slot) {
        Phase[] phases = slot.job().phases;
        int number = slot.sharedPhase;
        if (number == Slot.NONE) {
            if (slot.honourCancel()) {
                return true;
            }
        } else if (!help(slot, (Phase.Ranged) phases[number])) {
            return false;
        }
        while (++number < phases.length && slot.failure == null) {
            if (phases[number] instanceof Phase.Single single) {
                runSingle(slot, single);
                number += skippedSteps;
            } else if (!lead(slot, (Phase.Ranged) phases[number], number)) {
                return false;
            }
        }
        return true;
    }

    private void runSingle(Slot slot, Phase.Single phase) {
        Grant[] grants = phase.grants();
        range = 0;
        skippedSteps = 0;
        try {
            enter(slot);
            open(grants, true);
            beginCollecting(grants, 1);
            try {
                phase.kernel().run(worker);
            } finally {
                worker.endRange(seat);
            }
            merge(grants, 1);
        } catch (Throwable e) {
            slot.fail(0, e);
        }
        leave(slot, grants);
    }

    /** Starts a loop. Returns true if this thread also ended it. */
    private boolean lead(Slot slot, Phase.Ranged phase, int number) {
        SharedLoop loop = slot.loop;
        if (!begin(slot, phase)) {
            leave(slot, phase.grants());
            return true;
        }
        boolean mayShare = loop.ranges > 1 && board.workerCount > 0 && slot.priority.isForWorkers();
        if (mayShare && !phase.advice().runsAlone(loop.length)) {
            slot.sharedPhase = number;
            return share(slot, phase, true);
        }
        long began = mayShare ? System.nanoTime() : 0;
        runRanges(slot, phase, 0, loop.ranges);
        if (mayShare) {
            phase.advice().learn(loop.length, System.nanoTime() - began);
        }
        endLoop(slot, phase);
        leave(slot, phase.grants());
        return true;
    }

    private boolean begin(Slot slot, Phase.Ranged phase) {
        try {
            enter(slot);
            if (phase.readsLength()) {
                for (Grant grant : phase.grants()) {
                    windowOf(grant).openToRead();
                }
            }
            int length = phase.length().getAsInt();
            if (length < 0) {
                throw new IllegalArgumentException("The length of a range job cannot be negative: " + length);
            }
            slot.loop.begin(length, phase.grainFor(length));
            open(phase.grants(), false);
            beginCollecting(phase.grants(), slot.loop.ranges);
            return true;
        } catch (Throwable e) {
            slot.fail(0, e);
            return false;
        }
    }

    /** Takes up an invitation, whose place in the loop passes to this thread. Returns true if it ended the loop. */
    private boolean help(Slot slot, Phase.Ranged phase) {
        try {
            enter(slot);
        } catch (Throwable e) {
            slot.fail(0, e);
            slot.loop.abandonUnclaimedRanges();
        }
        open(phase.grants(), false);
        return share(slot, phase, false);
    }

    private boolean share(Slot slot, Phase.Ranged phase, boolean leads) {
        SharedLoop loop = slot.loop;
        int page = slot.page();
        long bit = slot.bit();
        // While ranges remain there is always an invitation out, or in the hands of a thread about to renew it.
        if (loop.hasUnclaimedRanges()) {
            loop.addMember();
            board.publish(slot.priority, page, bit, WAKES_PER_INVITATION);
        }
        boolean yields = slot.priority == Priority.BACKGROUND && seatNumber != 0;
        int divisor = yields ? Integer.MAX_VALUE : 2 * (board.workerCount + 1);
        long began = leads ? System.nanoTime() : 0;
        int ran = 0;
        for (long claim; (claim = loop.claim(divisor)) != 0; ) {
            runRanges(slot, phase, (int) (claim >>> 32), (int) claim);
            ran += (int) claim - (int) (claim >>> 32);
            if (yields && board.ready.hasAny(Priority.FRAME)) {
                break;
            }
        }
        if (leads && ran > 0) {
            phase.advice().learn(loop.length, (System.nanoTime() - began) / ran * loop.ranges);
        }
        leave(slot, phase.grants());
        boolean withdrew = !loop.hasUnclaimedRanges() && board.ready.take(slot.priority, page, bit) != Slot.NONE;
        if (!loop.removeMembers(withdrew ? 2 : 1)) {
            return false;
        }

        endLoop(slot, phase);
        return true;
    }

    private void runRanges(Slot slot, Phase.Ranged phase, int first, int end) {
        int length = slot.loop.length;
        int grain = slot.loop.grain;
        try {
            for (range = first; range < end && !hasFailedEarlier(slot); range++) {
                int start = range * grain;
                int count = Math.min(grain, length - start);
                for (Grant grant : phase.grants()) {
                    if (grant.use() == Use.WRITE) {
                        windowOf(grant).openRange(grant.offset() + start, count);
                    } else if (grant.collects()) {
                        windowOf(grant).openToCollect();
                    }
                }
                try {
                    phase.kernel().run(start, start + count, worker);
                } finally {
                    worker.endRange(seat);
                }
            }
        } catch (Throwable e) {
            slot.fail(range, e);
            slot.loop.abandonUnclaimedRanges();
        }
    }

    /** Ranges below a failed one still run, so that the lowest failure is always the one reported. */
    private boolean hasFailedEarlier(Slot slot) {
        Failure failure = slot.failure;
        return failure != null && failure.range < range;
    }

    private void endLoop(Slot slot, Phase.Ranged phase) {
        try {
            if (slot.failure == null) {
                merge(phase.grants(), slot.loop.ranges);
            }
        } catch (Throwable e) {
            slot.fail(0, e);
        }
    }

    private void enter(Slot slot) {
        JobListener current = board.listener;
        if (current != null) {
            listener = current;
            current.started(slot.handle, slot.job(), seatNumber);
        }
    }

    private void open(Grant[] grants, boolean alone) {
        collects = false;
        for (Grant grant : grants) {
            Window window = windowOf(grant);
            if (grant.collects()) {
                window.openToCollect();
                collects = true;
            } else if (grant.writes()) {
                window.openToWrite(alone);
            } else {
                window.openToRead();
            }
        }
    }

    private void leave(Slot slot, Grant[] grants) {
        for (Grant grant : grants) {
            grant.guard().shut(windowOf(grant));
        }
        JobListener current = listener;
        if (current != null) {
            listener = null;
            try {
                current.stopped(slot.handle, slot.job(), seatNumber);
            } catch (Throwable e) {
                slot.fail(Integer.MAX_VALUE, e);
            }
        }
    }

    private Window windowOf(Grant grant) {
        return grant.guard().windowOf(seat);
    }

    private void beginCollecting(Grant[] grants, int ranges) {
        for (int i = 0; collects && i < grants.length; i++) {
            Grant grant = grants[i];
            if (grant.collects()) {
                grant.guard().core(Collector.class).begin(board.seats(), ranges);
            }
        }
    }

    private void merge(Grant[] grants, int ranges) {
        for (int i = 0; collects && i < grants.length; i++) {
            Grant grant = grants[i];
            if (grant.collects()) {
                grant.guard().core(Collector.class).merge(ranges, grant.use() == Use.APPEND);
            }
        }
    }

    /** Ends a job. Returns one of the jobs that this makes ready for this thread to run next, and publishes the rest. */
    private @Nullable Slot finish(Slot slot) {
        long handle = slot.handle;
        Failure failure = slot.failure;
        if (failure != null && failure.handle == handle) {
            board.failures.add(failure);
        }
        int waiting = slot.finish(failure != null);
        if (board.owner.isAnyAsleep() && board.awaited == handle) {
            board.owner.wake(1);
        }
        Slot next = null;
        while (waiting != Slot.NONE) {
            Slot waiter = board.slots.get(waiting);
            waiting = waiter.nextWaiter;
            if (failure != null) {
                waiter.inherit(failure);
            }
            if (!board.resolve(waiter)) {
                continue;
            }
            if (next == null && mayContinueWith.test(waiter)) {
                next = waiter;
            } else {
                publisher.add(waiter);
            }
        }
        publisher.flush();
        return next;
    }

    Slot slot() {
        return board.slots.get(slotIndex);
    }

    boolean isRunningHere() {
        return seat.inJob() && seat.isCurrent();
    }

    void close() {
        worker.close();
        seat.retire();
    }

    @Override
    public String jobName() {
        return slot().job().name();
    }

    @Override
    public int seat() {
        return seatNumber;
    }

    @Override
    public int range() {
        return range;
    }

    @Override
    public void skipSteps(int count) {
        skippedSteps = count;
    }

    @Override
    public Seat employer() {
        return employer;
    }
}
