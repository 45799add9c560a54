package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountedCompleter;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.RecursiveAction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The same graphs on the JDK's schedulers. */
final class JvmSchedulers {

    interface Loop {
        void run(int start, int end);
    }

    private JvmSchedulers() {}

    /** Drives the graphs from one of the pool's two threads, which spares it a wake-up for each. */
    static Work inPool(Resources resources, int repeats, Consumer<ForkJoinPool> graph) {
        ForkJoinPool pool = resources.closing(new ForkJoinPool(2));
        return () -> {
            var done = new CompletableFuture<Long>();
            pool.execute(() -> {
                for (int repeat = 0; repeat < repeats; repeat++) {
                    graph.accept(pool);
                }
                done.complete((long) repeats);
            });
            return done.join();
        };
    }

    static void forkJoinChain(int length) {
        var last = new Link(null, null);
        Link first = last;
        for (int i = 1; i < length; i++) {
            first = new Link(first, null);
        }
        first.fork();
        last.runUntilDone();
    }

    static void forkJoinFan(int width) {
        var join = new Link(null, null);
        join.setPendingCount(width);
        for (int i = 0; i < width; i++) {
            new Link(null, join).fork();
        }
        join.invoke();
    }

    private static final class Link extends CountedCompleter<Void> {
        private final @Nullable Link next;

        Link(@Nullable Link next, @Nullable Link join) {
            super(join);
            this.next = next;
        }

        @Override
        public void compute() {
            if (next != null) {
                next.fork();
            }
            tryComplete();
        }

        /** Runs this thread's own forks, which is quicker than a join that may block. */
        void runUntilDone() {
            while (!isDone()) {
                ForkJoinTask<?> task = pollNextLocalTask();
                if (task != null) {
                    task.quietlyInvoke();
                }
            }
        }
    }

    static void futureChain(ForkJoinPool pool, int length) {
        CompletableFuture<Void> last = CompletableFuture.runAsync(() -> {}, pool);
        for (int i = 1; i < length; i++) {
            last = last.thenRunAsync(() -> {}, pool);
        }
        last.join();
    }

    static void futureFan(ForkJoinPool pool, int width) {
        CompletableFuture<Void> root = CompletableFuture.runAsync(() -> {}, pool);
        var fan = new CompletableFuture<?>[width];
        for (int i = 0; i < width; i++) {
            fan[i] = root.thenRunAsync(() -> {}, pool);
        }
        CompletableFuture.allOf(fan).join();
    }

    static final class Halves extends RecursiveAction {
        private final Loop loop;
        private final int start;
        private final int end;
        private final int grain;

        Halves(Loop loop, int start, int end, int grain) {
            this.loop = loop;
            this.start = start;
            this.end = end;
            this.grain = grain;
        }

        @Override
        protected void compute() {
            if (end - start <= grain) {
                loop.run(start, end);
            } else {
                int middle = (start + end) >>> 1;
                invokeAll(new Halves(loop, start, middle, grain), new Halves(loop, middle, end, grain));
            }
        }
    }
}
