package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.LARGE_PALETTE;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;
import static dev.windrow.voxel.internal.Format.SMALL_PALETTE;
import static dev.windrow.voxel.internal.Format.VOXELS;

import java.util.Arrays;

/** Writes one brick in its smallest form. */
final class BrickWriter {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;
    private static final int HASH_BITS = 10;

    /** Of the last brick that was written. */
    boolean hasZero;

    private final DenseSource source;
    private final Output output;
    private final int[] values = new int[VOXELS];
    private final long[] lows = new long[VOXELS];
    private final long[] highs = new long[VOXELS];
    private final int[] indices = new int[VOXELS];
    private final int[] words = new int[4 * VOXELS];
    private final long[] paletteLows = new long[LARGE_PALETTE];
    private final long[] paletteHighs = new long[LARGE_PALETTE];
    private final short[] hashedIndices = new short[1 << HASH_BITS];
    private int widthLog;

    BrickWriter(DenseSource source, Output output) {
        this.source = source;
        this.output = output;
    }

    /** Returns where a brick that was just written ends. */
    static long end(long brick) {
        int bits = Format.isRaw(brick) ? Byte.SIZE << Format.widthLog(brick) : Format.indexBits(brick);
        return Format.voxels(brick) + (long) VOXELS / Byte.SIZE * bits;
    }

    /** Writes the brick that starts at an offset of the source, and returns it. */
    long write(long start, long position) {
        load(start);
        int size = source.widthLog <= 2 ? rankSmallPalette() : 0;
        if (size == 0) {
            size = hashPalette();
        }
        int bits = Format.indexBitsFor(Math.max(size, 2));
        if (size == 0 || ((long) size << widthLog) + (long) VOXELS / Byte.SIZE * bits >= VOXELS << widthLog) {
            writeLoadedRaw(position);
            return position << OFFSET_SHIFT | Format.rawReference(widthLog);
        }
        long brick = (position + ((long) size << widthLog)) << OFFSET_SHIFT | Format.reference(bits, widthLog, size);
        for (int index = 0; index < size; index++) {
            output.putValue(Format.paletteEntry(brick, index), widthLog, paletteLows[index], paletteHighs[index]);
        }
        PRIMITIVES.pack(indices, bits, words);
        output.putWords(Format.voxels(brick), words, 16 * bits);
        return brick;
    }

    /** Writes a brick of a dense volume. */
    void writeRaw(long start, long position) {
        load(start);
        widthLog = source.widthLog;
        writeLoadedRaw(position);
    }

    private void load(long start) {
        if (source.widthLog <= 2) {
            source.copyBrick(start, values);
        } else {
            source.copyWideBrick(start, lows, highs);
            for (int i = 0; i < VOXELS; i++) {
                values[i] = (int) lows[i];
            }
        }
    }

    private void writeLoadedRaw(long position) {
        if (widthLog <= 2) {
            PRIMITIVES.pack(values, Byte.SIZE << widthLog, words);
        } else {
            for (int word = 0, valueWords = 1 << (widthLog - 2); word < VOXELS * valueWords; word++) {
                long half = (word % valueWords < 2 ? lows : highs)[word / valueWords];
                words[word] = (int) (half >>> (Integer.SIZE * (word % 2)));
            }
        }
        output.putWords(position, words, (VOXELS / 4) << widthLog);
    }

    /** Finds the values in rising order, with one pass each. Returns their number, or 0 if there are too many. */
    private int rankSmallPalette() {
        Arrays.fill(indices, 0);
        int least = PRIMITIVES.rankAbove(values, -1, indices);
        int value = least;
        for (int size = 1; size <= SMALL_PALETTE; size++) {
            paletteLows[size - 1] = Integer.toUnsignedLong(value);
            paletteHighs[size - 1] = 0;
            value = PRIMITIVES.rankAbove(values, value, indices);
            if (value == least) {
                hasZero = least == 0;
                widthLog = Format.widthLogOf(paletteLows[size - 1], 0);
                return size;
            }
        }
        return 0;
    }

    /** Finds the values in the order of their first voxels, but zero first. Returns their number, or 0 if it is no use. */
    private int hashPalette() {
        boolean wide = source.widthLog > 2;
        long allLows = 0;
        long allHighs = 0;
        hasZero = false;
        for (int i = 0; i < VOXELS; i++) {
            lows[i] = wide ? lows[i] : Integer.toUnsignedLong(values[i]);
            highs[i] = wide ? highs[i] : 0;
            allLows |= lows[i];
            allHighs |= highs[i];
            hasZero |= (lows[i] | highs[i]) == 0;
        }
        widthLog = Format.widthLogOf(allLows, allHighs);
        if (!wide && widthLog == 0) {
            return 0;
        }
        Arrays.fill(hashedIndices, (short) -1);
        int size = 0;
        if (hasZero) {
            size += indexOf(0, 0, 0) + 1;
        }
        for (int i = 0; i < VOXELS; i++) {
            indices[i] = indexOf(lows[i], highs[i], size);
            if (indices[i] == size && ++size > LARGE_PALETTE) {
                return 0;
            }
        }
        return size;
    }

    /** Returns {@code size} for a new value, which then joins the palette if there is room. */
    private int indexOf(long low, long high, int size) {
        int slot = (int) (((low + high * 0xD6E8_FEB8_6659_FD93L) * 0x9E37_79B9_7F4A_7C15L) >>> -HASH_BITS);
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
