package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.ListStore;
import dev.windrow.collections.internal.PrefixSum;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

/** Plans that move elements of any type about. */
public final class ElementPlans {

    private ElementPlans() {}

    /** Each range has its first element set by index. */
    public static Plan fill(Sequence values, IntConsumer setter) {
        Span span = Span.of(values);
        return Grains.over(span, (start, end, _) -> {
            setter.accept(start);
            Elements.repeatFirst(span, start, end);
        });
    }

    public static Plan copy(Sequence source, Sequence target) {
        Span from = Span.of(source);
        Span to = alike(from, target);
        return new Plan()
                .once(_ -> {
                    Inputs.fitOutput(target, "targets", from.length(), "values");
                    Inputs.requireSameOrApart(from, to);
                })
                .then(Grains.over(
                        from,
                        (start, end, _) -> MemorySegment.copy(
                                from.memory(),
                                from.at(start),
                                to.memory(),
                                to.at(start),
                                (long) (end - start) * from.elementBytes())));
    }

    public static Plan gather(Sequence source, Sequence indices, Sequence target) {
        Span from = Span.of(source);
        Span picks = Span.of(indices);
        Span to = alike(from, target);
        return new Plan()
                .once(_ -> {
                    Inputs.fitOutput(target, "targets", picks.length(), "indices");
                    Inputs.requireApart(from, to);
                    Inputs.requireApart(picks, to);
                })
                .then(Grains.over(picks, (start, end, _) -> Elements.gather(from, picks, to, start, end)));
    }

    /** Writes element {@code i} at byte {@code offset + i * stride} of the target. */
    public static Plan pack(Sequence source, Sequence target, int offset, int stride) {
        Span from = Span.of(source);
        Span to = Span.of(target);
        if (offset < 0 || (long) offset + from.elementBytes() > stride) {
            throw new IllegalArgumentException("Elements of %d bytes do not fit at offset %d of a stride of %d"
                    .formatted(from.elementBytes(), offset, stride));
        }
        return new Plan()
                .once(_ -> {
                    long room = (long) to.length() * to.elementBytes();
                    if ((long) from.length() * stride > room) {
                        throw new IllegalArgumentException(
                                "%d elements at a stride of %d need more than the %d bytes of %s"
                                        .formatted(from.length(), stride, room, target));
                    }
                    Inputs.requireApart(from, to);
                })
                .then(Grains.over(from, (start, end, _) -> Elements.spread(from, to, offset, stride, start, end)));
    }

    /** Replaces a list's contents with the values whose flag byte is not zero. */
    public static Plan compact(Sequence values, Sequence flags, Sequence list) {
        Span from = Span.of(values);
        Span keep = Span.of(flags);
        if (!(alike(from, list) instanceof ListStore to) || to == from || to == keep) {
            throw new IllegalArgumentException("The kept values need a list of their own, but got " + list);
        }
        var sums = new PrefixSum(new PrefixSum.Values() {
            @Override
            public int length() {
                Inputs.requireLength(flags, "flags", from.length(), "values");
                return from.length();
            }

            @Override
            public long sum(int start, int end) {
                return Elements.countSet(keep, start, end);
            }

            @Override
            public void total(long sum) {
                to.resizeUnchecked(sum);
            }

            @Override
            public void write(int start, int end, long sumBefore, long sumAfter) {
                Elements.compact(from, keep, to, start, end, (int) sumBefore, (int) sumAfter);
            }
        });
        return sums.plan();
    }

    /** Writes the sum of all earlier ints or longs at each index. The target may be the source. */
    public static Plan prefixSum(Sequence source, Sequence target, LongConsumer total) {
        Span from = Span.of(source);
        Span to = alike(from, target);

        var sums = new PrefixSum(new PrefixSum.Values() {
            @Override
            public int length() {
                Inputs.fitOutput(target, "sums", from.length(), "values");
                Inputs.requireSameOrApart(from, to);
                return from.length();
            }

            @Override
            public long sum(int start, int end) {
                return Elements.sum(from, start, end);
            }

            @Override
            public boolean writeAlone(int length) {
                long sum = 0;
                for (int start = 0, count; start < length; start += count) {
                    count = Math.min(Grains.of(length), length - start);
                    sum = Elements.runningSums(from, to, start, start + count, sum);
                }
                total.accept(sum);
                return true;
            }

            @Override
            public void total(long sum) {
                total.accept(sum);
            }

            @Override
            public void write(int start, int end, long sumBefore, long sumAfter) {
                Elements.runningSums(from, to, start, end, sumBefore);
            }
        });
        return sums.plan();
    }

    static Span alike(Span source, Sequence target) {
        Span span = Span.of(target);
        if (span.elementBytes() != source.elementBytes()) {
            throw new IllegalArgumentException("%s has elements of %d bytes, but the source's take %d"
                    .formatted(target, span.elementBytes(), source.elementBytes()));
        }
        return span;
    }
}
