package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.CHILDREN;
import static dev.windrow.voxel.internal.Format.HEADER_BYTES;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;
import static dev.windrow.voxel.internal.Format.REFERENCES;
import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Span;
import dev.windrow.voxel.octree.VoxelOrder;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a dense volume into the bytes of {@link Format}. Equal volumes give equal bytes, from any order and backend. */
public final class Encoder {
    private static final ThreadLocal<Encoder> OF_THREAD = ThreadLocal.withInitial(Encoder::new);
    private static final int FIRST_REFERENCE = REFERENCES / Integer.BYTES;

    private final DenseSource source = new DenseSource();
    private final Output output = new Output();
    private final BrickWriter bricks = new BrickWriter(source, output);
    private final int[] table = new int[1 << (3 * (Format.MAX_LEVELS - NODE_LEVELS))];
    private final int[] node = new int[FIRST_REFERENCE + CHILDREN];

    /** The values of the current node's uniform children, and those of the uniform nodes so far. */
    private final Known childValues = new Known();

    private final Known nodeValues = new Known();
    private long position;

    /** Remembers where the first few distinct values were written, so that later uses can share them. */
    private static final class Known {
        final long[] lows = new long[CHILDREN];
        final long[] highs = new long[CHILDREN];
        final int[] links = new int[CHILDREN];
        int size;

        /** Returns 0 for an unknown value. */
        int linkOf(long low, long high) {
            for (int i = 0; i < size; i++) {
                if (lows[i] == low && highs[i] == high) {
                    return links[i];
                }
            }
            return 0;
        }

        void add(long low, long high, int link) {
            if (size < CHILDREN) {
                lows[size] = low;
                highs[size] = high;
                links[size++] = link;
            }
        }
    }

    private Encoder() {}

    /** Encodes into an empty buffer, which the result takes over. */
    public static Encoding encode(Span dense, int levels, VoxelOrder order, Buffer buffer) {
        try {
            long size = OF_THREAD.get().run(dense, levels, order, buffer, MemorySegment.NULL);
            buffer.replace(size, size);
            return new Encoding(buffer, null, size);
        } catch (RuntimeException | Error e) {
            buffer.free();
            throw e;
        }
    }

    /** Returns the size of the encoding, which is only whole if that is at most the target's. */
    public static long encode(Span dense, int levels, VoxelOrder order, MemorySegment target) {
        return OF_THREAD.get().run(dense, levels, order, null, target);
    }

    public static Encoding uniform(int levels, int widthLog, long low, long high, Buffer buffer) {
        Encoder encoder = OF_THREAD.get();
        buffer.reserve(HEADER_BYTES + (1L << widthLog));
        encoder.output.open(buffer, MemorySegment.NULL);
        long size = encoder.writeUniform(levels, widthLog, low, high);
        return new Encoding(buffer, null, size);
    }

    private long run(Span dense, int levels, VoxelOrder order, @Nullable Buffer buffer, MemorySegment target) {
        source.open(dense, levels, order);
        int widthLog = source.widthLog;
        output.open(buffer, target);
        try {
            boolean small = levels < BRICK_LEVELS;
            boolean isTree = !small && writeTree();
            if (small ? source.isUniformRun(dense.address(), 1 << (3 * levels)) : isTree && isUniformTree()) {
                return writeUniform(levels, widthLog, source.low(dense.address()), source.high(dense.address()));
            }
            writeHeader(isTree ? Format.TREE : Format.DENSE, levels, widthLog);
            return isTree ? position : writeDense();
        } finally {
            source.close();
            output.open(null, MemorySegment.NULL);
        }
    }

    private void writeHeader(int kind, int levels, int widthLog) {
        output.putValue(0, 3, (long) (kind | levels << 8 | widthLog << 16) << 32 | Format.MAGIC, 0);
    }

    private long writeUniform(int levels, int widthLog, long low, long high) {
        writeHeader(Format.UNIFORM, levels, widthLog);
        output.putValue(HEADER_BYTES, widthLog, low, high);
        return HEADER_BYTES + (1L << widthLog);
    }

    private int tableLevels() {
        return Math.max(source.levels - NODE_LEVELS, 0);
    }

    /** Returns false as soon as the tree is no smaller than the dense form. */
    private boolean writeTree() {
        int across = tableLevels();
        int mask = (1 << across) - 1;
        long denseBytes = Format.worstCaseBytes(source.levels, 1 << source.widthLog);
        position = HEADER_BYTES + (4L << (3 * across));
        nodeValues.size = 0;
        for (int cube = 0; cube < 1 << (3 * across); cube++) {
            table[cube] = writeNode(
                    (cube >> (2 * across)) * NODE_SIDE, (cube >> across & mask) * NODE_SIDE, (cube & mask) * NODE_SIDE);
            if (position + Format.TREE_PADDING >= denseBytes) {
                return false;
            }
        }
        output.putWords(HEADER_BYTES, table, 1 << (3 * across));
        output.putValue(position, 2, 0, 0);
        position += Format.TREE_PADDING;
        return true;
    }

    private boolean isUniformTree() {
        boolean uniform = (table[0] & 1) == 0;
        for (int cube = 1; uniform && cube < 1 << (3 * tableLevels()); cube++) {
            uniform = table[cube] == table[0];
        }
        return uniform;
    }

    /** Returns the node's entry in the table. */
    private int writeNode(int x, int y, int z) {
        int side = Math.min(NODE_SIDE, 1 << source.levels);
        long present = Boxes.children(Boxes.clipped(0, 0, 0, side, side, side, NODE_SIDE));
        long corner = source.offset(x, y, z);
        long uniform = 0;
        boolean oneValue = true;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            long start = corner + childOffset(rest);
            if (source.isUniformBrick(start)) {
                uniform |= Long.lowestOneBit(rest);
                oneValue &= source.low(start) == source.low(corner) && source.high(start) == source.high(corner);
            }
        }
        if (uniform == present && oneValue) {
            return writeUniformNode(source.low(corner), source.high(corner));
        }
        return writeMixedNode(corner, present, uniform);
    }

    private long childOffset(long children) {
        int child = Long.numberOfTrailingZeros(children);
        return source.step((child >> 4) * SIDE, (child >> 2 & 3) * SIDE, (child & 3) * SIDE);
    }

    private int writeUniformNode(long low, long high) {
        int entry = nodeValues.linkOf(low, high);
        if (entry == 0) {
            long start = position;
            position += REFERENCES + Integer.BYTES;
            node[FIRST_REFERENCE] = writeValue(start, low, high);
            long children = (low | high) == 0 ? 0 : -1;
            writeNodeWords(start, children, children, 1);
            entry = (int) start << 1;
            nodeValues.add(low, high, entry);
        }
        return entry;
    }

    private int writeMixedNode(long corner, long present, long uniform) {
        long start = position;
        long occupied = present & ~uniform;
        long solid = 0;
        position += REFERENCES + CHILDREN * Integer.BYTES;
        childValues.size = 0;
        Arrays.fill(node, 0);
        for (long rest = present; rest != 0; rest &= rest - 1) {
            long bit = Long.lowestOneBit(rest);
            long from = corner + childOffset(rest);
            int reference;
            if ((uniform & bit) != 0) {
                long low = source.low(from);
                long high = source.high(from);
                reference = childValues.linkOf(low, high);
                if (reference == 0) {
                    reference = writeValue(start, low, high);
                    childValues.add(low, high, reference);
                }
                solid |= (low | high) == 0 ? 0 : bit;
            } else {
                long brick = bricks.write(from, position);
                position = BrickWriter.end(brick);
                reference = (int) (brick - (start << OFFSET_SHIFT));
                solid |= bricks.hasZero ? 0 : bit;
            }
            node[FIRST_REFERENCE + Long.numberOfTrailingZeros(bit)] = reference;
        }
        writeNodeWords(start, occupied | solid, solid, CHILDREN);
        return (int) start << 1 | 1;
    }

    /** Writes the palette of a uniform brick, and returns the reference to it from a node. */
    private int writeValue(long nodeStart, long low, long high) {
        int widthLog = Format.widthLogOf(low, high);
        output.putValue(position, widthLog, low, high);
        position += 1L << widthLog;
        return (int) (position - nodeStart) << OFFSET_SHIFT | Format.reference(0, widthLog, 1);
    }

    private void writeNodeWords(long start, long occupied, long solid, int references) {
        node[0] = (int) occupied;
        node[1] = (int) (occupied >>> 32);
        node[2] = (int) solid;
        node[3] = (int) (solid >>> 32);
        output.putWords(start, node, FIRST_REFERENCE + references);
    }

    /** A volume that is smaller than a brick is stored value by value. */
    private long writeDense() {
        int side = 1 << source.levels;
        int step = side < SIDE ? 1 : SIDE;
        position = HEADER_BYTES;
        for (int x = 0; x < side; x += step) {
            for (int y = 0; y < side; y += step) {
                for (int z = 0; z < side; z += step) {
                    long from = source.offset(x, y, z);
                    if (step == SIDE) {
                        bricks.writeRaw(from, position);
                    } else {
                        output.putValue(position, source.widthLog, source.low(from), source.high(from));
                    }
                    position += ((long) step * step * step) << source.widthLog;
                }
            }
        }
        return position;
    }
}
