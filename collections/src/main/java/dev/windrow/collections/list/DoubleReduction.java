package dev.windrow.collections.list;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.memory.Allocator;
import java.util.function.DoubleBinaryOperator;

/** A {@link Reduction} of floats or doubles, which also says which threads may call it. */
public final class DoubleReduction extends Reduction {
    private static final DoubleBinaryOperator SUM = Double::sum;
    private static final DoubleBinaryOperator MIN = Math::min;
    private static final DoubleBinaryOperator MAX = Math::max;

    private final DoubleBinaryOperator operator;

    private DoubleReduction(Allocator allocator, double identity, DoubleBinaryOperator operator) {
        super(allocator, doubleToRawLongBits(identity));
        this.operator = operator;
    }

    /** The operator must leave any value unchanged when the other is {@code identity}. */
    public static DoubleReduction of(Allocator allocator, double identity, DoubleBinaryOperator operator) {
        return new DoubleReduction(allocator, identity, operator);
    }

    public static DoubleReduction sum(Allocator allocator) {
        return of(allocator, 0, SUM);
    }

    public static DoubleReduction min(Allocator allocator) {
        return of(allocator, Double.POSITIVE_INFINITY, MIN);
    }

    public static DoubleReduction max(Allocator allocator) {
        return of(allocator, Double.NEGATIVE_INFINITY, MAX);
    }

    @Override
    public DoubleReduction named(String name) {
        super.named(name);
        return this;
    }

    @InlinedLate
    public void add(double value) {
        addBits(doubleToRawLongBits(value));
    }

    public double get() {
        return longBitsToDouble(resultBits());
    }

    @Override
    long combine(long firstBits, long secondBits) {
        double a = longBitsToDouble(firstBits);
        double b = longBitsToDouble(secondBits);
        return doubleToRawLongBits(
                operator == SUM
                        ? a + b
                        : operator == MIN
                                ? Math.min(a, b)
                                : operator == MAX ? Math.max(a, b) : operator.applyAsDouble(a, b));
    }
}
