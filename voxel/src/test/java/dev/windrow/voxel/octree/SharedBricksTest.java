package dev.windrow.voxel.octree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.runtime.memory.Allocator;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Random;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SharedBricksTest {
    private final Allocator memory = Allocator.persistent();

    @AfterEach
    void close() {
        memory.close();
    }

    /** A hundred patterns over and over, between bricks of noise that push the earlier ones out of reach. */
    @Test
    void repeatedBricksAreStoredOnceWithinReach() {
        var dense = new Dense(7, 4);
        var random = new Random(1);
        dense.forEach((x, y, z) -> {
            int brick = dense.index(x / 8, y / 8, z / 8);
            dense.lows[dense.index(x, y, z)] = z < 16
                    ? random.nextInt(1 << 30)
                    : new SplittableRandom(512L * (brick % 100) + dense.index(x % 8, y % 8, z % 8)).nextInt(9);
        });
        Octree octree = dense.encode(memory);
        long noiseBytes = 512 * 2048;
        long unsharedBytes = (4096 - 512) * 256;
        assertThat(octree.encodedSize()).isBetween(noiseBytes, noiseBytes + unsharedBytes / 4);
        new Oracle(octree, dense, random).check(20);

        MemorySegment exact = MemorySegment.ofArray(new byte[(int) octree.encodedSize()]);
        Octree.encodeTo(exact, dense.toArray(memory, VoxelOrder.MORTON), 7, VoxelOrder.MORTON);
        assertThat(exact.toArray(ValueLayout.JAVA_BYTE)).isEqualTo(OctreeOracleTest.bytesOf(octree));
        new Oracle(Octree.view(memory, exact), dense, random).check(4);
    }

    /** Follows docs/formats.md to point all 64 children of a node at the voxels of the first. */
    @Test
    void rawBricksThatShareTheirVoxelsAreRefused() {
        var dense = new Dense(5, 1);
        Dense.forEach(new int[] {0, 0, 0, 8, 8, 8}, (x, y, z) -> dense.lows[dense.index(x, y, z)] = 8L * y + z);
        ByteBuffer bytes =
                ByteBuffer.wrap(OctreeOracleTest.bytesOf(dense.encode(memory))).order(ByteOrder.LITTLE_ENDIAN);
        int node = bytes.getInt(8) >> 1;
        bytes.putLong(node, -1);
        for (int child = 1; child < 64; child++) {
            bytes.putInt(node + 16 + 4 * child, bytes.getInt(node + 16));
        }
        assertThatThrownBy(() -> Octree.read(memory, MemorySegment.ofBuffer(bytes)))
                .isInstanceOf(VoxelFormatException.class)
                .hasMessageContaining("bricks need more");
    }
}
