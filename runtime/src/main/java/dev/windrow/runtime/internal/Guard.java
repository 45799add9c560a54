package dev.windrow.runtime.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides which thread may touch one container, and when its memory may go.
 *
 * <p>There are two ways in. The fast one is a {@link Window}: plain fields that only their own thread changes, so the
 * JIT hoists the check out of loops. The owner has a window outside jobs, and the scheduler opens one for each
 * declaration of a running job. Since a hoisted check cannot be revoked, only the owner may free or move the memory,
 * and only while no job holds a claim.
 *
 * <p>The slow way is a pin: a count in the atomic {@code state}, which any thread may take outside jobs. Claims and
 * the lock that covers closing and growth live in the same word, so each conflict is decided by one compare-and-set,
 * and the loser throws. Nothing here ever waits.
 */
public final class Guard extends WindowTable {
    private static final long READ_PIN = 1;
    private static final long WRITE_PIN = 1L << 24;
    private static final long PINS = (1L << 48) - 1;
    private static final long WRITE_PINS = PINS & -WRITE_PIN;
    private static final long READ_CLAIM = 1L << 48;
    private static final long WRITE_CLAIM = 1L << 49;
    private static final long CLAIMS = READ_CLAIM | WRITE_CLAIM;
    private static final long LOCKED = 1L << 50;
    private static final long CLOSING = 1L << 51;
    private static final long CLOSED = 1L << 52;

    private static final VarHandle STATE = Handles.field(MethodHandles.lookup(), "state", long.class);

    private static @Nullable Function<Object, Guard> lookup;

    final boolean recyclable;
    int ledgerIndex;

    private final Storage storage;
    private final Claims claims = new Claims();
    private volatile long state;
    private long ownerMode;
    private int generation;
    private Class<?> kind = Object.class;
    private @Nullable String name;
    private @Nullable Object core;

    Guard(Ledger ledger, boolean recyclable) {
        this.storage = new Storage(ledger);
        this.recyclable = recyclable;
    }

    /** Lets the container class reveal its guard to sibling modules without a public method. */
    public static void revealWith(Function<Object, Guard> accessor) {
        lookup = accessor;
    }

    public static Guard of(Object container) {
        if (lookup == null) {
            throw new IllegalArgumentException("Not a container: " + container);
        }
        return lookup.apply(container);
    }

    synchronized void open(Class<?> containerKind) {
        Seat seat = Seat.current();
        kind = containerKind;
        name = null;
        state = 0;
        setOwner(seat, seat.inJob() ? Window.IN_JOB : Window.OUTSIDE_JOBS);
        if (seat.inJob()) {
            seat.created(this);
        }
    }

    /** Returns a new container's zeroed memory, or closes the container if there is none to be had. */
    @OutOfLine // Keeps an array's constructor small enough to inline, so that the JIT can remove the object.
    public long allocateFixed(long bytes) {
        return storage.ledger.rewinds() ? bump(bytes) : allocateBuffer(bytes).address();
    }

    private long bump(long bytes) {
        try {
            return storage.bump(bytes);
        } catch (OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    /** As {@link #allocateFixed}, for memory that may grow. */
    public Buffer allocateBuffer(long bytes) {
        try {
            Buffer buffer = storage.newBuffer();
            buffer.reserve(bytes);
            return buffer;
        } catch (OutOfMemoryError e) {
            close();
            throw e;
        }
    }

    public Storage storage() {
        return storage;
    }

    /** Attaches the internal state that bulk operations in sibling modules work on. */
    public void setCore(Object state) {
        core = state;
    }

    public @Nullable Object core() {
        return core;
    }

    public <T> T core(Class<T> type) {
        if (core == null) {
            throw new IllegalArgumentException(describe() + " has no " + type.getSimpleName());
        }
        return type.cast(core);
    }

    public void setName(String newName) {
        name = newName;
    }

    public @Nullable String name() {
        return name;
    }

    public String describe() {
        return Violations.describe(kind, name);
    }

    /** Changes when the container closes, which tells it from a later user of the same guard. */
    public int generation() {
        return generation;
    }

    public boolean isOpen() {
        return (state & CLOSED) == 0;
    }

    // Access

    /** Gains access to the whole container, and returns what {@link #leave} needs. */
    public long enter(boolean write) {
        Window window = window();
        return window.isMine() && window.count(write) == Window.ALL ? 0 : enter(0, Window.ALL, write);
    }

    /** As {@link #enter(boolean)}, to read what any index would reveal, such as the length of a list. */
    public long enterAnywhere() {
        Window window = mine();
        return window != null && window.count(false) > 0 ? 0 : enter(0, Window.ALL, false);
    }

    /** Gains access to some indices, by window or by pin, and returns what {@link #leave} needs. */
    public long enter(int start, int count, boolean write) {
        Window window = mine();
        if (window != null) {
            if (!window.allows(start, count, write)) {
                throw denied(window, start, count, write);
            }
            return 0;
        }
        Seat seat = Seat.current();
        if (seat.inJob()) {
            throw isOpen() ? Violations.undeclared(describe(), write) : Violations.closed(describe());
        }
        long pin = write ? WRITE_PIN : READ_PIN;
        acquire(pin, CLOSED | LOCKED | (write ? CLAIMS : WRITE_CLAIM), write ? "write" : "read");
        return pin;
    }

    /** Gains the right to move or replace the memory, and returns what {@link #leave} needs. */
    public long enterToResize() {
        soleWindow();
        if (isClaimed()) {
            return 0;
        }
        acquire(LOCKED, ~0L, "change");
        return LOCKED;
    }

    public void leave(long entry) {
        if (entry != 0) {
            STATE.getAndAdd(this, -entry);
        }
    }

    /** Checks that the caller is the owner, or a single job that writes the container, or a job that collects. */
    public Window soleOrCollectingWindow() {
        Window window = mine();
        return window != null && (window.isSole() || window.isCollecting()) ? window : soleWindow();
    }

    /** Checks that the caller is the owner, or a single job that writes the container. */
    public Window soleWindow() {
        Window window = mine();
        if (window == null || window.isPinned()) {
            window = requireOwner("change");
        }
        if (!window.isSole()) {
            throw denied(window, 0, Window.ALL, true);
        }
        return window;
    }

    /** Works out why the calling thread's open window does not cover an access. */
    public RuntimeException denied(Window window, int start, int count, boolean write) {
        if (!isOpen()) {
            return Violations.closed(describe());
        }
        if (window.seat.inJob()) {
            return Violations.beyondDeclaration(describe(), window, start, count, write);
        }
        return window == ownerWindow ? conflict(state, write ? "write" : "read") : Violations.pinnedToRead(describe());
    }

    /** Pins the container until {@link #unpin}, and opens a window for that time. */
    public Window pin(boolean write) {
        enter(0, Window.ALL, write);
        synchronized (this) {
            Window window = admit(Seat.current());
            window.openPinned(write);
            return window;
        }
    }

    public void unpin(Window window) {
        if (!window.isMine()) {
            throw new IllegalStateException(
                    "Close the pin on " + describe() + " on the thread that made it, outside jobs");
        }
        long pin = window.count(true) == 0 ? READ_PIN : WRITE_PIN;
        window.shut();
        leave(pin);
    }

    private void acquire(long amount, long conflicts, String action) {
        long seen;
        do {
            seen = state;
            if ((seen & conflicts) != 0) {
                throw conflict(seen & conflicts, action);
            }
        } while (!STATE.compareAndSet(this, seen, seen + amount));
    }

    private RuntimeException conflict(long cause, String action) {
        if ((cause & CLOSED) != 0 || cause == CLOSING) {
            return Violations.closed(describe());
        }
        if ((cause & CLAIMS) != 0) {
            return Violations.claimed(action, describe(), claims.blockingJob());
        }
        return Violations.busy(action, describe(), (cause & LOCKED) != 0);
    }

    // Jobs

    public Claims claims() {
        return claims;
    }

    boolean isClaimed() {
        return (state & CLAIMS) != 0;
    }

    /** Records that a job was scheduled, and narrows the owner's window to what that job leaves safe. */
    public void claim(Claims.Holder system, boolean write) {
        Window owner = isOwnerHere() ? ownerWindow : requireOwner("schedule a job on");
        if (claims.holder != system) {
            employ(system);
        }
        if ((write ? claims.writers : claims.readers) == 0) {
            acquire(
                    write ? WRITE_CLAIM : READ_CLAIM,
                    CLOSED | CLOSING | (write ? PINS : WRITE_PINS),
                    "schedule a job on");
        } else if ((state & CLOSING) != 0) {
            throw Violations.closed(describe());
        }
        if (write) {
            claims.writers++;
        } else {
            claims.readers++;
        }
        restOwner(owner);
    }

    /** Records that a job was completed. */
    public void release(boolean write) {
        if ((write ? --claims.writers : --claims.readers) == 0) {
            leave(write ? WRITE_CLAIM : READ_CLAIM);
            restOwner(ownerWindow);
        }
    }

    /** Ends a running job's access. */
    public void shut(Window window) {
        if (window == ownerWindow) {
            restOwner(window);
        } else {
            window.shut();
        }
    }

    private void restOwner(Window window) {
        boolean readable = claims.writers == 0 && isOpen();
        boolean writable = readable && claims.readers == 0;
        window.open(ownerMode, 0, readable ? Window.ALL : 0, writable ? Window.ALL : 0, writable);
    }

    private synchronized void employ(Claims.Holder system) {
        if (isClaimed()) {
            throw Violations.otherSystem(describe(), claims.blockingJob());
        }
        admitCrew(system.crew());
        claims.holder = system;
        claims.lastWriter = 0;
        claims.readersSinceWrite.clear();
    }

    // Ownership and lifetime

    /** The owner's thread is not the owner while it runs a job, though that job may use the same window. */
    private boolean isOwnerHere() {
        return ownerWindow.isMine() && ownerWindow.seat.inJob() == (ownerMode == Window.IN_JOB);
    }

    private synchronized Window requireOwner(String action) {
        if (!isOpen()) {
            throw Violations.closed(describe());
        }
        Seat seat = Seat.current();
        if (!isOwnerHere()) {
            if (seat.inJob()) {
                throw action.equals("change")
                        ? Violations.undeclared(describe(), true)
                        : Violations.insideJob(action, describe());
            }
            if (!ownerWindow.seat.hasEnded()) {
                throw Violations.notOwner(action, describe(), ownerWindow.seat.threadName());
            }
            acquire(LOCKED, ~0L, action);
            passTo(seat);
        }
        return ownerWindow;
    }

    private synchronized void setOwner(Seat seat, long mode) {
        if (ownerWindow.seat != seat || ownerWindow == Window.NONE) {
            ownerWindow.shut();
            ownerWindow = admit(seat);
        }
        ownerMode = mode;
        restOwner(ownerWindow);
    }

    /** Shuts out every other thread, until {@link #unlock}, {@link #passTo} or {@link #dispose}. */
    void lock(String action) {
        if (!isOwnerHere()) {
            requireOwner(action);
        }
        acquire(LOCKED, ~0L, action);
    }

    void unlock() {
        leave(LOCKED);
    }

    void passTo(Seat heir) {
        setOwner(heir, Window.OUTSIDE_JOBS);
        unlock();
    }

    public void handOver(Seat heir) {
        lock("hand over");
        passTo(heir);
    }

    synchronized void bequeath(Seat creator, Seat heir) {
        if (isOpen() && ownerWindow.seat == creator && ownerMode == Window.IN_JOB) {
            handOver(heir);
        }
    }

    public void close() {
        if ((state & (CLOSED | CLOSING)) != 0) {
            return;
        }
        lock("close");
        try {
            closeViews();
        } catch (RuntimeException e) {
            unlock();
            throw e;
        }
        dispose();
    }

    public boolean isClosing() {
        return (state & CLOSING) != 0;
    }

    /** Refuses further jobs. The one that was just scheduled will call {@link #closeFromJob}. */
    public void beginClosing() {
        STATE.getAndBitwiseOr(this, CLOSING);
    }

    public void closeFromJob() {
        try {
            closeViews();
        } catch (RuntimeException e) {
            STATE.getAndBitwiseAnd(this, ~CLOSING);
            throw e;
        }
        free();
    }

    void closeViews() {
        try {
            storage.closeViews();
        } catch (IllegalStateException e) {
            throw Violations.viewInUse(describe(), e);
        }
    }

    void dispose() {
        ownerWindow.open(ownerMode, 0, 0, 0, false);
        free();
    }

    private void free() {
        generation++;
        // Under the ledger's lock, so that a closing allocator sees the container either open or gone.
        synchronized (storage.ledger) {
            STATE.getAndBitwiseOr(this, CLOSED);
            storage.free();
            storage.ledger.forget(this);
        }
    }
}
