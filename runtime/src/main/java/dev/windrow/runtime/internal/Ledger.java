package dev.windrow.runtime.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The state of an allocator: its open containers and their bytes. */
public final class Ledger {
    private final ArrayList<Guard> open = new ArrayList<>();
    private final ArrayList<Guard> spare = new ArrayList<>();
    private final AtomicLong liveBytes = new AtomicLong();
    private final @Nullable BumpRegion region;
    private boolean closed;

    public Ledger(boolean rewinds) {
        region = rewinds ? new BumpRegion() : null;
    }

    /**
     * Registers a container that belongs to the calling thread.
     *
     * @param recyclable whether the container checks {@link Guard#generation()}, so that its guard can serve another
     *     after a rewind
     */
    @OutOfLine // Keeps an array's constructor small enough to inline, so that the JIT can remove the object.
    public synchronized Guard open(Class<?> kind, boolean recyclable) {
        if (closed) {
            throw new IllegalStateException("Cannot allocate a " + kind.getSimpleName() + ": the allocator is closed");
        }
        Guard guard = recyclable && !spare.isEmpty() ? spare.removeLast() : new Guard(this, recyclable && rewinds());
        guard.open(kind);
        guard.ledgerIndex = open.size();
        open.add(guard);
        return guard;
    }

    synchronized void forget(Guard guard) {
        Guard last = open.removeLast();
        if (last != guard) {
            last.ledgerIndex = guard.ledgerIndex;
            open.set(guard.ledgerIndex, last);
        }
        // A job that closed its container still holds a claim on the guard.
        if (guard.recyclable && !guard.isClaimed()) {
            spare.add(guard);
        }
    }

    public boolean rewinds() {
        return region != null;
    }

    synchronized long bump(long bytes) {
        long address = region == null ? 0 : region.allocate(bytes);
        charge(bytes);
        return address;
    }

    void charge(long bytes) {
        liveBytes.addAndGet(bytes);
    }

    public long liveBytes() {
        return liveBytes.get();
    }

    public synchronized boolean isOpen() {
        return !closed;
    }

    public synchronized List<String> describeOpen() {
        return open.stream()
                .map(guard -> guard.describe() + ": " + guard.storage().bytes() + " bytes")
                .toList();
    }

    public synchronized void rewind() {
        closeAll("rewind the allocator of");
        if (region != null) {
            region.rewind();
        }
    }

    public synchronized void close() {
        closeAll("close the allocator of");
        closed = true;
        if (region != null) {
            region.free();
        }
    }

    public synchronized void handOver(Seat heir) {
        lockAll("hand over", false);
        for (Guard guard : open) {
            guard.passTo(heir);
        }
    }

    private void closeAll(String action) {
        lockAll(action, true);
        while (!open.isEmpty()) {
            open.getLast().dispose();
        }
    }

    /** Locks every container or none, so that a refusal leaves all data in place. */
    private void lockAll(String action, boolean closeViews) {
        int locked = 0;
        try {
            for (; locked < open.size(); locked++) {
                open.get(locked).lock(action);
            }
            for (int i = 0; closeViews && i < locked; i++) {
                open.get(i).closeViews();
            }
        } catch (RuntimeException e) {
            for (int i = 0; i < locked; i++) {
                open.get(i).unlock();
            }
            throw e;
        }
    }
}
