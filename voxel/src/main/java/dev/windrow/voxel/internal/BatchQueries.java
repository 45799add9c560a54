package dev.windrow.voxel.internal;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.list.IntValue;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import dev.windrow.voxel.octree.VoxelFilter;

/** Plans that run one octree query for each element of their inputs. */
public final class BatchQueries {
    private static final int GRAIN = 512;

    private BatchQueries() {}

    public static Plan countAround(
            Channel channel, Float3Sequence points, IntValue cells, VoxelFilter filter, IntSequence counts) {
        return new Plan()
                .once(_ -> {
                    if (cells.get() < 0) {
                        throw new IllegalArgumentException("The reach must be 0 or more cells, but is " + cells.get());
                    }
                    Inputs.fitOutput(counts, "counts", points.length(), "points");
                })
                .forEach(points::length, () -> GRAIN, (start, end, _) -> {
                    int reach = cells.get();
                    Encoding in = channel.enter();
                    try {
                        for (int i = start; i < end; i++) {
                            counts.set(i, countAround(in, i, points.x(i), points.y(i), points.z(i), reach, filter));
                        }
                    } finally {
                        channel.leave(in);
                    }
                });
    }

    private static int countAround(Encoding in, int index, float x, float y, float z, int reach, VoxelFilter filter) {
        if (Float.isNaN(x) || Float.isNaN(y) || Float.isNaN(z)) {
            throw new IllegalArgumentException(
                    "The point at index %d (%s, %s, %s) is not a number".formatted(index, x, y, z));
        }
        int side = 1 << in.levels;
        long cellX = (int) Math.floor(x);
        long cellY = (int) Math.floor(y);
        long cellZ = (int) Math.floor(z);
        return (int) BoxCount.count(
                in,
                clip(cellX - reach, side),
                clip(cellY - reach, side),
                clip(cellZ - reach, side),
                clip(cellX + reach + 1, side),
                clip(cellY + reach + 1, side),
                clip(cellZ + reach + 1, side),
                filter);
    }

    private static int clip(long coordinate, int side) {
        return Math.clamp(coordinate, 0, side);
    }
}
