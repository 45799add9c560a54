package dev.windrow.voxel.octree;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.NativeArray;
import dev.windrow.voxel.internal.DenseBlock;
import dev.windrow.voxel.internal.Encoder;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Encodings;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Snapshot;
import dev.windrow.voxel.internal.Validator;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.internal.query.Holder;
import dev.windrow.voxel.internal.query.Query;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/**
 * A cube of voxels, encoded once and queried in place. Its side is {@code 1 << levels}, for 0 to 9 levels, and its values
 * are 1, 2, 4, 8 or 16 bytes wide and compared by their bits. It has one channel, number 0.
 *
 * <p>Any number of threads may query at once, even while the owner rebuilds it: each query sees the old contents or the
 * new. {@link Container} gives the other rules; rebuilding counts as resizing.
 */
public final class Octree extends Voxels {
    private static final ThreadLocal<DenseBlock> SOURCE = ThreadLocal.withInitial(DenseBlock::new);

    private final Holder holder;

    private Octree(Allocator allocator, Function<Encodings, Snapshot> contents) {
        super(allocator);
        holder = new Holder(Guard.of(this), contents);
    }

    /** Encodes an array of exactly side³ values. Its element size is the width of the values. */
    public static Octree encode(Allocator allocator, NativeArray dense, int levels, VoxelOrder order) {
        return new Octree(allocator, maker -> encode(maker, dense, levels, order));
    }

    /** Returns a volume with one value everywhere. */
    public static Octree uniform(Allocator allocator, int levels, int valueBytes, long value) {
        return uniform(allocator, levels, valueBytes, value, 0);
    }

    /** As above, with the upper half of a 16-byte value. */
    public static Octree uniform(Allocator allocator, int levels, int valueBytes, long low, long high) {
        int widthLog = Volumes.widthLog(valueBytes);
        Volumes.checkLevels(levels);
        return new Octree(
                allocator, maker -> maker.uniform(levels, widthLog, Volumes.checkValue(low, high, widthLog), high));
    }

    /**
     * Returns an octree over encoded bytes that stay the caller's, such as a mapped file. If they change or go afterwards,
     * queries may give nonsense or throw, but are safe.
     *
     * @throws VoxelFormatException unless the segment is exactly one valid encoding
     */
    public static Octree view(Allocator allocator, MemorySegment encoded) {
        return new Octree(allocator, _ -> Validator.borrow(encoded));
    }

    /** As {@link #view}, but copies the bytes. */
    public static Octree read(Allocator allocator, MemorySegment encoded) {
        return new Octree(allocator, maker -> maker.copyOf(encoded));
    }

    /**
     * Encodes into the caller's memory, allocating nothing, and returns the size. It may use the rest of the target as
     * scratch.
     *
     * @throws IllegalArgumentException if the target is too small, with the size that it needs
     */
    public static long encodeTo(MemorySegment target, NativeArray dense, int levels, VoxelOrder order) {
        try (var _ = dense.pin()) {
            long size = Encoder.encode(Volumes.openCube(SOURCE.get(), Span.of(dense), levels, order), levels, target);
            Volumes.checkRoom(target, size);
            return size;
        }
    }

    /** Returns a size that no encoding of such a volume exceeds. */
    public static long worstCaseSize(int levels, int valueBytes) {
        Volumes.checkLevels(levels);
        return Format.worstCaseBytes(levels, 1 << Volumes.widthLog(valueBytes));
    }

    private static Encoding encode(Encodings maker, NativeArray dense, int levels, VoxelOrder order) {
        try (var _ = dense.pin()) {
            return maker.encode(Volumes.openCube(SOURCE.get(), Span.of(dense), levels, order), levels);
        }
    }

    @Override
    public Octree named(String name) {
        super.named(name);
        return this;
    }

    /** Replaces the contents, which may change the side and the width. If it throws, they stay. */
    public void rebuild(NativeArray dense, int levels, VoxelOrder order) {
        Guard.of(this).soleWindow();
        holder.publish(encode(holder.encodings, dense, levels, order));
    }

    public int side() {
        return 1 << levels();
    }

    public int valueBytes() {
        return valueBytes(0);
    }

    public long encodedSize() {
        try (Query query = Query.open(holder, 0, false)) {
            return ((Encoding) query.chunks).size;
        }
    }

    /** Copies the encoded bytes to the start of a segment, and returns how many they are. */
    public long copyEncodedTo(MemorySegment target) {
        try (Query query = Query.open(holder, 0, false)) {
            var encoding = (Encoding) query.chunks;
            Volumes.checkRoom(target, encoding.size);
            encoding.copyTo(target, 0);
            return encoding.size;
        }
    }

    /** Returns a value of up to four bytes. Bytes and shorts read as unsigned. */
    @InlinedLate
    public int get(int x, int y, int z) {
        return holder.undisturbed() instanceof Encoding in && in.pointTree() != 0 && (x | y | z) >>> in.levels == 0
                ? Encoding.getPlain(in.pointTree(), in.tableLevels, x, y, z)
                : getOther(x, y, z);
    }

    @Override
    public int get(int channel, long x, long y, long z) {
        return channel == 0 && (x | y | z) >>> Format.MAX_LEVELS == 0
                ? get((int) x, (int) y, (int) z)
                : super.get(channel, x, y, z);
    }

    @OutOfLine
    private int getOther(int x, int y, int z) {
        return holder.undisturbed() instanceof Encoding in && in.widthLog <= 2 && (x | y | z) >>> in.levels == 0
                ? (int) in.get(x, y, z)
                : super.get(0, x, y, z);
    }

    /** Returns a value of up to eight bytes, unsigned, or the lower half of a 16-byte one. */
    @InlinedLate
    public long getLong(int x, int y, int z) {
        return holder.undisturbed() instanceof Encoding in && (x | y | z) >>> in.levels == 0
                ? in.get(x, y, z)
                : getLong(0, x, y, z);
    }

    /** Returns the upper half of a 16-byte value, or 0 for a narrower one. */
    public long getHigh(int x, int y, int z) {
        return getHigh(0, x, y, z);
    }
}
