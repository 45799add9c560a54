package dev.windrow.voxel.internal;

import dev.windrow.voxel.octree.VoxelFilter;

/** Applies a filter to the values of one encoding. */
final class Match {
    private Match() {}

    /** Returns the bits that a value of the given width has, of its low eight bytes. */
    static long widthMask(int widthLog) {
        return -1L >>> Math.max(Long.SIZE - (Byte.SIZE << widthLog), 0);
    }

    /** A negative Java number stands for its bits at the volume's width. Other excess bits stay, and never match. */
    static long expected(Encoding in, VoxelFilter filter) {
        long expected = filter.expected();
        long values = widthMask(in.widthLog);
        boolean signExtended = (expected | values >>> 1 | ~filter.mask()) == -1;
        return signExtended ? expected & values : expected;
    }

    static boolean value(Encoding in, VoxelFilter filter, long low, long high) {
        long differences =
                ((low & filter.mask()) ^ expected(in, filter)) | ((high & filter.highMask()) ^ filter.highExpected());
        return (differences == 0) != filter.negated();
    }

    static boolean at(Encoding in, VoxelFilter filter, long brick, long offset) {
        return value(in, filter, in.low(brick, offset), in.high(brick, offset));
    }

    static boolean zero(Encoding in, VoxelFilter filter) {
        return value(in, filter, 0, 0);
    }

    /** Whether the filter only tells zero from the rest, so that the masks of a node answer it. */
    static boolean isZeroTest(Encoding in, VoxelFilter filter) {
        long unseen = (~filter.mask() & widthMask(in.widthLog)) | (in.widthLog == 4 ? ~filter.highMask() : 0);
        return (unseen | filter.expected() | filter.highExpected()) == 0;
    }
}
