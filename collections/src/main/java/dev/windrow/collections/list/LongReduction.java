package dev.windrow.collections.list;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.memory.Allocator;
import java.util.function.LongBinaryOperator;

/** A {@link Reduction} of ints or longs, which also says which threads may call it. */
public final class LongReduction extends Reduction {
    private static final LongBinaryOperator SUM = Long::sum;
    private static final LongBinaryOperator MIN = Math::min;
    private static final LongBinaryOperator MAX = Math::max;

    private final LongBinaryOperator operator;

    private LongReduction(Allocator allocator, long identity, LongBinaryOperator operator) {
        super(allocator, identity);
        this.operator = operator;
    }

    /** The operator must be associative, and leave any value unchanged when the other is {@code identity}. */
    public static LongReduction of(Allocator allocator, long identity, LongBinaryOperator operator) {
        return new LongReduction(allocator, identity, operator);
    }

    public static LongReduction sum(Allocator allocator) {
        return of(allocator, 0, SUM);
    }

    public static LongReduction min(Allocator allocator) {
        return of(allocator, Long.MAX_VALUE, MIN);
    }

    public static LongReduction max(Allocator allocator) {
        return of(allocator, Long.MIN_VALUE, MAX);
    }

    @Override
    public LongReduction named(String name) {
        super.named(name);
        return this;
    }

    @InlinedLate
    public void add(long value) {
        addBits(value);
    }

    public long get() {
        return resultBits();
    }

    @Override
    long combine(long a, long b) {
        return operator == SUM
                ? a + b
                : operator == MIN ? Math.min(a, b) : operator == MAX ? Math.max(a, b) : operator.applyAsLong(a, b);
    }
}
