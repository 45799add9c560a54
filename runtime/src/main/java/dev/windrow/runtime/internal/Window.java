package dev.windrow.runtime.internal;

import java.util.Arrays;

/** The indices of one container that one thread may read and write right now. */
public final class Window {
    /** A count that covers any container. */
    public static final int ALL = Integer.MAX_VALUE;

    static final long OUTSIDE_JOBS = 0;
    static final long IN_JOB = -1;
    private static final long SHUT = 1L << 62;

    private static final int MAX_TABLE_LENGTH = 1024;

    /** Fills the gaps of a table. It is never opened. */
    static final Window NONE = new Window(Seat.current());

    @SuppressWarnings("unused") // Each range writes its own window: keep them on separate cache lines.
    private long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

    /** When this is open, as the mask that turns the seat's key into its thread id at such times only. */
    private long mode = SHUT;

    private int start;
    private int readCount;
    private int writeCount;
    private boolean sole;
    private boolean collecting;
    private boolean pinned;
    /** While it collects: where the range's next output goes, and how far there is room. Each range starts with none. */
    public long cursor;

    public long limit;

    final Seat seat;

    /** Whether the thread works for a job system, and so keeps this window while it is shut. */
    boolean employed;

    Window(Seat seat) {
        this.seat = seat;
    }

    /** Whether this is open, to the calling thread. The other accessors mean nothing otherwise. */
    public boolean isMine() {
        return (seat.key ^ mode) == Thread.currentThread().threadId();
    }

    public int start() {
        return start;
    }

    public int count(boolean write) {
        return write ? writeCount : readCount;
    }

    public boolean allows(int index, boolean write) {
        return Integer.compareUnsigned(index - start, count(write)) < 0;
    }

    boolean allows(int from, int count, boolean write) {
        return from >= start && (long) from + count <= (long) start + count(write) && count(write) > 0;
    }

    /** Whether no other thread has a window, so that the container may change its size. */
    public boolean isSole() {
        return sole;
    }

    /** Whether this comes from a pin, which does not keep the owner from writing. */
    public boolean isPinned() {
        return pinned;
    }

    /** Whether the job gives this container ordered output, in place of indexed access. */
    public boolean isCollecting() {
        return collecting;
    }

    public Seat seat() {
        return seat;
    }

    public void openToRead() {
        open(IN_JOB, 0, ALL, 0, false);
    }

    public void openToWrite(boolean alone) {
        open(IN_JOB, 0, ALL, ALL, alone);
    }

    public void openRange(int from, int count) {
        open(IN_JOB, from, count, count, false);
    }

    public void openToCollect() {
        open(IN_JOB, 0, 0, 0, false);
        collecting = true;
    }

    void openPinned(boolean write) {
        open(OUTSIDE_JOBS, 0, ALL, write ? ALL : 0, false);
        pinned = true;
    }

    void open(long when, int from, int readable, int writable, boolean alone) {
        mode = when;
        start = from;
        readCount = readable;
        writeCount = writable;
        sole = alone;
        collecting = false;
        limit = 0;
        pinned = false;
    }

    void shut() {
        open(SHUT, 0, 0, 0, false);
    }

    boolean isShut() {
        return mode == SHUT;
    }

    /**
     * Returns the smallest table that gives each window its own entry at {@code threadId & (length - 1)}. If there is
     * none, the earlier windows win, and the threads of the others take the guard's slow path.
     */
    static Window[] tableOf(Window[] windows) {
        for (int length = 1; ; length *= 2) {
            var table = new Window[length];
            Arrays.fill(table, NONE);
            boolean collided = false;
            for (Window window : windows) {
                int entry = (int) window.seat.threadId & (length - 1);
                if (table[entry] == NONE) {
                    table[entry] = window;
                } else {
                    collided = true;
                }
            }
            if (!collided || length == MAX_TABLE_LENGTH) {
                return table;
            }
        }
    }
}
