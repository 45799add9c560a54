package dev.windrow.collections.list;

import dev.windrow.runtime.memory.Allocator;
import java.util.function.LongBinaryOperator;

/** A {@link Reduction} of ints or longs, which also says which threads may call it. */
public final class LongReduction extends Reduction {
    private LongReduction(Allocator allocator, long identity, LongBinaryOperator operator) {
        super(allocator, identity, operator);
    }

    /** The operator must be associative, and leave any value unchanged when the other is {@code identity}. */
    public static LongReduction of(Allocator allocator, long identity, LongBinaryOperator operator) {
        return new LongReduction(allocator, identity, operator);
    }

    public static LongReduction sum(Allocator allocator) {
        return of(allocator, 0, Long::sum);
    }

    public static LongReduction min(Allocator allocator) {
        return of(allocator, Long.MAX_VALUE, Math::min);
    }

    public static LongReduction max(Allocator allocator) {
        return of(allocator, Long.MIN_VALUE, Math::max);
    }

    @Override
    public LongReduction named(String name) {
        super.named(name);
        return this;
    }

    public void add(long value) {
        addBits(value);
    }

    public long get() {
        return resultBits();
    }
}
