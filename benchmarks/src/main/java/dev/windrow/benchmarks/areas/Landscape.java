package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.runtime.memory.ShortArray;
import dev.windrow.samples.scene.Terrain;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.world.StreamedWorld;
import java.util.Random;
import java.util.function.Function;

/** A cube of terrain with 16-bit ids, and cells all over it to query or edit. */
final class Landscape {
    static final int LEVELS = 7;
    static final int SIDE = 1 << LEVELS;
    static final int SPOTS = 2048;

    private static final int MARGIN = 12;

    /** Three coordinates each. */
    final int[] spots = new Random(1).ints(3 * SPOTS, MARGIN, SIDE - MARGIN).toArray();

    private final Lazy<short[]> cells;

    interface Action {
        long at(int x, int y, int z);
    }

    Landscape(int rareMaterials) {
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
                            (material != 0 && rareMaterials > 0 && random.nextInt(30) == 0
                                    ? 6 + random.nextInt(rareMaterials)
                                    : material);
                }
            }
            return ids;
        });
    }

    static int index(int x, int y, int z) {
        return (x * SIDE + y) * SIDE + z;
    }

    short[] copy() {
        return cells.get().clone();
    }

    Octree octree(Resources resources) {
        return Octree.encode(
                resources.memory(), ShortArray.copyOf(resources.memory(), cells.get()), LEVELS, VoxelOrder.LINEAR);
    }

    StreamedWorld world(Resources resources) {
        StreamedWorld world =
                resources.closing(StreamedWorld.builder().valueBytes(2).open());
        world.paste(0, 0, 0, 0, octree(resources), VoxelFilter.all());
        world.repackage(Integer.MAX_VALUE);
        return world;
    }

    /** Each side acts at every spot. The rival works on a dense array. */
    Contest duel(String operation, Function<Resources, Action> ours, Function<short[], Action> plain) {
        return Duel.of(
                operation,
                "calls",
                SPOTS,
                resources -> everywhere(ours.apply(resources)),
                () -> everywhere(plain.apply(copy())));
    }

    Work everywhere(Action action) {
        return () -> {
            long sum = 0;
            for (int i = 0; i < spots.length; i += 3) {
                sum += action.at(spots[i], spots[i + 1], spots[i + 2]);
            }
            return sum;
        };
    }
}
