package dev.windrow.collections.internal;

import dev.windrow.runtime.internal.Guard;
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
}
