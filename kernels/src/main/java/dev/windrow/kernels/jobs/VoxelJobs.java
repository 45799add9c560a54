package dev.windrow.kernels.jobs;

import dev.windrow.collections.list.IntValue;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import dev.windrow.voxel.internal.BatchQueries;
import dev.windrow.voxel.internal.Channel;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelFilter;

/**
 * Parallel jobs that query an {@link Octree}. Their inputs are arrays or lists, read each time that they start, and an
 * output list is resized to fit. Any thread may build them.
 */
public final class VoxelJobs {
    private VoxelJobs() {}

    /**
     * Counts the matches in the cube that reaches {@code reach} cells in each direction from each point's cell. What lies
     * outside the volume does not count.
     */
    public static Job countAround(
            Octree octree, Float3Sequence points, int reach, VoxelFilter filter, IntSequence counts) {
        return countAround(octree, points, IntValue.of(reach), filter, counts);
    }

    public static Job countAround(
            Octree octree, Float3Sequence points, IntValue reach, VoxelFilter filter, IntSequence counts) {
        return PlanJob.named("scan " + octree.name())
                .reads(octree, points, reach)
                .writes(counts)
                .run(BatchQueries.countAround(Guard.of(octree).core(Channel.class), points, reach, filter, counts));
    }
}
