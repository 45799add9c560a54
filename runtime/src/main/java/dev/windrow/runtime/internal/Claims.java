package dev.windrow.runtime.internal;

import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/** The uncompleted jobs that declared one container. Only the container's owner changes them. */
public final class Claims {
    /** A job system, as the guard sees it. */
    public interface Holder {
        /** The threads that may run its jobs. */
        Seat[] crew();

        /** Returns the name of a job that has not been completed, or null. */
        @Nullable
        String pendingJobName(long handle);
    }

    /** Handles, of which some may be stale. */
    public final LongArrayList readersSinceWrite = new LongArrayList();

    public long lastWriter;

    int readers;
    int writers;

    @Nullable
    Holder holder;

    public int readers() {
        return readers;
    }

    /** Names a job that stands in the way. Other threads call it too, so it survives a concurrent change. */
    String blockingJob() {
        Holder system = holder;
        String name = system == null ? null : system.pendingJobName(lastWriter);
        try {
            for (int i = readersSinceWrite.size() - 1; system != null && name == null && i >= 0; i--) {
                name = system.pendingJobName(readersSinceWrite.getLong(i));
            }
        } catch (IndexOutOfBoundsException e) {
            name = null;
        }
        return name == null ? "a job" : "job '" + name + "'";
    }
}
