package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Volumes;

/** Finds the match that costs least, by branch and bound. Ties go to the lowest rank, then the lowest x, y and z. */
abstract class CostWalk extends MatchWalk {
    /** Up to this many, reading cells beats halving their box and marking its bricks. */
    private static final int FEW_CELLS = 32;

    private final double lowestCost;
    private double limit;
    private double unknownCost;
    private boolean found;

    /** Of the best match so far, or else the limit. */
    double best;

    CostWalk(Query query, double lowestCost) {
        super(query);
        this.lowestCost = lowestCost;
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
        if (cost < unknownCost && cost <= best) {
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
                    if (losesTie(least, cornerX + x, cornerY + y, z)) {
                        break;
                    }
                    if (offer(cornerX + x, cornerY + y, z)) {
                        long offset = in.locate(brick, local(in, cornerX + x), local(in, cornerY + y), local(in, z));
                        query.found.setValue(in.low(brick, offset), in.high(brick, offset));
                    }
                }
            }
        }
    }

    @Override
    final boolean visitFew(Encoding in, long x0, long y0, long z0, long x1, long y1, long z1) {
        int sizeX = (int) (x1 - x0) + 1;
        int sizeY = (int) (y1 - y0) + 1;
        int sizeZ = (int) (z1 - z0) + 1;
        if (sizeX * sizeY * sizeZ > FEW_CELLS || !in.isPlain) {
            return false;
        }
        for (int i = 0; i != sizeX; i++) {
            for (int j = 0; j != sizeY; j++) {
                for (int k = 0; k != sizeZ; k++) {
                    long value = in.get(local(in, x0) + i, local(in, y0) + j, local(in, z0) + k);
                    if (query.match.test(value, 0) && offer(x0 + i, y0 + j, z0 + k)) {
                        query.found.setValue(value, 0);
                    }
                    if (losesTie(lowestCost, x0 + i, y0 + j, z0 + k)) {
                        return true;
                    }
                }
            }
        }
        return true;
    }

    /** Whether a cell and those after it cannot beat the best match, given that none costs under {@code least}. */
    private boolean losesTie(double least, long x, long y, long z) {
        return least == best && found && !hasRanks() && !liesBefore(x, y, z, query.found);
    }

    /** Returns true if a match is the best so far. The caller then gives it its value. */
    private boolean offer(long x, long y, long z) {
        double cost = cost(x, y, z, x, y, z);
        if (cost < best || (cost == best && (!found || precedes(x, y, z, query.found)))) {
            query.found.set(x, y, z, 0, 0);
            query.unknown = unknownCost <= cost;
            best = cost;
            found = true;
            return true;
        }
        return false;
    }

    private boolean precedes(long x, long y, long z, Found other) {
        int order = hasRanks() ? Integer.compare(rank(x, y, z), rank(other.x, other.y, other.z)) : 0;
        return order != 0 ? order < 0 : liesBefore(x, y, z, other);
    }

    private static boolean liesBefore(long x, long y, long z, Found other) {
        return x != other.x ? x < other.x : y != other.y ? y < other.y : z < other.z;
    }
}
