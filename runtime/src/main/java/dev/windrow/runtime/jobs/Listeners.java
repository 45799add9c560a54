package dev.windrow.runtime.jobs;

import dev.windrow.runtime.memory.Container;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Two listeners as one. */
record Listeners(JobListener first, JobListener second) implements JobListener {
    static @Nullable JobListener of(List<JobListener> all) {
        return all.stream().reduce(Listeners::new).orElse(null);
    }

    @Override
    public void scheduled(long handle, Job job) {
        first.scheduled(handle, job);
        second.scheduled(handle, job);
    }

    @Override
    public void dependsOn(long handle, long predecessor, @Nullable Container container) {
        first.dependsOn(handle, predecessor, container);
        second.dependsOn(handle, predecessor, container);
    }

    @Override
    public void started(long handle, Job job, int seat) {
        first.started(handle, job, seat);
        second.started(handle, job, seat);
    }

    @Override
    public void stopped(long handle, Job job, int seat) {
        second.stopped(handle, job, seat);
        first.stopped(handle, job, seat);
    }
}
