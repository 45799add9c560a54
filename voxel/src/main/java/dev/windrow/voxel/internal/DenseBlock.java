package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.voxel.octree.VoxelOrder;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Where the values of a dense box lie. In every order, a voxel's offset is the sum of one term for each axis. */
public final class DenseBlock {
    private static final int[] SPREAD = IntStream.range(0, 1 << Format.MAX_LEVELS)
            .map(x -> VoxelOrder.MORTON.index(Format.MAX_LEVELS, x, 0, 0))
            .toArray();

    /** For each place in a brick in Morton order, the voxel's index in {@link BrickValues}. */
    private static final int[] FROM_MORTON = IntStream.range(0, Format.VOXELS)
            .map(code -> BrickValues.index(
                    Integer.compress(code, 0b001_001_001),
                    Integer.compress(code, 0b010_010_010),
                    Integer.compress(code, 0b100_100_100)))
            .toArray();

    /** By width: what makes a long of copies of a value. */
    private static final long[] REPEATERS = {0x0101_0101_0101_0101L, 0x0001_0001_0001_0001L, 0x1_0000_0001L, 1, 1};

    public MemorySegment memory = MemorySegment.NULL;
    /** Whether the memory is Windrow's own, so that offsets are addresses. */
    public boolean isByAddress;

    long base;
    public int widthLog;
    public VoxelOrder order = VoxelOrder.LINEAR;
    long strideX;
    long strideY;
    public long strideZ;
    public int sizeZ;
    public long cells;

    public DenseBlock open(Span span, VoxelOrder layout, int sizeX, int sizeY, int sizeZ) {
        return open(span.memory(), span.address(), Volumes.widthLog(span.elementBytes()), layout, sizeX, sizeY, sizeZ);
    }

    /** Only a cube whose side is a power of two has a Morton order. */
    @SuppressWarnings("MemorySegmentReferenceEquality")
    public DenseBlock open(
            MemorySegment in, long start, int width, VoxelOrder layout, int sizeX, int sizeY, int sizeZ) {
        memory = in;
        isByAddress = in == Raw.ALL;
        base = start;
        widthLog = width;
        order = layout;
        this.sizeZ = sizeZ;
        cells = (long) sizeX * sizeY * sizeZ;
        strideX = (layout == VoxelOrder.LINEAR ? (long) sizeY * sizeZ : 1) << width;
        strideY = (long) (layout == VoxelOrder.MORTON ? 2 : layout == VoxelOrder.LINEAR ? sizeZ : sizeX) << width;
        strideZ = (layout == VoxelOrder.MORTON ? 4 : layout == VoxelOrder.LINEAR ? 1 : (long) sizeX * sizeY) << width;
        return this;
    }

    public int widthLog() {
        return widthLog;
    }

    public long offset(int x, int y, int z) {
        return base + term(x) * strideX + term(y) * strideY + alongZ(z);
    }

    public long alongZ(int z) {
        return term(z) * strideZ;
    }

    private int term(int coordinate) {
        return order == VoxelOrder.MORTON ? SPREAD[coordinate] : coordinate;
    }

    public long low(int x, int y, int z) {
        return low(offset(x, y, z));
    }

    public long high(int x, int y, int z) {
        return high(offset(x, y, z));
    }

    public long low(long offset) {
        return isByAddress ? read(Raw.CENTRED, Raw.centred(offset), widthLog) : read(memory, offset, widthLog);
    }

    private static long read(MemorySegment memory, long offset, int widthLog) {
        return switch (widthLog) {
            case 0 -> Byte.toUnsignedLong(memory.get(Raw.BYTE, offset));
            case 1 -> Short.toUnsignedLong(memory.get(Raw.SHORT, offset));
            case 2 -> Integer.toUnsignedLong(memory.get(Raw.INT, offset));
            default -> memory.get(Raw.LONG, offset);
        };
    }

    public long high(long offset) {
        return widthLog == 4 ? memory.get(Raw.LONG, offset + Long.BYTES) : 0;
    }

    public void put(int x, int y, int z, long low, long high) {
        put(offset(x, y, z), low, high);
    }

    public void put(long offset, long low, long high) {
        store(offset, Math.min(widthLog, 3), low);
        if (widthLog == 4) {
            store(offset + Long.BYTES, 3, high);
        }
    }

    /** Windrow's own memory is reached through a constant, which has no checks. */
    private void store(long offset, int sizeLog, long bits) {
        if (isByAddress) {
            store(Raw.CENTRED, Raw.centred(offset), sizeLog, bits);
        } else {
            store(memory, offset, sizeLog, bits);
        }
    }

    private static void store(MemorySegment in, long offset, int sizeLog, long bits) {
        switch (sizeLog) {
            case 0 -> in.set(Raw.BYTE, offset, (byte) bits);
            case 1 -> in.set(Raw.SHORT, offset, (short) bits);
            case 2 -> in.set(Raw.INT, offset, (int) bits);
            default -> in.set(Raw.LONG, offset, bits);
        }
    }

    /** Gives a run of cells one value. The last store may overlap the one before. */
    public void fill(long offset, int count, long low, long high) {
        int bytes = count << widthLog;
        long even = low * REPEATERS[widthLog];
        long odd = widthLog == 4 ? high : even;
        if (bytes >= Long.BYTES) {
            for (int i = 0; i < bytes - Long.BYTES; i += Long.BYTES) {
                store(offset + i, 3, (i & Long.BYTES) == 0 ? even : odd);
            }
            store(offset + bytes - Long.BYTES, 3, odd);
        } else if (bytes > 0) {
            int sizeLog = 31 - Integer.numberOfLeadingZeros(bytes);
            store(offset, sizeLog, even);
            store(offset + bytes - (1 << sizeLog), sizeLog, even);
        }
    }

    /** Writes a whole brick of values that fit an int. */
    public void putMortonBrick(long offset, int[] values) {
        for (int i = 0; i < Format.VOXELS; i++) {
            put(offset + ((long) i << widthLog), values[FROM_MORTON[i]], 0);
        }
    }

    /** Copies a cube to a block of another order. */
    public void copyTo(DenseBlock target, int side) {
        for (int x = 0; x < side; x++) {
            for (int y = 0; y < side; y++) {
                for (int z = 0; z < side; z++) {
                    long offset = offset(x, y, z);
                    target.put(x, y, z, low(offset), high(offset));
                }
            }
        }
    }
}
