package dev.windrow.voxel.octree;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.NativeArray;
import dev.windrow.voxel.internal.BoxCount;
import dev.windrow.voxel.internal.Channel;
import dev.windrow.voxel.internal.Encoder;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Volumes;
import java.lang.foreign.MemorySegment;
import java.util.function.Function;

/**
 * A cube of voxels, encoded once and queried in place. Its side is {@code 1 << levels}, for 0 to 9 levels, and its values
 * are 1, 2, 4, 8 or 16 bytes wide and compared by their bits. Boxes are half-open.
 *
 * <p>Any number of threads may query at once, even while the owner rebuilds it: each query sees the old contents or the
 * new. {@link Container} gives the other rules; rebuilding counts as resizing.
 */
public final class Octree extends Container {
    private final Guard guard = Guard.of(this);
    private final Channel channel;

    private Octree(Allocator allocator, Function<Buffer, Encoding> contents) {
        super(allocator);
        try {
            channel = new Channel(guard, contents.apply(guard.storage().newSharedBuffer()));
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Encodes an array of exactly side³ values. Its element size is the width of the values. */
    public static Octree encode(Allocator allocator, NativeArray dense, int levels, VoxelOrder order) {
        return new Octree(allocator, buffer -> encode(dense, levels, order, buffer));
    }

    /** Returns a volume with one value everywhere. */
    public static Octree uniform(Allocator allocator, int levels, int valueBytes, long value) {
        int widthLog = Volumes.widthLog(valueBytes);
        Volumes.checkLevels(levels);
        return new Octree(
                allocator, buffer -> Encoder.uniform(levels, widthLog, Volumes.checkValue(value, widthLog), 0, buffer));
    }

    private static Encoding encode(NativeArray dense, int levels, VoxelOrder order, Buffer buffer) {
        try (var _ = dense.pin()) {
            return Encoder.encode(Volumes.checkDense(Span.of(dense), levels), levels, order, buffer);
        }
    }

    @Override
    public Octree named(String name) {
        super.named(name);
        return this;
    }

    /** Replaces the contents, which may change the side and the width. If it throws, they stay. */
    public void rebuild(NativeArray dense, int levels, VoxelOrder order) {
        guard.soleWindow();
        channel.publish(encode(dense, levels, order, guard.storage().newSharedBuffer()));
    }

    public int levels() {
        Encoding encoding = channel.enter();
        channel.leave(encoding);
        return encoding.levels;
    }

    public int side() {
        return 1 << levels();
    }

    public int valueBytes() {
        Encoding encoding = channel.enter();
        channel.leave(encoding);
        return 1 << encoding.widthLog;
    }

    public long encodedSize() {
        Encoding encoding = channel.enter();
        channel.leave(encoding);
        return encoding.size;
    }

    /** Copies the encoded bytes to the start of a segment. */
    public void copyEncodedTo(MemorySegment target) {
        Encoding encoding = channel.enter();
        try {
            encoding.copyTo(target, 0);
        } finally {
            channel.leave(encoding);
        }
    }

    /** Returns a value of up to four bytes. Bytes and shorts read as unsigned. */
    @InlinedLate
    public int get(int x, int y, int z) {
        Encoding encoding = channel.enter();
        try {
            Volumes.checkFitsInt(encoding);
            Volumes.checkVoxel(encoding, x, y, z);
            return (int) encoding.get(x, y, z);
        } finally {
            channel.leave(encoding);
        }
    }

    /** Returns a value of up to eight bytes, unsigned, or the lower half of a 16-byte one. */
    @InlinedLate
    public long getLong(int x, int y, int z) {
        Encoding encoding = channel.enter();
        try {
            Volumes.checkVoxel(encoding, x, y, z);
            return encoding.get(x, y, z);
        } finally {
            channel.leave(encoding);
        }
    }

    /** Returns the upper half of a 16-byte value, or 0 for a narrower one. */
    public long getHigh(int x, int y, int z) {
        Encoding encoding = channel.enter();
        try {
            Volumes.checkVoxel(encoding, x, y, z);
            return encoding.getHigh(x, y, z);
        } finally {
            channel.leave(encoding);
        }
    }

    /** Counts the matches in a box. An empty box has none, and one that leaves the volume is refused. */
    public long count(int x0, int y0, int z0, int x1, int y1, int z1, VoxelFilter filter) {
        Encoding encoding = channel.enter();
        try {
            Volumes.checkBox(encoding, x0, y0, z0, x1, y1, z1);
            return BoxCount.count(encoding, x0, y0, z0, x1, y1, z1, filter);
        } finally {
            channel.leave(encoding);
        }
    }

    /** As {@link #count}, but stops at the first match. */
    public boolean any(int x0, int y0, int z0, int x1, int y1, int z1, VoxelFilter filter) {
        Encoding encoding = channel.enter();
        try {
            Volumes.checkBox(encoding, x0, y0, z0, x1, y1, z1);
            return BoxCount.any(encoding, x0, y0, z0, x1, y1, z1, filter);
        } finally {
            channel.leave(encoding);
        }
    }

    /**
     * Finds the first matching cell along a ray, up to {@code maxDistance} lengths of its direction.
     *
     * <p>The ray starts in the cell that holds its origin, which may be outside the volume. It moves one face at a time,
     * and where it meets an edge or a corner it crosses x first, then y, then z.
     */
    public boolean raycast(
            float ox,
            float oy,
            float oz,
            float dx,
            float dy,
            float dz,
            float maxDistance,
            VoxelFilter filter,
            RayHit hit) {
        Encoding encoding = channel.enter();
        try {
            hit.scratch.acquire();
            try {
                hit.hit = false;
                hit.ray.start(ox, oy, oz, dx, dy, dz, maxDistance);
                hit.hit = hit.ray.march(encoding, filter);
                return hit.hit;
            } finally {
                hit.scratch.release();
            }
        } finally {
            channel.leave(encoding);
        }
    }
}
