package dev.windrow.samples.scene;

import dev.windrow.runtime.jobs.JobSystem;

/** A sample that advances frame by frame. */
public interface Simulation {
    /** Schedules and completes one frame. */
    void step(JobSystem jobs);

    /** Goes back to the first frame. */
    void reset();

    /** Returns a digest of all state, which is the same at any worker count and on any backend. */
    long stateHash();
}
