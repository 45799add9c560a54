package dev.windrow.runtime.trace;

import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobListener;
import dev.windrow.runtime.jobs.JobSystem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Adds up the time that threads spend in each job, by name. It makes no garbage once it has seen each name, so it can
 * stay on. Only the job system's owner may call it.
 */
public final class JobTimes implements AutoCloseable {
    private final JobSystem jobs;
    private final Map<String, AtomicLong> nanos = new ConcurrentHashMap<>();
    private final List<String> names = new ArrayList<>();
    private final JobListener listener;

    private JobTimes(JobSystem jobs) {
        this.jobs = jobs;
        var stopwatches = new Stopwatches(jobs);
        listener = new JobListener() {
            @Override
            public void scheduled(long handle, Job job) {
                if (!nanos.containsKey(job.name())) {
                    nanos.put(job.name(), new AtomicLong());
                    names.add(job.name());
                }
            }

            @Override
            public void started(long handle, Job job, int seat) {
                stopwatches.start(seat);
            }

            @Override
            public void stopped(long handle, Job job, int seat) {
                AtomicLong total = nanos.get(job.name());
                if (total != null) {
                    total.addAndGet(System.nanoTime() - stopwatches.startedAt(seat));
                }
            }
        };
    }

    /** Times the jobs that are scheduled from now until {@link #close()}. */
    public static JobTimes of(JobSystem jobs) {
        var times = new JobTimes(jobs);
        jobs.addListener(times.listener);
        return times;
    }

    /** Returns each name's time, summed over all threads, in the order that they were first scheduled. */
    public Map<String, Duration> totals() {
        var totals = new LinkedHashMap<String, Duration>();
        for (String name : names) {
            totals.put(
                    name,
                    Duration.ofNanos(nanos.getOrDefault(name, new AtomicLong()).get()));
        }
        return totals;
    }

    public void reset() {
        nanos.values().forEach(total -> total.set(0));
    }

    @Override
    public void close() {
        jobs.removeListener(listener);
    }
}
