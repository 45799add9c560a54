package dev.windrow.voxel.internal.edit;

import dev.windrow.voxel.internal.Bundle;
import dev.windrow.voxel.internal.DenseBlock;
import dev.windrow.voxel.internal.Draft;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Snapshot;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A chunk that can be edited: an owned encoding for each channel, and a draft for each that has changed since. */
public class OpenChunk extends ChunkKey {
    /** The {@link Stage}'s. */
    final @Nullable OpenChunk[] copies;

    boolean isStaged;
    long stagedBytes;

    private final Drafts pool;
    private final Encoding[] encodings;
    private final @Nullable Draft[] drafts;
    private int draftCount;

    /** Takes references of its own. The contents must be owned. */
    public OpenChunk(long x, long y, long z, Snapshot contents, Drafts pool) {
        super(x, y, z);
        this.pool = pool;
        encodings = new Encoding[contents.channels()];
        drafts = new Draft[contents.channels()];
        copies = new OpenChunk[contents.channels()];
        Arrays.setAll(encodings, channel -> contents.channel(channel).retain());
    }

    /** Takes a cell of the world, of which only the low bits matter. */
    public final long get(int channel, long cellX, long cellY, long cellZ, boolean high) {
        Encoding base = encodings[channel];
        int last = (1 << base.levels) - 1;
        int localX = (int) cellX & last;
        int localY = (int) cellY & last;
        int localZ = (int) cellZ & last;
        Draft draft = draftCount == 0 ? null : drafts[channel];
        if (draft != null) {
            return draft.get(base, localX, localY, localZ, high);
        }
        return high ? base.getHigh(localX, localY, localZ) : base.get(localX, localY, localZ);
    }

    final void set(int channel, long cellX, long cellY, long cellZ, long low, long high) {
        Draft draft = drafts[channel];
        if (pool.capacity == 0) {
            if (draftCount < drafts.length) {
                expandAll();
            }
        } else if (draft != null && draft.hasPreview()) {
            // A query has paid for an encoding, and the next one is cheaper if it starts from there.
            repackage(channel);
        }
        write(channel, cellX, cellY, cellZ, low, high);
    }

    /** As {@link #set}, but changes the form of no channel unless it has to. */
    final void write(int channel, long cellX, long cellY, long cellZ, long low, long high) {
        int last = (1 << encodings[channel].levels) - 1;
        draft(channel).set(encodings[channel], (int) cellX & last, (int) cellY & last, (int) cellZ & last, low, high);
    }

    /** Returns a channel for the caller to write, or null unless it is dense. */
    final @Nullable DenseBlock openDense(int channel) {
        Draft draft = drafts[channel];
        return draft == null ? null : draft.openDense();
    }

    /** Whether {@link #set} would neither take nor free any memory. */
    final boolean takesOneInPlace(int channel) {
        Draft draft = drafts[channel];
        return draft != null
                && draft.hasRoom()
                && !draft.hasPreview()
                && (pool.capacity != 0 || draftCount == drafts.length);
    }

    /** Whether {@link #set} would write a channel in place. */
    final boolean staysDense(int channel) {
        Draft draft = drafts[channel];
        return draft != null && draft.isDense() && (pool.capacity == 0 || !draft.hasPreview());
    }

    /** Gives its only channel the voxels of another's, which do not stay dense, or with {@code placeOnly} just its place. */
    final void imitate(OpenChunk original, int channel, boolean placeOnly) {
        x = original.x;
        y = original.y;
        z = original.z;
        Draft draft = placeOnly ? null : original.drafts[channel];
        boolean defers = draft != null && !draft.hasPreview();
        replace(0, (draft == null || defers ? original.encodings[channel] : original.current(channel)).retain());
        if (draft != null && defers) {
            draft(0).deferLike(draft);
        }
    }

    /** Trades a channel for the only one of another chunk. */
    final void swap(int channel, OpenChunk other) {
        Encoding encoding = encodings[channel];
        Draft draft = drafts[channel];
        encodings[channel] = other.encodings[0];
        drafts[channel] = other.drafts[0];
        other.encodings[0] = encoding;
        other.drafts[0] = draft;
        int given = draft == null ? 0 : 1;
        draftCount += other.draftCount - given;
        other.draftCount = given;
    }

    final void expandAll() {
        for (int channel = 0; channel < drafts.length; channel++) {
            draft(channel).expand(encodings[channel]);
        }
    }

    private Draft draft(int channel) {
        Draft draft = drafts[channel];
        if (draft == null) {
            draft = pool.take();
            drafts[channel] = draft;
            draftCount++;
        }
        return draft;
    }

    /** Returns 0 if the channel has edits. */
    public final long pointTree(int channel) {
        return drafts[channel] == null ? encodings[channel].pointTree() : 0;
    }

    /** Returns a channel with all its edits. Readers may call this side by side. */
    public final Encoding current(int channel) {
        Draft draft = draftCount == 0 ? null : drafts[channel];
        return draft == null ? encodings[channel] : draft.preview(encodings[channel]);
    }

    /** Returns a reference that the caller has to release. */
    public final Bundle snapshot() {
        return Bundle.of(encodings.length, channel -> current(channel).retain());
    }

    /** Whether it has edits that are not encoded yet. */
    public final boolean isPending() {
        return draftCount != 0;
    }

    public final boolean isDense(int channel) {
        Draft draft = drafts[channel];
        return draft != null && draft.isDense();
    }

    public final int deferredEdits(int channel) {
        Draft draft = drafts[channel];
        return draft == null ? 0 : draft.deferredEdits();
    }

    public final void repackage() {
        for (int channel = 0; channel < drafts.length; channel++) {
            repackage(channel);
        }
    }

    private void repackage(int channel) {
        replace(channel, current(channel).retain());
    }

    /** Takes over a reference, and drops the channel's edits. */
    public final void replace(int channel, Encoding next) {
        Draft draft = drafts[channel];
        if (draft != null) {
            pool.giveBack(draft);
            drafts[channel] = null;
            draftCount--;
        }
        encodings[channel].release();
        encodings[channel] = next;
    }

    public final long encodedBytes() {
        long bytes = 0;
        for (Encoding encoding : encodings) {
            bytes += encoding.ownedBytes();
        }
        return bytes;
    }

    /** A draft counts its channel's encoding again, for the preview that a reader may make. */
    public final long editBytes() {
        long bytes = 0;
        for (int channel = 0; draftCount != 0 && channel < drafts.length; channel++) {
            Draft draft = drafts[channel];
            bytes += draft == null ? 0 : draft.bytes() + encodings[channel].ownedBytes();
        }
        return bytes;
    }

    public final void release() {
        for (int channel = 0; channel < drafts.length; channel++) {
            replace(channel, Encoding.zeros(0, 0));
        }
    }
}
