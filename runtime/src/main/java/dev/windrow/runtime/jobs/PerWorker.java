package dev.windrow.runtime.jobs;

import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One object for each thread of a job system, for scratch state such as {@code Neighbors}. Which thread runs which
 * range varies, so keep results out of it. Kernels on any thread may call it.
 */
public final class PerWorker<T> {
    private final Supplier<? extends T> factory;
    private final Map<Object, List<T>> bySystem = new WeakHashMap<>();
    private volatile @Nullable Latest<T> latest;

    /** Spares the usual program, which has one job system, the lock. */
    private record Latest<T>(Object system, List<T> objects) {}

    private PerWorker(Supplier<? extends T> factory) {
        this.factory = factory;
    }

    public static <T> PerWorker<T> of(Supplier<? extends T> factory) {
        return new PerWorker<>(factory);
    }

    /** The first call makes the objects of all threads, so a thread that joins in a later frame allocates nothing. */
    public T get(Worker worker) {
        Latest<T> known = latest;
        List<T> objects = known != null && known.system == worker.system() ? known.objects : objectsOf(worker);
        return objects.get(worker.seat());
    }

    private synchronized List<T> objectsOf(Worker worker) {
        List<T> objects = bySystem.get(worker.system());
        if (objects == null) {
            objects = Stream.<T>generate(factory).limit(worker.seats()).toList();
            bySystem.put(worker.system(), objects);
            latest = new Latest<>(worker.system(), objects);
        }
        return objects;
    }
}
