package dev.windrow.runtime.jobs;

/** What one job threw. The jobs that are skipped because of it carry the same object. */
final class Failure {
    final long handle;

    /** The range that threw. The lowest one is kept, so the report is the same on every run. */
    final int range;

    private final String jobName;
    private final Throwable cause;

    /** The sequence number of the first job that was scheduled after the report. */
    private volatile long reportedAt = Long.MAX_VALUE;

    Failure(Slot slot, int range, Throwable cause) {
        this.handle = slot.handle;
        this.jobName = slot.job().name();
        this.range = range;
        this.cause = cause;
    }

    boolean skips(Slot dependent) {
        return dependent.sequence < reportedAt;
    }

    boolean isReported() {
        return reportedAt != Long.MAX_VALUE;
    }

    JobFailedException report(long nextSequence) {
        reportedAt = nextSequence;
        return new JobFailedException("Job '" + jobName + "' failed: " + cause, jobName, cause);
    }

    JobFailedException explainSkipping(Job skipped) {
        return new JobFailedException(
                skipped + " was skipped, because job '" + jobName + "' failed: " + cause, jobName, cause);
    }
}
