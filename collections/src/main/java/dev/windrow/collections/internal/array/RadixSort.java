package dev.windrow.collections.internal.array;

import dev.windrow.collections.internal.Bits;
import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.Ordered;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A stable, parallel sort of number keys, lowest digit first. Each key carries an int, and passes start at the lowest bit
 * that is left and differs between keys, so small ids and packed coordinates take few.
 */
public final class RadixSort {
    private static final int DIGIT_BITS = 11;
    private static final int DIGITS = 1 << DIGIT_BITS;
    private static final int MOST_RANGES = 32;
    private static final int SMALLEST_GRAIN = 1 << 15;
    private static final int NO_PASS = -1;

    private final ValueType keyType;

    /** A record is the key, unsigned, and its int. A narrow key shares a long with it, in the upper half. */
    private final int recordBytes;

    private final Buffer spareValues;
    private final long[] differences = new long[MOST_RANGES];
    private Buffer records;
    private Buffer spare;
    private Bits[] blocks = {};
    private int[] cursors = {};
    private int length;
    private int grain = SMALLEST_GRAIN;
    private long unsortedBits;
    private int shift = NO_PASS;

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
        return new Plan()
                .once(_ -> {
                    Inputs.requireLength(values, "values", keys.length(), "keys");
                    if (span != null) {
                        Inputs.requireApart(span, Span.of(keys));
                    }
                    if (fetched != null) {
                        long bytes = (long) fetched.length() * fetched.elementBytes();
                        MemorySegment.copy(
                                fetched.memory(), fetched.address(), Raw.ALL, spareValues.reserve(bytes), bytes);
                    }
                })
                .then(sort(keys, carried))
                .forEach(() -> length, () -> grain, (start, end, seat) -> {
                    writeKeys(keys, start, end, blocks[seat]);
                    if (span != null) {
                        writeValues(span, carried != null, start, end);
                    }
                });
    }

    /** Sorts into {@link #key} and {@link #tag}. A key's tag is the four-byte value at its index, or else that index. */
    public Plan sort(Sequence keys, @Nullable Span tags) {
        var plan = new Plan()
                .once(seats -> prepare(seats, keys.length()))
                .forEach(() -> length, () -> grain, (start, end, seat) -> load(keys, tags, start, end, blocks[seat]))
                .once(_ -> findUnsortedBits());
        for (int pass = 0; pass < Math.ceilDiv(Byte.SIZE * keyType.bytes, DIGIT_BITS); pass++) {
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
        return Raw.bounded(records.address() + (long) position * recordBytes);
    }

    private void prepare(int seats, int count) {
        records.reserve((long) count * recordBytes);
        spare.reserve((long) count * recordBytes);
        blocks = PerSeat.grown(blocks, seats, this, _ -> new Bits());
        length = count;
        grain = Math.max(SMALLEST_GRAIN, Math.ceilDiv(count, MOST_RANGES));
        if (cursors.length < ranges() * DIGITS) {
            cursors = new int[ranges() * DIGITS];
        }
    }

    private int ranges() {
        return Math.ceilDiv(length, grain);
    }

    private void load(Sequence keys, @Nullable Span tags, int start, int end, Bits block) {
        int narrowing = Long.SIZE - Byte.SIZE * keyType.bytes;
        block.read(keys, 0, 1);
        long firstKey = order(block.values[0]);
        long differing = 0;
        for (int first = start, count; first < end; first += count) {
            count = Math.min(Bits.BLOCK, end - first);
            block.read(keys, first, count);
            for (int i = 0; i < count; i++) {
                long key = order(block.values[i]);
                int tag = tags == null ? first + i : tags.memory().get(Raw.INT, tags.address() + 4L * (first + i));
                differing |= key ^ firstKey;
                if (narrowing == 0) {
                    Raw.putLong(record(first + i), key ^ Long.MIN_VALUE);
                    Raw.putInt(record(first + i) + Long.BYTES, tag);
                } else {
                    Raw.putLong(record(first + i), ((key << 32) ^ Long.MIN_VALUE) | Integer.toUnsignedLong(tag));
                }
            }
        }
        differences[start / grain] = differing << narrowing;
    }

    private void findUnsortedBits() {
        unsortedBits = 0;
        for (int range = 0; range < ranges(); range++) {
            unsortedBits |= differences[range];
        }
        chooseDigit();
    }

    private void chooseDigit() {
        shift = unsortedBits == 0 ? NO_PASS : Long.numberOfTrailingZeros(unsortedBits);
        unsortedBits &= ~((DIGITS - 1L) << shift);
    }

    private int passLength() {
        return shift == NO_PASS ? 0 : length;
    }

    private void count(int start, int end) {
        int[] counts = cursors;
        int at = start / grain * DIGITS;
        int low = shift;
        Arrays.fill(counts, at, at + DIGITS, 0);
        long first = record(0);
        int stride = recordBytes;
        for (int i = start; i < end; i++) {
            counts[at + ((int) (Raw.getLong(Raw.bounded(first + (long) i * stride)) >>> low) & (DIGITS - 1))]++;
        }
    }

    private void placeDigits() {
        int end = ranges() * DIGITS;
        for (int digit = 0, position = 0; shift != NO_PASS && digit < DIGITS; digit++) {
            for (int at = digit; at < end; at += DIGITS) {
                int count = cursors[at];
                cursors[at] = position;
                position += count;
            }
        }
    }

    private void scatter(int start, int end) {
        int[] next = cursors;
        int at = start / grain * DIGITS;
        int low = shift;
        long target = spare.address();
        long first = record(0);
        int stride = recordBytes;
        for (int i = start; i < end; i++) {
            long record = Raw.bounded(first + (long) i * stride);
            long word = Raw.getLong(record);
            long to = Raw.bounded(target + (long) next[at + ((int) (word >>> low) & (DIGITS - 1))]++ * stride);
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

    private void writeKeys(Sequence keys, int start, int end, Bits block) {
        for (int first = start, count; first < end; first += count) {
            count = Math.min(Bits.BLOCK, end - first);
            for (int i = 0; i < count; i++) {
                block.values[i] = key(first + i);
            }
            block.write(keys, first, count);
        }
    }

    private void writeValues(Span values, boolean carried, int start, int end) {
        MemorySegment memory = values.memory();
        long address = values.address();
        int bytes = values.elementBytes();
        for (int i = start; i < end; i++) {
            if (carried) {
                memory.set(Raw.INT, address + 4L * i, tag(i));
            } else {
                Elements.copy(
                        Raw.ALL,
                        spareValues.address() + (long) tag(i) * bytes,
                        memory,
                        address + (long) i * bytes,
                        bytes);
            }
        }
    }
}
