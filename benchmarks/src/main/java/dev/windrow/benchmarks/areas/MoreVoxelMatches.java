package dev.windrow.benchmarks.areas;

import static dev.windrow.benchmarks.areas.Landscape.SIDE;
import static dev.windrow.benchmarks.areas.Landscape.SPOTS;
import static dev.windrow.benchmarks.areas.Landscape.index;

import dev.windrow.benchmarks.areas.Landscape.Action;
import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.collections.list.IntList;
import dev.windrow.kernels.jobs.VoxelJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.ShortArray;
import dev.windrow.voxel.octree.Face;
import dev.windrow.voxel.octree.HitTable;
import dev.windrow.voxel.octree.Neighborhood;
import dev.windrow.voxel.octree.RayHit;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelHit;
import dev.windrow.voxel.octree.VoxelHits;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.octree.Voxels;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/** The voxel queries that no peer has, against loops over a dense array. Values are 16-bit ids. */
public final class MoreVoxelMatches {

    private static final VoxelFilter SOLID = VoxelFilter.nonZero();

    private final boolean inWorld;
    private final Landscape land;

    private MoreVoxelMatches(boolean inWorld, int rareMaterials) {
        this.inWorld = inWorld;
        land = new Landscape(rareMaterials);
    }

    public static List<Match> all() {
        return List.of(of("voxels more, 600 ids", false, 600), of("world more, 5 ids", true, 0));
    }

    public static Match of(String name, boolean inWorld, int rareMaterials) {
        var voxels = new MoreVoxelMatches(inWorld, rareMaterials);
        return new Match(
                name,
                List.of(
                        voxels.countOne(),
                        voxels.hits(),
                        voxels.decode(),
                        voxels.nearest(),
                        voxels.sweep(),
                        voxels.height(),
                        voxels.window()));
    }

    private Voxels voxels(Resources resources) {
        return inWorld ? land.world(resources) : land.octree(resources);
    }

    private Contest duel(
            String operation, BiFunction<Resources, Voxels, Action> ours, Function<short[], Action> plain) {
        return land.duel(operation, resources -> ours.apply(resources, voxels(resources)), plain);
    }

    /** Enters the same queries as one job, whose answer for each is read afterwards. */
    private Contest withJob(Contest calls, BiFunction<Allocator, VoxelJobs, Batch> batch) {
        return calls.enter("job", SPOTS, resources -> {
                    Batch made = batch.apply(resources.memory(), VoxelJobs.on(voxels(resources)));
                    return Duel.job(
                            resources,
                            made.job,
                            () -> IntStream.range(0, SPOTS)
                                    .mapToLong(made.answer)
                                    .sum());
                })
                .goal("job", 1, Duel.PLAIN);
    }

    private record Batch(Job job, IntToLongFunction answer) {}

    /** Returns each spot once for each offset, moved by that along all axes. */
    private IntArray spots(Allocator memory, int... offsets) {
        return IntArray.copyOf(
                memory,
                IntStream.range(0, 3 * SPOTS * offsets.length)
                        .map(i -> land.spots[i / 3 / offsets.length * 3 + i % 3] + offsets[i / 3 % offsets.length])
                        .toArray());
    }

    private static Float3Array repeated(Allocator memory, float x, float y, float z) {
        Float3Array vectors = Float3Array.allocate(memory, SPOTS);
        IntStream.range(0, SPOTS).forEach(i -> vectors.set(i, x, y, z));
        return vectors;
    }

    private Contest countOne() {
        VoxelFilter soil = VoxelFilter.equalTo(2);
        Contest calls = duel(
                "count one id in 20³",
                (_, voxels) -> (x, y, z) -> voxels.count(x - 10, y - 10, z - 10, x + 10, y + 10, z + 10, soil),
                ids -> (x, y, z) -> {
                    int count = 0;
                    for (int row = 0; row < 400; row++) {
                        for (int i = index(x - 10 + row / 20, y - 10 + row % 20, z - 10), end = i + 20; i < end; i++) {
                            count += ids[i] == 2 ? 1 : 0;
                        }
                    }
                    return count;
                });
        return withJob(calls, (memory, jobs) -> {
            IntList counts = IntList.allocate(memory);
            return new Batch(jobs.count(spots(memory, -10, 10), soil, counts), counts::get);
        });
    }

    private Contest hits() {
        VoxelFilter grass = VoxelFilter.equalTo(3);
        var hits = new VoxelHits(4096);
        var found = new int[4096];
        Contest calls = duel(
                "list one id in 16³",
                (_, voxels) -> (x, y, z) -> voxels.hits(x - 8, y - 8, z - 8, x + 8, y + 8, z + 8, grass, hits),
                ids -> (x, y, z) -> {
                    int count = 0;
                    for (int row = 0; row < 256; row++) {
                        for (int i = index(x - 8 + row / 16, y - 8 + row % 16, z - 8), end = i + 16; i < end; i++) {
                            if (ids[i] == 3) {
                                found[count++] = i;
                            }
                        }
                    }
                    return count;
                });
        return withJob(calls, (memory, jobs) -> {
            HitTable table = HitTable.allocate(memory);
            return new Batch(jobs.hits(spots(memory, -8, 8), grass, 1024, table), table::count);
        });
    }

    /** A chunk with its border, as a mesher takes it. */
    private Contest decode() {
        var copy = new short[18 * 18 * 18];
        Contest calls = duel(
                "decode 18³ to shorts",
                (resources, voxels) -> {
                    ShortArray target = ShortArray.allocate(resources.memory(), copy.length);
                    return (x, y, z) -> {
                        voxels.decode(0, x - 9, y - 9, z - 9, x + 9, y + 9, z + 9, VoxelOrder.LINEAR, target);
                        return target.get(3000);
                    };
                },
                ids -> (x, y, z) -> {
                    for (int row = 0; row < 18 * 18; row++) {
                        System.arraycopy(ids, index(x - 9 + row / 18, y - 9 + row % 18, z - 9), copy, 18 * row, 18);
                    }
                    return copy[3000];
                });
        return withJob(calls, (memory, jobs) -> {
            ShortArray target = ShortArray.allocate(memory, SPOTS * copy.length);
            return new Batch(
                    jobs.decode(0, spots(memory, -9), 18, 18, 18, VoxelOrder.LINEAR, target),
                    i -> target.get(i * copy.length + 3000));
        });
    }

    private Contest nearest() {
        var hit = new VoxelHit();
        Contest calls = duel(
                "nearest within 10",
                (_, voxels) -> (x, y, z) ->
                        voxels.nearest(x, y, z, 10, SOLID, hit) ? Math.round(hit.distance() * hit.distance()) : 101,
                ids -> (x, y, z) -> {
                    int best = ids[index(x, y, z)] != 0 ? 0 : 101;
                    for (int row = 0; row < 21 * 21 && best > 0; row++) {
                        int dx = row / 21 - 10;
                        int dy = row % 21 - 10;
                        for (int dz = -10; dz <= 10 && dx * dx + dy * dy < best; dz++) {
                            if (ids[index(x + dx, y + dy, z + dz)] != 0) {
                                best = Math.min(best, dx * dx + dy * dy + dz * dz);
                            }
                        }
                    }
                    return best;
                });
        return withJob(calls, (memory, jobs) -> {
            HitTable table = HitTable.allocate(memory);
            return new Batch(
                    jobs.from(spots(memory, 0)).nearest(repeated(memory, 0.5f, 0.5f, 0.5f), 10, SOLID, table),
                    i -> table.isHit(i) ? Math.round(table.distance(i) * table.distance(i)) : 101);
        });
    }

    /** A character takes a step while it falls. The answer is the thousandths of the motion that are free. */
    private Contest sweep() {
        var hit = new RayHit();
        Contest calls = duel(
                "sweep a character",
                (_, voxels) -> (x, y, z) ->
                        voxels.sweep(x, y, z, 0.25f, 0.25f, 0.25f, 0.875f, 0.875f, 2, 0.5f, 0.25f, -1, SOLID, hit)
                                ? (long) (1000 * hit.distance())
                                : 1000,
                ids -> (x, y, z) -> {
                    float first = 1;
                    for (int i = 0; i < 2 * 2 * 3; i++) {
                        int dx = i / 6;
                        int dy = i / 3 % 2;
                        int dz = i % 3 - 1;
                        if (ids[index(x + dx, y + dy, z + dz)] != 0) {
                            float entry =
                                    Math.max(Math.max((dx - 0.875f) / 0.5f, (dy - 0.875f) / 0.25f), 0.25f - (dz + 1));
                            float exit = Math.min(Math.min((dx + 0.75f) / 0.5f, (dy + 0.75f) / 0.25f), 2 - dz);
                            first = entry < exit ? Math.min(first, Math.max(entry, 0)) : first;
                        }
                    }
                    return (long) (1000 * first);
                });
        return withJob(calls, (memory, jobs) -> {
            HitTable table = HitTable.allocate(memory);
            Job job = jobs.from(spots(memory, 0))
                    .sweep(
                            repeated(memory, 0.25f, 0.25f, 0.25f),
                            repeated(memory, 0.875f, 0.875f, 2),
                            repeated(memory, 0.5f, 0.25f, -1),
                            SOLID,
                            table);
            return new Batch(job, i -> table.isHit(i) ? (long) (1000 * table.distance(i)) : 1000);
        });
    }

    private Contest height() {
        Contest calls = duel(
                "column height",
                (_, voxels) -> (x, y, _) -> voxels.columnHeight(x, y, 0, Face.POSITIVE_Z, SIDE, SOLID),
                ids -> (x, y, _) -> {
                    int height = SIDE;
                    while (height > 0 && ids[index(x, y, height - 1)] == 0) {
                        height--;
                    }
                    return height;
                });
        return withJob(calls, (memory, jobs) -> {
            IntArray bases = spots(memory, 0);
            IntStream.range(0, SPOTS).forEach(i -> bases.set(3 * i + 2, 0));
            IntList heights = IntList.allocate(memory);
            return new Batch(jobs.columnHeight(bases, Face.POSITIVE_Z, SIDE, SOLID, heights), heights::get);
        });
    }

    /** The rival is the same world with no window. */
    private Contest window() {
        Function<Voxels, Action> direct = voxels -> (x, y, z) -> voxels.get(0, x, y, z);
        return new Contest("step, then read 7³")
                .enter("neighbourhood", 100, resources -> {
                    Voxels voxels = voxels(resources);
                    Neighborhood window = Neighborhood.allocate(resources.memory(), 8);
                    IntConsumer move = x -> window.moveTo(voxels, 0, x, 60, 50);
                    Action read = window::get;
                    return () -> walk(move, read);
                })
                .enter("get", 100, resources -> {
                    Action query = direct.apply(voxels(resources));
                    return () -> walk(_ -> {}, query);
                })
                .goal("neighbourhood", 1, "get");
    }

    private static long walk(IntConsumer move, Action query) {
        long sum = 0;
        for (int step = 10; step < 110; step++) {
            move.accept(step);
            for (int x = step - 3; x <= step + 3; x++) {
                for (int y = 57; y <= 63; y++) {
                    for (int z = 47; z <= 53; z++) {
                        sum += query.at(x, y, z);
                    }
                }
            }
        }
        return sum;
    }
}
