package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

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
    private int[][] picks = {};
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
        picks = PerSeat.grown(picks, seats, this, _ -> new int[BLOCK]);
        int shares = indices.length() < SMALLEST_SHARED ? 1 : Math.clamp(seats - 1L, 1, MOST_SHARES);
        shareLength = Math.max(1, Math.ceilDiv(target.length(), shares));
    }

    /** A pass of its own, so that a bad index leaves the target as it was. */
    private void check(int start, int end) {
        MemorySegment in = Elements.wrapped(indices);
        long from = indices.at(start);
        int last = target.length() - 1;
        int signs = 0;
        for (int i = 0, count = Elements.small(end - start); i < count; i++) {
            int index = Elements.getInt(in, from, 4L * i);
            signs |= index | last - index;
        }
        for (int i = start; signs < 0 && i < end; i++) {
            Elements.checked(Elements.getInt(in, from, 4L * (i - start)), i, last + 1);
        }
    }

    private void add(int start, int end, int seat) {
        int[] mine = picks[seat];
        MemorySegment in = Elements.wrapped(indices);
        long from = indices.address();
        boolean takesAll = end - start == target.length();
        for (int first = 0, length = indices.length(), count; first < length; first += count) {
            count = Math.min(BLOCK, length - first);
            int picked = takesAll ? count : 0;
            for (int i = 0; !takesAll && i < count; i++) {
                mine[picked & (BLOCK - 1)] = i;
                picked += (int) ((Integer.toUnsignedLong(Elements.getInt(in, from + 4L * first, 4L * i) - start)
                                - (end - start))
                        >>> 63);
            }
            addBlock(first, takesAll ? null : mine, picked);
        }
    }

    /** Adds some amounts from {@code first} on: those at the positions, or with none the first few. */
    @OutOfLine
    private void addBlock(int first, int @Nullable [] positions, int count) {
        MemorySegment picksIn = Elements.wrapped(indices);
        MemorySegment in = Elements.wrapped(amounts);
        MemorySegment out = Elements.wrapped(target);
        long firstIndex = indices.at(first);
        long from = amounts.at(first);
        long to = target.address();
        int bytes = target.elementBytes() & 15;
        ValueType numbers = type;
        for (int pick = 0, end = Elements.small(count); pick < end; pick++) {
            int i = positions == null ? pick : positions[pick];
            long at = (long) Elements.getInt(picksIn, firstIndex, 4L * i) * bytes;
            if (bytes == Long.BYTES) {
                Elements.putLong(
                        out, to, at, numbers.add(Elements.getLong(out, to, at), Elements.getLong(in, from, 8L * i)));
            } else {
                addNarrow(numbers, in, from, (long) i * bytes, out, to, at);
            }
            // A 3D vector is three floats.
            if (bytes > Long.BYTES) {
                addNarrow(ValueType.FLOAT, in, from, 12L * i + Float.BYTES, out, to, at + Float.BYTES);
                addNarrow(ValueType.FLOAT, in, from, 12L * i + 2 * Float.BYTES, out, to, at + 2 * Float.BYTES);
            }
        }
    }

    private static void addNarrow(
            ValueType type,
            @Nullable MemorySegment in,
            long from,
            long amount,
            @Nullable MemorySegment out,
            long to,
            long at) {
        Elements.putInt(out, to, at, (int) type.add(Elements.getInt(out, to, at), Elements.getInt(in, from, amount)));
    }
}
