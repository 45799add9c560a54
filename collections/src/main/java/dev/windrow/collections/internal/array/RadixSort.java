package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.Ordered;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A stable, parallel sort of number keys, lowest digit first. Each key carries an int, and passes start at the lowest bit
 * that is left and differs between keys, so small ids and packed coordinates take few.
 */
public final class RadixSort {
    private static final int MOST_DIGIT_BITS = 11;
    private static final int FEWEST_DIGIT_BITS = 7;

    private static final int MOST_RANGES = 32;
    private static final int RANGES_PER_THREAD = 2;
    private static final int SMALLEST_GRAIN = 1 << 15;
    private static final int NO_PASS = -1;

    private final ValueType keyType;

    /** A record is the key, unsigned, and its int. A narrow key shares a long with it, in the upper half. */
    private final int recordBytes;

    private final Buffer spareValues;
    private final long[] differences = new long[MOST_RANGES];
    private final boolean[] isInOrder = new boolean[Grains.MOST_RANGES];
    private Buffer records;
    private Buffer spare;

    /** For each range, how many records have each digit, and then where the next one goes. */
    private int[][] cursors = {};

    private int length;
    private int grain = SMALLEST_GRAIN;
    private long unsortedBits;
    private boolean wasSorted;
    private int shift = NO_PASS;
    private int digits;

    /** The scratch memory lives in the given storage. */
    public RadixSort(Storage storage, ValueType keyType) {
        this.keyType = keyType;
        recordBytes = keyType.bytes + Integer.BYTES;
        records = storage.newBuffer();
        spare = storage.newBuffer();
        spareValues = storage.newBuffer();
    }

    /** Sorts keys in place, and moves values of any type with them. */
    public Plan inPlace(Sequence keys, @Nullable Sequence values) {
        Span span = values == null ? null : Span.of(values);
        // Values that are not four bytes wide stay put, and are fetched by index at the end.
        Span carried = span != null && span.elementBytes() == Integer.BYTES ? span : null;
        Span fetched = carried == null ? span : null;
        Span keySpan = Span.of(keys);
        return new Plan()
                .once(_ -> {
                    Inputs.requireLength(values, "values", keys.length(), "keys");
                    if (span != null) {
                        Inputs.requireApart(span, keySpan);
                    }
                })
                .forEach(
                        keys::length,
                        () -> Grains.of(keys.length()),
                        (start, end, _) -> isInOrder[start / Grains.of(keys.length())] =
                                rises(keySpan, Math.max(start - 1, 0), end))
                .once(_ -> {
                    wasSorted = true;
                    for (int range = 0; range < Math.ceilDiv(keys.length(), Grains.of(keys.length())); range++) {
                        wasSorted &= isInOrder[range];
                    }
                    if (fetched != null && !wasSorted) {
                        long bytes = (long) fetched.length() * fetched.elementBytes();
                        MemorySegment.copy(
                                fetched.memory(), fetched.address(), Raw.ALL, spareValues.reserve(bytes), bytes);
                    }
                })
                .then(sort(keySpan, () -> wasSorted ? 0 : keys.length(), carried))
                .forEach(() -> length, () -> grain, (start, end, _) -> {
                    writeKeys(keySpan, start, end);
                    if (span != null) {
                        writeValues(span, carried != null, start, end);
                    }
                });
    }

    /** Sorts into {@link #key} and {@link #tag}. A key's tag is the four-byte value at its index, or else that index. */
    public Plan sort(Sequence keys, @Nullable Span tags) {
        return sort(Span.of(keys), keys::length, tags);
    }

    private Plan sort(Span keys, IntSupplier count, @Nullable Span tags) {
        var plan = new Plan()
                .once(seats -> prepare(seats, count.getAsInt()))
                .forEach(() -> length, () -> grain, (start, end, _) -> load(keys, tags, start, end))
                .once(_ -> findUnsortedBits());
        for (int pass = 0; pass < Math.ceilDiv(Byte.SIZE * keyType.bytes, MOST_DIGIT_BITS); pass++) {
            plan.forEach(this::passLength, () -> grain, (start, end, _) -> count(start, end))
                    .once(_ -> placeDigits())
                    .forEach(this::passLength, () -> grain, (start, end, _) -> scatter(start, end))
                    .once(_ -> nextPass());
        }
        return plan;
    }

    public int length() {
        return length;
    }

    public long key(int position) {
        long word = Raw.getLong(record(position)) ^ Long.MIN_VALUE;
        return order(keyType.bytes == Long.BYTES ? word : word >> 32);
    }

    public int tag(int position) {
        return keyType.bytes == Long.BYTES
                ? Raw.getInt(record(position) + Long.BYTES)
                : (int) Raw.getLong(record(position));
    }

    /** Maps a key's bits to a long that orders as the key does, and back. */
    private long order(long bits) {
        return keyType == ValueType.FLOAT
                ? Ordered.flip((int) bits)
                : keyType == ValueType.DOUBLE ? Ordered.flip(bits) : bits;
    }

    private long record(int position) {
        return records.address() + (long) position * stride();
    }

    /** The mask shows the JIT that addresses cannot overflow, so that it drops their checks. */
    private int stride() {
        return recordBytes & 0xF;
    }

    private void prepare(int seats, int count) {
        records.reserve((long) count * recordBytes);
        spare.reserve((long) count * recordBytes);

        length = count;
        // A range should fill whole cache lines for each digit, so there are only enough to keep the threads busy.
        int threads = seats - 1;
        int ranges = threads > 1 ? Math.min(RANGES_PER_THREAD * threads, MOST_RANGES) : 1;
        grain = Math.max(SMALLEST_GRAIN, Math.ceilDiv(count, ranges));
        if (cursors.length < ranges()) {
            cursors = new int[ranges()][1 << MOST_DIGIT_BITS];
        }
    }

    private int ranges() {
        return Math.ceilDiv(length, grain);
    }

    private long keyAt(@Nullable MemorySegment in, long keys, int index) {
        return order(
                recordBytes > Long.BYTES
                        ? Elements.getLong(in, keys, 8L * index)
                        : Elements.getInt(in, keys, 4L * index));
    }

    private boolean rises(Span keys, int start, int end) {
        MemorySegment in = Elements.wrapped(keys);
        long from = keys.address();
        long previous = Long.MIN_VALUE;
        for (int i = start; i < end; i++) {
            long key = keyAt(in, from, i);
            if (key < previous) {
                return false;
            }
            previous = key;
        }
        return true;
    }

    private void load(Span keys, @Nullable Span tags, int start, int end) {
        MemorySegment in = Elements.wrapped(keys);
        MemorySegment tagsIn = tags == null ? null : Elements.wrapped(tags);
        long from = keys.address();
        long firstTag = tags == null ? 0 : tags.address();
        long to = records.address();
        boolean isWide = recordBytes > Long.BYTES;
        long firstKey = keyAt(in, from, 0);
        long differing = 0;
        for (int i = start; i < end; i++) {
            long key = keyAt(in, from, i);
            int tag = tags == null ? i : Elements.getInt(tagsIn, firstTag, 4L * i);
            differing |= key ^ firstKey;
            if (isWide) {
                Elements.putLong(null, to, 12L * i, key ^ Long.MIN_VALUE);
                Elements.putInt(null, to, 12L * i + Long.BYTES, tag);
            } else {
                Elements.putLong(null, to, 8L * i, ((key << 32) ^ Long.MIN_VALUE) | Integer.toUnsignedLong(tag));
            }
        }
        differences[start / grain] = isWide ? differing : differing << 32;
    }

    /** Digits are as small as they can be without another pass. Few records take small ones, which are quick to count. */
    private void findUnsortedBits() {
        unsortedBits = 0;
        for (int range = 0; range < ranges(); range++) {
            unsortedBits |= differences[range];
        }
        int bits = Math.max(
                Long.SIZE - Long.numberOfLeadingZeros(unsortedBits) - Long.numberOfTrailingZeros(unsortedBits), 1);
        int most = Math.clamp(Integer.SIZE - Integer.numberOfLeadingZeros(length), FEWEST_DIGIT_BITS, MOST_DIGIT_BITS);
        digits = 1 << Math.ceilDiv(bits, Math.ceilDiv(bits, most));
        // The plan has only the passes that the largest digits need.
        for (chooseDigit(); ranges() == 1 && shift != NO_PASS; nextPass()) {
            count(0, length);
            placeDigits();
            scatter(0, length);
        }
    }

    private void chooseDigit() {
        shift = unsortedBits == 0 ? NO_PASS : Long.numberOfTrailingZeros(unsortedBits);
        unsortedBits &= ~((digits - 1L) << shift);
    }

    private int passLength() {
        return shift == NO_PASS ? 0 : length;
    }

    private void count(int start, int end) {
        int[] counts = cursors[start / grain];
        int low = shift;
        long first = Raw.bounded(records.address());
        int stride = stride();
        int mask = (digits - 1) & (counts.length - 1);
        Arrays.fill(counts, 0, digits, 0);
        for (int i = start; i < end; i++) {
            counts[(int) (Raw.getLong(first + (long) i * stride) >>> low) & mask]++;
        }
    }

    private void placeDigits() {
        int ranges = ranges();
        for (int digit = 0, position = 0; shift != NO_PASS && digit < digits; digit++) {
            for (int range = 0; range < ranges; range++) {
                int count = cursors[range][digit];
                cursors[range][digit] = position;
                position += count;
            }
        }
    }

    private void scatter(int start, int end) {
        int[] next = cursors[start / grain];
        int low = shift;
        long first = Raw.bounded(records.address());
        long target = Raw.bounded(spare.address());
        int mask = (digits - 1) & (next.length - 1);
        int stride = stride();
        for (int i = start; i < end; i++) {
            long record = first + (long) i * stride;
            long word = Raw.getLong(record);
            long to = target + (long) next[(int) (word >>> low) & mask]++ * stride;
            Raw.putLong(to, word);
            if (stride > Long.BYTES) {
                Raw.putInt(to + Long.BYTES, Raw.getInt(record + Long.BYTES));
            }
        }
    }

    private void nextPass() {
        if (shift != NO_PASS) {
            Buffer sorted = spare;
            spare = records;
            records = sorted;
            chooseDigit();
        }
    }

    private void writeKeys(Span keys, int start, int end) {
        MemorySegment out = Elements.wrapped(keys);
        long to = keys.address();
        long from = records.address();
        boolean isWide = recordBytes > Long.BYTES;
        for (int i = start; i < end; i++) {
            if (isWide) {
                Elements.putLong(out, to, 8L * i, order(Elements.getLong(null, from, 12L * i) ^ Long.MIN_VALUE));
            } else {
                Elements.putInt(out, to, 4L * i, (int)
                        order((Elements.getLong(null, from, 8L * i) ^ Long.MIN_VALUE) >> 32));
            }
        }
    }

    private void writeValues(Span values, boolean carried, int start, int end) {
        MemorySegment out = Elements.wrapped(values);
        long to = values.address();
        int bytes = values.elementBytes();
        for (int i = start; i < end; i++) {
            if (carried) {
                Elements.putInt(out, to, 4L * i, tag(i));
            } else {
                Elements.copy(null, spareValues.address() + (long) tag(i) * bytes, out, to + (long) i * bytes, bytes);
            }
        }
    }
}
