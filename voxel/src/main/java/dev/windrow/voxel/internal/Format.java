package dev.windrow.voxel.internal;

import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * The bytes of an encoded octree. docs/formats.md is the specification.
 *
 * <p>A table leads to a node for each 32³ cube, and a node to 64 bricks of 8³ voxels. A brick is one value, or indices
 * into a small palette, or raw values. Its voxels lie in 64 rows along z, and each z has its own 32-bit word for a group
 * of rows. So a SIMD lane is a z, and packing, counting and decoding need no shuffle and no per-lane shift.
 *
 * <p>In code, a brick is one long: the offset of its voxels, and the low twelve bits of its reference.
 */
public final class Format {
    public static final int MAX_LEVELS = 9;

    static final ByteOrder ORDER = ByteOrder.LITTLE_ENDIAN;
    public static final ValueLayout.OfInt INT = ValueLayout.JAVA_INT_UNALIGNED.withOrder(ORDER);
    static final ValueLayout.OfLong LONG = ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ORDER);

    /** The letters WRO, and the version. */
    static final int MAGIC = 'W' | 'R' << 8 | 'O' << 16 | 1 << 24;

    static final int HEADER_BYTES = 8;
    public static final int UNIFORM = 0;
    static final int TREE = 1;
    static final int DENSE = 2;

    /** Readers load a row of words even where a uniform brick has none, or slide past a brick's end. */
    static final int TREE_PADDING = 32;

    public static final int NODE_LEVELS = 5;
    public static final int NODE_SIDE = 1 << NODE_LEVELS;
    static final int OCCUPIED = 0;
    static final int SOLID = 8;
    static final int REFERENCES = 16;
    static final int CHILDREN = 64;

    public static final int BRICK_LEVELS = 3;
    public static final int SIDE = 1 << BRICK_LEVELS;
    public static final int ROWS = SIDE * SIDE;
    public static final int VOXELS = ROWS * SIDE;
    static final int SMALL_PALETTE = 16;
    public static final int LARGE_PALETTE = 256;

    static final int OFFSET_SHIFT = 12;
    /** How far a node can point, either way. The largest node with all its bricks starts the last of them within this. */
    static final int REACH = 1 << (Integer.SIZE - 1 - OFFSET_SHIFT);

    static final int RAW = 1 << 4;

    private Format() {}

    /** Returns the size of a dense volume, which no encoding exceeds. */
    public static long worstCaseBytes(int levels, int valueBytes) {
        return HEADER_BYTES + ((long) valueBytes << (3 * levels));
    }

    /** Returns the levels of the table of nodes. */
    public static int tableLevels(int levels) {
        return Math.max(levels - NODE_LEVELS, 0);
    }

    /** Returns the second word of a header. */
    static int shape(int kind, int levels, int widthLog) {
        return kind | levels << 8 | widthLog << 16;
    }

    static int reference(int indexBits, int widthLog, int paletteSize) {
        return indexBits | widthLog << 5 | ((paletteSize - 1) & 15) << 8;
    }

    static int rawReference(int widthLog) {
        return RAW | widthLog << 5;
    }

    static int indexBitsFor(int paletteSize) {
        return paletteSize <= 2 ? paletteSize - 1 : paletteSize <= 4 ? 2 : paletteSize <= SMALL_PALETTE ? 4 : 8;
    }

    public static long voxels(long brick) {
        return brick >>> OFFSET_SHIFT;
    }

    /** Returns all but the offset. */
    static int form(long brick) {
        return (int) brick & (1 << OFFSET_SHIFT) - 1;
    }

    public static int indexBits(long brick) {
        return (int) brick & 15;
    }

    /** The bits of each voxel: of its index, or of its value in a raw brick. */
    public static int fieldBits(long brick) {
        return isRaw(brick) ? Byte.SIZE << widthLog(brick) : indexBits(brick);
    }

    public static boolean isRaw(long brick) {
        return (brick & RAW) != 0;
    }

    public static boolean isUniform(long brick) {
        return (brick & (RAW | 15)) == 0;
    }

    /** The stored bytes of each value, as a power of two. */
    public static int widthLog(long brick) {
        return (int) brick >>> 5 & 7;
    }

    /** Valid for up to 4 index bits. */
    public static int paletteSize(long brick) {
        return ((int) brick >>> 8 & 15) + 1;
    }

    /** The palette runs backwards from the voxels. */
    static long paletteEntry(long brick, int index) {
        return voxels(brick) - ((index + 1L) << widthLog(brick));
    }

    public static int child(int x, int y, int z) {
        return (x & 24) << 1 | (y & 24) >> 1 | (z & 24) >> 3;
    }

    static int childX(int child) {
        return child >> 1 & 24;
    }

    static int childY(int child) {
        return child << 1 & 24;
    }

    static int childZ(int child) {
        return child << 3 & 24;
    }

    public static int row(int x, int y) {
        return (x & 7) << 3 | (y & 7);
    }

    static int widthLogOf(long low, long high) {
        return high != 0 ? 4 : low >>> 32 != 0 ? 3 : low >>> 16 != 0 ? 2 : low >>> 8 != 0 ? 1 : 0;
    }
}
