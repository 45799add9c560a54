package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Seat;
import dev.windrow.runtime.memory.Allocator;

/** What a kernel can ask of the thread that runs it. It is valid on that thread, for that call. */
public final class Worker {
    private final Runner runner;
    private Allocator scratch = Allocator.frame();
    private boolean scratchUsed;

    Worker(Runner runner) {
        this.runner = runner;
    }

    /** Returns the value given to {@link JobSystem#scheduleWith}, or 0. */
    public long argument() {
        return runner.slot().argument;
    }

    /** Returns the number of the current range, which is the same on every machine. A single job has range 0. */
    public int range() {
        return runner.range();
    }

    /** Returns this thread's number, below {@link #seats()}. It varies from run to run, so keep it out of results. */
    public int seat() {
        return runner.seat();
    }

    /** Returns how many threads the job system has, counting its owner and its I/O thread. */
    public int seats() {
        return runner.board.seats();
    }

    /** Returns an allocator whose containers are closed when the current range ends. */
    public Allocator scratch() {
        if (!runner.isRunningHere()) {
            throw new IllegalStateException("A Worker is valid only inside the kernel call that received it");
        }
        if (!scratch.isOpen()) {
            scratch = Allocator.frame();
        }
        scratchUsed = true;
        return scratch;
    }

    Object system() {
        return runner.board;
    }

    void endRange(Seat seat) {
        if (scratchUsed) {
            scratchUsed = false;
            scratch.rewind();
        }
        seat.bequeath();
    }

    void close() {
        scratch.close();
    }
}
