package dev.windrow.voxel.internal.query;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.voxel.internal.DenseBlock;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.octree.VoxelOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The core of a neighbourhood: a dense cube whose axes wrap around. A cell keeps its place while the window moves, so only
 * the slabs that enter are decoded.
 */
public final class Torus {
    public final int side;
    public long refreshedCells;

    private final Buffer buffer;
    private final DenseBlock block = new DenseBlock();

    /** The window's lowest cell, and its place in the block. */
    private final long[] corner = new long[3];

    private final int[] start = new int[3];

    /** The part of the window to refresh, from its corner. */
    private final int[] from = new int[3];

    private final int[] to = new int[3];

    /** Where the cells that were there before a move are now, from the window's corner. */
    private final int[] keptFrom = new int[3];

    private final int[] keptTo = new int[3];

    private @Nullable Grid source;
    private int channel;
    private long revision;

    public Torus(Guard guard, int side) {
        this.side = side;
        buffer = guard.storage().newBuffer();
        guard.setCore(this);
    }

    /** Leaves the window empty if the query ends up unknown, or throws. */
    public void moveTo(Grid grid, Query query, long x, long y, long z) {
        boolean keeps = source == grid && channel == query.channel && revision == query.revision;
        long seen = query.revision;
        source = null;
        refreshedCells = 0;
        query.unknown = false;
        keeps &= move(0, x);
        keeps &= move(1, y);
        keeps &= move(2, z);
        if (!keeps) {
            int widthLog = Math.max(query.widthLog(), 2);
            block.open(
                    Raw.ALL,
                    buffer.reserve(((long) side * side * side) << widthLog),
                    widthLog,
                    VoxelOrder.LINEAR,
                    side,
                    side,
                    side);
            keptFrom[0] = side;
            keptTo[0] = side;
        }
        Arrays.fill(from, 0);
        Arrays.fill(to, side);
        for (int axis = 0; axis < (keeps ? 3 : 1); axis++) {
            from[axis] = keptFrom[axis] > 0 ? 0 : keptTo[axis];
            to[axis] = keptFrom[axis] > 0 ? keptFrom[axis] : side;
            refresh(query);
            from[axis] = keptFrom[axis];
            to[axis] = keptTo[axis];
        }
        // Another writer may get in while a query switches to loading.
        if (query.revision != seen) {
            moveTo(grid, query, x, y, z);
        } else if (!query.unknown) {
            source = grid;
            channel = query.channel;
            revision = seen;
        }
    }

    /** Returns whether the window still overlaps its old self on this axis. */
    private boolean move(int axis, long centre) {
        if (centre < Long.MIN_VALUE + side || centre > Long.MAX_VALUE - side) {
            throw new IndexOutOfBoundsException(
                    "A window of side " + side + " around " + centre + " leaves the long range");
        }
        long next = centre - side / 2;
        boolean overlaps = Long.compareUnsigned(Math.max(next, corner[axis]) - Math.min(next, corner[axis]), side) < 0;
        int step = overlaps ? (int) (next - corner[axis]) : 0;
        corner[axis] = next;
        start[axis] = wrapped(start[axis] + (step < 0 ? step + side : step));
        keptFrom[axis] = Math.max(-step, 0);
        keptTo[axis] = side - Math.max(step, 0);
        return overlaps;
    }

    private int wrapped(int place) {
        return place < side ? place : place - side;
    }

    /** Cuts the part where it wraps around, into at most eight boxes. */
    private void refresh(Query query) {
        for (int x = from[0]; x < to[0]; x = endOfRun(0, x)) {
            for (int y = from[1]; y < to[1]; y = endOfRun(1, y)) {
                for (int z = from[2]; z < to[2] && !query.unknown; z = endOfRun(2, z)) {
                    decode(query, x, y, z, endOfRun(0, x) - x, endOfRun(1, y) - y, endOfRun(2, z) - z);
                }
            }
        }
    }

    private int endOfRun(int axis, int first) {
        return Math.min(to[axis], first + side - wrapped(start[axis] + first));
    }

    private void decode(Query query, int x, int y, int z, int sizeX, int sizeY, int sizeZ) {
        long x0 = corner[0] + x;
        long y0 = corner[1] + y;
        long z0 = corner[2] + z;
        int placeX = wrapped(start[0] + x);
        int placeY = wrapped(start[1] + y);
        int placeZ = wrapped(start[2] + z);
        long first = Volumes.firstCell(query.chunks);
        long last = Volumes.lastCell(query.chunks);
        if (Math.min(x0, Math.min(y0, z0)) < first
                || Math.max(x0 + sizeX, Math.max(y0 + sizeY, z0 + sizeZ)) - 1 > last) {
            for (int row = 0; row < sizeX * sizeY; row++) {
                Raw.zero(block.offset(placeX + row / sizeY, placeY + row % sizeY, placeZ), sizeZ * block.strideZ);
            }
        }
        query.decode(
                Math.max(x0, first),
                Math.max(y0, first),
                Math.max(z0, first),
                Math.min(x0 + sizeX - 1, last) + 1,
                Math.min(y0 + sizeY - 1, last) + 1,
                Math.min(z0 + sizeZ - 1, last) + 1,
                block,
                x0 - placeX,
                y0 - placeY,
                z0 - placeZ);
        refreshedCells += (long) sizeX * sizeY * sizeZ;
    }

    public boolean contains(long x, long y, long z) {
        return source != null
                && Long.compareUnsigned(x - corner[0], side) < 0
                && Long.compareUnsigned(y - corner[1], side) < 0
                && Long.compareUnsigned(z - corner[2], side) < 0;
    }

    public long get(long x, long y, long z, Part part) {
        if (!contains(x, y, z)) {
            throw new IndexOutOfBoundsException(
                    source == null
                            ? "The neighbourhood is empty. Move it to cells that are known first"
                            : "The cell (%d, %d, %d) is outside the window of side %d at (%d, %d, %d)"
                                    .formatted(x, y, z, side, corner[0], corner[1], corner[2]));
        }
        part.check(block.widthLog);
        long offset = block.offset(
                wrapped(start[0] + (int) (x - corner[0])),
                wrapped(start[1] + (int) (y - corner[1])),
                wrapped(start[2] + (int) (z - corner[2])));
        return part == Part.HIGH ? block.high(offset) : block.low(offset);
    }
}
