package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.voxel.internal.query.Query;
import dev.windrow.voxel.octree.VoxelOrder;
import org.jspecify.annotations.Nullable;

/**
 * The edits to one channel since it was last encoded: a few points laid over the encoding, or else all of it decoded in
 * linear order. Queries read a preview, which the first of them encodes.
 */
public final class Draft {
    private final Encodings maker;
    private final Overlay overlay;
    private final Buffer buffer;
    private final DenseBlock dense = new DenseBlock();
    private boolean isDense;
    private volatile @Nullable Encoding preview;

    public Draft(Encodings maker, int capacity) {
        this.maker = maker;
        overlay = new Overlay(capacity);
        buffer = maker.newBuffer();
    }

    public boolean isDense() {
        return isDense;
    }

    public boolean hasRoom() {
        return isDense || overlay.size() < overlay.capacity();
    }

    public int deferredEdits() {
        return overlay.size();
    }

    public long bytes() {
        return overlay.bytes() + buffer.capacity();
    }

    public long get(Encoding base, int x, int y, int z, boolean high) {
        if (isDense) {
            return high ? dense.high(x, y, z) : dense.low(x, y, z);
        }
        int edit = overlay.find(x, y, z);
        if (edit < 0) {
            return high ? base.getHigh(x, y, z) : base.get(x, y, z);
        }
        return high ? overlay.high(edit) : overlay.low(edit);
    }

    public void set(Encoding base, int x, int y, int z, long low, long high) {
        dropPreview();
        if (isDense || !overlay.put(x, y, z, low, high)) {
            expand(base);
            dense.put(x, y, z, low, high);
        }
    }

    /** Returns the voxels for the caller to write, or null unless they are dense. */
    public @Nullable DenseBlock openDense() {
        dropPreview();
        return isDense ? dense : null;
    }

    /** Takes on the deferred edits of another draft. */
    public void deferLike(Draft other) {
        overlay.copyFrom(other.overlay);
    }

    public void expand(Encoding base) {
        if (isDense) {
            return;
        }
        int side = 1 << base.levels;
        long address = buffer.replace(1L << (3 * base.levels + base.widthLog), 0);
        dense.open(Raw.ALL, address, base.widthLog, VoxelOrder.LINEAR, side, side, side);
        try (Query query = Query.open(base, 0, false)) {
            query.decode(0, 0, 0, side, side, side, dense, 0, 0, 0);
        }
        for (int edit = 0; edit < overlay.size(); edit++) {
            dense.put(overlay.x(edit), overlay.y(edit), overlay.z(edit), overlay.low(edit), overlay.high(edit));
        }
        overlay.clear();
        isDense = true;
    }

    public boolean hasPreview() {
        return preview != null;
    }

    /** Returns the channel with its edits. Readers may call this side by side. */
    public Encoding preview(Encoding base) {
        Encoding made = preview;
        return made != null ? made : encode(base);
    }

    private synchronized Encoding encode(Encoding base) {
        Encoding made = preview;
        if (made == null) {
            made = isDense ? maker.encode(dense, base.levels) : PatchedSource.encode(base, overlay, maker);
            preview = made;
        }
        return made;
    }

    /** Forgets the edits, and frees all native memory. */
    public void clear() {
        dropPreview();
        overlay.clear();
        buffer.free();
        isDense = false;
    }

    private void dropPreview() {
        Encoding old = preview;
        if (old != null) {
            preview = null;
            old.release();
        }
    }
}
