package dev.windrow.voxel.internal.world;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.LongSequence;
import dev.windrow.voxel.internal.Bundle;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Snapshot;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.internal.edit.ChunkKey;
import dev.windrow.voxel.internal.edit.EditLock;
import dev.windrow.voxel.internal.edit.OpenChunk;
import dev.windrow.voxel.internal.query.Query;
import dev.windrow.voxel.internal.storage.ChunkFiles;
import dev.windrow.voxel.octree.UnknownRegionException;
import dev.windrow.voxel.world.ChunkGenerator;
import dev.windrow.voxel.world.ChunkState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The core of one layer of a streamed world. It loads chunks on demand, and evicts those that were used longest ago. */
public final class StreamedCore extends WorldCore {
    public final Saves saves;

    private final ChunkLoader loader;
    private final List<Container> generatorInputs;
    private final Prefetches prefetches;
    private final @Nullable ChunkFiles files;

    /** The chunks that changed since they were last seen to be saved. */
    private final Chain<Resident> dirty = new Chain<>();

    private final TreeSet<Resident> evictable = new TreeSet<>(
            Comparator.<Resident>comparingLong(chunk -> chunk.queuedUse).thenComparingLong(chunk -> chunk.queueNumber));
    private long queueNumbers;
    private volatile long maxBytes;
    private boolean isFetching;

    public StreamedCore(
            Guard guard,
            Bundle shape,
            int deferredEdits,
            int lod,
            @Nullable ChunkFiles files,
            @Nullable ChunkGenerator generator,
            List<Container> generatorInputs,
            long maxBytes) {
        super(guard, shape, deferredEdits);
        this.files = files;
        this.generatorInputs = generatorInputs;
        this.maxBytes = maxBytes;
        saves = new Saves(files);
        loader = new ChunkLoader(zeros, lod, files, generator, drafts.maker);
        prefetches = new Prefetches(loader);
    }

    public static StreamedCore of(Container world) {
        return Guard.of(world).core(StreamedCore.class);
    }

    @Override
    public int extentLevels() {
        return Long.SIZE;
    }

    @Override
    public int regionLevels() {
        return levels;
    }

    @Override
    public long enter(boolean write) {
        long entry = super.enter(write);
        if (write && isFetching) {
            lock.leave(entry);
            throw new IllegalStateException(
                    "A generator cannot change the world that it generates, or load chunks of it");
        }
        return entry;
    }

    @Override
    public Encoding at(int channel, long x, long y, long z, boolean loads) {

        Resident chunk =
                loads ? load(x >> levels, y >> levels, z >> levels) : use(x >> levels, y >> levels, z >> levels);
        return chunk == null ? Encoding.unknown(levels) : chunk.current(channel);
    }

    @Override
    public boolean canLoad() {
        return true;
    }

    @Override
    public Container[] loadingInputs() {
        return generatorInputs.toArray(Container[]::new);
    }

    @Override
    public void startLoading(Query query, long x, long y, long z) {
        if (lock.isReadByJob()) {
            throw new UnknownRegionException(
                    ("The cell (%d, %d, %d) is in chunk (%d, %d, %d) of %s, which is not resident, and a job that only reads cannot load it. "
                                    + "Load the region first, with WorldJobs.load or StreamedWorld.load, or use a try-form of the query")
                            .formatted(x, y, z, x >> levels, y >> levels, z >> levels, guard.describe()));
        }
        lock.leave(query.entry);
        query.entry = EditLock.UNLOCKED;
        query.entry = enter(true);
        query.revision = revision;
    }

    @Override
    protected OpenChunk open(long x, long y, long z, boolean onlyZeros) {
        return load(x, y, z);
    }

    private Resident load(long x, long y, long z) {
        clock++;
        Resident chunk = use(x, y, z);
        if (chunk == null) {
            chunk = fetch(x, y, z);
            trim(isStaging ? 0 : clock);
        }
        return chunk;
    }

    private Resident fetch(long x, long y, long z) {
        Bundle contents = prefetches.withdraw(x, y, z);
        isFetching = true;
        try {
            contents = contents != null ? contents : loader.load(x, y, z);
        } finally {
            isFetching = false;
        }
        try {
            return install(x, y, z, contents);
        } finally {
            contents.release();
        }
    }

    @Override
    Resident install(long x, long y, long z, Snapshot contents) {
        Resident chunk = super.install(x, y, z, contents);
        enqueue(chunk);
        return chunk;
    }

    private void enqueue(Resident chunk) {
        chunk.queuedUse = chunk.lastUse;
        chunk.queueNumber = queueNumbers++;
        evictable.add(chunk);
    }

    @Override
    void drop(Resident chunk) {
        evictable.remove(chunk);
        dirty.remove(chunk.dirtyLink);
        super.drop(chunk);
    }

    @Override
    protected void changed(OpenChunk chunk) {
        dirty.add(((Resident) chunk).dirtyLink);
        super.changed(chunk);
    }

    @Override
    protected void economise() {
        super.economise();
        trim(clock);
    }

    @Override
    void replace(long x, long y, long z, Bundle contents) {
        prefetches.cancel(x, y, z);
        Resident chunk = use(x, y, z);
        overwrite(chunk != null ? chunk : install(x, y, z, zeros), contents);
    }

    /** Evicts until the target is met, but no chunk that was used at {@code keptFrom} or later. */
    private void trim(long keptFrom) {
        Resident next = residentBytes > maxBytes && !evictable.isEmpty() ? evictable.first() : null;
        for (; next != null && next.queuedUse < keptFrom && residentBytes > maxBytes; ) {
            Resident chunk = next;
            next = evictable.higher(chunk);
            points.passOnUse(chunk);
            if (chunk.lastUse != chunk.queuedUse) {
                evictable.remove(chunk);
                enqueue(chunk);
                next = next == null || evictable.comparator().compare(chunk, next) < 0 ? chunk : next;
            } else if (files == null && chunk.isDirty()) {
                // Memory is its only home.
                evictable.remove(chunk);
                repackage(chunk);
            } else if (!chunk.isDirty() || trySave(chunk, files)) {
                drop(chunk);
            }
        }
    }

    /** Saves a chunk with its dirty neighbours in the same file, unless a background save would make that wait. */
    private boolean trySave(Resident chunk, @Nullable ChunkFiles in) {
        if (saves.isBusy()) {
            return false;
        }
        var together = new ArrayList<Resident>();
        Objects.requireNonNull(in).forEachInRegion(chunk, (x, y, z) -> {
            Resident neighbour = residents.find(x, y, z);
            if (neighbour != null && neighbour.isDirty()) {
                together.add(neighbour);
            }
        });
        save(together);
        return true;
    }

    private void save(List<Resident> chunks) {
        chunks.forEach(this::repackage);
        saves.write(chunks);
    }

    /** Returns the dirty chunks, and stops watching those that a background save has written meanwhile. */
    private List<Resident> dirtyChunks() {
        var chunks = new ArrayList<Resident>();
        for (var link = dirty.first; link != null; ) {
            Resident chunk = link.element;
            link = link.next;
            if (chunk.isDirty()) {
                chunks.add(chunk);
            } else {
                dirty.remove(chunk.dirtyLink);
            }
        }
        return chunks;
    }

    public int dirtyChunkCount() {
        return locked(true, () -> dirtyChunks().size());
    }

    /** Returns how many chunks were dirty. */
    public int saveAll() {
        return locked(true, this::saveDirty);
    }

    private int saveDirty() {
        List<Resident> chunks = files == null ? List.of() : dirtyChunks();
        save(chunks);
        return chunks.size();
    }

    /** Queues the dirty chunks as they are now, for {@link Saves#writeQueued}. Returns false if there are none. */
    public boolean queueSave() {
        long entry = enter(true);
        try {
            if (files == null || dirty.first == null) {
                return false;
            }
            List<Resident> chunks = dirtyChunks();
            chunks.forEach(this::repackage);
            chunks.forEach(saves::enqueue);
            return !chunks.isEmpty();
        } finally {
            lock.leave(entry);
        }
    }

    public boolean unload(long x, long y, long z) {
        checkChunk(x, y, z);
        return locked(true, () -> {
            Resident chunk = residents.find(x, y, z);
            if (chunk == null || (chunk.isDirty() && files == null)) {
                return chunk == null;
            }
            save(chunk.isDirty() ? List.of(chunk) : List.of());
            drop(chunk);
            return true;
        });
    }

    public void remove(long x, long y, long z) {
        checkChunk(x, y, z);
        changing(() -> {
            Resident chunk = residents.find(x, y, z);
            saves.delete(new ChunkKey(x, y, z), chunk);
            prefetches.cancel(x, y, z);
            if (chunk != null) {
                drop(chunk);
            }
            changes.record(x, y, z, ++revision);
        });
    }

    public ChunkState state(long x, long y, long z) {
        checkChunk(x, y, z);
        long entry = lock.enter(false);
        try {
            Resident chunk = residents.find(x, y, z);
            if (chunk != null) {
                return chunk.isDirty() ? ChunkState.DIRTY : ChunkState.CLEAN;
            }
            return files != null && files.contains(new ChunkKey(x, y, z)) ? ChunkState.STORED : ChunkState.ABSENT;
        } finally {
            lock.leave(entry);
        }
    }

    public void load(long x0, long y0, long z0, long x1, long y1, long z1) {
        long entry = enter(true);
        try {
            require(x0, y0, z0, x1, y1, z1, false);
            trim(clock);
        } finally {
            lock.leave(entry);
        }
    }

    public void load(LongSequence boxes) {
        if (boxes.length() % 6 != 0) {
            throw new IllegalArgumentException("Each box takes 6 numbers, but " + boxes + " has " + boxes.length());
        }
        long entry = enter(true);
        try {
            for (int i = 0; i < boxes.length(); i += 6) {
                require(
                        boxes.get(i),
                        boxes.get(i + 1),
                        boxes.get(i + 2),
                        boxes.get(i + 3),
                        boxes.get(i + 4),
                        boxes.get(i + 5),
                        false);
            }
            trim(clock);
        } finally {
            lock.leave(entry);
        }
    }

    /** Returns the chunks of a box that are neither resident nor on their way, or null if there are none. */
    public @Nullable Prefetch prefetch(long x0, long y0, long z0, long x1, long y1, long z1) {
        long entry = enter(true);
        try {
            return require(x0, y0, z0, x1, y1, z1, true);
        } finally {
            lock.leave(entry);
        }
    }

    /** Counts the resident chunks of a half-open box as used, and fetches the others, now or later. */
    private @Nullable Prefetch require(long x0, long y0, long z0, long x1, long y1, long z1, boolean later) {
        int count =
                x0 < x1 && y0 < y1 && z0 < z1 ? Volumes.checkChunkCount(levels, x0, y0, z0, x1 - 1, y1 - 1, z1 - 1) : 0;
        int sizeY = (int) (((y1 - 1) >> levels) - (y0 >> levels)) + 1;
        int sizeZ = (int) (((z1 - 1) >> levels) - (z0 >> levels)) + 1;
        Prefetch batch = null;
        for (int i = 0; i < count; i++) {
            long x = (x0 >> levels) + i / sizeZ / sizeY;
            long y = (y0 >> levels) + i / sizeZ % sizeY;
            long z = (z0 >> levels) + i % sizeZ;
            if (use(x, y, z) != null) {
                continue;
            }
            if (later) {
                batch = prefetches.request(x, y, z, batch);
            } else {
                fetch(x, y, z);
            }
        }
        return batch;
    }

    public int installPrefetched() {
        long entry = enter(true);
        try {
            int installed = 0;
            for (ChunkKey ready; (ready = prefetches.nextReady()) != null; installed++) {
                fetch(ready.x, ready.y, ready.z);
            }
            trim(clock);
            return installed;
        } finally {
            lock.leave(entry);
        }
    }

    public long maxBytes() {
        return maxBytes;
    }

    public void setMaxBytes(long bytes) {
        changing(() -> {
            maxBytes = bytes;
            trim(clock);
        });
    }

    @Override
    public void prepareToClose() {
        if (isFetching) {
            throw new UnsupportedOperationException("A generator cannot close the world that it generates");
        }
        saveDirty();
    }

    @Override
    public void release() {
        prefetches.close();
        saves.close();
        super.release();
    }
}
