package dev.windrow.runtime.internal;

/** The core of a container that takes output from every range of a job and combines it in range order. */
public interface Collector {
    /** Called by one thread before the ranges run. */
    void begin(int seats, int ranges);

    /** Called by one thread after they all succeeded. With {@code keep}, the output follows the old contents. */
    void merge(int ranges, boolean keep);
}
