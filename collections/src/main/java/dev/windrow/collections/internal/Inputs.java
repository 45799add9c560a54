package dev.windrow.collections.internal;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;
import org.jspecify.annotations.Nullable;

/** Checks on the inputs of bulk operations. */
public final class Inputs {
    private Inputs() {}

    /** Gives an output list one element for each of an input's, and refuses an array of any other length. */
    public static void fitOutput(@Nullable Sequence output, String what, int length, String ofWhat) {
        if (output != null && Guard.of(output).core() instanceof ListStore list) {
            list.resize(length);
        }
        requireLength(output, what, length, ofWhat);
    }

    /** Refuses an input that is given, but does not have one element for each of another's. */
    public static void requireLength(@Nullable Sequence input, String what, int length, String ofWhat) {
        if (input != null && input.length() != length) {
            throw new IllegalArgumentException("There are %d %s for %d %s, so index %d has no partner"
                    .formatted(input.length(), what, length, ofWhat, Math.min(length, input.length())));
        }
    }

    /** Refuses an output that overlaps an input: the result would depend on which range ran first. */
    public static void requireApart(Span input, Span output) {
        if (start(input) < end(output) && start(output) < end(input) && shareBase(input, output)) {
            throw new IllegalArgumentException(
                    "The output overlaps an input. Give the job a separate array or list to write");
        }
    }

    /** As {@link #requireApart}, for an operation that works in place. */
    public static void requireSameOrApart(Span input, Span output) {
        if (start(input) != start(output)) {
            requireApart(input, output);
        }
    }

    private static long start(Span span) {
        return span.memory().address() + span.address();
    }

    private static long end(Span span) {
        return start(span) + (long) span.length() * span.elementBytes();
    }

    private static boolean shareBase(Span a, Span b) {
        return a.memory().isNative()
                ? b.memory().isNative()
                : a.memory().heapBase().equals(b.memory().heapBase());
    }
}
