package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.ROWS;
import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.Format.VOXELS;

import dev.windrow.runtime.internal.Raw;
import java.util.Arrays;

/** The voxels of one brick, unpacked. Voxel (x, y, z) has index {@code (x * 8 + y) * 8 + z}. */
public final class BrickValues {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;

    /** The low four bytes of each value. */
    public final int[] ints = new int[VOXELS];

    /** Set for values of more than four bytes only. */
    final long[] lows = new long[VOXELS];

    final long[] highs = new long[VOXELS];
    boolean wide;

    private final int[] palette = new int[Format.SMALL_PALETTE];

    public static int index(int x, int y, int z) {
        return Format.row(x, y) * SIDE + (z & 7);
    }

    public long low(int index) {
        return wide ? lows[index] : Integer.toUnsignedLong(ints[index]);
    }

    public long high(int index) {
        return wide ? highs[index] : 0;
    }

    public void set(int index, long low, long high) {
        ints[index] = (int) low;
        if (wide) {
            lows[index] = low;
            highs[index] = high;
        }
    }

    /** A volume that is smaller than a brick repeats to fill it. */
    public void load(Encoding in, long brick) {
        wide = in.widthLog > 2;
        if (canUnpack(in)) {
            unpack(in, brick, 0, SIDE);
            return;
        }
        for (int i = 0, last = (1 << Math.min(in.levels, BRICK_LEVELS)) - 1; i < VOXELS; i++) {
            long offset = in.locate(brick, i >> 6 & last, i >> 3 & last, i & last);
            set(i, in.low(brick, offset), in.high(brick, offset));
        }
    }

    public static boolean canUnpack(Encoding in) {
        return in.widthLog <= 2 && in.levels >= BRICK_LEVELS;
    }

    /** Loads only the ints of the slabs from one x to another. */
    public void unpack(Encoding in, long brick, int fromX, int toX) {
        int start = fromX * ROWS;
        int end = toX * ROWS;
        if (Format.isUniform(brick)) {
            Arrays.fill(ints, start, end, paletteValue(in, brick, 0));
            return;
        }
        int bits = Format.fieldBits(brick);
        int size = bits < Byte.SIZE ? Format.paletteSize(brick) : 0;

        PRIMITIVES.unpack(in, Format.voxels(brick), bits, palette(in, brick), size, fromX * SIDE, toX * SIDE, ints);
        if (Format.indexBits(brick) == Byte.SIZE) {
            for (int i = start; i < end; i++) {
                ints[i] = paletteValue(in, brick, ints[i]);
            }
        }
    }

    /** Returns the entries of a small palette. For other bricks it returns nothing of use. */
    public int[] palette(Encoding in, long brick) {
        for (int index = 0; !Format.isRaw(brick) && index < Format.paletteSize(brick); index++) {
            palette[index] = paletteValue(in, brick, index);
        }
        return palette;
    }

    public static int paletteValue(Encoding in, long brick, int index) {
        if (in.isPlain) {
            int width = Format.widthLog(brick);
            return Encoding.plainInt(Raw.centred(in.address + Format.voxels(brick)) - Integer.BYTES, -(index << width))
                    >>> (-Byte.SIZE << width);
        }
        return (int) in.low(brick, Format.paletteEntry(brick, index));
    }

    public boolean isUniform() {
        int same = VOXELS - 1;
        return Arrays.equals(ints, 0, same, ints, 1, VOXELS)
                && (!wide
                        || (Arrays.equals(lows, 0, same, lows, 1, VOXELS)
                                && Arrays.equals(highs, 0, same, highs, 1, VOXELS)));
    }
}
