package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Seat;
import dev.windrow.runtime.internal.Violations;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Off-heap data that jobs declare and the guard protects.
 *
 * <p>Which thread may do what:
 *
 * <ul>
 *   <li>A job may do what it declared.
 *   <li>The owner, at first the thread that allocated it, may do anything that does not conflict with a job that has
 *       not been completed. Only the owner may schedule jobs on it, resize it and close it. If the owner has ended,
 *       the next thread to try takes its place. What a job allocates goes to the owner of its job system.
 *   <li>Other threads may read it, and change it in place, under the same condition. Each such call pins the container,
 *       which is slow: put a loop inside {@link #pin()}.
 * </ul>
 *
 * <p>Anything else throws an {@link IllegalStateException} that says what to do.
 */
public abstract class Container implements AutoCloseable {
    static {
        Guard.revealWith(container -> ((Container) container).guard);
    }

    final Guard guard;
    final int generation;
    private @Nullable String name;

    protected Container(Allocator allocator) {
        guard = allocator.ledger.open(getClass(), false);
        generation = guard.generation();
    }

    Container(Guard guard, int generation) {
        this.guard = guard;
        this.generation = generation;
        this.name = guard.name();
    }

    /** Gives it a name for error messages, leak reports and traces. A slice shares the name of its array. */
    public Container named(String newName) {
        name = Objects.requireNonNull(newName, "name");
        if (isOpen()) {
            guard.setName(newName);
        }
        return this;
    }

    /** Returns the name that it was given, or else the name of its type. */
    public final String name() {
        String given = givenName();
        return given != null ? given : getClass().getNestHost().getSimpleName();
    }

    public final boolean isOpen() {
        return guard.isOpen() && guard.generation() == generation;
    }

    /** Lets the calling thread read at full speed, and keeps the container open and unclaimed by writers meanwhile. */
    public final Pin pin() {
        return Pin.of(this, false);
    }

    /** As {@link #pin()}, for reading and writing in place. No job may use the container meanwhile. */
    public final Pin pinForWriting() {
        return Pin.of(this, true);
    }

    /** Makes {@code heir} the owner. The thread need not have started. */
    public final void handOver(Thread heir) {
        requireOpen();
        guard.handOver(Seat.of(heir));
    }

    /** Frees its memory. Closing again does nothing. While a job or another thread uses it, this throws instead. */
    @Override
    public void close() {
        if (isOpen()) {
            guard.close();
        }
    }

    @Override
    public final String toString() {
        return Violations.describe(getClass(), givenName());
    }

    final void requireOpen() {
        if (!isOpen()) {
            throw Violations.closed(toString());
        }
    }

    private @Nullable String givenName() {
        return isOpen() ? guard.name() : name;
    }
}
