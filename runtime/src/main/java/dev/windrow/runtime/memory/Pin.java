package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Window;
import org.jspecify.annotations.Nullable;

/** A scope in which a thread other than the owner uses a container. Close it on the thread that made it. */
public final class Pin implements AutoCloseable {
    private static final Pin NOT_NEEDED = new Pin();

    /** Each thread chains its pins and reuses the closed ones, so that a render loop makes no garbage. */
    private static final ThreadLocal<Pin> SPARE = ThreadLocal.withInitial(Pin::new);

    private @Nullable Guard guard;
    private @Nullable Window window;
    private @Nullable Pin next;

    private Pin() {}

    static Pin of(Container container, boolean write) {
        container.requireOpen();
        Guard guard = container.guard;
        if (guard.mine() != null) {
            guard.enter(write);
            return NOT_NEEDED;
        }
        Pin pin = SPARE.get();
        while (pin.guard != null) {
            if (pin.next == null) {
                pin.next = new Pin();
            }
            pin = pin.next;
        }
        pin.window = guard.pin(write);
        pin.guard = guard;
        return pin;
    }

    @Override
    public void close() {
        if (guard != null && window != null) {
            guard.unpin(window);
            guard = null;
            window = null;
        }
    }
}
