package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.LARGE_PALETTE;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;
import static dev.windrow.voxel.internal.Format.SMALL_PALETTE;
import static dev.windrow.voxel.internal.Format.VOXELS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Writes one brick in its smallest form. */
final class BrickWriter {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;
    private static final int HASH_BITS = 10;

    /** Of the last brick that was written. */
    boolean hasZero;

    /** The brick to write next. */
    final BrickValues values = new BrickValues();

    final SharedBricks shared;

    private final Output output;

    /** Where a brick with a small palette is put together, since it may not have to be written. */
    private final MemorySegment draftBytes = Arena.ofAuto().allocate(2L * SMALL_PALETTE * Long.BYTES + VOXELS / 2);

    private final Output draft = new Output();

    private final int[] indices = new int[VOXELS];
    private final int[] rising = new int[SMALL_PALETTE + 2];
    private final int[] words = new int[4 * VOXELS];
    private final long[] paletteLows = new long[LARGE_PALETTE];
    private final long[] paletteHighs = new long[LARGE_PALETTE];
    private final short[] hashedIndices = new short[1 << HASH_BITS];
    private final byte[] seen = new byte[1 << HASH_BITS];
    private int widthLog;
    private boolean wasRich;

    BrickWriter(Output output) {
        this.output = output;
        shared = new SharedBricks(output);
        draft.open(null, draftBytes, 0);
    }

    /** Returns where a brick starts, unless its palette is a large one. */
    static long start(long brick) {
        return Format.isRaw(brick) ? Format.voxels(brick) : Format.paletteEntry(brick, Format.paletteSize(brick) - 1);
    }

    /** Returns where a brick ends. */
    static long end(long brick) {
        int bits = Format.fieldBits(brick);
        return Format.voxels(brick) + (long) VOXELS / Byte.SIZE * bits;
    }

    /** Copies a brick of an owned encoding, and returns the copy. */
    long copy(Encoding in, long brick, boolean holdsZero, long position) {
        hasZero = holdsZero;
        if (!Format.isRaw(brick)) {
            return shared.place(in.address, brick, position);
        }
        output.putBytes(position, in.address + start(brick), end(brick) - start(brick));
        return brick + ((position - start(brick)) << OFFSET_SHIFT);
    }

    /** Writes the values, which are not uniform, and returns the brick. */
    long write(long position) {
        // Noise comes in runs of bricks, so after one that had many values it pays to count before ranking.
        int size = values.wide || (wasRich && leastDistinct(SMALL_PALETTE) > SMALL_PALETTE) ? 0 : rankSmallPalette();
        wasRich = size == 0;
        if (size == 0) {
            size = hashPalette();
        }

        if (size == 0) {
            writeRaw(position, widthLog);
            return position << OFFSET_SHIFT | Format.rawReference(widthLog);
        }
        return size <= SMALL_PALETTE
                ? shared.place(draftBytes.address(), writeIndexed(draft, 0, size), position)
                : writeIndexed(output, position, size);
    }

    private long writeIndexed(Output target, long position, int size) {
        int bits = Format.indexBitsFor(Math.max(size, 2));
        long brick = (position + ((long) size << widthLog)) << OFFSET_SHIFT | Format.reference(bits, widthLog, size);
        for (int index = 0; index < size; index++) {
            target.putValue(Format.paletteEntry(brick, index), widthLog, paletteLows[index], paletteHighs[index]);
        }
        PRIMITIVES.pack(indices, bits, words);
        target.putWords(Format.voxels(brick), words, 16 * bits);
        return brick;
    }

    void writeRaw(long position, int width) {
        if (width <= 2) {
            PRIMITIVES.pack(values.ints, Byte.SIZE << width, words);
        } else {
            for (int word = 0, valueWords = 1 << (width - 2); word < VOXELS * valueWords; word++) {
                long half = (word % valueWords < 2 ? values.lows : values.highs)[word / valueWords];
                words[word] = (int) (half >>> (Integer.SIZE * (word % 2)));
            }
        }
        output.putWords(position, words, (VOXELS / 4) << width);
    }

    /** Finds the values in rising order, with one pass each. Returns their number, or 0 if there are too many. */
    private int rankSmallPalette() {
        int least = PRIMITIVES.leastAbove(values.ints, -1);
        int value = least;
        for (int size = 1; size <= SMALL_PALETTE; size++) {
            paletteLows[size - 1] = Integer.toUnsignedLong(value);
            paletteHighs[size - 1] = 0;
            rising[size - 1] = rising[size] = rising[size + 1] = value;
            value = PRIMITIVES.leastAbove(values.ints, value);
            if (value == least) {
                hasZero = least == 0;
                widthLog = Format.widthLogOf(paletteLows[size - 1], 0);
                PRIMITIVES.rank(values.ints, rising, size, indices);
                return size;
            }
        }

        return 0;
    }

    /** Returns a number that the distinct ints are no fewer than, found without branches. It may stop past {@code enough}. */
    private int leastDistinct(int enough) {
        Arrays.fill(seen, (byte) 0);
        int count = 0;
        for (int start = 0; start < VOXELS && count <= enough; start += Format.ROWS) {
            for (int i = start; i < start + Format.ROWS; i++) {
                int slot = (values.ints[i] * 0x9E37_79B9) >>> (Integer.SIZE - HASH_BITS);
                count += 1 - seen[slot];
                seen[slot] = 1;
            }
        }
        return count;
    }

    private void measure() {
        if (!values.wide) {
            int all = 0;
            int zeros = 0;
            for (int value : values.ints) {
                all |= value;
                zeros |= value - 1 & ~value;
            }
            hasZero = zeros < 0;
            widthLog = Format.widthLogOf(Integer.toUnsignedLong(all), 0);
            return;
        }
        long allLows = 0;
        long allHighs = 0;
        hasZero = false;
        for (int i = 0; i < VOXELS; i++) {
            allLows |= values.lows[i];
            allHighs |= values.highs[i];
            hasZero |= (values.lows[i] | values.highs[i]) == 0;
        }
        widthLog = Format.widthLogOf(allLows, allHighs);
    }

    /** Finds the values in the order of their first voxels, but zero first. Returns their number, or 0 if it is no use. */
    private int hashPalette() {
        measure();
        // A palette has to save a quarter of the raw bytes.
        int limit = widthLog == 0 ? SMALL_PALETTE : widthLog == 1 ? LARGE_PALETTE / 2 : LARGE_PALETTE;
        if (leastDistinct(limit) > limit) {
            return 0;
        }

        Arrays.fill(hashedIndices, (short) -1);
        int size = 0;
        if (hasZero) {
            size += indexOf(0, 0, 0) + 1;
        }
        for (int i = 0; i < VOXELS; i++) {
            indices[i] = indexOf(values.low(i), values.high(i), size);
            if (indices[i] == size && ++size > limit) {
                return 0;
            }
        }
        return size;
    }

    /** Returns {@code size} for a new value, which then joins the palette if there is room. */
    private int indexOf(long low, long high, int size) {
        int slot = (int) (((low + high * 0xD6E8_FEB8_6659_FD93L) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - HASH_BITS));
        for (int index; (index = hashedIndices[slot]) >= 0; slot = (slot + 1) % hashedIndices.length) {
            if (paletteLows[index] == low && paletteHighs[index] == high) {
                return index;
            }
        }
        if (size < LARGE_PALETTE) {
            hashedIndices[slot] = (short) size;
            paletteLows[size] = low;
            paletteHighs[size] = high;
        }
        return size;
    }
}
