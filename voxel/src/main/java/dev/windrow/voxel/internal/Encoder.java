package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.BRICK_LEVELS;
import static dev.windrow.voxel.internal.Format.CHILDREN;
import static dev.windrow.voxel.internal.Format.HEADER_BYTES;
import static dev.windrow.voxel.internal.Format.NODE_LEVELS;
import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;
import static dev.windrow.voxel.internal.Format.REFERENCES;
import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.Format.VOXELS;

import dev.windrow.runtime.internal.Buffer;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns a volume into the bytes of {@link Format}. Equal volumes give equal bytes, from any order and backend. */
public final class Encoder {
    private static final ThreadLocal<Encoder> OF_THREAD = ThreadLocal.withInitial(Encoder::new);
    private static final int[] PADDING = new int[Format.TREE_PADDING / Integer.BYTES];
    private static final int FIRST_REFERENCE = REFERENCES / Integer.BYTES;

    private final DenseSource dense = new DenseSource();
    private final Output output = new Output();
    private final BrickWriter bricks = new BrickWriter(output);
    private final long[] childLows = new long[CHILDREN];
    private final long[] childHighs = new long[CHILDREN];
    private BrickSource source = dense;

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

    static Encoder ofThread() {
        return OF_THREAD.get();
    }

    /** Returns the size of the encoding, which is only whole if that is at most the target's. */
    public static long encode(DenseBlock cube, int levels, MemorySegment target) {
        Encoder encoder = ofThread();
        return encoder.write(encoder.reading(cube, levels), null, target);
    }

    BrickSource reading(DenseBlock cube, int levels) {
        return dense.open(cube, levels);
    }

    void writeUniform(int levels, int widthLog, long low, long high, Buffer buffer) {
        output.open(buffer, MemorySegment.NULL, buffer.capacity());
        writeUniform(levels, widthLog, low, high);
    }

    /** Writes to the buffer if there is one, or else to the target, and returns the size. */
    long write(BrickSource volume, @Nullable Buffer buffer, MemorySegment target) {
        source = volume;

        output.open(buffer, target, Format.worstCaseBytes(volume.levels, 1 << volume.widthLog));
        try {
            if (volume.levels < BRICK_LEVELS) {
                return writeSmall();
            }
            boolean isTree = writeTree();
            if (isTree && isUniformTree()) {
                return writeUniform(volume.levels, volume.widthLog, volume.low, volume.high);
            }
            writeHeader(isTree ? Format.TREE : Format.DENSE, volume.levels, volume.widthLog);
            return isTree ? position : writeDense();
        } finally {
            output.open(null, MemorySegment.NULL, 0);
        }
    }

    private void writeHeader(int kind, int levels, int widthLog) {
        output.putValue(0, 3, (long) Format.shape(kind, levels, widthLog) << 32 | Format.MAGIC, 0);
    }

    private long writeUniform(int levels, int widthLog, long low, long high) {
        writeHeader(Format.UNIFORM, levels, widthLog);
        output.putValue(HEADER_BYTES, widthLog, low, high);
        return HEADER_BYTES + (1L << widthLog);
    }

    private int tableLevels() {
        return Format.tableLevels(source.levels);
    }

    /** Returns false as soon as the tree is no smaller than the dense form. */
    private boolean writeTree() {
        int across = tableLevels();
        int mask = (1 << across) - 1;
        long denseBytes = Format.worstCaseBytes(source.levels, 1 << source.widthLog);
        position = HEADER_BYTES + (4L << (3 * across));
        nodeValues.size = 0;
        bricks.shared.open(source.levels);
        for (int cube = 0; cube < 1 << (3 * across); cube++) {
            table[cube] = writeNode(
                    (cube >> (2 * across)) * NODE_SIDE, (cube >> across & mask) * NODE_SIDE, (cube & mask) * NODE_SIDE);
            if (position + Format.TREE_PADDING >= denseBytes) {
                return false;
            }
            if (cube == 0 && across > 0 && position > (long) CHILDREN * VOXELS) {
                // Noise, which would outgrow the buffer several times.
                output.expect((position + position / 16) << (3 * across));
            }
        }
        output.putWords(HEADER_BYTES, table, 1 << (3 * across));
        output.putWords(position, PADDING, PADDING.length);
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
        long uniform = 0;
        boolean oneValue = true;
        for (long rest = present; rest != 0; rest &= rest - 1) {
            int child = Long.numberOfTrailingZeros(rest);
            if (source.isUniformBrick(x + Format.childX(child), y + Format.childY(child), z + Format.childZ(child))) {
                uniform |= 1L << child;
                childLows[child] = source.low;
                childHighs[child] = source.high;
                oneValue &= source.low == childLows[0] && source.high == childHighs[0];
            }
        }
        return uniform == present && oneValue
                ? writeUniformNode(source.low, source.high)
                : writeMixedNode(x, y, z, present, uniform);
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

    private int writeMixedNode(int x, int y, int z, long present, long uniform) {
        long start = position;
        long occupied = present & ~uniform;
        long solid = 0;
        position += REFERENCES + CHILDREN * Integer.BYTES;
        childValues.size = 0;
        Arrays.fill(node, 0);
        for (long rest = present; rest != 0; rest &= rest - 1) {
            long bit = Long.lowestOneBit(rest);
            int child = Long.numberOfTrailingZeros(rest);
            int reference;
            if ((uniform & bit) != 0) {
                long low = childLows[child];
                long high = childHighs[child];
                reference = childValues.linkOf(low, high);
                if (reference == 0) {
                    reference = writeValue(start, low, high);
                    childValues.add(low, high, reference);
                }
                solid |= (low | high) == 0 ? 0 : bit;
            } else {
                long brick = source.write(
                        x + Format.childX(child), y + Format.childY(child), z + Format.childZ(child), bricks, position);
                position = Math.max(position, BrickWriter.end(brick));
                reference = (int) (brick - (start << OFFSET_SHIFT));
                solid |= bricks.hasZero ? 0 : bit;
            }
            node[FIRST_REFERENCE + child] = reference;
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

    private long writeDense() {
        int side = 1 << source.levels;
        position = HEADER_BYTES;
        for (int x = 0; x < side; x += SIDE) {
            for (int y = 0; y < side; y += SIDE) {
                for (int z = 0; z < side; z += SIDE) {
                    source.load(x, y, z, bricks.values);
                    bricks.writeRaw(position, source.widthLog);
                    position += (long) VOXELS << source.widthLog;
                }
            }
        }
        return position;
    }

    /** A volume that is smaller than a brick is stored value by value. */
    private long writeSmall() {
        int levels = source.levels;
        BrickValues values = bricks.values;
        source.load(0, 0, 0, values);
        if (values.isUniform()) {
            return writeUniform(levels, source.widthLog, values.low(0), values.high(0));
        }
        writeHeader(Format.DENSE, levels, source.widthLog);
        for (int i = 0, last = (1 << levels) - 1; i < 1 << (3 * levels); i++) {
            int index = BrickValues.index(i >> (2 * levels), i >> levels & last, i & last);
            output.putValue(
                    HEADER_BYTES + ((long) i << source.widthLog),
                    source.widthLog,
                    values.low(index),
                    values.high(index));
        }
        return Format.worstCaseBytes(levels, 1 << source.widthLog);
    }
}
