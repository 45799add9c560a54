package dev.windrow.collections.list;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.windrow.runtime.memory.Allocator;
import java.util.function.DoubleBinaryOperator;

/** A {@link Reduction} of floats or doubles, which also says which threads may call it. */
public final class DoubleReduction extends Reduction {
    private DoubleReduction(Allocator allocator, double identity, DoubleBinaryOperator operator) {
        super(
                allocator,
                doubleToRawLongBits(identity),
                (a, b) -> doubleToRawLongBits(operator.applyAsDouble(longBitsToDouble(a), longBitsToDouble(b))));
    }

    /** The operator must leave any value unchanged when the other is {@code identity}. */
    public static DoubleReduction of(Allocator allocator, double identity, DoubleBinaryOperator operator) {
        return new DoubleReduction(allocator, identity, operator);
    }

    public static DoubleReduction sum(Allocator allocator) {
        return of(allocator, 0, Double::sum);
    }

    public static DoubleReduction min(Allocator allocator) {
        return of(allocator, Double.POSITIVE_INFINITY, Math::min);
    }

    public static DoubleReduction max(Allocator allocator) {
        return of(allocator, Double.NEGATIVE_INFINITY, Math::max);
    }

    @Override
    public DoubleReduction named(String name) {
        super.named(name);
        return this;
    }

    public void add(double value) {
        addBits(doubleToRawLongBits(value));
    }

    public double get() {
        return longBitsToDouble(resultBits());
    }
}
