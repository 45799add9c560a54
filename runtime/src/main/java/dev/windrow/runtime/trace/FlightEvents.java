package dev.windrow.runtime.trace;

import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobListener;
import dev.windrow.runtime.jobs.JobSystem;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * Sends a {@code dev.windrow.Job} event to Flight Recorder for each stretch of work on each thread. Only the job
 * system's owner may call it.
 */
public final class FlightEvents implements AutoCloseable {
    @Name("dev.windrow.Job")
    @Label("Job")
    @Category("Windrow")
    @StackTrace(false)
    static final class JobEvent extends Event {
        @Label("Job")
        String job = "";

        @Label("Handle")
        long handle;

        @Label("Seat")
        int seat;
    }

    private final JobSystem jobs;
    private final JobListener listener;

    private FlightEvents(JobSystem jobs) {
        this.jobs = jobs;
        var running = new @Nullable JobEvent[jobs.seats()];
        var probe = new JobEvent();
        listener = new JobListener() {
            @Override
            public void started(long handle, Job job, int seat) {
                if (probe.isEnabled()) {
                    var event = new JobEvent();
                    event.begin();
                    running[seat] = event;
                }
            }

            @Override
            public void stopped(long handle, Job job, int seat) {
                JobEvent event = running[seat];
                if (event != null) {
                    running[seat] = null;
                    event.job = job.name();
                    event.handle = handle;
                    event.seat = seat;
                    event.commit();
                }
            }
        };
    }

    /** Sends events from now until {@link #close()}, whenever a recording is running. */
    public static FlightEvents of(JobSystem jobs) {
        var events = new FlightEvents(jobs);
        jobs.addListener(events.listener);
        return events;
    }

    @Override
    public void close() {
        jobs.removeListener(listener);
    }
}
