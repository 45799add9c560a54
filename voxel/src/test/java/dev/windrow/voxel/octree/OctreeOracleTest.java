package dev.windrow.voxel.octree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.windrow.runtime.memory.Allocator;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every query at every width and many sizes, against a dense array. */
class OctreeOracleTest {
    private final RayHit hit = new RayHit();

    static Stream<Arguments> shapes() {
        return IntStream.rangeClosed(0, 6)
                .boxed()
                .flatMap(levels -> IntStream.of(1, 2, 4, 8, 16).mapToObj(bytes -> Arguments.of(levels, bytes)));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void queriesMatch(int levels, int valueBytes) {
        var random = new Random(31L * levels + valueBytes);
        for (Dense.Fill fill : Dense.Fill.values()) {
            try (var memory = Allocator.persistent()) {
                Dense dense = Dense.of(levels, valueBytes, fill, random);
                Octree octree =
                        Octree.encode(memory, dense.toArray(memory, VoxelOrder.LINEAR), levels, VoxelOrder.LINEAR);
                assertThat(octree.encodedSize()).isLessThanOrEqualTo(8L + (long) valueBytes * dense.lows.length);
                for (VoxelOrder order : new VoxelOrder[] {VoxelOrder.MORTON, VoxelOrder.X_FASTEST}) {
                    assertThat(bytesOf(Octree.encode(memory, dense.toArray(memory, order), levels, order)))
                            .isEqualTo(bytesOf(octree));
                }
                check(octree, dense, random);
            }
        }
    }

    static byte[] bytesOf(Octree octree) {
        var bytes = new byte[(int) octree.encodedSize()];
        octree.copyEncodedTo(MemorySegment.ofArray(bytes));
        return bytes;
    }

    private void check(Octree octree, Dense dense, Random random) {
        dense.forEach((x, y, z) -> {
            assertEquals(dense.lows[dense.index(x, y, z)], octree.getLong(x, y, z));
            assertEquals(dense.highs[dense.index(x, y, z)], octree.getHigh(x, y, z));
        });
        for (int round = 0; round < 60; round++) {
            int[] box = dense.randomBox(random);
            VoxelFilter filter = dense.randomFilter(random);
            long expected = dense.count(box, filter);
            String what = Arrays.toString(box) + filter;
            assertEquals(expected, octree.count(box[0], box[1], box[2], box[3], box[4], box[5], filter), what);
            assertEquals(expected > 0, octree.any(box[0], box[1], box[2], box[3], box[4], box[5], filter), what);
        }
        for (int round = 0; round < 400; round++) {
            checkRay(octree, dense, random);
        }
    }

    /** Half of the rays use round numbers, so that they start on faces, run along them, and pass through corners. */
    private void checkRay(Octree octree, Dense dense, Random random) {
        boolean round = random.nextBoolean();
        var from = new float[3];
        var along = new float[3];
        for (int axis = 0; axis < 3; axis++) {
            from[axis] = round
                    ? random.nextInt(-dense.side, 3 * dense.side + 1) / 2f
                    : dense.side * random.nextFloat(-0.4f, 1.4f);
            along[axis] = round ? random.nextInt(-3, 4) : (float) random.nextGaussian();
        }
        if (along[0] == 0 && along[1] == 0 && along[2] == 0) {
            return;
        }
        float reach = random.nextBoolean() ? Float.POSITIVE_INFINITY : random.nextInt(2 * dense.side) / 2f;
        VoxelFilter filter = dense.randomFilter(random);
        boolean found = octree.raycast(from[0], from[1], from[2], along[0], along[1], along[2], reach, filter, hit);
        assertEquals(
                dense.raycast(from, along, reach, filter),
                found ? new Dense.Hit(hit.x(), hit.y(), hit.z(), hit.distance(), hit.face()) : null,
                () -> Arrays.toString(from) + Arrays.toString(along) + reach + filter);
        if (found) {
            assertEquals(dense.lows[dense.index(hit.x(), hit.y(), hit.z())], hit.longValue());
        }
    }
}
