package dev.windrow.collections.spatial;

import dev.windrow.collections.internal.kd.Batch;
import dev.windrow.collections.internal.kd.Hit;
import dev.windrow.collections.internal.kd.Rows;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Violations;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;

/**
 * The results of a batch, in the order of its queries. It grows as needed, up to 2^31 - 1 results. {@link Container}
 * says which threads may call it; filling it counts as resizing.
 */
public final class NeighborTable extends Container {
    final Guard guard = Guard.of(this);
    final Batch batch = new Batch(guard);
    private final Rows rows = batch.rows();

    private NeighborTable(Allocator allocator) {
        super(allocator);
    }

    public static NeighborTable allocate(Allocator allocator) {
        return new NeighborTable(allocator);
    }

    @Override
    public NeighborTable named(String name) {
        super.named(name);
        return this;
    }

    public int queryCount() {
        long entry = guard.enter(false);
        int count = rows.rows();
        guard.leave(entry);
        return count;
    }

    /** Returns the number of results of all queries. */
    public long total() {
        long entry = guard.enter(false);
        long total = rows.total();
        guard.leave(entry);
        return total;
    }

    @InlinedLate
    public int count(int query) {
        long entry = guard.enter(false);
        try {
            return rows.count(checked(query));
        } finally {
            guard.leave(entry);
        }
    }

    /** Returns the number of results of all earlier queries, so {@code offset(query) + rank} indexes data per result. */
    @InlinedLate
    public int offset(int query) {
        long entry = guard.enter(false);
        try {
            if (rows.total() > Rows.MAX_HITS) {
                throw new IllegalStateException(
                        this + " counted " + rows.total() + " results, too many for int offsets");
            }
            return rows.offset(checked(query));
        } finally {
            guard.leave(entry);
        }
    }

    @InlinedLate
    public int id(int query, int rank) {
        return Hit.id(hit(query, rank));
    }

    @InlinedLate
    public float distance(int query, int rank) {
        return Hit.distance(hit(query, rank));
    }

    private long hit(int query, int rank) {
        long entry = guard.enter(false);
        try {
            if (Integer.compareUnsigned(rank, rows.count(checked(query))) >= 0 || !rows.hasHits()) {
                throw noSuchHit(query, rank);
            }
            return rows.hit(query, rank);
        } finally {
            guard.leave(entry);
        }
    }

    private int checked(int query) {
        if (Integer.compareUnsigned(query, rows.rows()) >= 0) {
            throw Violations.outOfBounds(toString(), query, 1, rows.rows());
        }
        return query;
    }

    private RuntimeException noSuchHit(int query, int rank) {
        return rows.hasHits()
                ? Violations.outOfBounds("query " + query + " of " + this, rank, 1, rows.count(query))
                : new IllegalStateException(this + " only holds counts. Search without countOnly() to list results");
    }
}
