package dev.windrow.runtime.jobs;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** Holds jobs on their threads until it is closed. */
final class Gate implements AutoCloseable {
    private final Semaphore entered = new Semaphore(0);
    private final CountDownLatch open = new CountDownLatch(1);

    void pass() throws InterruptedException {
        entered.release();
        open.await();
    }

    Job job() {
        return Job.named("blocked").run(_ -> pass());
    }

    void awaitArrivals(int count) {
        entered.acquireUninterruptibly(count);
    }

    static Gate blockingAllWorkers(JobSystem jobs) {
        var gate = new Gate();
        for (int i = 0; i < jobs.workers(); i++) {
            jobs.schedule(gate.job());
        }
        jobs.flush();
        gate.awaitArrivals(jobs.workers());
        return gate;
    }

    @Override
    public void close() {
        open.countDown();
    }
}
