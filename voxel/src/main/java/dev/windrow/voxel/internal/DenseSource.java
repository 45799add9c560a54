package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.Format.VOXELS;

import dev.windrow.runtime.internal.Raw;
import dev.windrow.voxel.octree.VoxelOrder;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Reads a dense cube of any order and width. */
final class DenseSource extends BrickSource {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;

    private static final int[] IN_MORTON = positions(VoxelOrder.MORTON);
    private static final int[] IN_X_FASTEST = positions(VoxelOrder.X_FASTEST);

    private final int[] unordered = new int[VOXELS];
    private final long[] differences = new long[2 << Format.MAX_LEVELS];

    /** For each line of bricks along the fastest axis: whether it has been read, and a bit for each uniform brick. */
    private final boolean[] scanned = new boolean[1 << (2 * (Format.MAX_LEVELS - BRICK_LEVELS))];

    private final long[] uniform = new long[scanned.length];
    private DenseBlock block = new DenseBlock();
    private int rowStride;
    private int slabStride;

    /** Returns where each voxel of a brick lies among that brick's values. */
    private static int[] positions(VoxelOrder order) {
        return IntStream.range(0, VOXELS)
                .map(i -> order.index(BRICK_LEVELS, i >> 6, i >> 3 & 7, i & 7))
                .toArray();
    }

    DenseSource open(DenseBlock cube, int cubeLevels) {
        block = cube;
        levels = cubeLevels;
        widthLog = cube.widthLog;
        // A brick in Morton order is one run, which may as well be read as rows.
        int rowLevels = cube.order == VoxelOrder.MORTON ? BRICK_LEVELS : levels;
        rowStride = 1 << (rowLevels + widthLog);
        slabStride = rowStride << rowLevels;
        Arrays.fill(scanned, 0, 1 << (2 * Math.max(levels - BRICK_LEVELS, 0)), false);
        return this;
    }

    @Override
    boolean isUniformBrick(int x, int y, int z) {
        long start = block.offset(x, y, z);
        low = block.low(start);
        high = block.high(start);
        if (block.order == VoxelOrder.MORTON) {
            // One run, which has one value if it equals itself, moved by a value.
            long end = start + ((long) VOXELS << widthLog);
            return MemorySegment.mismatch(
                            block.memory, start, end - (1L << widthLog), block.memory, start + (1L << widthLog), end)
                    < 0;
        }
        boolean linear = block.order == VoxelOrder.LINEAR;
        int along = linear ? z : x;
        int line = ((linear ? x : z) / SIDE) << (levels - BRICK_LEVELS) | y / SIDE;
        if (!scanned[line]) {
            scanned[line] = true;
            uniform[line] = scan(start - ((long) along << widthLog), 1 << (levels - BRICK_LEVELS));
        }
        return (uniform[line] >>> (along / SIDE) & 1) != 0;
    }

    /** Returns a bit for each uniform brick of a line. It reads whole lines, which lie side by side in memory. */
    private long scan(long start, int bricks) {
        PRIMITIVES.findDifferences(block, start, bricks << widthLog, rowStride, slabStride, differences);
        // The first row has one value if it equals itself, moved by a value.
        int valueBits = Byte.SIZE << widthLog;
        int partner = widthLog == 4 ? 1 : 0;
        long found = 0;
        for (int brick = 0; brick < bricks; brick++) {
            int first = brick << widthLog;
            long bits = 0;
            for (int i = first; i < first + (1 << widthLog); i++) {
                long model = block.memory.get(Raw.LONG, start + (long) (first + (i & partner)) * Long.BYTES);
                bits |= differences[i]
                        | (block.memory.get(Raw.LONG, start + (long) i * Long.BYTES) ^ model)
                        | (model ^ Long.rotateLeft(model, valueBits));
            }
            found |= (bits == 0 ? 1L : 0) << brick;
        }
        return found;
    }

    @Override
    void load(int x, int y, int z, BrickValues values) {
        values.wide = widthLog > 2;
        if (values.wide || levels < BRICK_LEVELS) {
            for (int i = 0, last = (1 << Math.min(levels, BRICK_LEVELS)) - 1; i < VOXELS; i++) {
                long offset = block.offset(x + (i >> 6 & last), y + (i >> 3 & last), z + (i & last));
                values.set(i, block.low(offset), block.high(offset));
            }
            return;
        }
        boolean linear = block.order == VoxelOrder.LINEAR;
        PRIMITIVES.copyRows(block, block.offset(x, y, z), rowStride, slabStride, linear ? values.ints : unordered);
        if (!linear) {
            int[] positions = block.order == VoxelOrder.MORTON ? IN_MORTON : IN_X_FASTEST;
            for (int i = 0; i < VOXELS; i++) {
                values.ints[i] = unordered[positions[i]];
            }
        }
    }
}
