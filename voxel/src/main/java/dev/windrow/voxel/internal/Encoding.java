package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.HEADER_BYTES;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one encoded octree. An owned one is reused for other bytes once its last reference is released. */
public final class Encoding extends Snapshot {
    /** The node of a uniform or dense volume, which has no bytes. */
    static final int NO_NODE = 0;

    /** The most levels of a region of zeros, whose coordinates must fit an int. */
    public static final int MAX_REGION_LEVELS = 29;

    private static final int TWIN_BYTES = HEADER_BYTES + Format.REFERENCES + 3 * Integer.BYTES + Format.TREE_PADDING;
    private static final int WIDTHS = 5;
    private static final Encoding[] ZEROS = constants(Format.UNIFORM, WIDTHS * (MAX_REGION_LEVELS + 1));
    private static final int UNKNOWN = Format.DENSE + 1;
    private static final Encoding[] UNKNOWNS = constants(UNKNOWN, WIDTHS * (MAX_REGION_LEVELS + 1));

    public int levels;
    public int widthLog;
    public long size;
    public int kind;

    /** Null for owned bytes, which are read by address. Borrowed ones may change, so their segment checks each read. */
    final @Nullable MemorySegment borrowed;

    public long address;
    public int tableLevels;

    /** Whether it is an owned tree whose values fit an int, which is what the fast paths read. */
    public boolean isPlain;

    /** The one value of a uniform volume. */
    public long uniformLow;

    public long uniformHigh;

    private long pointTree;
    private volatile long bounds;

    private final @Nullable Encodings maker;
    private final @Nullable Buffer buffer;

    Encoding(Encodings maker) {
        this.maker = maker;
        this.buffer = maker.newBuffer();
        this.borrowed = null;
    }

    /** The shape is the second word of a header that has been checked. */
    Encoding(MemorySegment borrowed, int shape) {
        this(borrowed, 0, borrowed.byteSize(), shape);
    }

    private Encoding(@Nullable MemorySegment borrowed, long address, long size, int shape) {
        this.maker = null;
        this.buffer = null;
        this.borrowed = borrowed;
        open(address, size, shape);
    }

    private static Encoding[] constants(int kind, int count) {
        var constants = new Encoding[count];
        Arrays.setAll(constants, i -> {
            long size = HEADER_BYTES + (1L << (i % WIDTHS));
            MemorySegment bytes = Arena.global().allocate(size + TWIN_BYTES);
            int shape = Format.shape(kind, i / WIDTHS, i % WIDTHS);
            bytes.set(Format.INT, 0, Format.MAGIC);
            bytes.set(Format.INT, 4, shape);
            var constant = new Encoding(null, bytes.address(), size, shape);
            return kind == Format.UNIFORM && i % WIDTHS <= 2 ? constant.withTwinAt(bytes.address() + size) : constant;
        });
        return constants;
    }

    /** Returns a constant, whose references need no counting. */
    public static Encoding zeros(int levels, int widthLog) {
        return ZEROS[levels * WIDTHS + widthLog];
    }

    /** Returns a stand-in for a cube whose voxels are not at hand. It must not be read. */
    public static Encoding unknown(int levels) {
        return UNKNOWNS[levels * WIDTHS];
    }

    /** Starts reading what was written to the buffer. */
    public Encoding open() {
        long bytes = buffer().capacity();
        int shape = Raw.ALL.get(Format.INT, buffer().address() + 4);
        boolean hasTwin = (shape & 0xFF) == Format.UNIFORM && shape >>> 16 <= 2;
        open(hasTwin ? buffer().replace(bytes + TWIN_BYTES, bytes) : buffer().address(), bytes, shape);
        return hasTwin ? withTwinAt(address + bytes) : this;
    }

    /** Writes a table of one entry, a uniform node and the value, to zeroed memory. */
    private Encoding withTwinAt(long twin) {
        int node = HEADER_BYTES + Integer.BYTES;
        int voxels = Format.REFERENCES + 2 * Integer.BYTES;
        Raw.ALL.set(Format.INT, twin + HEADER_BYTES, node << 1);
        Raw.ALL.set(Format.INT, twin + node + Format.REFERENCES, voxels << OFFSET_SHIFT | Format.reference(0, 2, 1));
        Raw.ALL.set(Format.INT, twin + node + voxels - Integer.BYTES, (int) get(0, 0, 0));
        pointTree = twin | Long.MIN_VALUE;
        return this;
    }

    private void open(long start, long bytes, int shape) {
        address = start;
        size = bytes;
        kind = shape & 0xFF;
        levels = shape >>> 8 & 0xFF;
        widthLog = shape >>> 16;
        tableLevels = Format.tableLevels(levels);
        isPlain = kind == Format.TREE && borrowed == null && widthLog <= 2;
        pointTree = isPlain ? start : 0;
        bounds = Bounds.UNKNOWN;
        uniformLow = kind == Format.UNIFORM ? get(0, 0, 0) : 0;
        uniformHigh = kind == Format.UNIFORM ? getHigh(0, 0, 0) : 0;

        publish();
    }

    Buffer buffer() {
        return Objects.requireNonNull(buffer);
    }

    @Override
    public Encoding retain() {
        super.retain();
        return this;
    }

    @Override
    boolean isCounted() {
        return maker != null;
    }

    @Override
    void free() {
        Objects.requireNonNull(maker).recycle(this);
    }

    @Override
    public int levels() {
        return levels;
    }

    @Override
    public int channels() {
        return 1;
    }

    @Override
    public Encoding channel(int channel) {
        return this;
    }

    @Override
    public long ownedBytes() {
        return buffer == null ? 0 : size;
    }

    public boolean isUnknown() {
        return kind == UNKNOWN;
    }

    public boolean isAllZero() {
        return kind == Format.UNIFORM && (uniformLow | uniformHigh) == 0;
    }

    boolean hasSameBytes(Encoding other) {
        return MemorySegment.mismatch(
                        memory(), address, address + size, other.memory(), other.address, other.address + other.size)
                < 0;
    }

    public MemorySegment memory() {
        return borrowed == null ? Raw.ALL : borrowed;
    }

    public void copyTo(MemorySegment target, long offset) {
        MemorySegment.copy(memory(), address, target, offset, size);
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
    public int node(int x, int y, int z) {
        if (kind != Format.TREE) {
            return NO_NODE;
        }
        return int32(HEADER_BYTES + 4L * cube(tableLevels, x, y, z));
    }

    private static int cube(int tableLevels, int x, int y, int z) {
        return ((x >> NODE_LEVELS) << tableLevels | y >> NODE_LEVELS) << tableLevels | z >> NODE_LEVELS;
    }

    /** Returns the {@link Bounds} of a plain tree. Only rays want them, so the first ray works them out. */
    public long bounds() {
        long known = bounds;
        if (known == Bounds.UNKNOWN) {
            known = Bounds.of(this);
            bounds = known;
        }
        return known;
    }

    /** As {@link #node}, for a plain tree and the number of a cube. */
    public int plainNode(int cube) {
        return plainInt(Raw.centred(address) + HEADER_BYTES, 4 * cube);
    }

    public long plainOccupied(int node) {
        return Raw.CENTRED.get(Format.LONG, Raw.centred(address) + (node >>> 1) + Format.OCCUPIED);
    }

    /** Returns a bit for each child that may hold a voxel other than zero. */
    public long occupied(int node) {
        return node == NO_NODE ? -1 : int64((node >>> 1) + Format.OCCUPIED);
    }

    /** Returns a bit for each child that is known to hold no zero. */
    public long solid(int node) {
        return node == NO_NODE ? 0 : int64((node >>> 1) + Format.SOLID);
    }

    boolean isUniformNode(int node) {
        return (node & 1) == 0 && kind != Format.DENSE;
    }

    public long brick(int x, int y, int z) {
        return brick(node(x, y, z), x, y, z);
    }

    public long brick(int node, int x, int y, int z) {
        if (kind == Format.TREE) {
            return childBrick(node, Format.child(x, y, z));
        }
        if (kind == Format.UNIFORM) {
            return size << OFFSET_SHIFT | Format.reference(0, widthLog, 1);
        }
        return (HEADER_BYTES + (((long) brickNumber(x, y, z) * Format.VOXELS) << widthLog)) << OFFSET_SHIFT
                | Format.rawReference(widthLog);
    }

    /** For a tree. */
    public long childBrick(int node, int child) {
        long start = Integer.toUnsignedLong(node) >>> 1;
        int reference = int32(start + Format.REFERENCES + 4L * (child & -(node & 1)));
        return (start << OFFSET_SHIFT) + reference;
    }

    /** Counts the bricks in linear order. */
    int brickNumber(int x, int y, int z) {
        int across = Math.max(levels - BRICK_LEVELS, 0);
        return ((x >> BRICK_LEVELS) << across | y >> BRICK_LEVELS) << across | z >> BRICK_LEVELS;
    }

    /** Returns the offset of a voxel's value, which is as wide as its brick says. */
    public long locate(long brick, int x, int y, int z) {
        if (Format.isRaw(brick)) {
            return Format.voxels(brick) + rawOffset(Format.widthLog(brick), x, y, z);
        }
        return Format.paletteEntry(brick, kind == Format.UNIFORM ? 0 : index(brick, Format.row(x, y), z & 7));
    }

    /** A uniform brick gives 0 without a branch, which random reads would mispredict. */
    public int index(long brick, int row, int z) {
        int bits = Format.indexBits(brick);
        int bit = row * bits;
        return int32(Format.voxels(brick) + ((bit & -32) + 4 * z)) >>> bit & ~(-1 << bits);
    }

    private int rawOffset(int width, int x, int y, int z) {
        if (levels < BRICK_LEVELS) {
            return ((x << levels | y) << levels | z) << width;
        }
        int rowStart = Format.row(x, y) << width;
        return (rowStart & -4) * Format.SIDE + ((z & 7) << Math.max(width, 2)) + (rowStart & 3);
    }

    /** Returns the low eight bytes of a value. The load ends with the value, since the header is always before it. */
    public long low(long brick, long offset) {
        int spare = Long.BYTES - Math.min(1 << Format.widthLog(brick), Long.BYTES);
        return int64(offset - spare) >>> (8 * spare);
    }

    public long high(long brick, long offset) {
        return Format.widthLog(brick) == 4 ? int64(offset + Long.BYTES) : 0;
    }

    public long get(int x, int y, int z) {
        if (pointTree != 0) {
            return Integer.toUnsignedLong(getPlain(pointTree, tableLevels, x, y, z));
        }
        long brick = brick(x, y, z);
        return low(brick, locate(brick, x, y, z));
    }

    /**
     * Returns the address of the tree that {@link #getPlain} reads, or 0 if there is none. A uniform volume has a tiny twin,
     * marked by the sign bit, since random reads of a world would mispredict a branch on the kind of each chunk.
     */
    public long pointTree() {
        return pointTree;
    }

    /** The same steps as {@link #get} in 32 bits, which takes half the instructions. */
    public static int getPlain(long tree, int tableLevels, int x, int y, int z) {
        long bytes = Raw.centred(tree);
        int node = plainInt(
                bytes + HEADER_BYTES, tableLevels == 0 ? 0 : 4 * (cube(tableLevels, x, y, z) & ~(int) (tree >> 63)));

        int start = node >>> 1;
        int reference = plainInt(bytes + Format.REFERENCES, start + 4 * (Format.child(x, y, z) & -(node & 1)));
        int voxels = start + (reference >> OFFSET_SHIFT);
        int width = reference >>> 5 & 3;
        boolean raw = (reference & Format.RAW) != 0;
        int bits = raw ? Byte.SIZE << width : reference & 15;
        int bit = Format.row(x, y) * bits;
        int fields = plainInt(bytes, voxels + (bit & -32) + 4 * (z & 7)) >>> bit;
        if (raw) {
            return fields & -1 >>> -bits;
        }
        return plainInt(bytes - Integer.BYTES, voxels - ((fields & (1 << bits) - 1) << width))
                >>> (-Byte.SIZE << width);
    }

    public static int plainInt(long centred, int offset) {
        return Raw.CENTRED.get(Format.INT, centred + offset);
    }

    public long getHigh(int x, int y, int z) {
        long brick = brick(x, y, z);
        return high(brick, locate(brick, x, y, z));
    }
}
