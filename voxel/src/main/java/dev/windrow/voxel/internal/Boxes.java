package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.SIDE;

import java.util.stream.IntStream;

/** A half-open, non-empty box within a node or a brick, as the six low bytes of a long: x, y, z from, and x, y, z to. */
public final class Boxes {
    public static final long WHOLE_BRICK = 0x0808_0800_0000L;

    private static final long EACH = 0x0101_0101_0101L;
    private static final long SIGNS = 0x80 * EACH;

    /** By the two ends of a side of a node's box: what {@link #spans} returns. */
    private static final int[] SPANS =
            IntStream.range(0, 32 * 64).map(i -> spansBetween(i / 64, i % 64)).toArray();

    private Boxes() {}

    public static long clipped(int x0, int y0, int z0, int x1, int y1, int z1, int side) {
        int from = Math.max(x0, 0) | Math.max(y0, 0) << 8 | Math.max(z0, 0) << 16;
        long to = Math.min(x1, side) | Math.min(y1, side) << 8 | Math.min(z1, side) << 16;
        return to << 24 | from;
    }

    public static int from(long box, int axis) {
        return (int) box >>> (8 * axis) & 0xFF;
    }

    public static int to(long box, int axis) {
        return (int) (box >>> 24) >>> (8 * axis) & 0xFF;
    }

    static int volume(long box) {
        int sides = (int) (box >>> 24) - ((int) box & 0xFF_FFFF);
        return (sides & 0xFF) * (sides >> 8 & 0xFF) * (sides >> 16);
    }

    /** Returns bit {@code y * 8 + z} for each cell of one slab of a brick's box. */
    static long slab(long box) {
        long rows = -1L << (SIDE * from(box, 1)) & -1L >>> (-SIDE * to(box, 1));
        return rows & ((1L << to(box, 2)) - (1L << from(box, 2))) * 0x0101_0101_0101_0101L;
    }

    /** Returns a bit for each child of a node that the box touches. */
    public static long children(long box) {
        long alongX = -1L << (16 * (from(box, 0) / SIDE)) & -1L >>> (-16 * ((to(box, 0) + SIDE - 1) / SIDE));
        long alongY = (1L << (4 * ((to(box, 1) + SIDE - 1) / SIDE))) - (1L << (4 * (from(box, 1) / SIDE)));
        long alongZ = (1L << ((to(box, 2) + SIDE - 1) / SIDE)) - (1L << (from(box, 2) / SIDE));
        return alongX & alongY * 0x0001_0001_0001_0001L & alongZ * 0x1111_1111_1111_1111L;
    }

    /** Returns the part of a node's box that is in one child, in that child's coordinates. */
    public static long inChild(long box, int child) {
        long corner = (child >> 4 | (child >> 2 & 3) << 8 | (child & 3) << 16) * (long) SIDE;
        return clampedToBrick(box, corner << 24 | corner);
    }

    /** Subtracts each byte of {@code origins} from that of {@code values}, and clamps the results to 0 to 8. */
    private static long clampedToBrick(long values, long origins) {
        long shifted = (values | SIGNS) - origins;
        long floored = shifted & ~SIGNS & ((shifted & SIGNS) >>> 7) * 0xFF;
        long tooLarge = ((floored + (0x80 - SIDE) * EACH & SIGNS) >>> 7) * 0xFF;
        return (floored & ~tooLarge) | (SIDE * EACH & tooLarge);
    }

    /** Returns how many voxels of a node's box are in the given children. */
    static int volumeIn(long box, long children) {
        int alongX = overlaps(box, 0);
        int alongY = overlaps(box, 1);
        int alongZ = Integer.reverseBytes(overlaps(box, 2));
        int total = 0;
        for (int x = 0; x < 4; x++) {
            int slab = 0;
            for (int y = 0; y < 4; y++) {
                // One multiplication gives each of four bits a byte, and the next sums their overlaps in the top byte.
                int column = ((int) (children >>> (16 * x + 4 * y)) & 15) * 0x0020_4081 & 0x0101_0101;
                slab += (alongY >> (8 * y) & 0xFF) * ((column * alongZ) >>> 24);
            }
            total += (alongX >> (8 * x) & 0xFF) * slab;
        }
        return total;
    }

    /** Returns a byte for each of the four children along an axis: how much of the box's side lies in it. */
    private static int overlaps(long box, int axis) {
        int spans = spans(box, axis);
        return (spans & 0x0F0F_0F0F) - (spans >>> 4 & 0x0F0F_0F0F);
    }

    /** Returns a byte for each of the four children along an axis: 16 times where the box starts in it, plus where it ends. */
    static int spans(long box, int axis) {
        return SPANS[(from(box, axis) * 64 + to(box, axis)) & SPANS.length - 1];
    }

    private static int spansBetween(int from, int to) {
        long starts = 0x1810_0800L;
        return (int) (16 * clampedToBrick(from * EACH, starts) + clampedToBrick(to * EACH, starts));
    }
}
