package dev.windrow.runtime.jobs;

/** Which threads may take a ready job. */
enum Priority {
    /** Workers, and the owner while it waits for the job. */
    FRAME,
    /** The same, but workers take frame jobs first. */
    BACKGROUND,
    /** The I/O thread alone. */
    BLOCKING,
    /** The owner alone. */
    INLINE;

    boolean isForWorkers() {
        return this == FRAME || this == BACKGROUND;
    }
}
