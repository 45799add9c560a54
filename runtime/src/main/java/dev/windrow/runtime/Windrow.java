package dev.windrow.runtime;

import dev.windrow.runtime.internal.Backend;

/** Facts about the library in this JVM. Any thread may call it. */
public final class Windrow {
    /** Set this system property to {@code true}, before the first use of Windrow, to run without SIMD. */
    public static final String SCALAR_PROPERTY = Backend.SCALAR_PROPERTY;

    private Windrow() {}

    /** Returns {@code simd-256}, {@code simd-128} or {@code scalar}. All three give identical results. */
    public static String backend() {
        return Backend.SIMD ? "simd-" + Backend.VECTOR_BITS : "scalar";
    }
}
