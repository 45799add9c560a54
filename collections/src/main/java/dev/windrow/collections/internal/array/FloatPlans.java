package dev.windrow.collections.internal.array;

import static dev.windrow.collections.internal.array.FloatPrimitives.ACCUMULATORS;
import static dev.windrow.collections.internal.array.FloatPrimitives.PERIOD;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.Ordered;
import dev.windrow.collections.list.FloatCell;
import dev.windrow.collections.list.FloatValue;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;
import java.util.Arrays;

/** SIMD plans over floats or 3D vectors, which are just three floats each. */
public final class FloatPlans {
    private static final FloatPrimitives PRIMITIVES = FloatPrimitives.BEST;

    /** Loops that take several passes take them over this many floats at a time, which stay in the first cache. */
    private static final int BLOCK = 48 * 64;

    /** Takes the least and the greatest value of each component. */
    public interface BoundsConsumer {
        void accept(float[] mins, float[] maxes);
    }

    private FloatPlans() {}

    private static int components(Span span) {
        return span.elementBytes() / Float.BYTES;
    }

    public static Plan scaleAndAdd(Sequence target, Sequence source, FloatValue scale) {
        Span to = Span.of(target);
        Span from = Span.of(source);
        return new Plan()
                .once(_ -> {
                    Inputs.requireLength(source, "steps", to.length(), "values");
                    Inputs.requireSameOrApart(from, to);
                })
                .forEach(
                        to::length,
                        () -> Grains.of(to.length()),
                        (start, end, _) -> PRIMITIVES.scaleAndAdd(
                                to.memory(),
                                to.at(start),
                                from.memory(),
                                from.at(start),
                                (end - start) * components(to),
                                scale.get()));
    }

    /** The limits hold one value for each component. */
    public static Plan clamp(Sequence values, FloatValue[] lower, FloatValue[] upper) {
        Span span = Span.of(values);
        var mins = new float[PERIOD];
        var maxes = new float[PERIOD];
        return new Plan()
                .once(_ -> {
                    for (int i = 0; i < PERIOD; i++) {
                        mins[i] = lower[i % lower.length].get();
                        maxes[i] = upper[i % upper.length].get();
                        if (!(mins[i] <= maxes[i])) {
                            throw new IllegalArgumentException("Cannot clamp between " + mins[i] + " and " + maxes[i]);
                        }
                    }
                })
                .then(Grains.over(span, (start, end, _) -> {
                    for (int done = 0, count = (end - start) * components(span); done < count; done += BLOCK) {
                        PRIMITIVES.clamp(
                                span.memory(), span.at(start) + 4L * done, Math.min(BLOCK, count - done), mins, maxes);
                    }
                }));
    }

    /** Floats add up in 16 accumulators for each block, and those in doubles, all in a fixed order. */
    public static Plan sum(Sequence values, FloatCell result) {
        Span span = Span.of(values);
        var accumulators = new float[Grains.MOST_RANGES * 2 * ACCUMULATORS];
        var partials = new double[Grains.MOST_RANGES];
        return Grains.over(span, (start, end, _) -> {
                    int range = start / Grains.of(span.length());
                    int at = range * 2 * ACCUMULATORS;
                    double partial = 0;
                    for (int done = 0; done < end - start; done += BLOCK) {
                        Arrays.fill(accumulators, at, at + ACCUMULATORS, 0);
                        PRIMITIVES.accumulate(
                                span.memory(),
                                span.at(start + done),
                                Math.min(BLOCK, end - start - done),
                                accumulators,
                                at);
                        for (int i = 0; i < ACCUMULATORS; i++) {
                            partial += accumulators[at + i];
                        }
                    }
                    partials[range] = partial;
                })
                .once(_ -> {
                    double sum = 0;
                    for (int range = 0; range < Math.ceilDiv(span.length(), Grains.of(span.length())); range++) {
                        sum += partials[range];
                    }
                    result.set((float) sum);
                });
    }

    /** As with {@code Math.min}, one NaN makes its component's bounds NaN. No values give infinities, inside out. */
    public static Plan bounds(Sequence values, BoundsConsumer result) {
        Span span = Span.of(values);
        int components = components(span);
        var partials = new int[Grains.MOST_RANGES * 2 * PERIOD];
        var mins = new float[components];
        var maxes = new float[components];
        int infinity = Ordered.flip(Float.floatToRawIntBits(Float.POSITIVE_INFINITY));
        return Grains.over(span, (start, end, _) -> {
                    int at = start / Grains.of(span.length()) * 2 * PERIOD;
                    Arrays.fill(partials, at, at + PERIOD, infinity);
                    Arrays.fill(partials, at + PERIOD, at + 2 * PERIOD, ~infinity);
                    for (int done = 0, count = (end - start) * components; done < count; done += BLOCK) {
                        PRIMITIVES.enclose(
                                span.memory(), span.at(start) + 4L * done, Math.min(BLOCK, count - done), partials, at);
                    }
                })
                .once(_ -> {
                    int used = Math.ceilDiv(span.length(), Grains.of(span.length())) * 2 * PERIOD;
                    for (int component = 0; component < components; component++) {
                        int min = infinity;
                        int max = ~infinity;
                        for (int at = 0; at < used; at += 2 * PERIOD) {
                            for (int cell = at + component; cell < at + PERIOD; cell += components) {
                                min = Math.min(min, partials[cell]);
                                max = Math.max(max, partials[cell + PERIOD]);
                            }
                        }
                        boolean hasNaN = min < ~infinity || max > infinity;
                        mins[component] = hasNaN ? Float.NaN : Ordered.toFloat(min);
                        maxes[component] = hasNaN ? Float.NaN : Ordered.toFloat(max);
                    }
                    result.accept(mins, maxes);
                });
    }
}
