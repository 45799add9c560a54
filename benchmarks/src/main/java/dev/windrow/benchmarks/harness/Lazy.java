package dev.windrow.benchmarks.harness;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An input that is made on first use, and then shared by all contestants. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> maker;
    private @Nullable T value;

    public Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    @Override
    public T get() {
        if (value == null) {
            value = maker.get();
        }
        return value;
    }
}
