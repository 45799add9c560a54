package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.voxel.octree.VoxelOrder;
import java.lang.foreign.MemorySegment;

/** Reads a caller's dense volume, of any order and width, a brick at a time. */
final class DenseSource {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;

    int levels;
    int widthLog;

    /** In every order, a voxel's byte offset is the sum of one term for each axis. */
    private final long[] alongX = new long[1 << Format.MAX_LEVELS];

    private final long[] alongY = new long[1 << Format.MAX_LEVELS];
    private final long[] alongZ = new long[1 << Format.MAX_LEVELS];
    private MemorySegment values = MemorySegment.NULL;
    private long base;
    private VoxelOrder order = VoxelOrder.LINEAR;

    void open(Span dense, int volumeLevels, VoxelOrder voxelOrder) {
        values = dense.memory();
        base = dense.address();
        levels = volumeLevels;
        widthLog = Volumes.widthLog(dense.elementBytes());
        order = voxelOrder;
        for (int i = 0; i < 1 << levels; i++) {
            alongX[i] = (long) order.index(levels, i, 0, 0) << widthLog;
            alongY[i] = (long) order.index(levels, 0, i, 0) << widthLog;
            alongZ[i] = (long) order.index(levels, 0, 0, i) << widthLog;
        }
    }

    void close() {
        values = MemorySegment.NULL;
    }

    long offset(int x, int y, int z) {
        return base + step(x, y, z);
    }

    long step(int x, int y, int z) {
        return alongX[x] + alongY[y] + alongZ[z];
    }

    long low(long offset) {
        return switch (widthLog) {
            case 0 -> Byte.toUnsignedLong(values.get(Raw.BYTE, offset));
            case 1 -> Short.toUnsignedLong(values.get(Raw.SHORT, offset));
            case 2 -> Integer.toUnsignedLong(values.get(Raw.INT, offset));
            default -> values.get(Raw.LONG, offset);
        };
    }

    long high(long offset) {
        return widthLog == 4 ? values.get(Raw.LONG, offset + Long.BYTES) : 0;
    }

    /** Whether {@code count} values in a row, in memory order, are all the same. */
    boolean isUniformRun(long start, int count) {
        long low = low(start);
        long high = high(start);
        for (int i = 1; i < count; i++) {
            long offset = start + ((long) i << widthLog);
            if (low(offset) != low || high(offset) != high) {
                return false;
            }
        }
        return true;
    }

    boolean isUniformBrick(long start) {
        int rowBytes = SIDE << widthLog;
        long rowStride = rowStride();
        return PRIMITIVES.rowsAreEqual(values, start, rowBytes, rowStride, slabStride(rowStride))
                && isUniformRun(start, SIDE);
    }

    /** Copies a brick of values that fit an int. */
    void copyBrick(long start, int[] target) {
        if (order == VoxelOrder.LINEAR && widthLog == 2) {
            PRIMITIVES.copyRows(values, start, rowStride(), slabStride(rowStride()), target);
            return;
        }
        for (int row = 0; row < Format.ROWS; row++) {
            long rowStart = start + alongX[row / SIDE] + alongY[row % SIDE];
            for (int z = 0; z < SIDE; z++) {
                target[row * SIDE + z] = (int) low(rowStart + alongZ[z]);
            }
        }
    }

    void copyWideBrick(long start, long[] lows, long[] highs) {
        for (int i = 0; i < Format.VOXELS; i++) {
            long offset = start + step(i >> 6, i >> 3 & 7, i & 7);
            lows[i] = low(offset);
            highs[i] = high(offset);
        }
    }

    /** A brick in Morton order is one block, which may as well be read as rows. */
    private long rowStride() {
        return order == VoxelOrder.MORTON ? (long) SIDE << widthLog : alongY[1];
    }

    private long slabStride(long rowStride) {
        return rowStride << (order == VoxelOrder.MORTON ? Format.BRICK_LEVELS : levels);
    }
}
