package dev.windrow.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.windrow.collections.map.LongLongMap;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.samples.scene.Scene;
import dev.windrow.samples.swarm.Swarm;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelOrder;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SwarmTest {
    private static final int LEVELS = 6;
    private static final int SIDE = 1 << LEVELS;
    private static final int AGENTS = 1000;
    private static final int FRAMES = 100;

    /** Lone cells are the obstacles that a scan or a probe would most easily miss. */
    @Test
    void agentsMoveWithoutEnteringSolidCellsAndEachVisitIsCounted() {
        var random = new Random(1);
        var cells = new byte[SIDE * SIDE * SIDE];
        for (int i = 0; i < cells.length; i++) {
            cells[i] = (byte) (random.nextInt(40) == 0 ? 1 : 0);
        }
        try (var memory = Allocator.persistent();
                var jobs = JobSystem.start(1)) {
            Octree voxels = Octree.encode(memory, ByteArray.copyOf(memory, cells), LEVELS, VoxelOrder.LINEAR);
            var swarm = new Swarm(memory, new Scene(voxels, _ -> 0, SIDE, SIDE, SIDE), AGENTS, 1);
            int[] before = cellsOf(swarm.positions());
            for (int frame = 0; frame < FRAMES; frame++) {
                swarm.step(jobs);
                assertThat(IntStream.of(cellsOf(swarm.positions())).filter(cell -> cells[cell] != 0))
                        .as("solid cells that hold an agent in frame %d", frame)
                        .isEmpty();
            }
            int[] after = cellsOf(swarm.positions());
            assertThat(IntStream.range(0, AGENTS).filter(i -> before[i] != after[i]))
                    .hasSizeGreaterThan(AGENTS * 9 / 10);

            LongLongMap heat = swarm.heat();
            long visits = 0;
            for (int at = heat.first(); at >= 0; at = heat.next(at)) {
                visits += heat.valueAt(at);
            }
            assertThat(visits).isEqualTo((long) AGENTS * FRAMES);
        }
    }

    private static int[] cellsOf(Float3Array positions) {
        return IntStream.range(0, positions.length())
                .map(i -> (cell(positions.x(i)) * SIDE + cell(positions.y(i))) * SIDE + cell(positions.z(i)))
                .toArray();
    }

    private static int cell(float coordinate) {
        assertThat(coordinate).isGreaterThanOrEqualTo(0).isLessThan(SIDE);
        return (int) coordinate;
    }
}
