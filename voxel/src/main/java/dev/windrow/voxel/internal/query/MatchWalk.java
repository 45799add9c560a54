package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_SIDE;

import dev.windrow.voxel.internal.Boxes;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Marks;
import dev.windrow.voxel.internal.Match;

/** A walk that goes down to single bricks, past empty space, and marks the matches in each. */
abstract class MatchWalk extends BoxWalk {

    MatchWalk(Query query) {
        super(query);
    }

    /** Takes the {@link Marks} of the brick whose corner is given. */
    abstract void visitMarks(long[] marks, Encoding in, long brick, long x, long y, long z);

    /** Returns true if it has read a box within one node cell by cell, so that no brick needs marking. */
    boolean visitFew(Encoding in, long x0, long y0, long z0, long x1, long y1, long z1) {
        return false;
    }

    @Override
    final boolean visit(Encoding in, int span, long x0, long y0, long z0, long x1, long y1, long z1) {
        Match match = query.match;
        if (in.kind == Format.UNIFORM && !match.test(in)) {
            return true;
        }
        if (span > NODE_LEVELS) {
            return false;
        }
        int x = local(in, x0);
        int y = local(in, y0);
        int z = local(in, z0);
        int node = in.node(x, y, z);
        int last = NODE_SIDE - 1;
        long box = Boxes.clipped(
                x & last,
                y & last,
                z & last,
                (local(in, x1) & last) + 1,
                (local(in, y1) & last) + 1,
                (local(in, z1) & last) + 1,
                NODE_SIDE);
        if ((Boxes.children(box) & match.candidates(in, node)) == 0) {
            return true;
        }
        if (visitFew(in, x0, y0, z0, x1, y1, z1)) {
            return true;
        }
        if (span > BRICK_LEVELS) {
            return false;
        }
        long brick = in.brick(node, x, y, z);
        if (match.marks.find(in, brick, Boxes.inChild(box, Format.child(x, y, z))) != 0) {
            visitMarks(match.marks.slabs, in, brick, x0 - (x & 7), y0 - (y & 7), z0 - (z & 7));
        }
        return true;
    }
}
