package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.CppPeer;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.kernels.jobs.VoxelJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.voxel.chunk.Chunk;
import dev.windrow.voxel.chunk.ChunkEditor;
import dev.windrow.voxel.octree.HitTable;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.RayHit;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.octree.Voxels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The octree on one thread. Chunks of 32³ come 48 at a time, and each gets the same queries. */
public final class VoxelMatches {
    static final CppPeer OPENVDB = new CppPeer("openvdb");

    private static final CppPeer NANOVDB = new CppPeer("nanovdb");
    private static final Map<String, CppPeer> VDBS = Map.of("OpenVDB", OPENVDB, "NanoVDB", NANOVDB);
    private static final String[] PEERS = {"OpenVDB", "NanoVDB", "Minestom"};
    private static final VoxelFilter SOLID = VoxelFilter.nonZero();

    /** Each ray has left the volume by then. */
    private static final float RAY_LENGTH = 2;

    private final Lazy<Cubes> cubes;
    private final boolean isChunks;
    private final int count;

    private VoxelMatches(int levels, Supplier<Cubes> input) {
        cubes = new Lazy<>(input);
        isChunks = levels == 5;
        count = Cubes.countOf(levels);
    }

    public static List<Match> all() {
        var matches = new ArrayList<Match>();
        add(matches, "terrain", Cubes::terrain);
        if (Cubes.SCENES != null) {
            add(matches, "study", () -> Cubes.scene("bevy_study.vox"));
            add(matches, "store", () -> Cubes.scene("mmmm_scene_store8.vox"));
        }
        matches.add(new Match("voxels noise 128", List.of(noise(16), noise(300), noise(1 << 30))));
        return matches;
    }

    private static void add(List<Match> matches, String name, Supplier<Cubes> volume) {
        matches.add(new Match(
                "voxels " + name + " 32", new VoxelMatches(5, () -> volume.get().chunks()).contests()));
        matches.add(new Match("voxels " + name + " 256", new VoxelMatches(8, volume).contests()));
    }

    private static Contest noise(int distinct) {
        var input = new VoxelMatches(7, () -> Cubes.noise(7, distinct));
        return new Contest("build, " + (distinct > 1000 ? "any" : distinct) + " values")
                .enter("rebuild", 1, input::build)
                .enter("OpenVDB", 1, resources -> OPENVDB.bind("volumes_build", input.peer(resources, OPENVDB)))
                .goal("rebuild", 1, "OpenVDB");
    }

    private List<Contest> contests() {
        var contests = new ArrayList<>(List.of(sizes(), builds(), gets(), counts(), anys(), decodes(), rays()));
        if (isChunks) {
            contests.add(new Contest("20 edits")
                    .enter("set and repackage", count, this::edit)
                    .enter("build", count, this::build)
                    .goal("set and repackage", 0.5, "build"));
        }
        return contests;
    }

    private Contest sizes() {
        return withVdbs(Contest.ofSizes("bytes"), "volumes_bytes", 1, _ -> new long[0])
                .enter("octree", count, resources -> each(resources, Octree::encodedSize))
                .enter("Minestom", count, _ -> new Sections(cubes.get())::bytes)
                .goal("octree", 2.4, PEERS);
    }

    private Contest builds() {
        return withVdbs(new Contest("build").enter("rebuild", count, this::build), "volumes_build", 1, _ -> new long[0])
                .enter("Minestom", count, _ -> new Sections(cubes.get())::build)
                .goal("rebuild", 3, PEERS);
    }

    private Work build(Resources resources) {
        IntArray[] sources = sources(resources);
        Octree[] octrees = octrees(resources);
        return Work.of(
                () -> {
                    for (int i = 0; i < octrees.length; i++) {
                        octrees[i].rebuild(sources[i], cubes.get().levels(), VoxelOrder.LINEAR);
                    }
                },
                () -> 0);
    }

    private Work edit(Resources resources) {
        Allocator memory = resources.memory();
        ChunkEditor[] editors = Stream.of(octrees(resources))
                .map(octree -> ChunkEditor.deferred(memory, Chunk.of(memory, octree)))
                .toArray(ChunkEditor[]::new);
        int[] cells = cubes.get().cells(20);
        return Work.of(
                () -> {
                    for (ChunkEditor editor : editors) {
                        for (int i = 0; i < cells.length; i += 3) {
                            editor.set(
                                    0,
                                    cells[i],
                                    cells[i + 1],
                                    cells[i + 2],
                                    editor.get(0, cells[i], cells[i + 1], cells[i + 2]) ^ 1);
                        }
                        editor.repackage();
                    }
                },
                () -> 0);
    }

    private Contest gets() {
        int queries = isChunks ? 8192 : 1 << 18;
        Lazy<int[]> cells = new Lazy<>(() -> cubes.get().cells(queries));
        Contest contest = new Contest("random get")
                .enter("job", (long) count * queries, resources -> getInJobs(resources, cells.get()))
                .enter(
                        "calls",
                        (long) count * queries,
                        resources -> each(resources, octree -> sumOf(octree, cells.get())))
                .enter("Minestom", (long) count * queries, _ -> {
                    var sections = new Sections(cubes.get());
                    return () -> sections.sumOf(cells.get());
                });
        return withVdbs(contest, "volumes_get", queries, resources -> new long[] {resources.copy(cells.get()), queries})
                .goal("job", 2, PEERS)
                .goal("calls", isChunks ? 1 : 0, PEERS);
    }

    static long sumOf(Octree octree, int[] cells) {
        long sum = 0;
        for (int i = 0; i < cells.length; i += 3) {
            sum += octree.get(cells[i], cells[i + 1], cells[i + 2]);
        }
        return sum;
    }

    private Work getInJobs(Resources resources, int[] cells) {
        JobSystem jobs = resources.jobs(0);
        IntArray input = IntArray.copyOf(resources.memory(), cells);
        Octree[] octrees = octrees(resources);
        IntArray[] outputs = Stream.of(octrees)
                .map(_ -> IntArray.allocate(resources.memory(), cells.length / 3))
                .toArray(IntArray[]::new);
        Job[] gets = IntStream.range(0, count)
                .mapToObj(i -> VoxelJobs.on(octrees[i]).get(0, input, outputs[i]))
                .toArray(Job[]::new);
        return Work.of(
                () -> {
                    for (Job get : gets) {
                        jobs.complete(jobs.schedule(get));
                    }
                },
                () -> Stream.of(outputs)
                        .flatMapToInt(output -> IntStream.of(output.toArray()))
                        .asLongStream()
                        .sum());
    }

    private interface BoxQuery {
        long run(Octree octree, int[] boxes, int at);
    }

    private Contest boxes(String operation, Lazy<int[]> boxes, int queries, Function<Resources, BoxQuery> ours) {
        return new Contest(operation).enter("calls", (long) count * queries, resources -> {
            BoxQuery query = ours.apply(resources);
            int[] all = boxes.get();
            return each(resources, octree -> {
                long sum = 0;
                for (int at = 0; at < all.length; at += 6) {
                    sum += query.run(octree, all, at);
                }
                return sum;
            });
        });
    }

    private Lazy<int[]> largeBoxes(int queries) {
        return new Lazy<>(() -> cubes.get().boxes(queries, isChunks ? 8 : 16, isChunks ? 32 : 64));
    }

    private Contest counts() {
        int queries = isChunks ? 64 : 1024;
        Lazy<int[]> boxes = largeBoxes(queries);
        Contest contest = boxes(
                        "box count",
                        boxes,
                        queries,
                        _ -> (octree, b, i) ->
                                octree.count(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], SOLID))
                .enter(
                        "by hand on OpenVDB's masks",
                        (long) count * queries,
                        resources -> OPENVDB.bind(
                                "volumes_count_by_hand",
                                peer(resources, OPENVDB),
                                resources.copy(boxes.get()),
                                queries));
        return withVdbs(contest, "volumes_count", queries, resources ->
                        new long[] {resources.copy(boxes.get()), queries})
                .goal("calls", 10, PEERS)
                .goal("calls", 0, "by hand");
    }

    private Contest anys() {
        int queries = isChunks ? 512 : 16_384;
        var boxes = new Lazy<>(() -> cubes.get().boxes(queries, 1, 4));
        Contest contest = boxes(
                "small-box any",
                boxes,
                queries,
                _ -> (octree, b, i) ->
                        octree.any(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], SOLID) ? 1 : 0);
        return withVdbs(contest, "volumes_any", queries, resources -> new long[] {resources.copy(boxes.get()), queries})
                .goal("calls", 0, PEERS);
    }

    private Contest decodes() {
        int queries = isChunks ? 32 : 256;
        Lazy<int[]> boxes = largeBoxes(queries);
        return boxes("box decode", boxes, queries, resources -> {
                    IntArray target = IntArray.allocate(resources.memory(), 1 << 18);
                    return (octree, b, i) -> {
                        octree.decode(
                                0, b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], VoxelOrder.LINEAR, target);
                        return (long) target.get(0)
                                + target.get((b[i + 3] - b[i]) * (b[i + 4] - b[i + 1]) * (b[i + 5] - b[i + 2]) - 1);
                    };
                })
                .enter(
                        "OpenVDB",
                        (long) count * queries,
                        resources -> OPENVDB.bind(
                                "volumes_decode",
                                peer(resources, OPENVDB),
                                resources.copy(boxes.get()),
                                queries,
                                resources.copy(new int[1 << 18])))
                .goal("calls", 1.5, PEERS);
    }

    private Contest rays() {
        int queries = isChunks ? 1024 : 32_768;
        var rays = new Lazy<>(() -> cubes.get().rays(queries));
        Contest contest = new Contest("ray")
                .enter("calls", (long) count * queries, resources -> {
                    var hit = new RayHit();
                    return each(resources, octree -> cast(octree, rays.get(), hit));
                })
                .enter("job", (long) count * queries, resources -> castInJobs(resources, rays.get()));
        return withVdbs(contest, "volumes_cast", queries, resources -> new long[] {resources.copy(rays.get()), queries})
                .goal("calls", isChunks ? 0 : 2, PEERS)
                .goal("job", isChunks ? 0 : 2, PEERS);
    }

    private static long cast(Voxels voxels, float[] r, RayHit hit) {
        long sum = 0;
        for (int i = 0; i < r.length; i += 6) {
            sum += voxels.raycast(r[i], r[i + 1], r[i + 2], r[i + 3], r[i + 4], r[i + 5], RAY_LENGTH, SOLID, hit)
                    ? hit.value()
                    : 0;
        }
        return sum;
    }

    private Work castInJobs(Resources resources, float[] rays) {
        JobSystem jobs = resources.jobs(0);
        Float3Array origins = Float3Array.allocate(resources.memory(), rays.length / 6);
        Float3Array directions = Float3Array.allocate(resources.memory(), rays.length / 6);
        for (int i = 0; i < origins.length(); i++) {
            origins.copyFrom(rays, 6 * i, i, 1);
            directions.copyFrom(rays, 6 * i + 3, i, 1);
        }
        HitTable hits = HitTable.allocate(resources.memory());
        Job[] casts = Stream.of(octrees(resources))
                .map(octree -> VoxelJobs.on(octree).raycast(origins, directions, RAY_LENGTH, SOLID, hits))
                .toArray(Job[]::new);
        return () -> {
            long sum = 0;
            for (Job cast : casts) {
                jobs.complete(jobs.schedule(cast));
                for (int i = 0; i < hits.queries(); i++) {
                    sum += hits.count(i) > 0 ? hits.value(i, 0) : 0;
                }
            }
            return sum;
        };
    }

    /** Rays and counts on the terrain again, through a world of 32³ chunks. */
    static List<Contest> through(Lazy<Cubes> terrain, Function<Resources, Voxels> world) {
        var input = new VoxelMatches(8, terrain);
        var rays = new Lazy<>(() -> terrain.get().rays(32_768));
        Lazy<int[]> boxes = input.largeBoxes(1024);
        Contest casts = new Contest("ray").enter("streamed", 32_768, resources -> {
            Voxels voxels = world.apply(resources);
            var hit = new RayHit();
            return () -> cast(voxels, rays.get(), hit);
        });
        Contest counts = new Contest("box count").enter("streamed", 1024, resources -> {
            Voxels voxels = world.apply(resources);
            int[] b = boxes.get();
            return () -> {
                long sum = 0;
                for (int i = 0; i < b.length; i += 6) {
                    sum += voxels.count(b[i], b[i + 1], b[i + 2], b[i + 3], b[i + 4], b[i + 5], SOLID);
                }
                return sum;
            };
        });
        return List.of(
                input.withVdbs(casts, "volumes_cast", 32_768, resources ->
                                new long[] {resources.copy(rays.get()), 32_768})
                        .goal("streamed", 1, PEERS),
                input.withVdbs(counts, "volumes_count", 1024, resources ->
                                new long[] {resources.copy(boxes.get()), 1024})
                        .goal("streamed", 1, PEERS));
    }

    private Contest withVdbs(Contest contest, String function, int queries, Function<Resources, long[]> arguments) {
        new TreeMap<>(VDBS)
                .forEach((name, library) -> contest.enter(
                        name,
                        (long) count * queries,
                        resources -> library.bind(
                                function,
                                LongStream.concat(
                                                LongStream.of(peer(resources, library)),
                                                LongStream.of(arguments.apply(resources)))
                                        .toArray())));
        return contest;
    }

    private long peer(Resources resources, CppPeer library) {
        return library.create(
                resources,
                "volumes",
                resources.copy(cubes.get().values()),
                cubes.get().side(),
                count);
    }

    private Work each(Resources resources, ToLongFunction<Octree> work) {
        Octree[] octrees = octrees(resources);
        return () -> {
            long sum = 0;
            for (Octree octree : octrees) {
                sum += work.applyAsLong(octree);
            }
            return sum;
        };
    }

    private IntArray[] sources(Resources resources) {
        IntArray all = IntArray.copyOf(resources.memory(), cubes.get().values());
        int cells = cubes.get().cellsEach();
        return IntStream.range(0, count)
                .mapToObj(i -> all.slice(i * cells, (i + 1) * cells))
                .toArray(IntArray[]::new);
    }

    private Octree[] octrees(Resources resources) {
        return Stream.of(sources(resources))
                .map(dense ->
                        Octree.encode(resources.memory(), dense, cubes.get().levels(), VoxelOrder.LINEAR))
                .toArray(Octree[]::new);
    }
}
