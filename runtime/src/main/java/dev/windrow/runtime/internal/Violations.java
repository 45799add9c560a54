package dev.windrow.runtime.internal;

import org.jspecify.annotations.Nullable;

/** The guard's messages. Each names the job, the container and the remedy. */
public final class Violations {
    private Violations() {}

    public static String describe(Class<?> kind, @Nullable String name) {
        String type = kind.getNestHost().getSimpleName();
        return name == null ? "an unnamed " + type : type + " '" + name + "'";
    }

    public static IllegalStateException closed(String container) {
        return violation(
                "%s used %s after it was closed or its allocator was rewound. Keep it open until its last use, or"
                        + " allocate a new one",
                actor(), container);
    }

    public static IndexOutOfBoundsException outOfBounds(String container, int start, int count, int length) {
        return new IndexOutOfBoundsException("%s used %s of %s, whose length is %d. Keep indices from 0 to length - 1"
                .formatted(actor(), indices(start, count), container, length));
    }

    static IllegalStateException undeclared(String container, boolean write) {
        return violation(
                "%s %s %s without declaring it. Add it to the job's %s",
                actor(), write ? "wrote" : "read", container, write ? "writes(...)" : "reads(...)");
    }

    static IllegalStateException beyondDeclaration(
            String container, Window window, int start, int count, boolean write) {
        if (window.isCollecting()) {
            return violation(
                    "%s collects output in %s, so it can only add to it. Use the contents in a later job",
                    actor(), container);
        }
        if (write && window.count(true) == 0) {
            return violation("%s wrote %s, which it only reads(...). Move it to writes(...)", actor(), container);
        }
        if (count == Window.ALL) {
            return violation(
                    "%s used %s as a whole while its other ranges write it. Stay in the range, use appends(...), or"
                            + " do this in a job built with run(...)",
                    actor(), container);
        }
        return violation(
                "%s %s %s of %s outside its range, %s, while other ranges write it. Read from a second array declared"
                        + " in reads(...), or use writesUnchecked(...) if no two ranges touch one index",
                actor(),
                write ? "wrote" : "read",
                indices(start, count),
                container,
                indices(window.start(), window.count(false)));
    }

    static IllegalStateException claimed(String action, String container, String job) {
        return violation(
                "Cannot %s %s: %s uses it and has not been completed. Call complete(handle) or completeAll() first",
                action, container, job);
    }

    static IllegalStateException busy(String action, String container, boolean locked) {
        return violation(
                locked
                        ? "Cannot %s %s: its owner is rebuilding, growing or closing it. Wait until that has ended"
                        : "Cannot %s %s: another thread is using it, or has pinned it. Wait until that has ended",
                action,
                container);
    }

    static IllegalStateException pinnedToRead(String container) {
        return violation("Cannot write %s inside pin(), which is for reading. Use pinForWriting()", container);
    }

    static IllegalStateException otherSystem(String container, String job) {
        return violation(
                "Cannot schedule a job on %s: %s of another job system uses it. Complete that job first",
                container, job);
    }

    static IllegalStateException notOwner(String action, String container, String owner) {
        return violation(
                "Cannot %s %s on thread '%s': it belongs to thread '%s'. Do it there, or call handOver(thread) there"
                        + " on the container or its allocator",
                action, container, Thread.currentThread().getName(), owner);
    }

    static IllegalStateException insideJob(String action, String container) {
        return violation(
                "%s cannot %s %s, which it did not create. Do it outside jobs, or use closeAfter(container)",
                actor(), action, container);
    }

    static IllegalStateException viewInUse(String container, Exception cause) {
        return new IllegalStateException(
                "Cannot close " + container + ": a channel or native call is using its view. Wait until that has ended",
                cause);
    }

    private static String actor() {
        Seat seat = Seat.current();
        return seat.inJob() ? "Job '" + seat.shift().jobName() + "'" : "Thread '" + seat.threadName() + "'";
    }

    private static String indices(int start, int count) {
        return count == 1 ? "index " + start : "indices [" + start + ", " + ((long) start + count) + ")";
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency of every user.
    private static IllegalStateException violation(String format, Object... arguments) {
        return new IllegalStateException(format.formatted(arguments));
    }
}
