package dev.windrow.runtime.jobs;

import dev.windrow.runtime.memory.Container;
import org.jspecify.annotations.Nullable;

/**
 * Hears what a job system does. The owner calls {@link #scheduled} and {@link #dependsOn}. Each thread calls the other
 * two for its own work, at the same time as others; what they throw fails the job.
 */
public interface JobListener {
    default void scheduled(long handle, Job job) {}

    /** Follows {@link #scheduled} for each uncompleted job that it waits for. A null container means a handle. */
    default void dependsOn(long handle, long predecessor, @Nullable Container container) {}

    /** A thread begins a stretch of work on a job. A range job has one or more on each thread that helps. */
    default void started(long handle, Job job, int seat) {}

    default void stopped(long handle, Job job, int seat) {}
}
