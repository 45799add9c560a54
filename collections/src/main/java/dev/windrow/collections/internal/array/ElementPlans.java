package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.ListStore;
import dev.windrow.collections.internal.PrefixSum;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;

/** Plans that move elements of any type about. */
public final class ElementPlans {
    private ElementPlans() {}

    /** Each range has its first element set by index, and then copies what it has filled so far. */
    public static Plan fill(Sequence values, IntConsumer setter) {
        Span span = Span.of(values);
        return Grains.over(span, (start, end, _) -> {
            setter.accept(start);
            for (int filled = 1, count; filled < end - start; filled += count) {
                count = Math.min(Math.min(filled, 1024), end - start - filled);
                MemorySegment.copy(
                        span.memory(),
                        span.at(start),
                        span.memory(),
                        span.at(start + filled),
                        (long) count * span.elementBytes());
            }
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
                .then(Grains.over(picks, (start, end, _) -> {
                    for (int i = start; i < end; i++) {
                        Elements.copy(
                                from.memory(),
                                from.at(indexAt(picks, i, from)),
                                to.memory(),
                                to.at(i),
                                from.elementBytes());
                    }
                }));
    }

    static int indexAt(Span indices, int position, Span into) {
        int index = indices.memory().get(Raw.INT, indices.address() + 4L * position);
        if (Integer.compareUnsigned(index, into.length()) >= 0) {
            throw new IndexOutOfBoundsException(
                    "The index at position " + position + " is " + index + ", but the length is " + into.length());
        }
        return index;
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
                .then(Grains.over(from, (start, end, _) -> {
                    for (int i = start; i < end; i++) {
                        Elements.copy(
                                from.memory(),
                                from.at(i),
                                to.memory(),
                                to.address() + offset + (long) i * stride,
                                from.elementBytes());
                    }
                }));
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
                int kept = 0;
                for (int i = start; i < end; i++) {
                    kept += keep.memory().get(Raw.BYTE, keep.address() + i) == 0 ? 0 : 1;
                }
                return kept;
            }

            @Override
            public void total(long sum) {
                to.resizeUnchecked(sum);
            }

            @Override
            public void write(int start, int end, long sumBefore) {
                // Wrapped flags can change under us, so the list's length bounds the writes too.
                for (int i = start, next = (int) sumBefore; i < end && next < to.length(); i++) {
                    if (keep.memory().get(Raw.BYTE, keep.address() + i) != 0) {
                        Elements.copy(from.memory(), from.at(i), Raw.ALL, to.at(next++), from.elementBytes());
                    }
                }
            }
        });
        return sums.plan();
    }

    /** Writes the sum of all earlier ints or longs at each index. The target may be the source. */
    public static Plan prefixSum(Sequence source, Sequence target, LongConsumer total) {
        Span from = Span.of(source);
        Span to = alike(from, target);
        boolean wide = from.elementBytes() == Long.BYTES;
        var sums = new PrefixSum(new PrefixSum.Values() {
            @Override
            public int length() {
                Inputs.fitOutput(target, "sums", from.length(), "values");
                Inputs.requireSameOrApart(from, to);
                return from.length();
            }

            private long valueAt(int index) {
                return wide
                        ? from.memory().get(Raw.LONG, from.at(index))
                        : from.memory().get(Raw.INT, from.at(index));
            }

            @Override
            public long sum(int start, int end) {
                long sum = 0;
                for (int i = start; i < end; i++) {
                    sum += valueAt(i);
                }
                return sum;
            }

            @Override
            public void total(long sum) {
                total.accept(sum);
            }

            @Override
            public void write(int start, int end, long sumBefore) {
                long sum = sumBefore;
                for (int i = start; i < end; i++) {
                    long value = valueAt(i);
                    if (wide) {
                        to.memory().set(Raw.LONG, to.at(i), sum);
                    } else {
                        to.memory().set(Raw.INT, to.at(i), (int) sum);
                    }
                    sum += value;
                }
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
