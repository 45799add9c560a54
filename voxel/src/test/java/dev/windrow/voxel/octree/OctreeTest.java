package dev.windrow.voxel.octree;

import static dev.windrow.voxel.octree.VoxelFilter.nonZero;
import static dev.windrow.voxel.octree.VoxelOrder.LINEAR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatIndexOutOfBoundsException;
import static org.assertj.core.api.Assertions.within;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OctreeTest {
    private final Allocator memory = Allocator.persistent();
    private final RayHit hit = new RayHit();

    @AfterEach
    void close() {
        memory.close();
    }

    private Octree withSolid(int x, int y, int z) {
        IntArray dense = IntArray.allocate(memory, 32 * 32 * 32);
        dense.set((x * 32 + y) * 32 + z, 7);
        return Octree.encode(memory, dense, 5, LINEAR);
    }

    @Test
    void aRayAlongAnAxisHitsTheNearFace() {
        assertThat(withSolid(0, 3, 0).raycast(0.5f, 0.5f, 0.5f, 0, 1, 0, 2.5f, nonZero(), hit))
                .isTrue();
        assertThat(List.of(hit.x(), hit.y(), hit.z(), hit.value())).containsExactly(0, 3, 0, 7);
        assertThat(hit.distance()).isEqualTo(2.5f);
        assertThat(hit.face()).isEqualTo(Face.NEGATIVE_Y);
    }

    @Test
    void theCellBeforeAHitComesFromTheFace() {
        assertThat(withSolid(1, 1, 1).raycast(1.994f, 3.113f, 3.968f, -0.163f, -0.410f, -0.898f, 9, nonZero(), hit))
                .isTrue();
        assertThat(hit.face()).isEqualTo(Face.POSITIVE_Y);
        assertThat(hit.y() + hit.face().normalY()).isEqualTo(2);
        assertThat(hit.distance()).isCloseTo(2.7146f, within(1e-4f));
    }

    @Test
    void raysStartAnywhereButNeedADirection() {
        Octree octree = withSolid(1, 1, 1);
        assertThat(octree.raycast(1.5f, 1.5f, 1.5f, 1, 0, 0, 0, nonZero(), hit)).isTrue();
        assertThat(hit.face()).isEqualTo(Face.INSIDE);
        assertThat(hit.distance()).isZero();
        assertThat(octree.raycast(3e12f, 1.5f, 1.5f, -1, 0, 0, Float.POSITIVE_INFINITY, nonZero(), hit))
                .isTrue();
        assertThat(octree.raycast(3e12f, 1.5f, 1.5f, 1, 0, 0, Float.POSITIVE_INFINITY, nonZero(), hit))
                .isFalse();
        assertThatIllegalStateException().isThrownBy(hit::x);
        assertThatIllegalArgumentException().isThrownBy(() -> octree.raycast(0, 0, 0, 0, 0, 0, 1, nonZero(), hit));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> octree.raycast(0, 0, 0, Float.NaN, 1, 0, 1, nonZero(), hit));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 16, 17, 256, 257})
    void aBrickHoldsAnyNumberOfDistinctValues(int distinct) {
        IntArray dense = IntArray.allocate(memory, 16 * 16 * 16);
        for (int i = 0; i < 512; i++) {
            dense.set(LINEAR.index(4, i >> 6, (i >> 3) & 7, i & 7), (i % distinct) * -77_777);
        }
        Octree octree = Octree.encode(memory, dense, 4, LINEAR);
        for (int i = 0; i < 512; i++) {
            assertThat(octree.get(i >> 6, (i >> 3) & 7, i & 7)).isEqualTo((i % distinct) * -77_777);
        }
    }

    @Test
    void floatsKeepTheirBits() {
        int payload = 0x7FC1_2345;
        FloatArray dense = FloatArray.allocate(memory, 512);
        dense.set(0, -0f);
        dense.set(1, Float.intBitsToFloat(payload));
        Octree octree = Octree.encode(memory, dense, 3, LINEAR);
        assertThat(octree.get(0, 0, 0)).isEqualTo(Integer.MIN_VALUE);
        assertThat(octree.get(0, 0, 1)).isEqualTo(payload);
        assertThat(octree.count(0, 0, 0, 8, 8, 8, nonZero())).isEqualTo(2);
    }

    @Test
    void negativeFilterValuesMeanTheirBitsAtTheWidth() {
        Octree bytes = Octree.uniform(memory, 2, 1, -1);
        assertThat(bytes.get(1, 2, 3)).isEqualTo(255);
        assertThat(bytes.count(0, 0, 0, 4, 4, 4, VoxelFilter.equalTo(-1))).isEqualTo(64);
        assertThat(bytes.count(0, 0, 0, 4, 4, 4, VoxelFilter.equalTo(255))).isEqualTo(64);
        assertThat(bytes.count(0, 0, 0, 4, 4, 4, VoxelFilter.equalTo(511))).isZero();
    }

    @Test
    void theLargestVolumeWorks() {
        ByteArray dense = ByteArray.allocate(memory, 1 << 27);
        assertThat(Octree.encode(memory, dense, 9, LINEAR).encodedSize()).isEqualTo(9);
        dense.set((1 << 27) - 1, (byte) 3);
        Octree octree = Octree.encode(memory, dense, 9, LINEAR);
        assertThat(octree.get(511, 511, 511)).isEqualTo(3);
        assertThat(octree.count(0, 0, 0, 512, 512, 512, VoxelFilter.equalTo(0))).isEqualTo((1 << 27) - 1);
        assertThat(octree.raycast(0, 0, 0, 1, 1, 1, 1000, nonZero(), hit)).isTrue();
        assertThat(hit.distance()).isEqualTo(511);
    }

    @Test
    void badArgumentsAreRefused() {
        Octree octree = withSolid(1, 1, 1);
        long bytes = memory.liveBytes();
        IntArray wrongSize = IntArray.allocate(memory, 0);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Octree.encode(memory, wrongSize, 1, LINEAR))
                .withMessageContaining("8 values");
        assertThatIllegalArgumentException().isThrownBy(() -> octree.rebuild(wrongSize, 10, LINEAR));
        assertThatIllegalArgumentException().isThrownBy(() -> Octree.uniform(memory, 1, 3, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> Octree.uniform(memory, 1, 1, 256));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> octree.get(0, 32, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> octree.get(-1, 0, 0));
        assertThatIndexOutOfBoundsException().isThrownBy(() -> octree.any(0, 0, 0, 33, 1, 1, nonZero()));
        assertThat(octree.count(1, 1, 1, 1, 2, 2, VoxelFilter.all())).isZero();
        assertThat(octree.get(1, 1, 1)).isEqualTo(7);
        assertThat(memory.liveBytes()).isEqualTo(bytes);
        assertThatIllegalStateException()
                .isThrownBy(() -> Octree.uniform(memory, 1, 8, 1).get(0, 0, 0));
    }

    @Test
    void aReaderSeesOneWholeVersionDuringRebuilds() {
        IntArray one = IntArray.allocate(memory, 1 << 15);
        IntArray three = IntArray.allocate(memory, 1 << 15);
        one.set(5, 1);
        List.of(9, 9000, 30_000).forEach(index -> three.set(index, 2));
        Octree octree = Octree.encode(memory, one, 5, LINEAR);
        long bytes = memory.liveBytes();
        var stop = new AtomicBoolean();
        var reader = CompletableFuture.runAsync(
                () -> {
                    while (!stop.get()) {
                        assertThat(octree.count(0, 0, 0, 32, 32, 32, nonZero())).isIn(1L, 3L);
                    }
                },
                task -> new Thread(task).start());
        for (int round = 0; round < 300; round++) {
            octree.rebuild(round % 2 == 0 ? three : one, 5, LINEAR);
        }
        stop.set(true);
        reader.join();
        assertThat(memory.liveBytes()).isEqualTo(bytes);
    }
}
