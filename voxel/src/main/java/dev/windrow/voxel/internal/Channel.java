package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.internal.Window;
import java.lang.invoke.VarHandle;

/**
 * The core of an octree: its current encoding. Whoever the guard keeps from overlapping a rebuild reads that directly.
 * Other threads take a reference, so a rebuild never waits for them and never frees bytes under them.
 */
public final class Channel implements Storage.Share {
    private final Guard guard;
    private Encoding current;

    public Channel(Guard guard, Encoding first) {
        this.guard = guard;
        this.current = first;
        guard.storage().hold(this);
        guard.setCore(this);
    }

    /** Checks the guard, and returns an encoding that is valid until {@link #leave}. */
    public Encoding enter() {
        return isUndisturbed() ? current : retained();
    }

    public void leave(Encoding entered) {
        if (!isUndisturbed()) {
            entered.release();
        }
    }

    private boolean isUndisturbed() {
        Window window = guard.window();
        return window.isMine() && window.count(false) == Window.ALL && !window.isPinned();
    }

    /** Checks the guard, and returns an encoding that the caller has to release. */
    public Encoding retained() {
        long entry = guard.enter(false);
        try {
            while (true) {
                Encoding seen = current;
                VarHandle.acquireFence();
                if (seen.retain()) {
                    return seen;
                }
            }
        } finally {
            guard.leave(entry);
        }
    }

    /** Takes over a reference. The caller has passed {@link Guard#soleWindow()}. */
    public void publish(Encoding next) {
        Encoding old = current;
        VarHandle.releaseFence();
        current = next;
        old.release();
    }

    @Override
    public long bytes() {
        return current.ownedBytes();
    }

    @Override
    public void release() {
        current.release();
    }
}
