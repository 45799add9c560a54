package dev.windrow.voxel.internal.query;

import dev.windrow.voxel.octree.Face;

/** One cell that a query found. */
public final class Found {
    private static final int INSIDE = 6;

    public long x;
    public long y;
    public long z;
    public long low;
    public long high;
    public float distance;

    /** The number of a {@link Face}, in the order of their declarations. */
    public int face;

    /** Of the uniform cube around the cell, or 1 if that was not asked for. */
    public int cubeSide;

    void set(long cellX, long cellY, long cellZ, long lowBits, long highBits) {
        x = cellX;
        y = cellY;
        z = cellZ;
        setValue(lowBits, highBits);
        distance = 0;
        face = INSIDE;
        cubeSide = 1;
    }

    void setValue(long lowBits, long highBits) {
        low = lowBits;
        high = highBits;
    }

    public void copyFrom(Found other) {
        set(other.x, other.y, other.z, other.low, other.high);
        distance = other.distance;
        face = other.face;
        cubeSide = other.cubeSide;
    }

    /** Returns the face that something enters by as it moves along an axis. */
    static int faceOf(int axis, boolean descends) {
        return axis < 0 ? INSIDE : 2 * axis + (descends ? 1 : 0);
    }
}
