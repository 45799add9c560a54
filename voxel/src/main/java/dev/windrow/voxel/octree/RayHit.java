package dev.windrow.voxel.octree;

import dev.windrow.runtime.internal.ThreadScratch;
import dev.windrow.voxel.internal.Ray;

/**
 * Where a ray hit. Reuse it, and keep one for each thread: only the thread that cast the last ray may read it, and two
 * rays at once throw.
 */
public final class RayHit {
    final ThreadScratch scratch = new ThreadScratch("RayHit");
    final Ray ray = new Ray();
    boolean hit;

    public RayHit() {}

    public int x() {
        return result().x.cell();
    }

    public int y() {
        return result().y.cell();
    }

    public int z() {
        return result().z.cell();
    }

    /** Returns how far the ray went, in units of its direction's length. */
    public float distance() {
        return (float) result().time;
    }

    public Face face() {
        int axis = result().axis;
        return Face.of(axis, (axis == 0 ? ray.x : axis == 1 ? ray.y : ray.z).descends());
    }

    /** Returns the low four bytes of the cell's value. */
    public int value() {
        return (int) result().low;
    }

    /** Returns the low eight bytes of the cell's value. */
    public long longValue() {
        return result().low;
    }

    /** Returns the upper half of a 16-byte value. */
    public long highValue() {
        return result().high;
    }

    private Ray result() {
        scratch.requireLastUser();
        if (!hit) {
            throw new IllegalStateException("The last ray hit nothing. Check what raycast returned");
        }
        return ray;
    }
}
