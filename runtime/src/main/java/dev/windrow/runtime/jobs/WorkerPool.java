package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Seat;
import java.util.Arrays;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.function.Supplier;
import org.agrona.concurrent.IdleStrategy;
import org.jspecify.annotations.Nullable;

/** The threads beside the owner: the workers, and one for blocking jobs that starts when first needed. */
final class WorkerPool {

    final Board board;

    /** By seat number. */
    final Seat[] crew;

    private final Thread[] workers;
    private final Thread io;
    private final Runner[] runners;
    private final @Nullable Supplier<? extends IdleStrategy> idleStrategies;
    private boolean ioStarted;

    WorkerPool(
            int count,
            long spinNanos,
            @Nullable ThreadFactory factory,
            @Nullable Supplier<? extends IdleStrategy> idleStrategies) {
        this.idleStrategies = idleStrategies;
        workers = new Thread[count];
        for (int i = 0; i < count; i++) {
            int number = i;
            workers[i] = newThread(factory, "windrow-worker-" + (i + 1), () -> work(number));
        }
        io = newThread(factory, "windrow-io", this::serveBlockingJobs);
        board = new Board(Thread.currentThread(), workers, io, spinNanos);
        crew = new Seat[board.seats()];
        Arrays.setAll(crew, seat -> seat == 0 ? Seat.current() : Seat.of(seat <= count ? workers[seat - 1] : io));
        runners = new Runner[count + 1];
        Arrays.setAll(runners, i -> {
            Priority continuation = i < count ? Priority.FRAME : Priority.BLOCKING;
            return new Runner(board, i + 1, crew[i + 1], crew[0], slot -> slot.priority == continuation);
        });
    }

    private static Thread newThread(@Nullable ThreadFactory factory, String name, Runnable body) {
        return factory == null
                ? Thread.ofPlatform().name(name).daemon().unstarted(body)
                : Objects.requireNonNull(factory.newThread(body), "The thread factory returned null");
    }

    void start() {
        try {
            for (Thread worker : workers) {
                worker.start();
            }
        } catch (RuntimeException | Error e) {
            stop();
            throw e;
        }
    }

    void startIo() {
        if (!ioStarted) {
            io.start();
            ioStarted = true;
        }
    }

    private void work(int number) {
        Runner runner = runners[number];
        IdleStrategy idle = idleStrategies == null ? null : idleStrategies.get();
        int page = Integer.MAX_VALUE;
        long idleSince = 0;
        try {
            while (!board.stopping) {
                int index = board.ready.takeAny(Priority.FRAME, page);
                if (index == Slot.NONE) {
                    index = board.ready.takeAny(Priority.BACKGROUND, page);
                }
                if (index != Slot.NONE) {
                    page = index >>> 6;
                    idleSince = 0;
                    run(runner, index);
                }
                if (idle != null) {
                    idle.idle(index == Slot.NONE ? 0 : 1);
                } else if (index == Slot.NONE) {
                    page = Integer.MAX_VALUE;
                    idleSince = spinOrSleep(number, idleSince);
                }
            }
        } finally {
            runner.close();
        }
    }

    /** Returns when the current spell of spinning began, or 0 after a sleep. */
    private long spinOrSleep(int number, long idleSince) {
        long now = System.nanoTime();
        if (idleSince == 0 || now - idleSince < board.spinNanos) {
            Thread.onSpinWait();
            return idleSince == 0 ? now : idleSince;
        }
        board.workers.announce(number);
        if (board.stopping || board.ready.hasAny(Priority.FRAME) || board.ready.hasAny(Priority.BACKGROUND)) {
            board.workers.withdraw(number);
        }
        board.workers.sleep(number);
        return 0;
    }

    private void serveBlockingJobs() {
        Runner runner = runners[workers.length];
        try {
            for (int page = 0; !board.stopping; ) {
                int index = board.ready.takeAny(Priority.BLOCKING, page);
                if (index != Slot.NONE) {
                    page = index >>> 6;
                    run(runner, index);
                    continue;
                }
                board.io.announce(0);
                if (board.stopping || board.ready.hasAny(Priority.BLOCKING)) {
                    board.io.withdraw(0);
                }
                board.io.sleep(0);
            }
        } finally {
            runner.close();
        }
    }

    private void run(Runner runner, int index) {
        // An interrupt that one job left behind must not close the next one's channel.
        Thread.interrupted();
        runner.run(board.slots.get(index));
    }

    /** Ends the threads, which must have no work left, and keeps the caller's interrupt. */
    void stop() {
        board.stopping = true;
        board.workers.wake(workers.length);
        board.io.wake(1);
        boolean interrupted = join(io);
        for (Thread worker : workers) {
            interrupted |= join(worker);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("ThreadJoinLoop") // It is such a loop.
    private static boolean join(Thread thread) {
        for (boolean interrupted = false; ; interrupted = true) {
            try {
                thread.join();
                return interrupted;
            } catch (InterruptedException e) {
                // The caller restores the flag.
            }
        }
    }
}
