package dev.windrow.voxel.internal.query;

import dev.windrow.voxel.internal.Volumes;

/**
 * Finds the first match that a moving box runs into. A cost is a time from 0 to 1, or {@link #OVERLAPS}. Touching is not
 * overlapping, so a box slides along a floor.
 */
final class Sweep extends CostWalk {
    private static final double OVERLAPS = -1;

    /** The box's extent and motion along one axis, from the corner of an anchor cell. */
    static final class Axis {
        private long anchor;
        private float from;
        private float to;
        private float motion;

        void start(long cell, float lowest, float highest, float move) {
            anchor = cell;
            from = lowest;
            to = highest;
            motion = move;
        }

        /** Returns when the box begins to overlap a run of cells. */
        private double entry(long first, long last) {
            double near = (double) (first - anchor) - to;
            double far = (double) (last - anchor + 1) - from;
            if (motion == 0) {
                return near < 0 && far > 0 ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            }
            return (motion > 0 ? near : far) / motion;
        }

        private double exit(long first, long last) {
            if (motion == 0) {
                return Double.POSITIVE_INFINITY;
            }
            return (motion > 0 ? (double) (last - anchor + 1) - from : (double) (first - anchor) - to) / motion;
        }

        private long firstCell() {
            return Volumes.cellAt(anchor, Math.ceil(from + Math.min((double) motion, 0)) - 1);
        }

        private long lastCell() {
            return Volumes.cellAt(anchor, to + Math.max((double) motion, 0));
        }
    }

    final Axis x = new Axis();
    final Axis y = new Axis();
    final Axis z = new Axis();

    Sweep(Query query) {
        super(query, OVERLAPS);
    }

    boolean find() {
        Volumes.checkPoint(query.chunks, "A swept box's corner", x.anchor, y.anchor, z.anchor, x.from, y.from, z.from);
        Volumes.checkPoint(query.chunks, "A swept box's corner", x.anchor, y.anchor, z.anchor, x.to, y.to, z.to);
        Volumes.checkPoint(query.chunks, "A swept box's motion", 0, 0, 0, x.motion, y.motion, z.motion);
        if (x.from > x.to || y.from > y.to || z.from > z.to) {
            throw new IllegalArgumentException(
                    "A swept box's lowest corner (%s, %s, %s) lies beyond its highest (%s, %s, %s)"
                            .formatted(x.from, y.from, z.from, x.to, y.to, z.to));
        }
        if (!search(x.firstCell(), y.firstCell(), z.firstCell(), x.lastCell(), y.lastCell(), z.lastCell(), 1)) {
            return false;
        }
        Found found = query.found;
        if (best != OVERLAPS) {
            int axis = z.entry(found.z, found.z) == best ? 2 : y.entry(found.y, found.y) == best ? 1 : 0;
            found.face = Found.faceOf(axis, axis(axis).motion < 0);
            // Rounded down, so that moving this far does not enter the cell.
            float time = (float) Math.abs(best);
            found.distance = time > best ? Math.nextDown(time) : time;
        }
        return true;
    }

    private Axis axis(int axis) {
        return axis == 0 ? x : axis == 1 ? y : z;
    }

    @Override
    double cost(long x0, long y0, long z0, long x1, long y1, long z1) {
        double entry = Math.max(x.entry(x0, x1), Math.max(y.entry(y0, y1), z.entry(z0, z1)));
        double exit = Math.min(x.exit(x0, x1), Math.min(y.exit(y0, y1), z.exit(z0, z1)));
        return entry >= exit || exit <= 0 ? Double.POSITIVE_INFINITY : entry < 0 ? OVERLAPS : entry;
    }

    @Override
    boolean hasRanks() {
        return best != OVERLAPS;
    }

    /** A face beats an edge, and an edge a corner, so that the seams of a flat floor never stop a box. */
    @Override
    int rank(long cellX, long cellY, long cellZ) {
        return (x.entry(cellX, cellX) >= 0 && x.entry(cellX, cellX) == best ? 1 : 0)
                + (y.entry(cellY, cellY) >= 0 && y.entry(cellY, cellY) == best ? 1 : 0)
                + (z.entry(cellZ, cellZ) >= 0 && z.entry(cellZ, cellZ) == best ? 1 : 0);
    }

    @Override
    boolean prefersUpper(int axis, long middle) {
        return axis(axis).motion < 0;
    }
}
