package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.CHILDREN;
import static dev.windrow.voxel.internal.Format.HEADER_BYTES;
import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.REFERENCES;
import static dev.windrow.voxel.internal.Format.ROWS;
import static dev.windrow.voxel.internal.Format.VOXELS;

import dev.windrow.voxel.octree.VoxelFormatException;
import java.lang.foreign.MemorySegment;

/**
 * Checks foreign bytes against {@link Format}: that every read stays inside them, and that whatever a query takes on
 * trust, such as the masks of a node, agrees with the voxels.
 */
public final class Validator {
    private static final ThreadLocal<Validator> OF_THREAD = ThreadLocal.withInitial(Validator::new);
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;

    private final BrickValues values = new BrickValues();

    /** What the nodes and bricks seen so far leave of the encoding's size. */
    private long unclaimedBytes;

    private Validator() {}

    /** Returns a reader of bytes that stay the caller's. */
    public static Encoding borrow(MemorySegment bytes) {
        var encoding = new Encoding(bytes, checkHeader(bytes));
        checkBody(encoding);
        return encoding;
    }

    /** Returns the header's second word. */
    static int checkHeader(MemorySegment bytes) {
        long size = bytes.byteSize();
        require(size > HEADER_BYTES, "it is cut short, at %d bytes", size, 0);
        int magic = bytes.get(Format.INT, 0);
        require(magic << 8 == Format.MAGIC << 8, "it does not start with WRO", 0, 0);
        require(
                magic == Format.MAGIC,
                "its format is version %d, and this release reads %d",
                magic >>> 24,
                Format.MAGIC >>> 24);
        int shape = bytes.get(Format.INT, 4);
        int kind = shape & 0xFF;
        int levels = shape >>> 8 & 0xFF;
        int widthLog = shape >>> 16;
        require(levels <= Format.MAX_LEVELS, "it claims %d levels, and the limit is %d", levels, Format.MAX_LEVELS);
        require(widthLog <= 4, "it claims values of 2^%d bytes", widthLog, 0);
        require(kind <= Format.DENSE, "its kind, %d, is unknown", kind, 0);
        long expected = Format.worstCaseBytes(kind == Format.UNIFORM ? 0 : levels, 1 << widthLog);
        if (kind == Format.TREE) {
            require(levels >= BRICK_LEVELS, "a tree cannot have %d levels", levels, 0);
            require(size < expected, "a tree of %d bytes is no smaller than the dense form's %d", size, expected);
            require(size >= tableEnd(levels) + Format.TREE_PADDING, "it is cut short, at %d bytes", size, 0);
        } else {
            require(size == expected, "it has %d bytes, but should have %d", size, expected);
        }
        return shape;
    }

    static void checkBody(Encoding in) {
        if (in.kind != Format.TREE) {
            return;
        }
        Validator validator = OF_THREAD.get();
        validator.unclaimedBytes = in.size;
        int side = 1 << in.levels;
        long end = 0;
        for (int x = 0; x < side; x += NODE_SIDE) {
            for (int y = 0; y < side; y += NODE_SIDE) {
                for (int z = 0; z < side; z += NODE_SIDE) {
                    end = Math.max(end, validator.checkNode(in, in.node(x, y, z)));
                }
            }
        }
        require(
                end + Format.TREE_PADDING == in.size,
                "it has %d bytes, but should have %d",
                in.size,
                end + Format.TREE_PADDING);
    }

    private static long tableEnd(int levels) {
        return HEADER_BYTES + (4L << (3 * Format.tableLevels(levels)));
    }

    /** Returns where the node or its last brick ends. */
    private long checkNode(Encoding in, int node) {
        long start = Integer.toUnsignedLong(node) >>> 1;
        boolean mixed = (node & 1) != 0;
        long end = start + REFERENCES + (long) Integer.BYTES * (mixed ? CHILDREN : 1);
        require(
                start >= tableEnd(in.levels) && end <= in.size,
                "a node at %d lies outside its %d bytes",
                start,
                in.size);
        int side = Math.min(NODE_SIDE, 1 << in.levels);
        long occupied = 0;
        long solid = 0;

        for (long rest = mixed ? Boxes.children(Boxes.clipped(0, 0, 0, side, side, side, NODE_SIDE)) : 1;
                rest != 0;
                rest &= rest - 1) {
            long brick = in.childBrick(node, Long.numberOfTrailingZeros(rest));
            require(mixed || Format.isUniform(brick), "the uniform node at %d holds a mixed brick", start, 0);
            checkBounds(in, brick, tableEnd(in.levels));
            // Only small bricks may be shared, or a few bytes could ask for the work of a whole volume.
            int fieldBits = Format.fieldBits(brick);
            unclaimedBytes -=
                    (mixed ? Integer.BYTES : 0) + (fieldBits < Byte.SIZE ? 0 : (long) VOXELS / Byte.SIZE * fieldBits);

            require(unclaimedBytes >= 0, "its nodes and bricks need more than its %d bytes", in.size, 0);
            int zeros = zerosIn(in, brick, tableEnd(in.levels));
            long bits = mixed ? Long.lowestOneBit(rest) : -1;
            occupied |= zeros < VOXELS ? bits : 0;
            solid |= zeros == 0 ? bits : 0;
            end = Math.max(end, BrickWriter.end(brick));
        }
        require(
                occupied == in.occupied(node) && solid == in.solid(node),
                "the masks of the node at %d disagree with its voxels",
                start,
                0);
        return end;
    }

    private static void checkBounds(Encoding in, long brick, long tableEnd) {
        int bits = Format.indexBits(brick);
        boolean known = Format.isRaw(brick)
                ? bits == 0
                : bits == Byte.SIZE || bits == Format.indexBitsFor(Format.paletteSize(brick));
        require(
                known && Format.widthLog(brick) <= in.widthLog,
                "the brick at %d has the impossible form %x",
                Format.voxels(brick),
                brick & 0xFFF);
        require(
                BrickWriter.start(brick) >= tableEnd && BrickWriter.end(brick) + Format.TREE_PADDING <= in.size,
                "a brick at %d lies outside its %d bytes",
                Format.voxels(brick),
                in.size);
    }

    /** Also checks that each index is in the palette, and that zero comes first there if it is used. */
    private int zerosIn(Encoding in, long brick, long tableEnd) {
        long voxels = Format.voxels(brick);
        if (Format.isRaw(brick)) {
            values.load(in, brick);
            int zeros = 0;
            for (int i = 0; i < VOXELS; i++) {
                zeros += (values.low(i) | values.high(i)) == 0 ? 1 : 0;
            }
            return zeros;
        }
        int bits = Format.indexBits(brick);
        int size = bits == Byte.SIZE ? 1 + largestIndex(in, brick) : Format.paletteSize(brick);
        require(
                Format.paletteEntry(brick, size - 1) >= tableEnd
                        && (size == 1 << bits || bits == Byte.SIZE || largestIndex(in, brick) < size),
                "the brick at %d has an index past its palette",
                voxels,
                0);
        for (int index = 1; index < size; index++) {
            require(!isZero(in, brick, index), "the palette at %d has zero in place %d", voxels, index);
        }
        if (!isZero(in, brick, 0)) {
            return 0;
        }
        return VOXELS - (bits == 0 ? 0 : PRIMITIVES.countOthers(in, voxels, bits, -1, 0, Boxes.WHOLE_BRICK));
    }

    private int largestIndex(Encoding in, long brick) {
        int[] indices = values.ints;
        PRIMITIVES.unpack(in, Format.voxels(brick), Format.indexBits(brick), indices, 0, 0, ROWS, indices);
        int largest = 0;
        for (int index : indices) {
            largest = Math.max(largest, index);
        }
        return largest;
    }

    private static boolean isZero(Encoding in, long brick, int index) {
        long offset = Format.paletteEntry(brick, index);
        return (in.low(brick, offset) | in.high(brick, offset)) == 0;
    }

    @SuppressWarnings("AnnotateFormatMethod") // Fixed arguments spare the boxing when all is well.
    private static void require(boolean holds, String cause, long first, long second) {
        if (!holds) {
            throw new VoxelFormatException("Not a valid octree: " + cause.formatted(first, second));
        }
    }
}
