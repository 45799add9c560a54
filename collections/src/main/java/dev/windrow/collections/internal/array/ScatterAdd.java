package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;

/**
 * {@code target[indices[i]] += amounts[i]}. Each thread takes a share of the target and goes through all the indices, so
 * every element gets its amounts in input order, and rounds as in a plain loop.
 */
public final class ScatterAdd {
    private static final int BLOCK = 1024;
    private static final int SMALLEST_SHARED = 1 << 16;
    private static final int MOST_SHARES = 16;

    private final Span target;
    private final Span indices;
    private final Span amounts;
    private final ValueType type;
    private long[][] picks = {};
    private int shareLength = 1;

    private ScatterAdd(Sequence target, Sequence indices, Sequence amounts) {
        this.target = Span.of(target);
        this.indices = Span.of(indices);
        this.amounts = ElementPlans.alike(this.target, amounts);
        this.type = ValueType.of(target);
        if (ValueType.of(amounts) != type) {
            throw new IllegalArgumentException("Cannot add " + amounts + " to " + target);
        }
    }

    public static Plan plan(Sequence target, Sequence indices, Sequence amounts) {
        var scatter = new ScatterAdd(target, indices, amounts);
        return new Plan()
                .once(seats -> {
                    Inputs.requireLength(amounts, "amounts", indices.length(), "indices");
                    scatter.prepare(seats);
                })
                .then(Grains.over(scatter.indices, (start, end, _) -> scatter.check(start, end)))
                .forEach(scatter.target::length, () -> scatter.shareLength, scatter::add);
    }

    private void prepare(int seats) {
        Inputs.requireApart(amounts, target);
        Inputs.requireApart(indices, target);
        picks = PerSeat.grown(picks, seats, this, _ -> new long[BLOCK]);
        int shares = indices.length() < SMALLEST_SHARED ? 1 : Math.clamp(seats - 1L, 1, MOST_SHARES);
        shareLength = Math.max(1, Math.ceilDiv(target.length(), shares));
    }

    /** A pass of its own, so that a bad index leaves the target as it was. */
    private void check(int start, int end) {
        for (int i = start; i < end; i++) {
            ElementPlans.indexAt(indices, i, target);
        }
    }

    private void add(int start, int end, int seat) {
        long[] mine = picks[seat];
        for (int first = 0, count; first < indices.length(); first += count) {
            count = Math.min(BLOCK, indices.length() - first);
            int picked = 0;
            for (int i = first; i < first + count; i++) {
                int index = ElementPlans.indexAt(indices, i, target);
                mine[picked] = ((long) i << 32) | index;
                picked += (~(index - start) & (index - end)) >>> 31;
            }
            for (int pick = 0; pick < picked; pick++) {
                addOne(target.at((int) mine[pick]), amounts.at((int) (mine[pick] >>> 32)));
            }
        }
    }

    private void addOne(long to, long from) {
        for (int offset = 0; offset < target.elementBytes(); offset += type.bytes) {
            long sum = type.add(type.load(target.memory(), to + offset), type.load(amounts.memory(), from + offset));
            type.store(target.memory(), to + offset, sum);
        }
    }
}
