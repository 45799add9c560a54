package dev.windrow.collections.spatial;

import dev.windrow.collections.internal.kd.Hit;
import dev.windrow.collections.internal.kd.Searcher;
import dev.windrow.runtime.internal.ThreadScratch;
import java.util.Objects;

/**
 * The results of one query, and the scratch memory to find them. Reuse it, and keep one for each thread, such as with
 * {@code PerWorker}: only the thread that made the last query may read it, and two queries at once throw.
 */
public final class Neighbors {
    private final ThreadScratch scratch = new ThreadScratch("Neighbors");
    private final Searcher searcher = new Searcher();
    private int size;
    private int listed;

    public Neighbors() {}

    public int size() {
        scratch.requireLastUser();
        return size;
    }

    public int id(int rank) {
        return Hit.id(hit(rank));
    }

    public float distance(int rank) {
        return Hit.distance(hit(rank));
    }

    private long hit(int rank) {
        scratch.requireLastUser();
        if (listed != size) {
            throw new IllegalStateException("The last query only counted. Search without countOnly() to list results");
        }
        return searcher.hits()[Objects.checkIndex(rank, size)];
    }

    /** Empties the results, and shuts other threads out until {@link #release}. */
    Searcher acquire() {
        scratch.acquire();
        size = 0;
        listed = 0;
        return searcher;
    }

    int accept(int count, boolean withHits) {
        size = count;
        listed = withHits ? count : 0;
        return count;
    }

    void release() {
        scratch.release();
    }
}
