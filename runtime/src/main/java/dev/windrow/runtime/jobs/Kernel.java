package dev.windrow.runtime.jobs;

/** The body of a job that is one call. Any thread of the job system may run it. */
@FunctionalInterface
public interface Kernel {
    void run(Worker worker) throws Exception;
}
