package dev.windrow.collections.internal.kd;

import dev.windrow.collections.spatial.PeriodicBox;

/** What distances are measured from: a box, which for a single query is a point. */
final class Probe {
    float minX;
    float minY;
    float minZ;
    float maxX;
    float maxY;
    float maxZ;
    boolean wraps;
    float periodX;
    float periodY;
    float periodZ;

    void place(Tree tree, float x, float y, float z) {
        span(x, y, z, x, y, z);
        PeriodicBox box = tree.periodicBox;
        if (box != null) {
            wraps = true;
            periodX = box.periodX();
            periodY = box.periodY();
            periodZ = box.periodZ();
        }
    }

    void span(float x0, float y0, float z0, float x1, float y1, float z1) {
        minX = x0;
        minY = y0;
        minZ = z0;
        maxX = x1;
        maxY = y1;
        maxZ = z1;
        wraps = false;
    }

    /** Only a point wraps. */
    float coordinate(int axis) {
        return axis == 0 ? minX : axis == 1 ? minY : minZ;
    }

    float period(int axis) {
        return axis == 0 ? periodX : axis == 1 ? periodY : periodZ;
    }
}
