package dev.windrow.voxel.internal.edit;

import dev.windrow.voxel.internal.Encoding;
import java.util.ArrayDeque;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Makes an edit of many cells all or nothing. Writing may need memory, so it goes to copies of the channels, which take
 * the place of the originals at the end. A dense channel needs no memory: it is written in place, after all the others.
 */
final class Stage {
    /** Past this, the copies are encoded. */
    private static final long MAX_EDIT_BYTES = 64 << 20;

    private static final int MAX_SPARE = 1024;

    /** The chunks of the edit, each once. */
    final ArrayList<OpenChunk> chunks = new ArrayList<>();

    private final Drafts drafts;
    private final ArrayList<OpenChunk> unencoded = new ArrayList<>();
    private final ArrayDeque<OpenChunk> spare = new ArrayDeque<>();
    private long editBytes;
    private boolean hasDense;

    Stage(Drafts drafts) {
        this.drafts = drafts;
    }

    /**
     * Returns the chunk whose only channel stands in for this one, or null if the channel has to wait.
     *
     * @param whole whether all of it will be replaced
     */
    @Nullable
    OpenChunk copyOf(OpenChunk chunk, int channel, boolean whole) {
        if (!chunk.isStaged) {
            chunks.add(chunk);
            chunk.isStaged = true;
        }
        OpenChunk copy = chunk.copies[channel];
        if (copy == null && !whole && chunk.staysDense(channel)) {
            hasDense = true;
            chunk.copies[channel] = chunk;
        } else if (copy == null) {
            copy = spare.isEmpty() ? new OpenChunk(0, 0, 0, Encoding.zeros(0, 0), drafts) : spare.removeLast();
            chunk.copies[channel] = copy;
            copy.imitate(chunk, channel, whole);
        }
        return isDense(chunk, channel) ? null : copy;
    }

    /** Follows each write to a copy. */
    void count(OpenChunk copy) {
        long bytes = copy.editBytes();
        if (copy.stagedBytes == 0 && bytes != 0) {
            unencoded.add(copy);
        }
        editBytes += bytes - copy.stagedBytes;
        copy.stagedBytes = bytes;
        if (editBytes > MAX_EDIT_BYTES && unencoded.size() > 1) {
            for (OpenChunk other : unencoded) {
                other.repackage();
                other.stagedBytes = 0;
            }
            unencoded.clear();
            editBytes = 0;
        }
    }

    boolean hasDense() {
        return hasDense;
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean isDense(OpenChunk chunk, int channel) {
        return chunk.copies[channel] == chunk;
    }

    /** Lets the copies go, after they have replaced the originals or not. The list of chunks stays until {@link #clear}. */
    void end(boolean keeps) {
        for (int i = 0; i < chunks.size(); i++) {
            OpenChunk chunk = chunks.get(i);
            for (int channel = 0; channel < chunk.copies.length; channel++) {
                OpenChunk copy = isDense(chunk, channel) ? null : chunk.copies[channel];
                chunk.copies[channel] = null;
                if (copy != null && keeps) {
                    chunk.swap(channel, copy);
                }
                if (copy != null) {
                    recycle(copy);
                }
            }
            chunk.isStaged = false;
        }
    }

    private void recycle(OpenChunk copy) {
        copy.release();
        copy.stagedBytes = 0;
        if (spare.size() < MAX_SPARE) {
            spare.addLast(copy);
        }
    }

    void clear() {
        boolean wasLarge = chunks.size() > MAX_SPARE;
        chunks.clear();
        if (wasLarge) {
            chunks.trimToSize();
        }
        unencoded.clear();
        editBytes = 0;
        hasDense = false;
    }
}
