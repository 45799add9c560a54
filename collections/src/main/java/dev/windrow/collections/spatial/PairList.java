package dev.windrow.collections.spatial;

import dev.windrow.collections.internal.ListStore;
import dev.windrow.collections.internal.kd.PairSearch;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;

/**
 * Pairs of close points, each once, in an order that depends on the tree's contents alone. It grows as needed, up to
 * 2^31 - 1 pairs. {@link Container} says which threads may call it; filling it counts as resizing.
 */
public final class PairList extends IndexedContainer {
    final Guard guard = Guard.of(this);
    final PairSearch search = new PairSearch(guard);
    private final ListStore pairs = search.pairs();

    private PairList(Allocator allocator) {
        super(allocator);
    }

    public static PairList allocate(Allocator allocator) {
        return new PairList(allocator);
    }

    @Override
    public PairList named(String name) {
        super.named(name);
        return this;
    }

    @Override
    public int length() {
        return pairs.guardedLength();
    }

    /** Returns the lower id of a pair. */
    @InlinedLate
    public int first(int pair) {
        return field(pair, PairSearch.FIRST);
    }

    /** Returns the higher id of a pair. */
    @InlinedLate
    public int second(int pair) {
        return field(pair, PairSearch.SECOND);
    }

    @InlinedLate
    public float distance(int pair) {
        return Float.intBitsToFloat(field(pair, PairSearch.DISTANCE));
    }

    private int field(int pair, int offset) {
        long entry = pairs.enter(pair, false);
        int bits = Raw.getInt(pairs.address() + (long) pair * PairSearch.PAIR_BYTES + offset);
        guard.leave(entry);
        return bits;
    }
}
