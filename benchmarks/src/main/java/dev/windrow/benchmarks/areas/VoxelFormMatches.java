package dev.windrow.benchmarks.areas;

import static dev.windrow.benchmarks.areas.Landscape.LEVELS;
import static dev.windrow.benchmarks.areas.Landscape.SIDE;
import static dev.windrow.benchmarks.areas.Landscape.SPOTS;

import dev.windrow.benchmarks.areas.Landscape.Action;
import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.runtime.memory.LongArray;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.RayHit;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What the less usual forms of an octree cost: each query on them, against the same on an owned one of shorts. */
public final class VoxelFormMatches {
    private static final String USUAL = "owned";
    private static final VoxelFilter SOLID = VoxelFilter.nonZero();

    private final Landscape land = new Landscape(0);

    private VoxelFormMatches() {}

    public static List<Match> all() {
        var m = new VoxelFormMatches();
        var hit = new RayHit();
        return List.of(new Match(
                "voxels forms",
                List.of(
                        m.contest("get", octree -> octree::getLong),
                        m.contest(
                                "count 20³",
                                octree -> (x, y, z) ->
                                        octree.count(x - 10, y - 10, z - 10, x + 10, y + 10, z + 10, SOLID)),
                        m.contest(
                                "ray",
                                octree -> (x, y, z) -> octree.raycast(
                                                x + 0.3f, y + 0.4f, SIDE - 0.5f, z - 64.1f, 9, -99, 2, SOLID, hit)
                                        ? hit.z()
                                        : 0))));
    }

    private Contest contest(String operation, Function<Octree, Action> query) {
        return new Contest(operation)
                .enter("view", SPOTS, resources -> land.everywhere(query.apply(view(resources))))
                .enter("8-byte values", SPOTS, resources -> land.everywhere(query.apply(wide(resources))))
                .enter(USUAL, SPOTS, resources -> land.everywhere(query.apply(land.octree(resources))))
                .goal("view", 0, USUAL)
                .goal("8-byte values", 0, USUAL);
    }

    private Octree view(Resources resources) {
        Octree owned = land.octree(resources);
        MemorySegment bytes = resources.arena().allocate(owned.encodedSize());
        owned.copyEncodedTo(bytes);
        return Octree.view(resources.memory(), bytes);
    }

    private Octree wide(Resources resources) {
        short[] ids = land.copy();
        long[] values = IntStream.range(0, ids.length).mapToLong(i -> ids[i]).toArray();
        return Octree.encode(
                resources.memory(), LongArray.copyOf(resources.memory(), values), LEVELS, VoxelOrder.LINEAR);
    }
}
