package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.voxel.chunk.Chunk;
import dev.windrow.voxel.chunk.DenseChunk;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.world.BoundedWorld;
import dev.windrow.voxel.world.StreamedWorld;
import dev.windrow.voxel.world.World;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.agrona.IoUtil;

/** A streamed world of 32³ terrain chunks: reading it, and saving and loading it. */
public final class WorldMatches {
    private static final int GETS = 1 << 18;
    private static final int STORED_CHUNKS = 10_000;

    /** The stored chunks lie in a slab of 50 by 50 by 4. */
    private static final int ACROSS = 50;

    private static final int DEEP = STORED_CHUNKS / ACROSS / ACROSS;

    private final Lazy<Cubes> terrain = new Lazy<>(Cubes::terrain);
    private final Lazy<Cubes> samples = new Lazy<>(() -> terrain.get().chunks());

    private WorldMatches() {}

    public static List<Match> all() {
        var matches = new WorldMatches();
        return List.of(
                new Match(
                        "world terrain 256",
                        Stream.concat(
                                        Stream.of(matches.gets()),
                                        VoxelMatches.through(
                                                matches.terrain,
                                                resources -> matches.filled(
                                                        resources,
                                                        StreamedWorld.builder().open()))
                                                .stream())
                                .toList()),
                new Match("world 10k chunks", List.of(matches.saves(), matches.loads())));
    }

    private Contest gets() {
        var cells = new Lazy<>(() -> terrain.get().cells(GETS));
        return new Contest("random get")
                .enter(
                        "streamed",
                        GETS,
                        resources -> gets(resources, StreamedWorld.builder().open(), cells.get()))
                .enter("bounded", GETS, resources -> {
                    BoundedWorld world = BoundedWorld.builder().open();
                    world.markEmpty(0, 0, 0, 3);
                    return gets(resources, world, cells.get());
                })
                .enter("one chunk of 256", GETS, resources -> {
                    Octree whole = whole(resources);
                    return () -> VoxelMatches.sumOf(whole, cells.get());
                })
                .enter(
                        "OpenVDB",
                        GETS,
                        resources -> VoxelMatches.OPENVDB.bind(
                                "volumes_get",
                                VoxelMatches.OPENVDB.create(
                                        resources,
                                        "volumes",
                                        resources.copy(terrain.get().values()),
                                        256,
                                        1),
                                resources.copy(cells.get()),
                                GETS))
                .goal("streamed", 0.5, "one chunk")
                .goal("streamed", 1, "OpenVDB")
                .goal("bounded", 1, "OpenVDB");
    }

    private Octree whole(Resources resources) {
        return Octree.encode(
                resources.memory(),
                IntArray.copyOf(resources.memory(), terrain.get().values()),
                8,
                VoxelOrder.LINEAR);
    }

    private World filled(Resources resources, World world) {
        resources.closing(world).paste(0, 0, 0, 0, whole(resources), VoxelFilter.all());
        world.repackage(Integer.MAX_VALUE);
        return world;
    }

    private Work gets(Resources resources, World world, int[] cells) {
        filled(resources, world);
        return () -> {
            long sum = 0;
            for (int i = 0; i < cells.length; i += 3) {
                sum += world.get(0, cells[i], cells[i + 1], cells[i + 2]);
            }
            return sum;
        };
    }

    private Contest saves() {
        return new Contest("save, then load")
                .enter("world", STORED_CHUNKS, resources -> {
                    Chunk[] chunks = chunks(resources);
                    Path folder = folder(resources);
                    return () -> save(chunks, folder) + load(folder);
                })
                .enter("a file a chunk", STORED_CHUNKS, resources -> {
                    Chunk[] chunks = chunks(resources);
                    Path folder = folder(resources);
                    return () ->
                            FilePerChunk.save(chunks, STORED_CHUNKS, folder) + FilePerChunk.load(STORED_CHUNKS, folder);
                })
                .goal("world", 2, "a file");
    }

    private Contest loads() {
        return new Contest("load")
                .enter("world", STORED_CHUNKS, resources -> {
                    Path folder = folder(resources);
                    save(chunks(resources), folder);
                    return () -> load(folder);
                })
                .enter("a file a chunk", STORED_CHUNKS, resources -> {
                    Path folder = folder(resources);
                    FilePerChunk.save(chunks(resources), STORED_CHUNKS, folder);
                    return () -> FilePerChunk.load(STORED_CHUNKS, folder);
                })
                .goal("world", 0, "a file");
    }

    private static long save(Chunk[] chunks, Path folder) {
        try (var world = StreamedWorld.builder().directory(folder).open()) {
            for (int i = 0; i < STORED_CHUNKS; i++) {
                world.setChunk(i / DEEP / ACROSS, i / DEEP % ACROSS, i % DEEP, chunks[i % chunks.length]);
            }
            return world.saveAll();
        }
    }

    private static long load(Path folder) {
        long sum = 0;
        try (var world = StreamedWorld.builder().directory(folder).open()) {
            for (int i = 0; i < STORED_CHUNKS; i++) {
                sum += world.get(0, 32L * (i / DEEP / ACROSS), 32L * (i / DEEP % ACROSS), 32L * (i % DEEP));
            }
        }
        return sum;
    }

    private Chunk[] chunks(Resources resources) {
        MemorySegment values = MemorySegment.ofArray(samples.get().values());
        long bytes = DenseChunk.byteSize(5, 1, 4);
        return IntStream.range(0, samples.get().count())
                .mapToObj(i -> DenseChunk.wrap(values.asSlice(i * bytes, bytes), 5, 1, 4, VoxelOrder.LINEAR)
                        .encode(resources.memory()))
                .toArray(Chunk[]::new);
    }

    private static Path folder(Resources resources) {
        try {
            Path folder = Files.createTempDirectory("windrow");
            resources.closing(() -> IoUtil.delete(folder.toFile(), false));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
