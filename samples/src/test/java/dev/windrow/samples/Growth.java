package dev.windrow.samples;

import dev.windrow.collections.list.BitArray;
import dev.windrow.collections.list.LongList;
import dev.windrow.collections.map.LongLongMap;
import dev.windrow.collections.map.MultiMap;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.collections.spatial.Neighbors;
import dev.windrow.collections.spatial.PairList;
import dev.windrow.kernels.entity.Archetype;
import dev.windrow.kernels.entity.CommandBuffer;
import dev.windrow.kernels.entity.Entities;
import dev.windrow.kernels.entity.FloatComponent;
import dev.windrow.kernels.entity.IntComponent;
import dev.windrow.kernels.entity.LongComponent;
import dev.windrow.kernels.jobs.ArrayJobs;
import dev.windrow.kernels.jobs.MapJobs;
import dev.windrow.kernels.jobs.SpatialJobs;
import dev.windrow.kernels.jobs.VoxelJobs;
import dev.windrow.kernels.jobs.WorldJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.voxel.chunk.Chunk;
import dev.windrow.voxel.chunk.ChunkEditor;
import dev.windrow.voxel.chunk.LiveChunk;
import dev.windrow.voxel.chunk.VoxelEdits;
import dev.windrow.voxel.octree.HitTable;
import dev.windrow.voxel.octree.Neighborhood;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.octree.Voxels;
import dev.windrow.voxel.storage.Codec;
import dev.windrow.voxel.world.BoundedWorld;
import dev.windrow.voxel.world.StreamedWorld;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A change that needs native memory, and what a user can see of its container. */
record Growth(Runnable change, Supplier<Object> state, Runnable cleanUp) implements AutoCloseable {
    private static final int COUNT = 3000;
    private static final int SIDE = 16;

    Growth(Runnable change, Supplier<Object> state) {
        this(change, state, () -> {});
    }

    private Growth closing(Container container) {
        return new Growth(change, state, container::close);
    }

    @Override
    public void close() {
        cleanUp.run();
    }

    static Map<String, Function<Allocator, Growth>> all(JobSystem jobs, Path folder) {
        var all = new LinkedHashMap<String, Function<Allocator, Growth>>();
        Function<Job, Runnable> running = job -> () -> jobs.complete(jobs.schedule(job));
        addConstructors(all);
        addCollections(all, running);
        addEntities(all, running);
        addVoxels(all, running, folder);
        return all;
    }

    private static void addConstructors(Map<String, Function<Allocator, Growth>> all) {
        Map<String, Function<Allocator, Container>> constructors = Map.of(
                "array",
                memory -> IntArray.allocate(memory, 9),
                "list",
                LongList::allocate,
                "bits",
                memory -> BitArray.allocate(memory, 9),
                "map",
                memory -> LongLongMap.allocate(memory, 9),
                "tree",
                memory -> KdTree.allocate(memory, 9),
                "multi-map",
                MultiMap::allocate,
                "uniform octree",
                memory -> Octree.uniform(memory, 4, 4, 7),
                "edits",
                VoxelEdits::allocate);
        new TreeMap<>(constructors)
                .forEach((name, constructor) -> all.put(
                        "new " + name,
                        memory -> new Growth(() -> constructor.apply(memory).close(), memory::liveBytes)));
        all.put(
                "new frame array",
                _ -> new Growth(
                        () -> {
                            try (var frame = Allocator.frame()) {
                                IntArray.allocate(frame, 9).set(0, 1);
                                IntArray.allocate(frame, 1 << 20).set(0, 1);
                            }
                        },
                        () -> 0));
    }

    private static void addCollections(Map<String, Function<Allocator, Growth>> all, Function<Job, Runnable> running) {
        all.put("list addAll", memory -> {
            LongList list = numbers(memory, 5);
            return new Growth(() -> list.addAll(new long[COUNT], 0, COUNT), () -> each(list.length(), list::get));
        });
        all.put("list appended by a job", memory -> {
            LongList list = numbers(memory, 5);
            Job job = Job.named("append")
                    .appends(list)
                    .forEachRange(
                            COUNT,
                            (start, end, _) -> IntStream.range(start, end).forEach(list::add));
            return new Growth(running.apply(job), () -> each(list.length(), list::get));
        });
        all.put("sort", memory -> {
            LongList list = numbers(memory, COUNT);

            return new Growth(running.apply(ArrayJobs.sort(list, null)), () -> each(COUNT, list::get));
        });
        all.put("map upsert", memory -> {
            LongLongMap map = LongLongMap.allocate(memory, COUNT / 2);
            LongList keys = numbers(memory, COUNT);
            LongList refused = LongList.allocate(memory, 1);
            return new Growth(
                    running.apply(MapJobs.upsert(map, keys, keys, refused)),
                    () -> List.of(refused.length(), each(COUNT, i -> map.containsKey(keys.get(i)))));
        });
        all.put("multi-map group", memory -> {
            MultiMap map = MultiMap.allocate(memory);
            LongList keys = numbers(memory, COUNT);
            running.apply(MapJobs.group(map, numbers(memory, 5), null)).run();
            return new Growth(
                    running.apply(MapJobs.group(map, keys, null)),
                    () -> List.of(each(map.size(), map::valueAt), each(COUNT, i -> map.end(keys.get(i)))));
        });
        all.put("tree build", memory -> {
            KdTree tree = tree(memory, 40);
            Float3Array points = points(memory, COUNT);
            var out = new Neighbors();
            return new Growth(() -> tree.build(points), () -> each(tree.kNearest(1, 2, 3, 50, out), out::id));
        });
        all.put("neighbour table", memory -> {
            NeighborTable table = NeighborTable.allocate(memory);
            KdTree tree = tree(memory, COUNT);
            running.apply(SpatialJobs.nearest(tree, points(memory, 5), table)).run();
            return new Growth(
                    running.apply(SpatialJobs.withinRadius(tree, points(memory, COUNT), 2, table)),
                    () -> each(table.queryCount(), query -> table.id(query, table.count(query) - 1)));
        });
        all.put("table of nearest", memory -> {
            NeighborTable table = NeighborTable.allocate(memory);
            KdTree tree = tree(memory, COUNT);
            running.apply(SpatialJobs.withinRadius(tree, points(memory, 5), 2, table))
                    .run();
            return new Growth(
                    running.apply(SpatialJobs.kNearest(tree, points(memory, COUNT), 3, table)),
                    () -> each(table.queryCount(), query -> table.id(query, table.count(query) - 1)));
        });
        all.put("pair list", memory -> {
            PairList pairs = PairList.allocate(memory);
            KdTree tree = tree(memory, COUNT);
            tree.pairsWithin(0.3f, pairs);
            return new Growth(() -> tree.pairsWithin(1, pairs), () -> each(pairs.length(), pairs::second));
        });
    }

    /** Entities in two archetypes, with a value each. */
    private record Crowd(Entities entities, IntComponent health, LongComponent target, Archetype living, LongList ids) {
        static Crowd of(Allocator memory) {
            Entities entities = Entities.allocate(memory);
            IntComponent health = IntComponent.of(entities, "health");
            LongList ids = LongList.allocate(memory);
            entities.create(entities.archetype(health), 512, ids);
            entities.create(entities.archetype(health, FloatComponent.of(entities, "mass")), 512, ids);
            IntStream.range(0, ids.length()).forEach(i -> health.set(ids.get(i), i));
            return new Crowd(entities, health, LongComponent.of(entities, "target"), entities.archetype(health), ids);
        }

        Object state() {
            return List.of(
                    entities.count(),
                    target.length(),
                    each(
                            ids.length(),
                            i -> List.of(
                                    health.get(ids.get(i)),
                                    entities.has(ids.get(i), target) ? target.get(ids.get(i)) : -1)));
        }
    }

    private static void addEntities(Map<String, Function<Allocator, Growth>> all, Function<Job, Runnable> running) {
        Map<String, Consumer<Crowd>> changes = Map.of(
                "create", crowd -> crowd.entities.create(crowd.living),
                "create many", crowd -> crowd.entities.create(crowd.living, COUNT, crowd.ids),
                "add", crowd -> crowd.entities.add(crowd.ids.get(0), crowd.target),
                "add many", crowd -> crowd.entities.add(crowd.ids, crowd.target));
        new TreeMap<>(changes)
                .forEach((name, change) -> all.put("entities " + name, memory -> {
                    Crowd crowd = Crowd.of(memory);
                    return new Growth(() -> change.accept(crowd), crowd::state);
                }));
        all.put("command playback", memory -> {
            Crowd crowd = Crowd.of(memory);
            CommandBuffer commands = CommandBuffer.of(crowd.entities);
            long shared = commands.create(crowd.living);
            for (int i = 0; i < 100; i++) {
                commands.link(crowd.ids.get(9 * i), crowd.target, i % 2 == 0 ? shared : commands.create(crowd.living));
            }
            for (int i = 0; i < 40; i++) {
                long passing = commands.create(crowd.living);
                commands.link(passing, crowd.target, shared);
                commands.remove(passing, crowd.health);
                if (i % 2 == 0) {
                    commands.destroy(passing);
                }
            }
            return new Growth(running.apply(commands.playbackJob()), () -> List.of(crowd.state(), commands.length()));
        });
    }

    private static void addVoxels(
            Map<String, Function<Allocator, Growth>> all, Function<Job, Runnable> running, Path folder) {
        all.put("octree rebuild", memory -> {
            Octree octree = Octree.uniform(memory, 4, 4, 7);
            IntArray dense = dense(memory);
            return new Growth(() -> octree.rebuild(dense, 4, VoxelOrder.LINEAR), () -> cells(octree));
        });
        all.put("chunk read", memory -> {
            MemorySegment packet =
                    MemorySegment.ofArray(new byte[(int) chunk(memory).packetSize()]);
            chunk(memory).writePacket(packet);
            return new Growth(() -> Chunk.read(memory, packet).close(), memory::liveBytes);
        });
        all.put("new editor", memory -> {
            Chunk chunk = chunk(memory);
            return new Growth(() -> ChunkEditor.hot(memory, chunk).close(), memory::liveBytes);
        });
        all.put("editor set", memory -> {
            ChunkEditor editor = ChunkEditor.deferred(memory, chunk(memory), 0);
            return new Growth(() -> editor.set(0, 1, 2, 3, 99), () -> cells(editor));
        });
        all.put("editor fill", memory -> {
            ChunkEditor editor = ChunkEditor.deferred(memory, chunk(memory), 8);
            return new Growth(() -> editor.fillSphere(0, 5, 5, 5, 4, 99), () -> cells(editor));
        });
        all.put("editor edits in a dense and a deferred channel", memory -> {
            ChunkEditor editor = ChunkEditor.deferred(memory, chunk(memory), 8);
            editor.fillBox(0, 0, 0, 0, 3, 3, 3, 7);
            VoxelEdits edits = VoxelEdits.allocate(memory);
            IntStream.range(0, 2 * SIDE).forEach(i -> edits.add(i % 2, 1, 2, i / 2, 50 + i));
            return new Growth(
                    () -> editor.apply(edits),
                    () -> List.of(editor.revision(), each(2 * SIDE, i -> editor.get(i % 2, 1, 2, i / 2))));
        });
        all.put("editor commit", memory -> {
            LiveChunk live = LiveChunk.of(memory, chunk(memory));
            ChunkEditor editor = ChunkEditor.deferred(memory, chunk(memory));
            editor.set(0, 1, 2, 3, 99);
            editor.set(1, 1, 2, 3, 98);
            return new Growth(() -> live.commit(editor), () -> List.of(cells(live), cells(editor)));
        });
        all.put("neighbourhood", memory -> {
            Neighborhood window = Neighborhood.allocate(memory, 9);
            Chunk chunk = chunk(memory);
            return new Growth(
                    () -> window.moveTo(chunk, 0, 5, 5, 5), () -> window.contains(4, 4, 4) ? window.get(4, 4, 4) : -1);
        });
        all.put("hit table", memory -> {
            HitTable hits = HitTable.allocate(memory);
            Job job = VoxelJobs.on(chunk(memory)).nearest(points(memory, 200), 3, VoxelFilter.nonZero(), hits);
            return new Growth(running.apply(job), () -> each(hits.queries(), hits::count));
        });
        all.put("bounded world fill", _ -> {
            BoundedWorld world = BoundedWorld.builder()
                    .chunkSide(SIDE / 2)
                    .depth(1)
                    .deferredEdits(8)
                    .open();
            world.markEmpty(0, 0, 0, 1);
            return new Growth(
                            () -> world.fillSphere(0, 5, 5, 5, 9, 99),
                            () -> List.of(cells(world), world.residentChunks()))
                    .closing(world);
        });
        all.put("world repackage", _ -> {
            StreamedWorld world = StreamedWorld.builder().chunkSide(SIDE / 2).open();
            world.fillSphere(0, 8, 8, 8, 5, 99);
            return new Growth(running.apply(WorldJobs.repackage(world, 100)), () -> cells(world)).closing(world);
        });
        var worlds = new AtomicInteger();
        Map<String, Consumer<StreamedWorld>> changes = Map.of(
                "set", world -> world.set(0, 1, 1, 1, 5),
                "fill", world -> world.fillBox(0, 0, 0, 0, 13, 14, 15, 6),
                "save", StreamedWorld::saveAll);
        new TreeMap<>(changes)
                .forEach((name, change) -> all.put("stored world " + name, _ -> {
                    StreamedWorld world = StreamedWorld.builder()
                            .chunkSide(SIDE / 2)
                            .codec(Codec.NONE)
                            .deferredEdits(8)
                            .maxResidentBytes(0)
                            .directory(folder.resolve("world" + worlds.incrementAndGet()))
                            .open();
                    world.fillSphere(0, 8, 8, 8, 5, 99);
                    return new Growth(
                                    () -> {
                                        world.set(0, 9, 9, 9, 99);
                                        change.accept(world);
                                    },
                                    () -> cells(world))
                            .closing(world);
                }));
    }

    private static List<?> each(int count, IntFunction<?> value) {
        return IntStream.range(0, count).mapToObj(value).toList();
    }

    private static List<?> cells(Voxels voxels) {
        return each(SIDE * SIDE * SIDE, i -> voxels.get(0, i / SIDE / SIDE, i / SIDE % SIDE, i % SIDE));
    }

    private static LongList numbers(Allocator memory, int count) {
        LongList list = LongList.allocate(memory, count);
        new Random(1).longs(count).forEach(list::add);
        return list;
    }

    private static Float3Array points(Allocator memory, int count) {
        var random = new Random(2);
        Float3Array points = Float3Array.allocate(memory, count);
        for (int i = 0; i < count; i++) {
            points.set(i, random.nextFloat(SIDE), random.nextFloat(SIDE), random.nextFloat(SIDE));
        }
        return points;
    }

    private static KdTree tree(Allocator memory, int count) {
        KdTree tree = KdTree.allocate(memory, count);
        tree.build(points(memory, count));
        return tree;
    }

    private static IntArray dense(Allocator memory) {
        return IntArray.copyOf(
                memory, new Random(3).ints(SIDE * SIDE * SIDE, 0, 5).toArray());
    }

    private static Chunk chunk(Allocator memory) {
        return Chunk.of(
                memory, Octree.encode(memory, dense(memory), 4, VoxelOrder.LINEAR), Octree.uniform(memory, 4, 1, 3));
    }
}
