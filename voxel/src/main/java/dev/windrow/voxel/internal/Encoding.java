package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.HEADER_BYTES;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads one immutable encoded octree. Owned bytes are freed when the last reference is released. */
public final class Encoding {
    /** The node of a uniform or dense volume, which has no bytes. */
    static final int NO_NODE = 0;

    public final int levels;
    public final int widthLog;
    public final long size;

    final int kind;

    /** Null for owned bytes, which are read by address. Borrowed ones may change, so their segment checks each read. */
    final @Nullable MemorySegment borrowed;

    final long address;

    private final int tableLevels;
    private final @Nullable Buffer buffer;
    private final AtomicInteger references = new AtomicInteger(1);

    Encoding(@Nullable Buffer buffer, @Nullable MemorySegment borrowed, long size) {
        this.buffer = buffer;
        this.borrowed = borrowed;
        this.address = buffer == null ? 0 : buffer.address();
        this.size = size;
        int shape = int32(4);
        kind = shape & 0xFF;
        levels = shape >>> 8 & 0xFF;
        widthLog = shape >>> 16;
        tableLevels = Math.max(levels - NODE_LEVELS, 0);
    }

    /** Returns false if the bytes are already gone. */
    public boolean retain() {
        for (int count; (count = references.get()) > 0; ) {
            if (references.compareAndSet(count, count + 1)) {
                return true;
            }
        }
        return false;
    }

    public void release() {
        if (references.decrementAndGet() == 0 && buffer != null) {
            buffer.free();
        }
    }

    public long ownedBytes() {
        return buffer == null ? 0 : size;
    }

    public void copyTo(MemorySegment target, long offset) {
        MemorySegment.copy(borrowed == null ? Raw.ALL : borrowed, address, target, offset, size);
    }

    int int32(long offset) {
        return borrowed == null
                ? Raw.CENTRED.get(Format.INT, Raw.centred(address) + offset)
                : borrowed.get(Format.INT, offset);
    }

    long int64(long offset) {
        return borrowed == null
                ? Raw.CENTRED.get(Format.LONG, Raw.centred(address) + offset)
                : borrowed.get(Format.LONG, offset);
    }

    /** Returns twice the offset of the node around a voxel, plus 1 unless all its children are the first. */
    int node(int x, int y, int z) {
        if (kind != Format.TREE) {
            return NO_NODE;
        }
        int cube = ((x >> NODE_LEVELS) << tableLevels | y >> NODE_LEVELS) << tableLevels | z >> NODE_LEVELS;
        return int32(HEADER_BYTES + 4L * cube);
    }

    /** Returns a bit for each child that may hold a voxel other than zero. */
    long occupied(int node) {
        return node == NO_NODE ? -1 : int64((node >>> 1) + Format.OCCUPIED);
    }

    /** Returns a bit for each child that is known to hold no zero. */
    long solid(int node) {
        return node == NO_NODE ? 0 : int64((node >>> 1) + Format.SOLID);
    }

    boolean isUniformNode(int node) {
        return (node & 1) == 0 && kind != Format.DENSE;
    }

    long brick(int node, int x, int y, int z) {
        if (kind == Format.TREE) {
            long start = Integer.toUnsignedLong(node) >>> 1;
            int reference = int32(start + Format.REFERENCES + 4L * (Format.child(x, y, z) & -(node & 1)));
            return (start << OFFSET_SHIFT) + Integer.toUnsignedLong(reference);
        }
        if (kind == Format.UNIFORM) {
            return size << OFFSET_SHIFT | Format.reference(0, widthLog, 1);
        }
        int across = Math.max(levels - BRICK_LEVELS, 0);
        int index = ((x >> BRICK_LEVELS) << across | y >> BRICK_LEVELS) << across | z >> BRICK_LEVELS;
        return (HEADER_BYTES + (((long) index * Format.VOXELS) << widthLog)) << OFFSET_SHIFT
                | Format.rawReference(widthLog);
    }

    /** Returns the offset of a voxel's value, which is as wide as its brick says. */
    long locate(long brick, int x, int y, int z) {
        if (Format.isRaw(brick)) {
            return Format.voxels(brick) + rawOffset(Format.widthLog(brick), x, y, z);
        }
        return Format.paletteEntry(brick, kind == Format.UNIFORM ? 0 : index(brick, Format.row(x, y), z & 7));
    }

    /** A uniform brick gives 0 without a branch, which random reads would mispredict. */
    int index(long brick, int row, int z) {
        int bits = Format.indexBits(brick);
        int bit = row * bits;
        return int32(Format.voxels(brick) + (((bit & -32) + 4 * z) & (-bits >> 31))) >>> bit & ~(-1 << bits);
    }

    private int rawOffset(int width, int x, int y, int z) {
        if (levels < BRICK_LEVELS) {
            return ((x << levels | y) << levels | z) << width;
        }
        int rowStart = Format.row(x, y) << width;
        return (rowStart & -4) * Format.SIDE + ((z & 7) << Math.max(width, 2)) + (rowStart & 3);
    }

    /** Returns the low eight bytes of a value. The load ends with the value, since the header is always before it. */
    long low(long brick, long offset) {
        int spare = Long.BYTES - Math.min(1 << Format.widthLog(brick), Long.BYTES);
        return int64(offset - spare) >>> (8 * spare);
    }

    long high(long brick, long offset) {
        return Format.widthLog(brick) == 4 ? int64(offset + Long.BYTES) : 0;
    }

    public long get(int x, int y, int z) {
        long brick = brick(node(x, y, z), x, y, z);
        return low(brick, locate(brick, x, y, z));
    }

    public long getHigh(int x, int y, int z) {
        long brick = brick(node(x, y, z), x, y, z);
        return high(brick, locate(brick, x, y, z));
    }
}
