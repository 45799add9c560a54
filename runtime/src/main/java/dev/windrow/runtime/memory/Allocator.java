package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.Ledger;
import dev.windrow.runtime.internal.Seat;
import java.util.List;

/**
 * A source of off-heap memory for containers. Closing it closes all of them.
 *
 * <p>Any thread may allocate, and then owns the new container. {@link #close}, {@link #rewind} and {@link #handOver}
 * need the calling thread to own every open container, with no job pending on one and no other thread using one.
 * Otherwise they throw and change nothing.
 */
public final class Allocator implements AutoCloseable {
    final Ledger ledger;

    private Allocator(boolean rewinds) {
        ledger = new Ledger(rewinds);
    }

    /** Returns an allocator whose containers live until they are closed. */
    public static Allocator persistent() {
        return new Allocator(false);
    }

    /** Returns an allocator for arrays that live until the next {@link #rewind}. It reuses their memory. */
    public static Allocator frame() {
        return new Allocator(true);
    }

    /** Closes every container of a frame allocator, and keeps the memory for the next ones. */
    public void rewind() {
        if (!ledger.rewinds()) {
            throw new IllegalStateException("A persistent allocator cannot rewind. Use Allocator.frame()");
        }
        ledger.rewind();
    }

    /** Returns the bytes that its open containers hold. */
    public long liveBytes() {
        return ledger.liveBytes();
    }

    /** Returns a line for each container that is still open, with its type, name and bytes. */
    public List<String> leakReport() {
        return ledger.describeOpen();
    }

    /** Makes {@code heir} the owner of every open container. The thread need not have started. */
    public void handOver(Thread heir) {
        ledger.handOver(Seat.of(heir));
    }

    public boolean isOpen() {
        return ledger.isOpen();
    }

    /** Frees all that it handed out. Closing again does nothing. */
    @Override
    public void close() {
        ledger.close();
    }
}
