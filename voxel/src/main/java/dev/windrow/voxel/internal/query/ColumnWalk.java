package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.runtime.internal.Raw;
import dev.windrow.voxel.internal.BrickValues;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Match;
import dev.windrow.voxel.octree.Face;

/** Goes down a column of cells to the first match. Along an axis, it needs none of a ray's arithmetic. */
final class ColumnWalk {
    private final Query query;
    private int upX;
    private int upY;
    private int upZ;

    ColumnWalk(Query query) {
        this.query = query;
    }

    /** Returns how many of the cells from the top one down are left at the first match, or 0 if none matches. */
    int height(long topX, long topY, long topZ, Face up, int cells) {
        upX = up.normalX();
        upY = up.normalY();
        upZ = up.normalZ();
        int left;
        do {
            query.unknown = false;
            left = walk(topX, topY, topZ, cells);
        } while (query.retries());
        return left;
    }

    private int walk(long x, long y, long z, int cells) {
        for (int left = cells, steps; left > 0; left -= steps) {
            Encoding in = query.at(x, y, z);
            if (in.isUnknown()) {
                query.meetUnknown(x, y, z);
                return 0;
            }
            int localX = BoxWalk.local(in, x);
            int localY = BoxWalk.local(in, y);
            int localZ = BoxWalk.local(in, z);
            int below = BoxWalk.local(in, along(localX, localY, localZ));
            steps = Math.min(below + 1, left);
            int free = in.kind != Format.UNIFORM
                    ? freeInCube(in, localX, localY, localZ, below, steps)
                    : query.match.test(in) ? 0 : steps;
            if (free < steps) {
                return left - free;
            }
            x -= (long) steps * upX;
            y -= (long) steps * upY;
            z -= (long) steps * upZ;
        }
        return 0;
    }

    /** Returns the coordinate along the column, flipped so that it always falls on the way down. */
    private int along(int x, int y, int z) {
        return x * upX + y * upY + z * upZ + ((upX + upY + upZ) >> 1);
    }

    /** Returns how many cells come before the first match, or {@code cells} or more if none of those matches. */
    private int freeInCube(Encoding in, int x, int y, int z, int below, int cells) {
        for (int free = 0, depth; free < cells; free += depth + 1) {
            depth = below - free & NODE_SIDE - 1;
            int topX = x - free * upX;
            int topY = y - free * upY;
            int topZ = z - free * upZ;
            int node = in.node(topX, topY, topZ);
            int bricks = inColumn(query.match.candidates(in, node), Format.child(topX, topY, topZ));
            for (int rest = bricks & (2 << (depth >> BRICK_LEVELS)) - 1; rest != 0; rest &= rest - 1) {
                int skipped = Math.max(SIDE * Integer.numberOfTrailingZeros(rest) - (~depth & SIDE - 1), 0);
                int inBrick = (depth - skipped & SIDE - 1) + 1;
                int clear = freeInBrick(
                        in, node, topX - skipped * upX, topY - skipped * upY, topZ - skipped * upZ, inBrick);
                if (clear < inBrick) {
                    return free + skipped + clear;
                }
            }
        }
        return cells;
    }

    /** Returns the bits of four children, from one down. Those past the node's end mean nothing. */
    private int inColumn(long children, int top) {
        int stride = 16 * upX + 4 * upY + upZ;
        int bits = 0;
        for (int i = 0; i < 4; i++) {
            bits |= (int) (children >>> (top - i * stride) & 1) << i;
        }
        return bits;
    }

    /** As {@link #freeInCube}. */
    private int freeInBrick(Encoding in, int node, int x, int y, int z, int cells) {
        Match match = query.match;
        long brick = in.brick(node, x, y, z);
        if (!in.isPlain || !match.judgesFields(brick)) {
            int free = 0;
            while (free < cells
                    && !match.at(in, brick, in.locate(brick, x - free * upX, y - free * upY, z - free * upZ))) {
                free++;
            }
            return free;
        }
        // Reading all eight spares a branch that no processor could predict. Past the brick's end, they wrap round.
        long fields = match.fields(in, node, Format.child(x, y, z), brick);
        long words = Raw.centred(in.address + Format.voxels(brick));
        int bits = Format.fieldBits(brick);
        int top = BrickValues.index(x, y, z);
        int stride = (upX * SIDE + upY) * SIDE + upZ;
        int marks = 0;
        for (int i = 0; i < SIDE; i++) {
            marks |= Match.mark(fields, words, bits, top - i * stride & Format.VOXELS - 1) << i;
        }
        return Integer.numberOfTrailingZeros(marks);
    }
}
