package dev.windrow.voxel.internal.query;

import dev.windrow.voxel.internal.Volumes;

/** Finds the match whose centre is nearest to a point. A cost is a squared distance. */
final class Nearest extends CostWalk {
    private long anchorX;
    private long anchorY;
    private long anchorZ;

    /** The point, from the centre of the anchor cell. */
    private double x;

    private double y;
    private double z;

    Nearest(Query query) {
        super(query, 0);
    }

    boolean find(long cellX, long cellY, long cellZ, float offsetX, float offsetY, float offsetZ, float radius) {
        Volumes.checkPoint(query.chunks, "The point", cellX, cellY, cellZ, offsetX, offsetY, offsetZ);
        double reach = Volumes.inclusive(radius, "The radius");
        anchorX = cellX;
        anchorY = cellY;
        anchorZ = cellZ;
        x = offsetX - 0.5;
        y = offsetY - 0.5;
        z = offsetZ - 0.5;
        boolean found = search(
                Volumes.cellAt(cellX, x - reach),
                Volumes.cellAt(cellY, y - reach),
                Volumes.cellAt(cellZ, z - reach),
                Volumes.cellAt(cellX, x + reach),
                Volumes.cellAt(cellY, y + reach),
                Volumes.cellAt(cellZ, z + reach),
                Math.min(reach * reach, Double.MAX_VALUE));
        query.found.distance = (float) Math.sqrt(best);
        return found;
    }

    @Override
    double cost(long x0, long y0, long z0, long x1, long y1, long z1) {
        return squaredGap(x, x0 - anchorX, x1 - anchorX)
                + squaredGap(y, y0 - anchorY, y1 - anchorY)
                + squaredGap(z, z0 - anchorZ, z1 - anchorZ);
    }

    private static double squaredGap(double point, long first, long last) {
        double below = (double) first - point;
        double above = point - (double) last;
        double gap = below > 0 ? below : above > 0 ? above : 0;
        return gap * gap;
    }

    @Override
    boolean prefersUpper(int axis, long middle) {
        return axis == 0
                ? x + 0.5 >= (double) (middle - anchorX)
                : axis == 1 ? y + 0.5 >= (double) (middle - anchorY) : z + 0.5 >= (double) (middle - anchorZ);
    }
}
