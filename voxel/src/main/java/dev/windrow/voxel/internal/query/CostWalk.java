package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Volumes;

/** Finds the match that costs least, by branch and bound. Ties go to the lowest rank, then the lowest x, y and z. */
abstract class CostWalk extends MatchWalk {
    private double limit;
    private double unknownCost;
    private boolean found;

    /** Of the best match so far, or else the limit. */
    double best;

    CostWalk(Query query) {
        super(query);
    }

    /** Returns no more than the cost of any cell in a box, and for one cell its very cost. */
    abstract double cost(long x0, long y0, long z0, long x1, long y1, long z1);

    int rank(long x, long y, long z) {
        return 0;
    }

    /** Whether cells that cost {@link #best} may differ in rank. */
    boolean hasRanks() {
        return false;
    }

    /** Searches the part of a box that is in the volume, for a match that costs no more than the limit. */
    final boolean search(long x0, long y0, long z0, long x1, long y1, long z1, double costLimit) {
        long first = Volumes.firstCell(query.chunks);
        long last = Volumes.lastCell(query.chunks);
        limit = costLimit;
        query.unknown = false;
        if (Math.min(x1, Math.min(y1, z1)) < first || Math.max(x0, Math.max(y0, z0)) > last) {
            return false;
        }
        walk(
                Math.max(x0, first),
                Math.max(y0, first),
                Math.max(z0, first),
                Math.min(x1, last),
                Math.min(y1, last),
                Math.min(z1, last));
        return found && !query.unknown;
    }

    @Override
    final void restart() {
        best = limit;
        unknownCost = Double.POSITIVE_INFINITY;
        found = false;
    }

    @Override
    final boolean skips(long x0, long y0, long z0, long x1, long y1, long z1) {
        return cost(x0, y0, z0, x1, y1, z1) > best;
    }

    @Override
    final void visitUnknown(long x0, long y0, long z0, long x1, long y1, long z1) {
        double cost = cost(x0, y0, z0, x1, y1, z1);
        if (cost < unknownCost) {
            unknownCost = cost;
            query.meetUnknown(x0, y0, z0);
            // Nothing dearer can settle the answer now.
            best = cost;
        }
    }

    @Override
    final void visitMarks(long[] marks, Encoding in, long brick, long cornerX, long cornerY, long cornerZ) {
        for (int slab = 0; slab < SIDE; slab++) {
            int x = prefersUpper(0, cornerX + SIDE / 2) ? SIDE - 1 - slab : slab;
            for (long rest = marks[x]; rest != 0; ) {
                int y = Long.numberOfTrailingZeros(rest) >> 3;
                int row = (int) (rest >>> (SIDE * y)) & 0xFF;
                rest &= ~(0xFFL << (SIDE * y));
                long firstZ = cornerZ + Integer.numberOfTrailingZeros(row);
                long lastZ = cornerZ + 31 - Integer.numberOfLeadingZeros(row);
                double least = cost(cornerX + x, cornerY + y, firstZ, cornerX + x, cornerY + y, lastZ);
                for (; row != 0 && least <= best; row &= row - 1) {
                    long z = cornerZ + Integer.numberOfTrailingZeros(row);
                    if (least == best
                            && found
                            && !hasRanks()
                            && !liesBefore(cornerX + x, cornerY + y, z, query.found)) {
                        break;
                    }
                    offer(in, brick, cornerX + x, cornerY + y, z);
                }
            }
        }
    }

    private void offer(Encoding in, long brick, long x, long y, long z) {
        double cost = cost(x, y, z, x, y, z);
        if (cost < best || (cost == best && (!found || precedes(x, y, z, query.found)))) {
            long offset = in.locate(brick, local(in, x), local(in, y), local(in, z));
            query.found.set(x, y, z, in.low(brick, offset), in.high(brick, offset));
            query.unknown = unknownCost <= cost;
            best = cost;
            found = true;
        }
    }

    private boolean precedes(long x, long y, long z, Found other) {
        int order = hasRanks() ? Integer.compare(rank(x, y, z), rank(other.x, other.y, other.z)) : 0;
        return order != 0 ? order < 0 : liesBefore(x, y, z, other);
    }

    private static boolean liesBefore(long x, long y, long z, Found other) {
        return x != other.x ? x < other.x : y != other.y ? y < other.y : z < other.z;
    }
}
