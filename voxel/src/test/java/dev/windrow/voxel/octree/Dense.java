package dev.windrow.voxel.octree;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.StructArray;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Random;

/** A plain array of voxels, which answers each query the obvious way. */
final class Dense {
    enum Fill {
        EMPTY,
        SOLID,
        BLOBS,
        MANY_MATERIALS,
        SPECKS,
        NOISE
    }

    final int levels;
    final int side;
    final int valueBytes;
    final long[] lows;
    final long[] highs;

    Dense(int levels, int valueBytes) {
        this.levels = levels;
        this.side = 1 << levels;
        this.valueBytes = valueBytes;
        lows = new long[side * side * side];
        highs = new long[lows.length];
    }

    static Dense of(int levels, int valueBytes, Fill fill, Random random) {
        var dense = new Dense(levels, valueBytes);
        int side = dense.side;
        switch (fill) {
            case EMPTY -> {}
            case SOLID -> dense.paint(new int[] {0, 0, 0, side, side, side}, 1, random);
            case NOISE -> dense.paint(new int[] {0, 0, 0, side, side, side}, 100_000, random);
            case SPECKS -> random.ints(side, 0, dense.lows.length).forEach(i -> dense.set(i, random.nextLong()));
            case BLOBS, MANY_MATERIALS -> {
                for (int blob = 0; blob < 9; blob++) {
                    dense.paint(
                            dense.randomBox(random), 1 + random.nextInt(fill == Fill.BLOBS ? 3 : 3 << blob), random);
                }
            }
        }
        return dense;
    }

    private void paint(int[] box, int materials, Random random) {
        long base = random.nextLong() >>> ((1 << random.nextInt(3, 7)) - 4) >>> random.nextInt(60);
        forEach(box, (x, y, z) -> set(index(x, y, z), base + random.nextInt(materials)));
    }

    private void set(int index, long value) {
        lows[index] = valueBytes >= 8 ? value : value & ~(-1L << (8 * valueBytes));
        highs[index] = valueBytes == 16 && value % 3 == 0 ? value : 0;
    }

    int index(int x, int y, int z) {
        return (x * side + y) * side + z;
    }

    int[] randomBox(Random random) {
        var box = new int[6];
        for (int axis = 0; axis < 3; axis++) {
            box[axis] = random.nextInt(side);
            box[3 + axis] = box[axis] + 1 + random.nextInt(side - box[axis]);
        }
        return box;
    }

    VoxelFilter randomFilter(Random random) {
        int sample = random.nextInt(lows.length);
        long mask = random.nextLong() & 0x0F0F_F00F_3C3C_5A5BL;
        VoxelFilter filter = switch (random.nextInt(6)) {
            case 0 -> VoxelFilter.all();
            case 1, 2 -> VoxelFilter.nonZero();
            case 3 -> VoxelFilter.equalTo(lows[sample], highs[sample]);
            case 4 -> VoxelFilter.masked(mask, lows[sample] & mask);
            default -> VoxelFilter.masked(3, random.nextInt(5));
        };
        return random.nextInt(3) == 0 ? filter.negate() : filter;
    }

    interface Visitor {
        void visit(int x, int y, int z);
    }

    static void forEach(int[] box, Visitor visitor) {
        for (int x = box[0]; x < box[3]; x++) {
            for (int y = box[1]; y < box[4]; y++) {
                for (int z = box[2]; z < box[5]; z++) {
                    visitor.visit(x, y, z);
                }
            }
        }
    }

    void forEach(Visitor visitor) {
        forEach(new int[] {0, 0, 0, side, side, side}, visitor);
    }

    boolean matches(int x, int y, int z, VoxelFilter filter) {
        int i = index(x, y, z);
        return ((lows[i] & filter.mask()) == filter.expected()
                        && (highs[i] & filter.highMask()) == filter.highExpected())
                != filter.negated();
    }

    long count(int[] box, VoxelFilter filter) {
        var count = new long[1];
        forEach(box, (x, y, z) -> count[0] += matches(x, y, z, filter) ? 1 : 0);
        return count[0];
    }

    record Hit(int x, int y, int z, float distance, Face face) {}

    /** Steps from cell to cell, by the documented rule. */
    Hit raycast(float[] origin, float[] direction, float maxDistance, VoxelFilter filter) {
        int[] cell = {(int) Math.floor(origin[0]), (int) Math.floor(origin[1]), (int) Math.floor(origin[2])};
        Face[][] faces = {
            {Face.NEGATIVE_X, Face.POSITIVE_X}, {Face.NEGATIVE_Y, Face.POSITIVE_Y}, {Face.NEGATIVE_Z, Face.POSITIVE_Z}
        };
        Face face = Face.INSIDE;
        double time = 0;
        for (int step = 0; step < 12 * side + 100 && (float) time <= maxDistance; step++) {
            if ((cell[0] | cell[1] | cell[2]) >>> levels == 0 && matches(cell[0], cell[1], cell[2], filter)) {
                return new Hit(cell[0], cell[1], cell[2], (float) Math.abs(time), face);
            }
            int first = -1;
            for (int axis = 0; axis < 3; axis++) {
                double crossing =
                        (cell[axis] + (direction[axis] > 0 ? 1.0 : 0.0) - origin[axis]) * (1.0 / direction[axis]);
                if (direction[axis] != 0 && (first < 0 || crossing < time)) {
                    first = axis;
                    time = crossing;
                }
            }
            cell[first] += direction[first] > 0 ? 1 : -1;
            face = faces[first][direction[first] > 0 ? 0 : 1];
        }
        return null;
    }

    /** Lays the values out without the help of {@link VoxelOrder#index}. */
    StructArray toArray(Allocator memory, VoxelOrder order) {
        StructArray array = StructArray.allocate(
                memory, MemoryLayout.sequenceLayout(valueBytes, ValueLayout.JAVA_BYTE), lows.length);
        MemorySegment bytes = array.segment();
        MemorySegment value = MemorySegment.ofArray(new long[2]);
        forEach((x, y, z) -> {
            int at = order == VoxelOrder.LINEAR
                    ? index(x, y, z)
                    : order == VoxelOrder.X_FASTEST ? index(z, y, x) : morton(x, y, z);
            value.setAtIndex(ValueLayout.JAVA_LONG, 0, lows[index(x, y, z)]);
            value.setAtIndex(ValueLayout.JAVA_LONG, 1, highs[index(x, y, z)]);
            MemorySegment.copy(value, 0, bytes, (long) at * valueBytes, valueBytes);
        });
        return array;
    }

    private int morton(int x, int y, int z) {
        int code = 0;
        for (int bit = levels - 1; bit >= 0; bit--) {
            code = code * 8 + ((z >> bit) & 1) * 4 + ((y >> bit) & 1) * 2 + ((x >> bit) & 1);
        }
        return code;
    }
}
