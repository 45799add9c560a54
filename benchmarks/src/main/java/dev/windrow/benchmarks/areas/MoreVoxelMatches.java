package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.runtime.memory.ShortArray;
import dev.windrow.samples.scene.Terrain;
import dev.windrow.voxel.octree.Face;
import dev.windrow.voxel.octree.Neighborhood;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.RayHit;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelHit;
import dev.windrow.voxel.octree.VoxelHits;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.octree.Voxels;
import dev.windrow.voxel.world.StreamedWorld;
import dev.windrow.voxel.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;

/** The voxel queries that no peer has, against loops over a dense array. Values are 16-bit ids. */
public final class MoreVoxelMatches {
    private static final int LEVELS = 7;
    private static final int SIDE = 1 << LEVELS;
    private static final int QUERIES = 2048;
    private static final int MARGIN = 12;
    private static final VoxelFilter SOLID = VoxelFilter.nonZero();

    private final boolean inWorld;
    private final Lazy<short[]> cells;
    private final int[] at =
            new Random(1).ints(3 * QUERIES, MARGIN, SIDE - MARGIN).toArray();

    private interface Query {
        long at(int x, int y, int z);
    }

    private MoreVoxelMatches(boolean inWorld, int materials) {
        this.inWorld = inWorld;
        cells = new Lazy<>(() -> {
            var terrain = new Terrain(2);
            var random = new Random(1);
            var ids = new short[SIDE * SIDE * SIDE];
            for (int column = 0; column < SIDE * SIDE; column++) {
                int ground = terrain.ground(column >> LEVELS, column % SIDE);
                for (int z = 0; z < SIDE; z++) {
                    int material = terrain.material(column >> LEVELS, column % SIDE, z / 2, ground);
                    // One solid cell in thirty is one of the many rare materials.
                    ids[column * SIDE + z] = (short)
                            (material != 0 && materials > 0 && random.nextInt(30) == 0
                                    ? 6 + random.nextInt(materials)
                                    : material);
                }
            }
            return ids;
        });
    }

    public static List<Match> all() {
        return List.of(of("voxels more, 600 ids", false, 600), of("world more, 5 ids", true, 0));
    }

    public static Match of(String name, boolean inWorld, int rareMaterials) {
        var voxels = new MoreVoxelMatches(inWorld, rareMaterials);
        var contests = new ArrayList<>(List.of(
                voxels.countOne(),
                voxels.hits(),
                voxels.decode(),
                voxels.nearest(),
                voxels.sweep(),
                voxels.height(),
                voxels.window()));
        if (inWorld) {
            contests.add(voxels.dig());
        }
        return new Match(name, contests);
    }

    private Voxels voxels(Resources resources) {
        Octree octree = Octree.encode(
                resources.memory(), ShortArray.copyOf(resources.memory(), cells.get()), LEVELS, VoxelOrder.LINEAR);
        if (!inWorld) {
            return octree;
        }
        StreamedWorld world =
                resources.closing(StreamedWorld.builder().valueBytes(2).open());
        world.paste(0, 0, 0, 0, octree, VoxelFilter.all());
        world.repackage(Integer.MAX_VALUE);
        return world;
    }

    private Contest duel(String operation, BiFunction<Resources, Voxels, Query> ours, Function<short[], Query> plain) {
        return Duel.of(
                operation,
                "calls",
                QUERIES,
                resources -> everywhere(ours.apply(resources, voxels(resources))),
                () -> everywhere(plain.apply(cells.get())));
    }

    private Work everywhere(Query query) {
        return () -> {
            long sum = 0;
            for (int i = 0; i < at.length; i += 3) {
                sum += query.at(at[i], at[i + 1], at[i + 2]);
            }
            return sum;
        };
    }

    private static int index(int x, int y, int z) {
        return (x * SIDE + y) * SIDE + z;
    }

    private Contest countOne() {
        VoxelFilter soil = VoxelFilter.equalTo(2);
        return duel(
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
    }

    private Contest hits() {
        VoxelFilter grass = VoxelFilter.equalTo(3);
        var hits = new VoxelHits(4096);
        var found = new int[4096];
        return duel(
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
    }

    /** A chunk with its border, as a mesher takes it. */
    private Contest decode() {
        var copy = new short[18 * 18 * 18];
        return duel(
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
    }

    private Contest nearest() {
        var hit = new VoxelHit();
        return duel(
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
    }

    /** A character takes a step while it falls. The answer is the thousandths of the motion that are free. */
    private Contest sweep() {
        var hit = new RayHit();
        return duel(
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
    }

    private Contest height() {
        return duel(
                "column height",
                (_, voxels) -> (x, y, _) -> voxels.columnHeight(x, y, 0, Face.POSITIVE_Z, SIDE, SOLID),
                ids -> (x, y, _) -> {
                    int height = SIDE;
                    while (height > 0 && ids[index(x, y, height - 1)] == 0) {
                        height--;
                    }
                    return height;
                });
    }

    /** After one sphere in 16, the world also encodes the chunk that has waited longest. */
    private Contest dig() {
        return duel(
                "fill a sphere of radius 3",
                (_, voxels) -> (x, y, z) -> {
                    var world = (World) voxels;
                    world.fillSphere(0, x, y, z, 3, 7);
                    world.repackage(x % 16 == 0 ? 1 : 0);
                    return world.get(0, x + 2, y + 2, z + 2);
                },
                original -> {
                    short[] ids = original.clone();
                    return (x, y, z) -> {
                        for (int dx = -3; dx <= 3; dx++) {
                            for (int dy = -3; dy <= 3; dy++) {
                                for (int dz = -3; dz <= 3; dz++) {
                                    if (dx * dx + dy * dy + dz * dz <= 9) {
                                        ids[index(x + dx, y + dy, z + dz)] = 7;
                                    }
                                }
                            }
                        }
                        return ids[index(x + 2, y + 2, z + 2)];
                    };
                });
    }

    /** The rival is the same world with no window. */
    private Contest window() {
        Function<Voxels, Query> direct = voxels -> (x, y, z) -> voxels.get(0, x, y, z);
        return new Contest("step, then read 7³")
                .enter("neighbourhood", 100, resources -> {
                    Voxels voxels = voxels(resources);
                    Neighborhood window = Neighborhood.allocate(resources.memory(), 8);
                    return () -> walk(x -> window.moveTo(voxels, 0, x, 60, 50), (x, y, z) -> window.get(x, y, z));
                })
                .enter("get", 100, resources -> {
                    Query query = direct.apply(voxels(resources));
                    return () -> walk(_ -> {}, query);
                })
                .goal("neighbourhood", 1, "get");
    }

    private static long walk(IntConsumer move, Query query) {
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
