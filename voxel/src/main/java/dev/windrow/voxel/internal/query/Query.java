package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.NativeArray;
import dev.windrow.voxel.internal.BoxCount;
import dev.windrow.voxel.internal.Chunks;
import dev.windrow.voxel.internal.DenseBlock;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Match;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.octree.Answer;
import dev.windrow.voxel.octree.Face;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import org.jspecify.annotations.Nullable;

/**
 * Every query, on any {@link Grid}. An instance is one thread's scratch, from {@link #open} to {@link #close}, and may run
 * any number of queries meanwhile. Boxes are half-open.
 *
 * <p>A query whose answer depends on an unknown chunk starts again with loading on, or throws where that cannot be. If it
 * is tolerant, it ends with {@link #unknown} set instead.
 */
public final class Query implements AutoCloseable {
    private static final ThreadLocal<Query> OF_THREAD = ThreadLocal.withInitial(Query::new);
    private static final Encoding NOTHING = Encoding.zeros(0, 0);

    public final Found found = new Found();
    public Chunks chunks = NOTHING;
    public boolean unknown;

    /** The grid's to set. */
    public long entry;

    public long revision;

    final Match match = new Match();

    int channel;

    private final Counter counter = new Counter(this);
    private final Decoder decoder = new Decoder(this);
    private final Lister lister = new Lister(this);
    private final Nearest nearest = new Nearest(this);
    private final Sweep sweep = new Sweep(this);
    private final Ray ray = new Ray(this);
    private final ColumnWalk column = new ColumnWalk(this);
    private final DenseBlock block = new DenseBlock();

    private Grid grid = NOTHING;
    private boolean isOpen;

    /** A generator may run queries of its own while this one waits for it. */
    private @Nullable Query inner;

    private @Nullable Container decodingTo;
    private boolean tolerant;
    private boolean loads;
    private long unknownX;
    private long unknownY;
    private long unknownZ;

    private Query() {}

    public static Query open(Grid grid, VoxelFilter filter, boolean tolerant) {
        Query query = open(grid, filter.channel(), tolerant);
        query.match.fit(filter, query.widthLog());
        return query;
    }

    /** For queries that take no filter. */
    public static Query open(Grid grid, int channel, boolean tolerant) {
        Query query = OF_THREAD.get();
        while (query.isOpen) {
            if (query.inner == null) {
                query.inner = new Query();
            }
            query = query.inner;
        }
        Chunks chunks = grid.enter(query);
        // Storing a reference costs a GC barrier, and these rarely change.
        if (query.chunks != chunks || query.grid != grid) {
            query.chunks = chunks;
            query.grid = grid;
        }
        query.isOpen = true;
        query.channel = channel;
        query.tolerant = tolerant;
        query.loads = false;
        query.decodingTo = null;
        query.unknown = false;
        int channels = chunks.channels();
        if (Integer.compareUnsigned(channel, channels) >= 0) {
            query.close();
            throw Volumes.noSuchChannel(channel, channels);
        }
        return query;
    }

    @Override
    public void close() {
        isOpen = false;
        grid.leave(this);
    }

    public int widthLog() {
        return chunks.widthLog(channel);
    }

    Encoding at(long x, long y, long z) {
        Encoding in = chunks.at(channel, x, y, z, loads);
        // Loading runs the generator, which is the user's code.
        if (loads && decodingTo != null && !decodingTo.isOpen()) {
            throw new IllegalStateException(decodingTo + " was closed while voxels were being decoded to it");
        }
        return in;
    }

    void meetUnknown(long x, long y, long z) {
        unknown = true;
        unknownX = x;
        unknownY = y;
        unknownZ = z;
    }

    /** Ends an attempt at a query. Returns true if there has to be another. */
    boolean retries() {
        if (!unknown || tolerant) {
            return false;
        }
        grid.startLoading(this, unknownX, unknownY, unknownZ);
        loads = true;
        return true;
    }

    public Answer answer(boolean yes) {
        return unknown ? Answer.UNKNOWN : yes ? Answer.YES : Answer.NO;
    }

    /** Returns the cube around a cell, and puts the cell in {@link #found}. */
    public Encoding get(long x, long y, long z) {
        Volumes.checkCell(chunks, x, y, z);
        Encoding in;
        do {
            unknown = false;
            in = at(x, y, z);
            if (in.isUnknown()) {
                meetUnknown(x, y, z);
            } else {
                int last = (1 << in.levels) - 1;
                long brick = in.brick((int) x & last, (int) y & last, (int) z & last);
                long offset = in.locate(brick, (int) x & last, (int) y & last, (int) z & last);
                found.set(x, y, z, in.low(brick, offset), in.high(brick, offset));
            }
        } while (retries());
        return in;
    }

    /** As {@link #get}, and finds the largest aligned cube around the cell that has one value. It replaces the filter. */
    public void probe(long x, long y, long z) {
        Encoding in = get(x, y, z);
        if (unknown) {
            return;
        }
        match.fitAllBut(found.low, found.high, in.widthLog);
        int last = (1 << in.levels) - 1;
        int side = Format.isUniform(in.brick((int) x & last, (int) y & last, (int) z & last))
                ? Math.min(SIDE, last + 1)
                : 1;
        for (int next; (next = 2 * side) <= last + 1; side = next) {
            int x0 = (int) x & last & -next;
            int y0 = (int) y & last & -next;
            int z0 = (int) z & last & -next;
            if (BoxCount.count(in, x0, y0, z0, x0 + next, y0 + next, z0 + next, match, true) != 0) {
                break;
            }
        }
        found.cubeSide = side;
    }

    /** With {@code any}, it stops at the first match and returns 1. */
    public long count(long x0, long y0, long z0, long x1, long y1, long z1, boolean any) {
        long count;
        if (chunks instanceof Encoding in
                && (x0 | y0 | z0 | x1 - 1 | y1 - 1 | z1 - 1) >>> in.levels == 0
                && x0 < x1
                && y0 < y1
                && z0 < z1) {
            // One octree needs no walk, which would take as long as counting a small box.
            count = BoxCount.count(in, (int) x0, (int) y0, (int) z0, (int) x1, (int) y1, (int) z1, match, any);
        } else {
            count = counter.count(x0, y0, z0, x1, y1, z1, any);
        }
        return any ? Long.signum(count) : count;
    }

    /** Counts in the part of a cube around a cell that is in the volume. */
    long countAround(long x, long y, long z, int reach) {
        if (reach < 0) {
            throw new IllegalArgumentException("The reach must be 0 or more cells, but is " + reach);
        }
        return count(
                clipped(x, -reach),
                clipped(y, -reach),
                clipped(z, -reach),
                clipped(x, reach + 1L),
                clipped(y, reach + 1L),
                clipped(z, reach + 1L),
                false);
    }

    private long clipped(long cell, long step) {
        int extent = chunks.extentLevels();
        long moved = Volumes.moved(cell, step);
        return extent == Long.SIZE ? moved : Math.clamp(moved, 0, 1L << extent);
    }

    public void hits(long x0, long y0, long z0, long x1, long y1, long z1, HitList hits) {
        lister.list(x0, y0, z0, x1, y1, z1, hits);
    }

    /** Writes a box from an index of a target on. */
    public void decode(
            long x0, long y0, long z0, long x1, long y1, long z1, VoxelOrder order, NativeArray array, int start) {
        Span target = Span.of(array);
        Volumes.checkTarget(target.elementBytes(), widthLog());
        long volume = Volumes.checkDecoded(x0, y0, z0, x1, y1, z1, order);
        if (volume > target.length() - start) {
            throw new IllegalArgumentException(
                    "The box has %d cells, but the target has room for %d".formatted(volume, target.length() - start));
        }
        block.open(
                target.memory(),
                target.at(start),
                Volumes.widthLog(target.elementBytes()),
                order,
                (int) (x1 - x0),
                (int) (y1 - y0),
                (int) (z1 - z0));
        decodingTo = grid.canLoad() ? array : null;
        decode(x0, y0, z0, x1, y1, z1, block, x0, y0, z0);
    }

    /** The block's first value stands for the cell at the origin. The caller has checked that the box fits in it. */
    public void decode(
            long x0,
            long y0,
            long z0,
            long x1,
            long y1,
            long z1,
            DenseBlock target,
            long originX,
            long originY,
            long originZ) {
        decoder.decode(x0, y0, z0, x1, y1, z1, target, originX, originY, originZ);
    }

    public boolean nearest(long cellX, long cellY, long cellZ, float x, float y, float z, float radius) {
        return nearest.find(cellX, cellY, cellZ, x, y, z, radius);
    }

    public boolean raycast(
            long cellX,
            long cellY,
            long cellZ,
            float ox,
            float oy,
            float oz,
            float dx,
            float dy,
            float dz,
            float maxDistance) {
        // The distance is reported as a float, and a hit at exactly the reported distance must count.
        return ray.cast(
                cellX,
                cellY,
                cellZ,
                ox,
                oy,
                oz,
                dx,
                dy,
                dz,
                Volumes.inclusive(maxDistance, "A ray's greatest distance"));
    }

    public boolean sweep(
            long cellX,
            long cellY,
            long cellZ,
            float x0,
            float y0,
            float z0,
            float x1,
            float y1,
            float z1,
            float dx,
            float dy,
            float dz) {
        sweep.x.start(cellX, x0, x1, dx);
        sweep.y.start(cellY, y0, y1, dy);
        sweep.z.start(cellZ, z0, z1, dz);
        return sweep.find();
    }

    public int columnHeight(long x, long y, long z, Face up, int cells) {
        if (up == Face.INSIDE || cells < 0) {
            throw new IllegalArgumentException(
                    "A column needs a direction and 0 or more cells, not " + up + " and " + cells);
        }
        unknown = false;
        if (cells == 0) {
            return 0;
        }
        long topX = Math.addExact(x, (cells - 1L) * up.normalX());
        long topY = Math.addExact(y, (cells - 1L) * up.normalY());
        long topZ = Math.addExact(z, (cells - 1L) * up.normalZ());
        Volumes.checkCell(chunks, x, y, z);
        Volumes.checkCell(chunks, topX, topY, topZ);
        return column.height(topX, topY, topZ, up, cells);
    }
}
