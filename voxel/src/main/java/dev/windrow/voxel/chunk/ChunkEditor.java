package dev.windrow.voxel.chunk;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.voxel.internal.Overlay;
import dev.windrow.voxel.internal.edit.EditorCore;
import dev.windrow.voxel.internal.query.Holder;
import dev.windrow.voxel.internal.query.Part;

/**
 * A private, changing copy of a chunk. Nobody else sees its edits until they are committed to a {@link LiveChunk} or a
 * world, or taken as a {@link #snapshot}. {@link EditableVoxels} says which threads may call it.
 */
public final class ChunkEditor extends EditableVoxels {
    final EditorCore core;

    private ChunkEditor(Allocator allocator, Chunk start, int capacity, boolean hot) {
        Overlay.checkCapacity(capacity);
        super(allocator);
        try {
            core = Holder.of(start).with(snapshot -> new EditorCore(Guard.of(this), snapshot, capacity));
            core.attach();
            if (hot) {
                core.expandAll();
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    /** Returns an editor for many edits. It decodes every channel now, and encodes them at a commit. */
    public static ChunkEditor hot(Allocator allocator, Chunk start) {
        return new ChunkEditor(allocator, start, 0, true);
    }

    /** Returns an editor for a few edits, which keeps up to 256 a channel beside the encoded chunk. */
    public static ChunkEditor deferred(Allocator allocator, Chunk start) {
        return deferred(allocator, start, Overlay.DEFAULT_CAPACITY);
    }

    /** A channel that gets more than {@code capacity} edits is decoded. With 0, the first write decodes all channels. */
    public static ChunkEditor deferred(Allocator allocator, Chunk start, int capacity) {
        return new ChunkEditor(allocator, start, capacity, false);
    }

    @Override
    public ChunkEditor named(String name) {
        super.named(name);
        return this;
    }

    /** Returns the chunk as edited so far. Channels that were neither edited nor decoded share their encodings. */
    public Chunk snapshot(Allocator allocator) {
        return Chunk.holding(allocator, _ -> core.locked(false, core.chunk::snapshot));
    }

    /** Encodes the edits and gives up the edit buffers. It makes no garbage. */
    public void repackage() {
        long entry = core.enter(true);
        try {
            core.chunk.repackage();
        } finally {
            core.lock.leave(entry);
        }
    }

    /** Returns whether a channel is decoded. */
    public boolean isDense(int channel) {
        core.widthLog(channel);
        return core.locked(false, () -> core.chunk.isDense(channel));
    }

    /** Returns how many edits of a channel wait beside its encoding. */
    public int deferredEdits(int channel) {
        core.widthLog(channel);
        return core.locked(false, () -> core.chunk.deferredEdits(channel));
    }

    @Override
    public int get(int channel, long x, long y, long z) {
        return (int) core.get(channel, x, y, z, Part.INT);
    }

    @Override
    public long getLong(int channel, long x, long y, long z) {
        return core.get(channel, x, y, z, Part.LOW);
    }
}
