package dev.windrow.collections.internal;

import java.util.Arrays;
import java.util.function.Function;

/** Scratch objects by seat number. They are all made at once, so a thread that joins late allocates nothing. */
public final class PerSeat {
    private PerSeat() {}

    /** The factory takes a context, because a lambda that captures would be garbage on each call. */
    public static <T, C> T[] grown(T[] objects, int seats, C context, Function<C, T> factory) {
        if (objects.length >= seats) {
            return objects;
        }
        T[] more = Arrays.copyOf(objects, seats);
        for (int seat = objects.length; seat < seats; seat++) {
            more[seat] = factory.apply(context);
        }
        return more;
    }
}
