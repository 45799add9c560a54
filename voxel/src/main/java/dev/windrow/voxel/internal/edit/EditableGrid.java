package dev.windrow.voxel.internal.edit;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.voxel.internal.Bundle;
import dev.windrow.voxel.internal.Chunks;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Encodings;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.internal.query.Grid;
import dev.windrow.voxel.internal.query.Query;
import dev.windrow.voxel.octree.VoxelFilter;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The core of an editor or a world: every kind of edit, on chunks that a subclass finds. An edit that fails changes nothing: see {@link Stage}.
 */
public abstract class EditableGrid implements Grid, Chunks, Storage.Share {
    public final EditLock lock;
    public final Drafts drafts;
    protected final Guard guard;
    protected final int levels;

    /** A chunk with nothing in it, which also gives the width of each channel. */
    protected final Bundle zeros;

    protected long revision;

    /** Set during an edit of many cells, whose chunks must stay as they are until it ends. */
    protected boolean isStaging;

    /** An edit of many cells goes over them once for each of these. */
    private enum Pass {
        CHECK,
        COPIES,
        DENSE
    }

    private final Brush brush = new Brush();
    private final Stage stage;
    private final Edits.Sink visitor = this::visitCell;
    private Pass pass = Pass.CHECK;

    protected EditableGrid(Guard guard, Chunks shape, int deferredEdits) {
        this.guard = guard;
        lock = new EditLock(guard);
        drafts = new Drafts(new Encodings(guard.storage()), deferredEdits);
        stage = new Stage(drafts);
        levels = shape.levels();
        zeros = Bundle.of(shape.channels(), channel -> Encoding.zeros(shape.levels(), shape.widthLog(channel)));
    }

    /** Makes this the core of its container. */
    public final void attach() {
        guard.storage().hold(this);
        guard.setCore(this);
    }

    /** Returns a chunk to write to, or null if there is no need, as only zeros would go where there is nothing. */
    protected abstract @Nullable OpenChunk open(long chunkX, long chunkY, long chunkZ, boolean onlyZeros);

    /** Follows each write to a chunk, once the revision has risen. */
    protected void changed(OpenChunk chunk) {}

    /** Follows a write that may have changed how a chunk is held, even one that failed. */
    protected void review(OpenChunk chunk) {}

    /** Gives back the memory that writes have taken beyond a target. */
    protected void economise() {}

    /** Follows the last {@link #changed} of an edit. The edit stands, so a lack of memory is left for the next one to report. */
    protected final void settle() {
        try {
            economise();
        } catch (OutOfMemoryError e) {
            // Nothing is lost: the chunks stay in memory.
        }
    }

    /** Starts the check of an edit. */
    protected void beginReserving() {}

    /** Throws if {@link #open} would, after it had opened the chunks that were reserved before. */
    protected void reserve(long chunkX, long chunkY, long chunkZ, boolean onlyZeros) {}

    /** Returns what {@link EditLock#leave} needs. */
    public long enter(boolean write) {
        return lock.enter(write);
    }

    @Override
    public final Chunks enter(Query query) {
        query.entry = enter(false);
        query.revision = revision;
        return this;
    }

    @Override
    public final void leave(Query query) {
        lock.leave(query.entry);
    }

    /** Runs something that may allocate, such as a lambda that captures. */
    public final <T> T locked(boolean write, Supplier<T> action) {
        long entry = enter(write);
        try {
            return action.get();
        } finally {
            lock.leave(entry);
        }
    }

    public final void changing(Runnable action) {
        locked(true, () -> {
            action.run();
            return true;
        });
    }

    @Override
    public final int levels() {
        return levels;
    }

    @Override
    public final int channels() {
        return zeros.channels();
    }

    @Override
    public final int widthLog(int channel) {
        if (Integer.compareUnsigned(channel, channels()) >= 0) {
            throw Volumes.noSuchChannel(channel, channels());
        }
        return zeros.widthLog(channel);
    }

    public final long revision() {
        long entry = lock.enter(false);
        long current = revision;
        lock.leave(entry);
        return current;
    }

    /** Refuses a chunk of another shape. */
    public final void checkShape(Chunks chunk) {
        if (!describe(chunk).equals(describe(this))) {
            throw new IllegalArgumentException(
                    "The chunk has " + describe(chunk) + ", but " + guard.describe() + " has " + describe(this));
        }
    }

    private static String describe(Chunks shape) {
        return "side " + (1 << shape.levels()) + " and channels of "
                + IntStream.range(0, shape.channels())
                        .mapToObj(channel -> 1 << shape.widthLog(channel))
                        .toList() + " bytes";
    }

    public final void set(int channel, long x, long y, long z, long low, long high) {
        long entry = enter(true);
        try {
            Volumes.checkCell(this, x, y, z);
            long bits = Volumes.checkValue(low, high, widthLog(channel));
            OpenChunk chunk = open(x >> levels, y >> levels, z >> levels, (bits | high) == 0);
            if (chunk != null) {
                boolean keepsForm = chunk.takesOneInPlace(channel);
                try {
                    chunk.set(channel, x, y, z, bits, high);
                    revision++;
                    changed(chunk);
                } finally {
                    if (!keepsForm) {
                        review(chunk);
                    }
                }

                settle();
            }
        } finally {
            lock.leave(entry);
        }
    }

    public final void apply(Edits edits) {
        long entry = enter(true);
        try {
            edit(edits, 0);
        } finally {
            lock.leave(entry);
        }
    }

    private void visitCell(int channel, long x, long y, long z, long low, long high) {
        long bits = Volumes.checkValue(low, high, widthLog(channel));
        Volumes.checkCell(this, x, y, z);
        OpenChunk chunk = visit(x >> levels, y >> levels, z >> levels, (bits | high) == 0);
        if (chunk != null && pass == Pass.COPIES) {
            OpenChunk copy = stage.copyOf(chunk, channel, false);
            if (copy != null) {
                copy.write(0, x, y, z, bits, high);
                stage.count(copy);
            }
        } else if (chunk != null && Stage.isDense(chunk, channel)) {
            chunk.write(channel, x, y, z, bits, high);
        }
    }

    /** Returns the chunk, if this pass may have to write to it. */
    private @Nullable OpenChunk visit(long chunkX, long chunkY, long chunkZ, boolean onlyZeros) {
        if (pass == Pass.CHECK) {
            reserve(chunkX, chunkY, chunkZ, onlyZeros);
            return null;
        }
        return open(chunkX, chunkY, chunkZ, onlyZeros);
    }

    /** Makes a list of edits, or with none paints a channel with the brush. */
    private void edit(@Nullable Edits edits, int channel) {
        beginReserving();
        run(Pass.CHECK, edits, channel);
        boolean done = false;
        isStaging = true;
        try {
            run(Pass.COPIES, edits, channel);
            if (stage.hasDense()) {
                run(Pass.DENSE, edits, channel);
            }
            done = true;
        } finally {
            isStaging = false;
            stage.end(done);
            for (int i = 0; i < stage.chunks.size(); i++) {
                if (done) {
                    revision++;
                    changed(stage.chunks.get(i));
                }
                review(stage.chunks.get(i));
            }
            stage.clear();
        }
        settle();
    }

    private void run(Pass next, @Nullable Edits edits, int channel) {
        pass = next;
        if (edits != null) {
            edits.forEach(visitor);
        } else {
            paintChunks(channel);
        }
    }

    public final void fillBox(int channel, long x0, long y0, long z0, long x1, long y1, long z1, long value) {
        long entry = enter(true);
        try {
            brush.box(x0, y0, z0, x1, y1, z1, Volumes.checkValue(value, 0, widthLog(channel)));
            if (x0 < x1 && y0 < y1 && z0 < z1) {
                Volumes.checkBox(this, x0, y0, z0, x1, y1, z1);
                paint(channel);
            }
        } finally {
            lock.leave(entry);
        }
    }

    public final void fillSphere(int channel, long x, long y, long z, float radius, long value) {
        long entry = enter(true);
        try {
            brush.sphere(x, y, z, radius, Volumes.checkValue(value, 0, widthLog(channel)));
            paint(channel);
        } finally {
            lock.leave(entry);
        }
    }

    public final void paste(int channel, long x, long y, long z, Encoding volume, VoxelFilter filter) {
        long entry = enter(true);
        try {
            if (volume.widthLog > widthLog(channel)) {
                throw new IllegalArgumentException("Values of %d bytes do not fit a channel of %d"
                        .formatted(1 << volume.widthLog, 1 << widthLog(channel)));
            }
            brush.paste(x, y, z, volume, filter);
            paint(channel);
        } finally {
            lock.leave(entry);
        }
    }

    private void paint(int channel) {
        if (brush.clip(this)) {
            Volumes.checkChunkCount(
                    levels, brush.from[0], brush.from[1], brush.from[2], brush.to[0], brush.to[1], brush.to[2]);
            edit(null, channel);
        }
    }

    private void paintChunks(int channel) {
        long x0 = brush.from[0] >> levels;
        long y0 = brush.from[1] >> levels;
        long z0 = brush.from[2] >> levels;
        for (int i = 0; i <= (brush.to[0] >> levels) - x0; i++) {
            for (int j = 0; j <= (brush.to[1] >> levels) - y0; j++) {
                for (int k = 0; k <= (brush.to[2] >> levels) - z0; k++) {
                    paintChunk(channel, x0 + i, y0 + j, z0 + k);
                }
            }
        }
    }

    private void paintChunk(int channel, long x, long y, long z) {
        OpenChunk chunk = brush.touches(x << levels, y << levels, z << levels, 1 << levels)
                ? visit(x, y, z, brush.writesOnlyZeros())
                : null;
        if (chunk != null && pass == Pass.COPIES) {
            boolean whole = brush.covers(x << levels, y << levels, z << levels, 1 << levels);
            OpenChunk copy = stage.copyOf(chunk, channel, whole);
            if (copy != null && whole) {
                copy.replace(0, brush.uniform(levels, widthLog(channel), drafts.maker));
            } else if (copy != null) {
                brush.paint(copy, 0, levels);
                stage.count(copy);
            }
        } else if (chunk != null && Stage.isDense(chunk, channel)) {
            brush.paint(chunk, channel, levels);
        }
    }
}
