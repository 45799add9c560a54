package dev.windrow.collections.internal.array;

import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Span;

/** How array plans cut their work: by the length alone, and never so finely that the loops are not worth a call. */
final class Grains {
    static final int MOST_RANGES = 64;

    /** A multiple of every step of the float primitives. */
    private static final int UNIT = 48 * 256;

    private Grains() {}

    static int of(int length) {
        return Math.max(1, Math.ceilDiv(length, MOST_RANGES * UNIT)) * UNIT;
    }

    static Plan over(Span span, Plan.Body body) {
        return new Plan().forEach(span::length, () -> of(span.length()), body);
    }
}
