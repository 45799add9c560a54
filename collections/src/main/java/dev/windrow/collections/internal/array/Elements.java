package dev.windrow.collections.internal.array;

import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Loops over elements of any size. Each reads its spans once, since the JIT cannot lift those calls past its stores.
 *
 * <p>Memory is named by a start and by the segment that the caller wrapped, which is null for Windrow's own. Until a program
 * passes wrapped memory, the JIT drops that branch and all its checks.
 */
public final class Elements {

    private Elements() {}

    @SuppressWarnings("MemorySegmentReferenceEquality")
    static @Nullable MemorySegment wrapped(Span span) {
        return span.memory() == Raw.ALL ? null : span.memory();
    }

    static int getInt(@Nullable MemorySegment in, long start, long offset) {
        return in == null ? Raw.CENTRED.get(Raw.INT, Raw.centred(start) + offset) : in.get(Raw.INT, start + offset);
    }

    static long getLong(@Nullable MemorySegment in, long start, long offset) {
        return in == null ? Raw.CENTRED.get(Raw.LONG, Raw.centred(start) + offset) : in.get(Raw.LONG, start + offset);
    }

    private static byte getByte(@Nullable MemorySegment in, long start, long offset) {
        return in == null ? Raw.CENTRED.get(Raw.BYTE, Raw.centred(start) + offset) : in.get(Raw.BYTE, start + offset);
    }

    static void putInt(@Nullable MemorySegment out, long start, long offset, int value) {
        if (out == null) {
            Raw.CENTRED.set(Raw.INT, Raw.centred(start) + offset, value);
        } else {
            out.set(Raw.INT, start + offset, value);
        }
    }

    static void putLong(@Nullable MemorySegment out, long start, long offset, long value) {
        if (out == null) {
            Raw.CENTRED.set(Raw.LONG, Raw.centred(start) + offset, value);
        } else {
            out.set(Raw.LONG, start + offset, value);
        }
    }

    /** For Windrow's own memory. */
    public static void copy(long from, long to, int bytes) {
        copy(null, from, null, to, bytes);
    }

    /**
     * Moves one element. The usual sizes skip the set-up of a bulk copy. The branches call only the segments' own accessors,
     * since the JIT would not inline any other method for a size that has been rare so far.
     */
    static void copy(@Nullable MemorySegment in, long from, @Nullable MemorySegment out, long to, int bytes) {
        MemorySegment source = in == null ? Raw.CENTRED : in;
        MemorySegment target = out == null ? Raw.CENTRED : out;
        long read = in == null ? Raw.centred(from) : from;
        long write = out == null ? Raw.centred(to) : to;
        if (bytes == Integer.BYTES) {
            target.set(Raw.INT, write, source.get(Raw.INT, read));
        } else if (bytes >= Long.BYTES && bytes <= 2 * Long.BYTES) {
            int last = bytes - Long.BYTES;
            target.set(Raw.LONG, write, source.get(Raw.LONG, read));
            target.set(Raw.LONG, write + last, source.get(Raw.LONG, read + last));
        } else {
            MemorySegment.copy(in == null ? Raw.ALL : in, from, out == null ? Raw.ALL : out, to, bytes);
        }
    }

    /** Returns a range's length unchanged. Counting from 0 to that, an unrolled loop shares one address among its turns. */
    static int small(int count) {
        return count & ((1 << 28) - 1);
    }

    /** Gives all elements of a range the value of its first. */
    static void repeatFirst(Span values, int start, int end) {
        MemorySegment out = wrapped(values);
        long to = values.at(start);
        int bytes = values.elementBytes();
        int count = small(end - start);
        if (bytes == Integer.BYTES) {
            int value = getInt(out, to, 0);
            for (int i = 0; i < count; i++) {
                putInt(out, to, 4L * i, value);
            }
            return;
        }
        for (int filled = 1, more; filled < count; filled += more) {
            more = Math.min(Math.min(filled, 1024), count - filled);
            MemorySegment.copy(values.memory(), to, values.memory(), to + (long) filled * bytes, (long) more * bytes);
        }
    }

    static int checked(int index, int position, int length) {
        if (Integer.compareUnsigned(index, length) >= 0) {
            throw new IndexOutOfBoundsException(
                    "The index at position " + position + " is " + index + ", but the length is " + length);
        }
        return index;
    }

    static void gather(Span source, Span indices, Span target, int start, int end) {
        MemorySegment in = wrapped(source);
        MemorySegment picks = wrapped(indices);
        MemorySegment out = wrapped(target);
        long from = source.address();
        long firstPick = indices.address();
        long to = target.address();
        int length = source.length();
        int bytes = source.elementBytes();
        if (bytes == Integer.BYTES) {
            firstPick += 4L * start;
            to += 4L * start;
            for (int i = 0, count = small(end - start); i < count; i++) {
                putInt(
                        out,
                        to,
                        4L * i,
                        getInt(in, from, 4L * checked(getInt(picks, firstPick, 4L * i), start + i, length)));
            }
            return;
        }

        for (int i = start; i < end; i++) {
            int index = checked(getInt(picks, firstPick, 4L * i), i, length);
            copy(in, from + (long) index * bytes, out, to + (long) i * bytes, bytes);
        }
    }

    static void spread(Span source, Span target, int offset, int stride, int start, int end) {
        MemorySegment in = wrapped(source);
        MemorySegment out = wrapped(target);
        long from = source.address();
        long to = target.address() + offset;
        int bytes = source.elementBytes();
        if (bytes == Integer.BYTES) {
            from += 4L * start;
            to += (long) start * stride;
            for (int i = 0, count = small(end - start); i < count; i++, to += stride) {
                putInt(out, to, 0, getInt(in, from, 4L * i));
            }

            return;
        }
        for (int i = start; i < end; i++) {
            copy(in, from + (long) i * bytes, out, to + (long) i * stride, bytes);
        }
    }

    static int countSet(Span flags, int start, int end) {
        MemorySegment in = wrapped(flags);
        long from = flags.address();
        int count = 0;
        int i = start;
        for (; i <= end - Long.BYTES; i += Long.BYTES) {
            count += Long.bitCount(setFlags(getLong(in, from, i)));
        }
        for (; i < end; i++) {
            count += getByte(in, from, i) == 0 ? 0 : 1;
        }
        return count;
    }

    /** Returns the top bit of each byte that is not zero. */
    private static long setFlags(long bytes) {
        long low = 0x7F7F_7F7F_7F7F_7F7FL;
        return (((bytes & low) + low) | bytes) & ~low;
    }

    /** Writes every element, but moves on only past those that are kept, which leaves no branch to mispredict. */
    static void compact(Span source, Span flags, Span list, int start, int end, int first, int last) {
        MemorySegment in = wrapped(source);
        MemorySegment keeps = wrapped(flags);
        long from = source.address();
        long firstFlag = flags.address();
        long to = list.address();
        int bytes = source.elementBytes();
        for (int i = start, next = first; i < end && next < last; i++) {
            copy(in, from + (long) i * bytes, null, to + (long) next * bytes, bytes);
            next += -Byte.toUnsignedInt(getByte(keeps, firstFlag, i)) >>> 31;
        }
    }

    /** For ints or longs, as is {@link #runningSums}. */
    static long sum(Span numbers, int start, int end) {
        MemorySegment in = wrapped(numbers);
        long from = numbers.at(start);
        boolean wide = numbers.elementBytes() == Long.BYTES;
        long sum = 0;
        for (int i = 0, count = small(end - start); i < count; i++) {
            sum += wide ? getLong(in, from, 8L * i) : getInt(in, from, 4L * i);
        }
        return sum;
    }

    /** Returns the sum after the last. */
    static long runningSums(Span numbers, Span sums, int start, int end, long sumBefore) {
        MemorySegment in = wrapped(numbers);
        MemorySegment out = wrapped(sums);
        long from = numbers.at(start);
        long to = sums.at(start);
        int count = small(end - start);
        long sum = sumBefore;
        if (numbers.elementBytes() == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                long value = getLong(in, from, 8L * i);
                putLong(out, to, 8L * i, sum);
                sum += value;
            }
        } else {
            for (int i = 0; i < count; i++) {
                int value = getInt(in, from, 4L * i);
                putInt(out, to, 4L * i, (int) sum);
                sum += value;
            }
        }
        return sum;
    }
}
