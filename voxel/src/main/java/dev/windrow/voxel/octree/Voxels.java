package dev.windrow.voxel.octree;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.NativeArray;
import dev.windrow.voxel.internal.query.Grid;
import dev.windrow.voxel.internal.query.Part;
import dev.windrow.voxel.internal.query.Query;
import org.jspecify.annotations.Nullable;

/**
 * Voxels that can be queried: an octree, a chunk, an editor or a world. No query allocates. {@link Container} and each
 * subclass say which threads may call it.
 *
 * <p>Boxes are half-open. An empty one matches nothing, and one that leaves the volume is refused. A query with a {@link
 * VoxelFilter} reads that filter's channel. A point may be given as a cell and an offset from that cell's lowest corner,
 * which is exact anywhere in a large world.
 *
 * <p>Only a world has regions that are not loaded. Where an answer depends on one, a streamed world loads it and a bounded
 * world throws an {@link UnknownRegionException}. The try-forms do neither, and say {@link Answer#UNKNOWN}.
 */
public abstract class Voxels extends Container {
    @SuppressWarnings("this-escape") // It only reads a field of the superclass.
    private final Guard guard = Guard.of(this);

    private @Nullable Grid grid;

    /** Only Windrow's own classes can give it voxels. */
    protected Voxels(Allocator allocator) {
        super(allocator);
    }

    private Grid grid() {
        // Casting to an interface takes a tenth of a small query.
        Grid known = grid;
        if (known == null) {
            known = guard.core(Grid.class);
            grid = known;
        }
        return known;
    }

    public final int channels() {
        try (Query query = Query.open(grid(), 0, true)) {
            return query.chunks.channels();
        }
    }

    /** Returns the levels of an octree or a chunk, or of each chunk of a world. */
    public final int levels() {
        try (Query query = Query.open(grid(), 0, true)) {
            return query.chunks.levels();
        }
    }

    public final int valueBytes(int channel) {
        try (Query query = Query.open(grid(), channel, true)) {
            return 1 << query.widthLog();
        }
    }

    /** Returns a value of up to four bytes. Bytes and shorts read as unsigned. */
    public int get(int channel, long x, long y, long z) {
        return (int) Part.INT.read(grid(), channel, x, y, z);
    }

    /** Returns a value of up to eight bytes, unsigned, or the lower half of a 16-byte one. */
    public long getLong(int channel, long x, long y, long z) {
        return Part.LOW.read(grid(), channel, x, y, z);
    }

    /** Returns the upper half of a 16-byte value, or 0 for a narrower one. */
    public final long getHigh(int channel, long x, long y, long z) {
        return Part.HIGH.read(grid(), channel, x, y, z);
    }

    /** Reads a cell into {@code hit}, or returns false if it is unknown. */
    public final boolean tryGet(int channel, long x, long y, long z, VoxelHit hit) {
        try (Query query = Query.open(grid(), channel, true)) {
            query.get(x, y, z);
            return hit.take(query, true) == Answer.YES;
        }
    }

    /**
     * Reads a cell into {@code hit}, and returns the side of the largest aligned cube around it that has one value. In a
     * world, that is at most one chunk, or one region that is known to be empty.
     */
    public final int probe(int channel, long x, long y, long z, VoxelHit hit) {
        try (Query query = Query.open(grid(), channel, false)) {
            query.probe(x, y, z);
            hit.take(query, true);
            return query.found.cubeSide;
        }
    }

    /** Counts the matches in a box. */
    public final long count(long x0, long y0, long z0, long x1, long y1, long z1, VoxelFilter filter) {
        try (Query query = Query.open(grid(), filter, false)) {
            return query.count(x0, y0, z0, x1, y1, z1, false);
        }
    }

    /** As {@link #count}, but stops at the first match. */
    public final boolean any(long x0, long y0, long z0, long x1, long y1, long z1, VoxelFilter filter) {
        try (Query query = Query.open(grid(), filter, false)) {
            return query.count(x0, y0, z0, x1, y1, z1, true) != 0;
        }
    }

    /** A match in the known part of the box is a yes. */
    public final Answer tryAny(long x0, long y0, long z0, long x1, long y1, long z1, VoxelFilter filter) {
        try (Query query = Query.open(grid(), filter, true)) {
            return query.answer(query.count(x0, y0, z0, x1, y1, z1, true) != 0);
        }
    }

    /** Lists as many of the matches in a box as fit, in the Morton order of their cells, and returns how many that is. */
    public final int hits(long x0, long y0, long z0, long x1, long y1, long z1, VoxelFilter filter, VoxelHits hits) {
        hits.scratch.acquire();
        try (Query query = Query.open(grid(), filter, false)) {
            query.hits(x0, y0, z0, x1, y1, z1, hits.list);
            return hits.list.size;
        } finally {
            hits.scratch.release();
        }
    }

    /**
     * Writes the values of a box to the start of an array, whose elements are as wide as the values, or are ints if those
     * are narrower. Morton order needs a cube whose side is a power of two, and whose corner is a multiple of it.
     */
    public final void decode(
            int channel, long x0, long y0, long z0, long x1, long y1, long z1, VoxelOrder order, NativeArray target) {
        try (var _ = target.pinForWriting();
                Query query = Query.open(grid(), channel, false)) {
            query.decode(x0, y0, z0, x1, y1, z1, order, target, 0);
        }
    }

    /** Finds the match nearest to a cell, centre to centre, within an inclusive radius. Ties go to the lowest x, then y, then z. */
    public final boolean nearest(long x, long y, long z, float radius, VoxelFilter filter, VoxelHit hit) {
        return nearest(x, y, z, 0.5f, 0.5f, 0.5f, radius, filter, hit);
    }

    /** Finds the match whose centre is nearest to a point. */
    public final boolean nearest(
            long cellX,
            long cellY,
            long cellZ,
            float x,
            float y,
            float z,
            float radius,
            VoxelFilter filter,
            VoxelHit hit) {
        try (Query query = Query.open(grid(), filter, false)) {
            return hit.take(query, query.nearest(cellX, cellY, cellZ, x, y, z, radius)) == Answer.YES;
        }
    }

    public final Answer tryNearest(
            long cellX,
            long cellY,
            long cellZ,
            float x,
            float y,
            float z,
            float radius,
            VoxelFilter filter,
            VoxelHit hit) {
        try (Query query = Query.open(grid(), filter, true)) {
            return hit.take(query, query.nearest(cellX, cellY, cellZ, x, y, z, radius));
        }
    }

    /**
     * Finds the first matching cell along a ray, up to {@code maxDistance} lengths of its direction.
     *
     * <p>The ray starts in the cell that holds its origin, which may be outside the volume. It moves one face at a time,
     * and where it meets an edge or a corner it crosses x first, then y, then z.
     */
    public final boolean raycast(
            float ox,
            float oy,
            float oz,
            float dx,
            float dy,
            float dz,
            float maxDistance,
            VoxelFilter filter,
            RayHit hit) {
        return raycast(0, 0, 0, ox, oy, oz, dx, dy, dz, maxDistance, filter, hit);
    }

    public final boolean raycast(
            long cellX,
            long cellY,
            long cellZ,
            float ox,
            float oy,
            float oz,
            float dx,
            float dy,
            float dz,
            float maxDistance,
            VoxelFilter filter,
            RayHit hit) {
        try (Query query = Query.open(grid(), filter, false)) {
            return hit.take(query, query.raycast(cellX, cellY, cellZ, ox, oy, oz, dx, dy, dz, maxDistance))
                    == Answer.YES;
        }
    }

    public final Answer tryRaycast(
            long cellX,
            long cellY,
            long cellZ,
            float ox,
            float oy,
            float oz,
            float dx,
            float dy,
            float dz,
            float maxDistance,
            VoxelFilter filter,
            RayHit hit) {
        try (Query query = Query.open(grid(), filter, true)) {
            return hit.take(query, query.raycast(cellX, cellY, cellZ, ox, oy, oz, dx, dy, dz, maxDistance));
        }
    }

    /**
     * Moves a box by (dx, dy, dz), and finds the first matching cell that it runs into. The distance is the part of the
     * motion that is free, from 0 to 1.
     *
     * <p>A box may touch a cell and slide along it. One that already overlaps a match hits it at 0, from {@link
     * Face#INSIDE}. Of cells that it meets at once, one met face to face wins, and then the lowest x, y and z.
     */
    public final boolean sweep(
            float x0,
            float y0,
            float z0,
            float x1,
            float y1,
            float z1,
            float dx,
            float dy,
            float dz,
            VoxelFilter filter,
            RayHit hit) {
        return sweep(0, 0, 0, x0, y0, z0, x1, y1, z1, dx, dy, dz, filter, hit);
    }

    public final boolean sweep(
            long cellX,
            long cellY,
            long cellZ,
            float x0,
            float y0,
            float z0,
            float x1,
            float y1,
            float z1,
            float dx,
            float dy,
            float dz,
            VoxelFilter filter,
            RayHit hit) {
        try (Query query = Query.open(grid(), filter, false)) {
            return hit.take(query, query.sweep(cellX, cellY, cellZ, x0, y0, z0, x1, y1, z1, dx, dy, dz)) == Answer.YES;
        }
    }

    public final Answer trySweep(
            long cellX,
            long cellY,
            long cellZ,
            float x0,
            float y0,
            float z0,
            float x1,
            float y1,
            float z1,
            float dx,
            float dy,
            float dz,
            VoxelFilter filter,
            RayHit hit) {
        try (Query query = Query.open(grid(), filter, true)) {
            return hit.take(query, query.sweep(cellX, cellY, cellZ, x0, y0, z0, x1, y1, z1, dx, dy, dz));
        }
    }

    /**
     * Looks at a column of {@code cells} cells, from a base cell upwards, and returns how many of them it takes to reach
     * the highest match: 0 if there is none, and 1 if it is the base.
     */
    public final int columnHeight(long x, long y, long z, Face up, int cells, VoxelFilter filter) {
        try (Query query = Query.open(grid(), filter, false)) {
            return query.columnHeight(x, y, z, up, cells);
        }
    }
}
