package dev.windrow.voxel.internal.edit;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.voxel.chunk.StaleCommitException;
import dev.windrow.voxel.internal.Bundle;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Snapshot;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.internal.query.Part;

/** The core of an editor: one open chunk, and the snapshot that its edits started from. */
public final class EditorCore extends EditableGrid {
    /** Where a commit goes. */
    public interface Target {
        /** Returns a reference that the caller has to release. */
        Bundle current();

        /** Takes references of its own. */
        void replace(Bundle next);
    }

    public final OpenChunk chunk;

    private Bundle base;

    public EditorCore(Guard guard, Snapshot start, int deferredEdits) {
        super(guard, start, deferredEdits);
        base = drafts.maker.own(start);
        chunk = new OpenChunk(0, 0, 0, base, drafts);
    }

    public void expandAll() {
        changing(chunk::expandAll);
    }

    @Override
    protected OpenChunk open(long chunkX, long chunkY, long chunkZ, boolean onlyZeros) {
        if (isStaging && drafts.capacity == 0) {
            chunk.expandAll();
        }
        return chunk;
    }

    @Override
    public Encoding at(int channel, long x, long y, long z, boolean loads) {
        return chunk.current(channel);
    }

    /** Reads without encoding the edits. */
    public long get(int channel, long x, long y, long z, Part part) {
        long entry = lock.enter(false);
        try {
            part.check(widthLog(channel));
            Volumes.checkCell(this, x, y, z);
            return chunk.get(channel, x, y, z, part == Part.HIGH);
        } finally {
            lock.leave(entry);
        }
    }

    /** The caller may write to the target. Equal voxels have equal bytes, so a chunk that was only reloaded is no newer. */
    public void commit(Target target) {
        changing(() -> {
            Bundle current = target.current();
            boolean isNewer = !current.hasSameBytes(base);
            current.release();
            if (isNewer) {
                throw new StaleCommitException(
                        "The chunk has changed since " + guard.describe()
                                + " was opened on it. The edits are kept: make them again in a new editor, or overwrite the chunk with this one's snapshot");
            }
            if (drafts.capacity > 0) {
                chunk.repackage();
            }
            Bundle next = chunk.snapshot();
            try {
                target.replace(next);
            } catch (RuntimeException | Error e) {
                next.release();
                throw e;
            }
            base.release();
            base = next;
        });
    }

    @Override
    public long bytes() {
        return chunk.encodedBytes() + chunk.editBytes();
    }

    @Override
    public void release() {
        chunk.release();
        base.release();
    }
}
