package dev.windrow.runtime.internal;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** What the guard knows of one thread. Only that thread changes it. */
public final class Seat {
    /** The job that a thread is running, for the guard's messages and for ordered output. */
    public interface Shift {
        String jobName();

        /** The thread's number within its job system. */
        int seat();

        int range();

        /** Passes over the next steps of a sequence, once the current single one has ended. */
        void skipSteps(int count);

        /** The owner of the job system, who inherits the containers that jobs create. */
        Seat employer();
    }

    private static final Map<Thread, Seat> SEATS = new WeakHashMap<>();
    private static final ThreadLocal<Seat> CURRENT = ThreadLocal.withInitial(() -> of(Thread.currentThread()));

    @SuppressWarnings("unused") // Keeps the key off its neighbour's cache line.
    private long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

    /** The thread's id, complemented inside a job. So one store shuts all the windows that it had outside. */
    long key;

    final long threadId;
    private final WeakReference<Thread> thread;
    private final ArrayList<Guard> createdInJob = new ArrayList<>();
    private @Nullable Shift shift;

    private Seat(Thread thread) {
        this.thread = new WeakReference<>(thread);
        threadId = thread.threadId();
        key = threadId;
    }

    public static Seat current() {
        return CURRENT.get();
    }

    public static Seat of(Thread thread) {
        synchronized (SEATS) {
            return SEATS.computeIfAbsent(thread, Seat::new);
        }
    }

    public boolean isCurrent() {
        return threadId == Thread.currentThread().threadId();
    }

    public boolean isCurrentOutsideJobs() {
        return key == Thread.currentThread().threadId();
    }

    public boolean inJob() {
        return key < 0;
    }

    public void enterJob(Shift entered) {
        // Storing a reference costs a GC barrier, and this one rarely changes.
        if (shift != entered) {
            shift = entered;
        }
        key = ~threadId;
    }

    public void leaveJob() {
        key = threadId;
    }

    /** Lets go of a job system that has closed. */
    public void retire() {
        shift = null;
    }

    /** Valid inside a job. */
    public Shift shift() {
        if (shift == null) {
            throw new IllegalStateException("No job is running on this thread");
        }
        return shift;
    }

    void created(Guard guard) {
        createdInJob.add(guard);
    }

    /** Passes the containers that the last range created, and left open, to the job system's owner. */
    public void bequeath() {
        while (!createdInJob.isEmpty()) {
            createdInJob.removeLast().bequeath(this, shift().employer());
        }
    }

    boolean hasEnded() {
        Thread alive = thread.get();
        return alive == null || alive.getState() == Thread.State.TERMINATED;
    }

    String threadName() {
        Thread alive = thread.get();
        return alive == null || alive.getName().isEmpty() ? "#" + threadId : alive.getName();
    }
}
