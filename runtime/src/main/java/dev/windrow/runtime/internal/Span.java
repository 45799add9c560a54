package dev.windrow.runtime.internal;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Where the elements of an array or list lie, for bulk operations that have passed its guard. */
public interface Span {
    /** All of memory, or the caller's segment that an array wraps. */
    MemorySegment memory();

    /** Where element 0 is in {@link #memory()}. */
    long address();

    int elementBytes();

    int length();

    default long at(int index) {
        return address() + (long) index * elementBytes();
    }

    record Fixed(MemorySegment memory, long address, int elementBytes, int length) implements Span {}

    static Span of(Object arrayOrList) {
        return Guard.of(arrayOrList).core() instanceof Span list
                ? list
                : Objects.requireNonNull(ArrayAccess.lookup).apply(arrayOrList);
    }

    /** Lets the array class reveal its memory to sibling modules without a public method. */
    static void revealWith(Function<Object, Span> accessor) {
        ArrayAccess.lookup = accessor;
    }

    final class ArrayAccess {
        private static @Nullable Function<Object, Span> lookup;

        private ArrayAccess() {}
    }
}
