package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.NODE_SIDE;

/**
 * Counts the matches in a half-open box that lies inside the volume.
 *
 * <p>It counts the voxels that the filter judges unlike zero, and subtracts them from the volume if zero matches. So empty
 * space is skipped for every filter.
 */
public final class BoxCount {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;

    private BoxCount() {}

    /** With {@code stops}, it only tells 0 from more. */
    public static long count(Encoding in, int x0, int y0, int z0, int x1, int y1, int z1, Match match, boolean stops) {
        if (in.kind == Format.UNIFORM) {
            return !match.test(in) ? 0 : stops ? 1 : Math.multiplyExact((long) (x1 - x0) * (y1 - y0), z1 - z0);
        }

        boolean zeroMatches = match.zero;
        long total = 0;
        for (int x = x0 & -NODE_SIDE; x < x1; x += NODE_SIDE) {
            for (int y = y0 & -NODE_SIDE; y < y1; y += NODE_SIDE) {
                for (int z = z0 & -NODE_SIDE; z < z1; z += NODE_SIDE) {
                    long box = Boxes.clipped(x0 - x, y0 - y, z0 - z, x1 - x, y1 - y, z1 - z, NODE_SIDE);
                    int unlike = inNode(in, x, y, z, box, match, stops && !zeroMatches);
                    total += zeroMatches ? Boxes.volume(box) - unlike : unlike;
                    if (stops && total != 0) {
                        return total;
                    }
                }
            }
        }
        return total;
    }

    private static int inNode(Encoding in, int x, int y, int z, long box, Match match, boolean stops) {
        int node = in.node(x, y, z);
        long children = Boxes.children(box) & in.occupied(node);
        if (children == 0) {
            return 0;
        }
        if (in.isUniformNode(node)) {
            long brick = in.brick(node, x, y, z);
            return isUnlikeZero(in, match, brick, Format.paletteEntry(brick, 0)) ? Boxes.volume(box) : 0;
        }
        boolean zeroTest = match.isZeroTest;
        long solid = zeroTest ? children & in.solid(node) : 0;
        int count = solid == 0 ? 0 : stops ? 1 : Boxes.volumeIn(box, solid);
        children ^= solid;
        if (zeroTest && in.isPlain && children != 0 && !(stops && count != 0)) {
            return count + PRIMITIVES.countNonZero(in, node, children, box, stops);
        }
        for (; children != 0 && !(stops && count != 0); children &= children - 1) {

            int child = Long.numberOfTrailingZeros(children);
            long brick = in.brick(node, x + Format.childX(child), y + Format.childY(child), z + Format.childZ(child));
            count += inBrick(in, brick, Boxes.inChild(box, child), match);
        }
        return count;
    }

    private static int inBrick(Encoding in, long brick, long box, Match match) {
        if (Format.isRaw(brick)) {
            return Format.widthLog(brick) <= 2 && in.levels >= Format.BRICK_LEVELS
                    ? inRawBrick(in, brick, box, match)
                    : byMarks(in, brick, box, match);
        }
        if (Format.indexBits(brick) == Byte.SIZE) {
            return byMarks(in, brick, box, match);
        }
        int size = Format.paletteSize(brick);
        int unlike = match.inPalette(in, brick) ^ (match.zero ? ~(-1 << size) : 0);

        // Each index takes a pass, so go through the smaller side.
        boolean inverts = 2 * Integer.bitCount(unlike) > size;
        int volume = Boxes.volume(box);
        int count = 0;
        for (int rest = inverts ? ~unlike & ~(-1 << size) : unlike; rest != 0; rest &= rest - 1) {
            int index = Integer.numberOfTrailingZeros(rest);
            count += volume - PRIMITIVES.countOthers(in, Format.voxels(brick), Format.indexBits(brick), -1, index, box);
        }
        return inverts ? volume - count : count;
    }

    private static int inRawBrick(Encoding in, long brick, long box, Match match) {
        int width = Format.widthLog(brick);
        if (!match.fits(width)) {
            return 0;
        }

        int others = PRIMITIVES.countOthers(
                in, Format.voxels(brick), Byte.SIZE << width, (int) match.mask, (int) match.expected, box);
        return match.expected == 0 ? others : Boxes.volume(box) - others;
    }

    private static int byMarks(Encoding in, long brick, long box, Match match) {
        int matches = match.marks.find(in, brick, box);
        return match.zero ? Boxes.volume(box) - matches : matches;
    }

    private static boolean isUnlikeZero(Encoding in, Match match, long brick, long offset) {
        return match.at(in, brick, offset) != match.zero;
    }
}
