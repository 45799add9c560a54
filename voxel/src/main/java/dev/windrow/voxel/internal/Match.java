package dev.windrow.voxel.internal;

import dev.windrow.voxel.octree.VoxelFilter;
import org.jspecify.annotations.Nullable;

/** A filter, fitted to the width of one channel. */
public final class Match {
    public final Marks marks = new Marks(this);

    long mask;
    long expected;
    long highMask;
    long highExpected;
    boolean negated;

    /** Whether zero matches. */
    public boolean zero;

    /** Whether it only tells zero from the rest, so that the masks of a node answer it. */
    public boolean isZeroTest;

    private @Nullable VoxelFilter fitted;
    private int fittedWidth;

    /** Returns the bits that a value of the given width has, of its low eight bytes. */
    static long widthMask(int widthLog) {
        return -1L >>> Math.max(Long.SIZE - (Byte.SIZE << widthLog), 0);
    }

    @SuppressWarnings("ReferenceEquality") // It only spares work.
    public void fit(VoxelFilter filter, int widthLog) {
        if (filter != fitted || widthLog != fittedWidth) {
            refit(filter, widthLog);
        }
    }

    private void refit(VoxelFilter filter, int widthLog) {
        fitted = filter;
        fittedWidth = widthLog;
        // A negative Java number stands for its bits at the width. Other excess bits stay, and never match.
        long values = widthMask(widthLog);
        boolean signExtended = (filter.expected() | values >>> 1 | ~filter.mask()) == -1;
        mask = filter.mask();
        expected = signExtended ? filter.expected() & values : filter.expected();
        highMask = filter.highMask();
        highExpected = filter.highExpected();
        negated = filter.negated();
        derive(widthLog);
    }

    public void fitAllBut(long low, long high, int widthLog) {
        fitted = null;
        mask = -1;
        expected = low;
        highMask = -1;
        highExpected = high;
        negated = true;
        derive(widthLog);
    }

    private void derive(int widthLog) {
        zero = test(0, 0);
        isZeroTest = ((~mask & widthMask(widthLog)) | (widthLog == 4 ? ~highMask : 0) | expected | highExpected) == 0;
    }

    public boolean test(long low, long high) {
        return ((((low & mask) ^ expected) | ((high & highMask) ^ highExpected)) == 0) != negated;
    }

    /** For a uniform volume. */
    public boolean test(Encoding in) {
        return test(in.uniformLow, in.uniformHigh);
    }

    public boolean at(Encoding in, long brick, long offset) {
        return test(in.low(brick, offset), in.high(brick, offset));
    }

    /** Returns a bit for each child of a node that may hold a match. */
    public long candidates(Encoding in, int node) {
        return !zero ? in.occupied(node) : isZeroTest ? ~in.solid(node) : -1;
    }

    /** Whether the expected bits fit a width. If not, all values that narrow are judged like zero. */
    boolean fits(int widthLog) {
        return ((expected & ~widthMask(widthLog)) | highExpected) == 0;
    }

    /** Whether {@link #fields} can judge a brick of a plain tree. */
    public boolean judgesFields(long brick) {
        return isZeroTest || Format.fieldBits(brick) < Byte.SIZE;
    }

    /** Returns a bit for each field that matches in a node's child. The last bit stands for all greater fields too. */
    public long fields(Encoding in, int node, int child, long brick) {
        // A field is zero just where its value is, unless the brick has no zero.
        return isZeroTest ? (in.solid(node) >>> child | -2) ^ (zero ? -1 : 0) : inPalette(in, brick);
    }

    /**
     * Returns 1 if a voxel's field is among the {@link #fields}, or else 0.
     *
     * @param words the centred address of its brick's voxels
     */
    public static int mark(long fields, long words, int bits, int voxel) {
        int bit = (voxel >> 3) * bits;
        long field = Encoding.plainInt(words, (bit & -32) + 4 * (voxel & 7)) >>> bit & (1L << bits) - 1;
        return (int) (fields >>> Math.min(field, Long.SIZE - 1)) & 1;
    }

    /** Returns a bit for each entry of a small palette that matches. */
    public int inPalette(Encoding in, long brick) {
        if (isZeroTest) {
            // Only the first entry can be zero.
            return (at(in, brick, Format.paletteEntry(brick, 0)) ? 1 : 0)
                    | (zero ? 0 : (1 << Format.paletteSize(brick)) - 2);
        }
        int matches = 0;
        for (int index = 0; index < Format.paletteSize(brick); index++) {
            matches |= (at(in, brick, Format.paletteEntry(brick, index)) ? 1 : 0) << index;
        }
        return matches;
    }
}
