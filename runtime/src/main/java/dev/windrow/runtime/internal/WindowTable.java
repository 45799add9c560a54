package dev.windrow.runtime.internal;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds each thread's window on one container. It is a base class, since a field would cost every access a load. */
public abstract sealed class WindowTable permits Guard {
    volatile Window ownerWindow = Window.NONE;

    private volatile Window[] windows = {};
    private Window[] table = {Window.NONE};

    WindowTable() {}

    /** Returns the calling thread's window if {@link Window#isMine()} says so. */
    public final Window window() {
        Window[] entries = table;
        return entries[(int) Thread.currentThread().threadId() & (entries.length - 1)];
    }

    /** Returns the calling thread's open window, wherever the table put it. */
    public final @Nullable Window mine() {
        Window hashed = window();
        if (hashed.isMine()) {
            return hashed;
        }
        for (Window window : windows) {
            if (window.isMine()) {
                return window;
            }
        }
        return null;
    }

    /** Returns the window of a thread of the job system that holds the claims. */
    public final Window windowOf(Seat seat) {
        Window window = window();
        return window.seat == seat && window != Window.NONE ? window : admit(seat);
    }

    /** Keeps a window for each thread of a job system, even while it is shut. */
    synchronized void admitCrew(Seat[] seats) {
        Window[] crew = Arrays.stream(seats).map(this::findOrCreate).toArray(Window[]::new);
        for (Window window : crew) {
            window.employed = true;
        }
        install(crew);
    }

    synchronized Window admit(Seat seat) {
        Window window = findOrCreate(seat);
        if (!holds(window)) {
            install(window);
        }
        return window;
    }

    private boolean holds(Window wanted) {
        for (Window window : windows) {
            if (window == wanted) {
                return true;
            }
        }
        return false;
    }

    private Window findOrCreate(Seat seat) {
        for (Window window : windows) {
            if (window.seat == seat) {
                return window;
            }
        }
        return new Window(seat);
    }

    private void install(Window... added) {
        Window[] all = windows.length == 0
                ? added
                : Stream.concat(Arrays.stream(windows).filter(this::isInUse), Arrays.stream(added))
                        .distinct()
                        .toArray(Window[]::new);
        Window[] entries = Window.tableOf(all);
        // The volatile store also orders the table's entries before the table, which readers load plainly.
        windows = all;
        table = entries;
    }

    private boolean isInUse(Window window) {
        return window == ownerWindow || ((window.employed || !window.isShut()) && !window.seat.hasEnded());
    }
}
