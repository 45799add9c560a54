package dev.windrow.voxel.internal.edit;

import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.voxel.internal.BoxCount;
import dev.windrow.voxel.internal.Boxes;
import dev.windrow.voxel.internal.BrickValues;
import dev.windrow.voxel.internal.Chunks;
import dev.windrow.voxel.internal.DenseBlock;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Encodings;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Match;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.octree.VoxelFilter;

/** One edit of many cells: a box, a sphere or a pasted volume. Its bounds include their last cell. */
final class Brush {
    private enum Shape {
        BOX,
        SPHERE,
        PASTE
    }

    final long[] from = new long[3];
    final long[] to = new long[3];

    /** A sphere's centre, or the lowest corner of a pasted volume. */
    private final long[] origin = new long[3];

    private final Match match = new Match();
    private final BrickValues values = new BrickValues();
    private Shape shape = Shape.BOX;
    private long low;
    private long high;
    private double squaredRadius;
    private Encoding pasted = Encoding.zeros(0, 0);

    void box(long x0, long y0, long z0, long x1, long y1, long z1, long value) {
        start(Shape.BOX, x0, y0, z0, value);
        to[0] = x1 - 1;
        to[1] = y1 - 1;
        to[2] = z1 - 1;
    }

    void sphere(long x, long y, long z, float radius, long value) {
        start(Shape.SPHERE, x, y, z, value);
        double reach = Volumes.inclusive(radius, "The radius");
        squaredRadius = reach * reach;
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = Volumes.cellAt(origin[axis], -Math.floor(reach));
            to[axis] = Volumes.cellAt(origin[axis], reach);
        }
    }

    void paste(long x, long y, long z, Encoding volume, VoxelFilter filter) {
        start(Shape.PASTE, x, y, z, 0);
        pasted = volume;
        match.fit(filter, volume.widthLog);
        for (int axis = 0; axis < 3; axis++) {
            to[axis] = Volumes.cellAt(origin[axis], (1 << volume.levels) - 1);
        }
    }

    private void start(Shape kind, long x, long y, long z, long value) {
        shape = kind;
        low = value;
        high = 0;
        origin[0] = x;
        origin[1] = y;
        origin[2] = z;
        System.arraycopy(origin, 0, from, 0, 3);
    }

    /** Drops what lies outside the volume, and returns whether anything is left. */
    boolean clip(Chunks volume) {
        boolean remains = true;
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = Math.max(from[axis], Volumes.firstCell(volume));
            to[axis] = Math.min(to[axis], Volumes.lastCell(volume));
            remains &= from[axis] <= to[axis];
        }
        return remains;
    }

    boolean writesOnlyZeros() {
        return shape != Shape.PASTE && (low | high) == 0;
    }

    /** Whether it writes any cell of the cube with this corner and side. */
    boolean touches(long x, long y, long z, int side) {
        long x0 = Math.max(x, from[0]) - origin[0];
        long y0 = Math.max(y, from[1]) - origin[1];
        long z0 = Math.max(z, from[2]) - origin[2];
        long x1 = Math.min(x + side - 1, to[0]) - origin[0];
        long y1 = Math.min(y + side - 1, to[1]) - origin[1];
        long z1 = Math.min(z + side - 1, to[2]) - origin[2];
        return x0 <= x1
                && y0 <= y1
                && z0 <= z1
                && switch (shape) {
                    case BOX -> true;
                    case SPHERE -> isInSphere(Math.clamp(0, x0, x1), Math.clamp(0, y0, y1), Math.clamp(0, z0, z1));
                    case PASTE ->
                        BoxCount.count(
                                        pasted,
                                        (int) x0,
                                        (int) y0,
                                        (int) z0,
                                        (int) x1 + 1,
                                        (int) y1 + 1,
                                        (int) z1 + 1,
                                        match,
                                        true)
                                != 0;
                };
    }

    private boolean isInSphere(long x, long y, long z) {
        return square(x) + square(y) + square(z) <= squaredRadius;
    }

    private static double square(long steps) {
        return (double) steps * (double) steps;
    }

    Encoding uniform(int levels, int widthLog, Encodings maker) {
        return maker.uniform(levels, widthLog, low, high);
    }

    void paint(OpenChunk chunk, int channel, int levels) {
        if (shape == Shape.PASTE) {
            pasteBricks(chunk, channel, levels);
        } else {
            paintRows(chunk, channel, levels);
        }
    }

    private void paintRows(OpenChunk chunk, int channel, int levels) {
        int side = 1 << levels;
        long cornerX = chunk.x << levels;
        long cornerY = chunk.y << levels;
        long cornerZ = chunk.z << levels;
        int firstZ = first(2, cornerZ);
        int lastZ = last(2, cornerZ, side);
        long middle = origin[2] - cornerZ;
        long nearest = Math.abs(Math.clamp(middle, firstZ, lastZ) - middle);
        long farthest = Math.max(middle - firstZ, lastZ - middle);
        // How far a sphere reaches along z, which changes little from one row to the next.
        long reach = nearest;
        DenseBlock dense = chunk.openDense(channel);
        for (int x = first(0, cornerX), lastX = last(0, cornerX, side); x <= lastX; x++) {
            for (int y = first(1, cornerY), lastY = last(1, cornerY, side); y <= lastY; y++) {
                int z0 = firstZ;
                int z1 = lastZ;
                if (shape == Shape.SPHERE) {
                    reach = reach(cornerX + x - origin[0], cornerY + y - origin[1], reach, nearest, farthest);
                    z0 = Math.clamp(middle - reach, firstZ, side);
                    z1 = reach < nearest ? -1 : Math.clamp(middle + reach, -1, lastZ);
                }
                for (; dense == null && z0 <= z1; z0++) {
                    chunk.write(channel, x, y, z0, low, high);
                    dense = chunk.openDense(channel);
                }
                if (dense != null && z0 <= z1) {
                    dense.fill(dense.offset(x, y, z0), z1 - z0 + 1, low, high);
                }
            }
        }
    }

    /** Returns the greatest z from {@code least} to {@code most} that is in the sphere, or else {@code least - 1}. */
    private long reach(long x, long y, long guess, long least, long most) {
        double across = square(x) + square(y);
        long z = guess;
        while (z < most && across + square(z + 1) <= squaredRadius) {
            z++;
        }
        while (z >= least && across + square(z) > squaredRadius) {
            z--;
        }
        return z;
    }

    /** Goes through the bricks of the pasted volume that reach into the chunk, in that volume's coordinates. */
    private void pasteBricks(OpenChunk chunk, int channel, int levels) {
        int side = 1 << levels;
        int shiftX = (int) (origin[0] - (chunk.x << levels));
        int shiftY = (int) (origin[1] - (chunk.y << levels));
        int shiftZ = (int) (origin[2] - (chunk.z << levels));
        int x0 = first(0, chunk.x << levels) - shiftX;
        int y0 = first(1, chunk.y << levels) - shiftY;
        int z0 = first(2, chunk.z << levels) - shiftZ;
        int x1 = last(0, chunk.x << levels, side) - shiftX + 1;
        int y1 = last(1, chunk.y << levels, side) - shiftY + 1;
        int z1 = last(2, chunk.z << levels, side) - shiftZ + 1;
        for (int x = x0 & -SIDE; x < x1; x += SIDE) {
            for (int y = y0 & -SIDE; y < y1; y += SIDE) {
                for (int z = z0 & -SIDE; z < z1; z += SIDE) {
                    long brick = pasted.brick(x, y, z);
                    if (match.marks.find(
                                    pasted, brick, Boxes.clipped(x0 - x, y0 - y, z0 - z, x1 - x, y1 - y, z1 - z, SIDE))
                            != 0) {
                        values.load(pasted, brick);
                        pasteMarked(chunk, channel, x + shiftX, y + shiftY, z + shiftZ);
                    }
                }
            }
        }
    }

    /** The brick's corner may be outside the chunk. */
    private void pasteMarked(OpenChunk chunk, int channel, int cornerX, int cornerY, int cornerZ) {
        DenseBlock dense = chunk.openDense(channel);
        for (int slab = 0; slab < SIDE; slab++) {
            for (long rest = match.marks.slabs[slab]; rest != 0; rest &= rest - 1) {
                int bit = Long.numberOfTrailingZeros(rest);
                int index = slab * Format.ROWS + bit;
                int y = cornerY + (bit >> 3);
                int z = cornerZ + (bit & 7);
                if (dense != null) {
                    dense.put(cornerX + slab, y, z, values.low(index), values.high(index));
                } else {
                    chunk.write(channel, cornerX + slab, y, z, values.low(index), values.high(index));
                    dense = chunk.openDense(channel);
                }
            }
        }
    }

    /** Boxes and spheres are convex, so the corners of a cube speak for all of it. */
    boolean covers(long x, long y, long z, int side) {
        boolean covers = shape != Shape.PASTE;
        for (int corner = 0; covers && corner < 8; corner++) {
            covers = touches(
                    x + (corner & 1) * (side - 1L),
                    y + (corner >> 1 & 1) * (side - 1L),
                    z + (corner >> 2) * (side - 1L),
                    1);
        }
        return covers;
    }

    private int first(int axis, long corner) {
        return (int) (Math.max(corner, from[axis]) - corner);
    }

    private int last(int axis, long corner, int side) {
        return (int) (Math.min(corner + side - 1, to[axis]) - corner);
    }
}
