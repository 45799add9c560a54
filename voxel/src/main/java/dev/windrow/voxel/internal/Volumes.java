package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Span;

/** Checks on the arguments of voxel calls. */
public final class Volumes {
    private Volumes() {}

    public static void checkLevels(int levels) {
        if (levels < 0 || levels > Format.MAX_LEVELS) {
            throw new IllegalArgumentException("An octree has 0 to " + Format.MAX_LEVELS + " levels, not " + levels);
        }
    }

    public static int widthLog(int valueBytes) {
        if (valueBytes < 1 || valueBytes > 16 || Integer.bitCount(valueBytes) != 1) {
            throw new IllegalArgumentException("A voxel's value takes 1, 2, 4, 8 or 16 bytes, not " + valueBytes);
        }
        return Integer.numberOfTrailingZeros(valueBytes);
    }

    /** Returns the bits of a signed or unsigned number that fits the width. */
    public static long checkValue(long value, int widthLog) {
        long mask = Match.widthMask(widthLog);
        if ((value & ~mask) != 0 && (value | mask >>> 1) != -1) {
            throw new IllegalArgumentException("The value " + value + " does not fit " + (1 << widthLog) + " bytes");
        }
        return value & mask;
    }

    public static Span checkDense(Span dense, int levels) {
        checkLevels(levels);
        widthLog(dense.elementBytes());
        if (dense.length() != 1 << (3 * levels)) {
            throw new IllegalArgumentException("A cube of side %d has %d values, but the source has %d"
                    .formatted(1 << levels, 1 << (3 * levels), dense.length()));
        }
        return dense;
    }

    public static void checkFitsInt(Encoding in) {
        if (in.widthLog > 2) {
            throw new IllegalStateException(
                    "Values of " + (1 << in.widthLog) + " bytes do not fit an int. Read them as longs");
        }
    }

    public static void checkVoxel(Encoding in, int x, int y, int z) {
        if ((x | y | z) >>> in.levels != 0) {
            throw outside("The voxel (" + x + ", " + y + ", " + z + ")", in);
        }
    }

    public static void checkBox(Encoding in, int x0, int y0, int z0, int x1, int y1, int z1) {
        if ((x0 | y0 | z0 | x1 - 1 | y1 - 1 | z1 - 1) >>> in.levels != 0 && x0 < x1 && y0 < y1 && z0 < z1) {
            throw outside("The box (%d, %d, %d) to (%d, %d, %d)".formatted(x0, y0, z0, x1, y1, z1), in);
        }
    }

    private static IndexOutOfBoundsException outside(String what, Encoding in) {
        return new IndexOutOfBoundsException(what + " leaves the volume, whose side is " + (1 << in.levels));
    }
}
