package dev.windrow.collections.internal.kd;

import dev.windrow.collections.spatial.PeriodicBox;

/** What distances are measured from: a box, which for a single query is a point. Only a point wraps. */
final class Probe {
    float minX;
    float minY;
    float minZ;
    float maxX;
    float maxY;
    float maxZ;
    boolean wraps;

    private float periodX;
    private float periodY;
    private float periodZ;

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

    float min(int axis) {
        return axis == 0 ? minX : axis == 1 ? minY : minZ;
    }

    float max(int axis) {
        return axis == 0 ? maxX : axis == 1 ? maxY : maxZ;
    }

    float period(int axis) {
        return axis == 0 ? periodX : axis == 1 ? periodY : periodZ;
    }

    void span(int axis, float min, float max) {
        span(
                axis == 0 ? min : minX,
                axis == 1 ? min : minY,
                axis == 2 ? min : minZ,
                axis == 0 ? max : maxX,
                axis == 1 ? max : maxY,
                axis == 2 ? max : maxZ);
    }
}
