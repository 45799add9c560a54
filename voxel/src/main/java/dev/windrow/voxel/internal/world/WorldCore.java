package dev.windrow.voxel.internal.world;

import dev.windrow.collections.list.LongList;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.memory.Container;
import dev.windrow.voxel.internal.Bundle;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.Snapshot;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.internal.edit.EditLock;
import dev.windrow.voxel.internal.edit.EditableGrid;
import dev.windrow.voxel.internal.edit.EditorCore;
import dev.windrow.voxel.internal.edit.OpenChunk;
import dev.windrow.voxel.internal.query.Part;
import dev.windrow.voxel.internal.query.Query;
import java.util.ArrayList;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** What both kinds of world share: the chunks in memory, their pending edits, and the log of changes. */
public abstract class WorldCore extends EditableGrid {
    /** About what the Java objects of one chunk take. */
    private static final int CHUNK_OVERHEAD_BYTES = 512;

    /** Past this, the oldest edits are encoded without being asked. */
    private static final long MAX_EDIT_BYTES = 64 << 20;

    final ChunkTable<Resident> residents = new ChunkTable<>();
    final PointIndex points = new PointIndex(residents);
    final ChangeLog changes = new ChangeLog();
    long residentBytes;
    long clock;

    private final Chain<Resident> pending = new Chain<>();
    private final int widthLog;
    private final int tableLevels;
    private final int lastCell;
    private long editBytes;

    WorldCore(Guard guard, Bundle shape, int deferredEdits) {
        super(guard, shape, deferredEdits);
        widthLog = shape.widthLog(0);

        tableLevels = Format.tableLevels(levels);
        lastCell = (1 << levels) - 1;
    }

    public static WorldCore of(Container world) {
        return Guard.of(world).core(WorldCore.class);
    }

    /** Replaces a whole chunk by owned contents, of which it takes references of its own. */
    abstract void replace(long x, long y, long z, Bundle contents);

    /** Whether a chunk that is not resident is known to hold zeros. It may be outside the world. */
    boolean isKnownEmpty(long x, long y, long z) {
        return false;
    }

    /** Follows the encoding of a chunk's edits. */
    void repackaged(Resident chunk) {}

    @Override
    public long enter(boolean write) {
        long entry = lock.enter(write);
        if (write || entry == EditLock.ALONE) {
            clock++;
        }
        return entry;
    }

    final @Nullable Resident use(long x, long y, long z) {
        Resident chunk = residents.find(x, y, z);
        if (chunk != null && chunk.lastUse != clock) {
            chunk.lastUse = clock;
        }
        return chunk;
    }

    /** Reads a resident chunk without encoding its edits, and any other the slow way. */
    public final long get(int channel, long x, long y, long z, Part part) {
        long entry = lock.enter(false);
        try {
            if (entry == EditLock.ALONE) {
                clock++;
            }
            long tree = Integer.compareUnsigned(channel, PointIndex.CHANNELS) < 0
                    ? points.use(x >> levels, y >> levels, z >> levels, channel, clock)
                    : 0;
            if (tree != 0) {
                return Integer.toUnsignedLong(Encoding.getPlain(
                        tree, tableLevels, (int) x & lastCell, (int) y & lastCell, (int) z & lastCell));
            }
            Resident chunk = use(x >> levels, y >> levels, z >> levels);
            if (Integer.compareUnsigned(channel, channels()) < 0
                    && (chunk != null || isKnownEmpty(x >> levels, y >> levels, z >> levels))) {
                part.check(widthLog);
                return chunk == null ? 0 : chunk.get(channel, x, y, z, false);
            }
        } finally {
            lock.leave(entry);
        }
        return part.read(this, channel, x, y, z);
    }

    Resident install(long x, long y, long z, Snapshot contents) {
        var chunk = new Resident(x, y, z, contents, drafts);
        chunk.lastUse = clock;
        residents.add(chunk);
        recount(chunk);
        return chunk;
    }

    void drop(Resident chunk) {
        points.remove(chunk);
        residents.remove(chunk);
        pending.remove(chunk.pendingLink);
        residentBytes -= chunk.countedBytes;
        editBytes -= chunk.countedEditBytes;
        chunk.release();
    }

    final void recount(Resident chunk) {
        points.put(chunk, channels());
        long edits = chunk.editBytes();
        long bytes = CHUNK_OVERHEAD_BYTES + chunk.encodedBytes() + edits;
        residentBytes += bytes - chunk.countedBytes;
        editBytes += edits - chunk.countedEditBytes;
        chunk.countedBytes = bytes;
        chunk.countedEditBytes = edits;
        if (chunk.isPending()) {
            pending.add(chunk.pendingLink);
        } else {
            pending.remove(chunk.pendingLink);
        }
    }

    @Override
    protected void changed(OpenChunk changed) {
        var chunk = (Resident) changed;
        chunk.version = revision;
        changes.record(chunk.x, chunk.y, chunk.z, revision);
    }

    @Override
    protected final void review(OpenChunk reviewed) {
        var chunk = (Resident) reviewed;

        recount(chunk);
        if (!chunk.isPending()) {
            repackaged(chunk);
        }
    }

    @Override
    protected void economise() {
        while (editBytes > MAX_EDIT_BYTES && pending.first != null && pending.size > 1) {
            repackage(pending.first.element);
        }
    }

    final void repackage(Resident chunk) {
        try {
            chunk.repackage();
        } finally {
            recount(chunk);
        }
        repackaged(chunk);
    }

    /** Encodes the edits of the chunks that have waited longest, and returns how many they were. */
    public final int repackage(int maxChunks) {
        long entry = enter(true);
        try {
            int count = 0;
            for (; count < maxChunks && pending.first != null; count++) {
                repackage(pending.first.element);
            }
            return count;
        } finally {
            lock.leave(entry);
        }
    }

    /** Returns the same as a plan, which encodes the chunks side by side. */
    public final Plan repackaging(IntSupplier maxChunks) {
        var chosen = new ArrayList<Resident>();
        return new Plan()
                .once(_ -> {
                    chosen.clear();
                    for (var link = pending.first;
                            link != null && chosen.size() < maxChunks.getAsInt();
                            link = link.next) {
                        chosen.add(link.element);
                    }
                })
                .forEach(chosen::size, () -> 1, (index, _, _) -> {
                    for (int channel = 0; channel < channels(); channel++) {
                        chosen.get(index).current(channel);
                    }
                })
                .once(_ -> repackage(chosen.size()));
    }

    public final int pendingChunks() {
        long entry = lock.enter(false);
        int count = pending.size;
        lock.leave(entry);
        return count;
    }

    public final int residentChunks() {
        long entry = lock.enter(false);
        int count = residents.size();
        lock.leave(entry);
        return count;
    }

    public final long residentBytes() {
        long entry = lock.enter(false);
        long bytes = residentBytes;
        lock.leave(entry);
        return bytes;
    }

    public final boolean changedSince(long since, LongList chunks) {
        long entry = lock.enter(false);
        try {
            return changes.listSince(since, chunks);
        } finally {
            lock.leave(entry);
        }
    }

    public final void checkChunk(long x, long y, long z) {
        long first = Volumes.firstCell(this) >> levels;
        long last = Volumes.lastCell(this) >> levels;
        if (Math.min(x, Math.min(y, z)) < first || Math.max(x, Math.max(y, z)) > last) {
            throw new IndexOutOfBoundsException(
                    "The chunk (%d, %d, %d) is outside the world, whose chunks run from %d to %d"
                            .formatted(x, y, z, first, last));
        }
    }

    /** Returns a reference that the caller has to release. */
    public final Bundle snapshot(long x, long y, long z) {
        checkChunk(x, y, z);
        try (Query query = Query.open(this, 0, false)) {
            query.get(x << levels, y << levels, z << levels);
            Resident chunk = residents.find(x, y, z);
            return chunk == null ? zeros.retain() : chunk.snapshot();
        }
    }

    public final void setChunk(long x, long y, long z, Snapshot contents) {
        checkChunk(x, y, z);
        checkShape(contents);
        changing(() -> {
            Bundle owned = drafts.maker.own(contents);
            try {
                replace(x, y, z, owned);
            } finally {
                owned.release();
            }
        });
    }

    final void overwrite(Resident chunk, Bundle contents) {
        for (int channel = 0; channel < channels(); channel++) {
            chunk.replace(channel, contents.channel(channel).retain());
        }
        revision++;
        changed(chunk);
        review(chunk);
        settle();
    }

    public final void commit(long x, long y, long z, EditorCore editor) {
        checkShape(editor);
        changing(() -> editor.commit(new EditorCore.Target() {
            @Override
            public Bundle current() {
                return snapshot(x, y, z);
            }

            @Override
            public void replace(Bundle next) {
                WorldCore.this.replace(x, y, z, next);
            }
        }));
    }

    @Override
    public final long bytes() {
        return residentBytes;
    }

    @Override
    public void release() {
        residents.toList().forEach(this::drop);
    }
}
