package dev.windrow.runtime.jobs;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;

/**
 * Parks and wakes a group of threads without losing a wake-up.
 *
 * <p>A sleeper announces itself, looks for work once more, and only then parks. A producer publishes its work and then
 * looks for sleepers. Both first steps are full fences, so at least one of the two sees the other.
 */
final class Sleepers {
    private final Thread[] threads;
    private final AtomicIntegerArray announced;

    /** Spares producers the search while all are awake. Raised before the flag, so it is never too low. */
    private final AtomicInteger count = new AtomicInteger();

    Sleepers(Thread... threads) {
        this.threads = threads;
        this.announced = new AtomicIntegerArray(threads.length);
    }

    /** Follow this with a last look for work, and then with {@link #withdraw} or {@link #sleep}. */
    void announce(int thread) {
        count.incrementAndGet();
        announced.set(thread, 1);
    }

    /** Returns false if a producer had already chosen this thread. */
    boolean withdraw(int thread) {
        boolean withdrawn = announced.get(thread) == 1 && announced.compareAndSet(thread, 1, 0);
        if (withdrawn) {
            count.decrementAndGet();
        }
        return withdrawn;
    }

    /** Parks until woken. Returns whether the thread was interrupted; that flag is cleared, or parking would spin. */
    boolean sleep(int thread) {
        boolean interrupted = false;
        while (isAsleep(thread)) {
            interrupted |= Thread.interrupted();
            LockSupport.park(this);
        }
        return interrupted;
    }

    boolean isAsleep(int thread) {
        return announced.get(thread) == 1;
    }

    boolean isAnyAsleep() {
        return count.get() != 0;
    }

    void wake(int wanted) {
        for (int thread = 0; wanted > 0 && thread < threads.length && isAnyAsleep(); thread++) {
            if (withdraw(thread)) {
                LockSupport.unpark(threads[thread]);
                wanted--;
            }
        }
    }
}
