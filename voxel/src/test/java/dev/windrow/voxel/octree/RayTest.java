package dev.windrow.voxel.octree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.voxel.world.BoundedWorld;
import dev.windrow.voxel.world.StreamedWorld;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rays that stress the order of their crossings, in volumes with many nodes, against a plain walk. */
class RayTest {
    private final Random random = new Random(5);
    private final RayHit hit = new RayHit();

    @ParameterizedTest
    @CsvSource({"4, 20, 4", "5, 100, 8", "7, 150, 16", "8, 3000, 64"})
    void raysNearEdgesAndOfAnySlopeMatchAPlainWalk(int levels, int cellsPerSpeck, int chunkSide) {

        var dense = new Dense(levels, 1);
        random.ints(dense.lows.length / cellsPerSpeck, 0, dense.lows.length)
                // Some bricks at either end of each axis stay empty.
                .filter(i -> levels < 7
                        || IntStream.range(0, 3)
                                .map(axis -> (i >> (axis * levels)) % dense.side)
                                .allMatch(place -> place >= 16 && place < dense.side - 40))
                .filter(i -> (i >> 4) % 3 != 0)
                .forEach(i -> dense.lows[i] = random.nextInt(1, 6));
        // A solid chunk, and an empty one.
        int side = chunkSide;
        Dense.forEach(
                new int[] {side, side, side, 3 * side, 2 * side, 2 * side},
                (x, y, z) -> dense.lows[dense.index(x, y, z)] = x < 2 * side ? 3 : 0);
        try (var memory = Allocator.persistent();
                var streamed = StreamedWorld.builder()
                        .chunkSide(chunkSide)
                        .valueBytes(1)
                        .open();
                var bounded = BoundedWorld.builder()
                        .chunkSide(chunkSide)
                        .valueBytes(1)
                        .depth(7)
                        .open()) {
            var values = new byte[dense.lows.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = (byte) dense.lows[i];
            }
            Octree octree = Octree.encode(memory, ByteArray.copyOf(memory, values), levels, VoxelOrder.LINEAR);
            bounded.markEmpty(0, 0, 0, 7);
            bounded.paste(0, 0, 0, 0, octree, VoxelFilter.nonZero());
            streamed.paste(0, 0, 0, 0, octree, VoxelFilter.nonZero());
            for (Voxels voxels : List.of(octree, bounded, streamed)) {
                int hits = 0;
                for (int ray = 0; ray < 10_000; ray++) {
                    hits += check(voxels, dense) ? 1 : 0;
                }
                assertThat(hits).isBetween(300, 9700);
            }
        }
    }

    private boolean check(Voxels voxels, Dense dense) {
        float[] from = new float[3];
        float[] along = new float[3];
        int style = random.nextInt(4);
        float scale = random.nextInt(4) == 0 ? Math.scalb(1f, random.nextInt(-60, 60)) : 1;
        for (int axis = 0; axis < 3; axis++) {
            float place = random.nextFloat(-4, dense.side + 4);
            from[axis] = style == 0 || random.nextInt(3) == 0 ? nudged(Math.round(2 * place) / 2f) : place;
            along[axis] = scale
                    * switch (style) {
                        case 0 -> nudged(random.nextInt(-3, 4));
                        case 1 -> Math.scalb(random.nextFloat(-1, 1), -random.nextInt(30));
                        case 2 -> random.nextInt(dense.side) - from[axis];
                        default -> random.nextFloat(-1, 1);
                    };
        }
        float fastest = Math.max(Math.abs(along[0]), Math.max(Math.abs(along[1]), Math.abs(along[2])));
        if (fastest == 0) {
            return false;
        }
        float reach = !(voxels instanceof StreamedWorld) && random.nextBoolean()
                ? Float.POSITIVE_INFINITY
                : random.nextInt(dense.side) / fastest;
        VoxelFilter filter = random.nextBoolean() ? VoxelFilter.nonZero() : VoxelFilter.masked(1, 1);
        boolean found = voxels.raycast(from[0], from[1], from[2], along[0], along[1], along[2], reach, filter, hit);
        assertEquals(
                dense.raycast(from, along, reach, filter),
                found ? new Dense.Hit(hit.x(), hit.y(), hit.z(), hit.distance(), hit.face()) : null,
                () -> Arrays.toString(from) + Arrays.toString(along) + reach);
        return found;
    }

    private float nudged(float value) {
        return random.nextBoolean() ? value : value + Math.scalb(random.nextFloat(-1, 1), -random.nextInt(8, 26));
    }
}
