package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;

import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Match;
import dev.windrow.voxel.octree.Face;

/** Goes down a column of cells to the first match. Along an axis, it needs none of a ray's arithmetic. */
final class ColumnWalk {

    private final Query query;

    ColumnWalk(Query query) {
        this.query = query;
    }

    /** Returns how many of the cells from the top one down are left at the first match, or 0 if none matches. */
    int height(long topX, long topY, long topZ, Face up, int cells) {
        int left;
        do {
            query.unknown = false;
            left = walk(topX, topY, topZ, up.normalX(), up.normalY(), up.normalZ(), cells);
        } while (query.retries());
        return left;
    }

    private int walk(long x, long y, long z, int upX, int upY, int upZ, int cells) {
        // Flipped like this, the coordinate along the column always falls.
        int flip = (upX + upY + upZ) >> 1;
        Match match = query.match;
        Encoding in = null;
        for (int left = cells, steps; left > 0; left -= steps) {
            in = in == null ? query.at(x, y, z) : in;
            if (in.isUnknown()) {
                query.meetUnknown(x, y, z);
                return 0;
            }
            int along = (int) (upX != 0 ? x : upY != 0 ? y : z) ^ flip;
            int localX = BoxWalk.local(in, x);
            int localY = BoxWalk.local(in, y);
            int localZ = BoxWalk.local(in, z);
            int levels = in.levels;
            if (in.kind != Format.UNIFORM) {
                int node = in.node(localX, localY, localZ);
                long candidates = match.candidates(in, node);
                levels = Math.min(candidates == 0 ? NODE_LEVELS : BRICK_LEVELS, levels);
                if ((candidates >>> Format.child(localX, localY, localZ) & 1) != 0) {
                    int free = Integer.numberOfTrailingZeros(
                            marks(in, in.brick(node, localX, localY, localZ), localX, localY, localZ, upX, upY, upZ));
                    if (free <= (along & ~(-1 << levels))) {
                        return Math.max(left - free, 0);
                    }
                }
            } else if (match.test(in)) {
                return left;
            }
            steps = (along & ~(-1 << levels)) + 1;

            in = steps > BoxWalk.local(in, along) ? null : in;
            x -= (long) steps * upX;
            y -= (long) steps * upY;
            z -= (long) steps * upZ;
        }
        return 0;
    }

    /** Returns a bit for each match among eight cells from one down. Past the brick's end, they wrap round. */
    private int marks(Encoding in, long brick, int x, int y, int z, int upX, int upY, int upZ) {
        Match match = query.match;
        int marks = 0;
        if (Format.fieldBits(brick) < Byte.SIZE) {
            int matches = match.inPalette(in, brick);
            for (int i = 0; i < Format.SIDE; i++, x -= upX, y -= upY, z -= upZ) {
                marks |= (matches >>> in.index(brick, Format.row(x, y), z & 7) & 1) << i;
            }
            return marks;
        }
        for (int i = 0, last = (1 << in.levels) - 1; i < Format.SIDE && marks == 0; i++, x -= upX, y -= upY, z -= upZ) {
            marks |= (match.at(in, brick, in.locate(brick, x & last, y & last, z & last)) ? 1 : 0) << i;
        }
        return marks;
    }
}
