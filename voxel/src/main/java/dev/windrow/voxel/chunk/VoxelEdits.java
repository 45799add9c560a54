package dev.windrow.voxel.chunk;

import dev.windrow.collections.internal.ListStore;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;
import dev.windrow.voxel.internal.edit.Edits;

/**
 * A growable off-heap list of point edits. A range job that declares it with {@code appends} or {@code collects} adds to
 * it in the order of its ranges. {@link Container} says which threads may call it; a change of length counts as resizing.
 */
public final class VoxelEdits extends IndexedContainer {
    private static final int X = 0;
    private static final int Y = 8;
    private static final int Z = 16;
    private static final int LOW = 24;
    private static final int HIGH = 32;
    private static final int CHANNEL = 40;
    private static final int BYTES = 48;

    final Edits asEdits = this::forEach;

    private final ListStore store = new ListStore(Guard.of(this), BYTES, 16);

    private VoxelEdits(Allocator allocator) {
        super(allocator);
    }

    public static VoxelEdits allocate(Allocator allocator) {
        return new VoxelEdits(allocator);
    }

    @Override
    public VoxelEdits named(String name) {
        super.named(name);
        return this;
    }

    @Override
    public int length() {
        return store.guardedLength();
    }

    /** Removes every edit, and keeps the memory. */
    public void clear() {
        store.resize(0);
    }

    public void add(int channel, long x, long y, long z, long value) {
        add(channel, x, y, z, value, 0);
    }

    /** Adds a 16-byte value. */
    public void add(int channel, long x, long y, long z, long low, long high) {
        long edit = store.appendOne(BYTES);
        Raw.putLong(edit + X, x);
        Raw.putLong(edit + Y, y);
        Raw.putLong(edit + Z, z);
        Raw.putLong(edit + LOW, low);
        Raw.putLong(edit + HIGH, high);
        Raw.putLong(edit + CHANNEL, channel);
    }

    private void forEach(Edits.Sink sink) {
        // The sink may run a generator, which might close or grow this list.
        for (int i = 0; i < length(); i++) {
            long edit = store.at(i);
            sink.accept(
                    (int) Raw.getLong(edit + CHANNEL),
                    Raw.getLong(edit + X),
                    Raw.getLong(edit + Y),
                    Raw.getLong(edit + Z),
                    Raw.getLong(edit + LOW),
                    Raw.getLong(edit + HIGH));
        }
    }
}
