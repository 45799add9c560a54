package dev.windrow.benchmarks;

import dev.windrow.benchmarks.areas.ArrayMatches;
import dev.windrow.benchmarks.areas.ContainerMatches;
import dev.windrow.benchmarks.areas.EntityMatches;
import dev.windrow.benchmarks.areas.GrowthMatches;
import dev.windrow.benchmarks.areas.GuardMatches;
import dev.windrow.benchmarks.areas.JobMatches;
import dev.windrow.benchmarks.areas.KdTreeMatches;
import dev.windrow.benchmarks.areas.KernelMatches;
import dev.windrow.benchmarks.areas.MapMatches;
import dev.windrow.benchmarks.areas.MoreArrayMatches;
import dev.windrow.benchmarks.areas.MoreContainerMatches;
import dev.windrow.benchmarks.areas.MoreKdTreeMatches;
import dev.windrow.benchmarks.areas.MoreVoxelMatches;
import dev.windrow.benchmarks.areas.SearchMatches;
import dev.windrow.benchmarks.areas.SwarmMatches;
import dev.windrow.benchmarks.areas.ThreadMatches;
import dev.windrow.benchmarks.areas.TypedArrayMatches;
import dev.windrow.benchmarks.areas.VoxelEditMatches;
import dev.windrow.benchmarks.areas.VoxelFormMatches;
import dev.windrow.benchmarks.areas.VoxelMatches;
import dev.windrow.benchmarks.areas.WorldMatches;
import dev.windrow.benchmarks.harness.Match;
import java.util.List;
import java.util.stream.Stream;

/** Every benchmark. Listing them is cheap: inputs are made only in the JVM that runs a match. */
public final class Matches {
    private Matches() {}

    public static List<Match> all() {
        return Stream.of(
                        SwarmMatches.all(),
                        JobMatches.all(),
                        GuardMatches.all(),
                        KdTreeMatches.all(),
                        MoreKdTreeMatches.all(),
                        SearchMatches.all(),
                        MapMatches.all(),
                        ArrayMatches.all(),
                        MoreArrayMatches.all(),
                        TypedArrayMatches.all(),
                        ContainerMatches.all(),
                        MoreContainerMatches.all(),
                        KernelMatches.all(),
                        VoxelMatches.all(),
                        WorldMatches.all(),
                        MoreVoxelMatches.all(),
                        VoxelEditMatches.all(),
                        VoxelFormMatches.all(),
                        GrowthMatches.all(),
                        ThreadMatches.all(),
                        EntityMatches.all())
                .flatMap(List::stream)
                .toList();
    }

    /** Small inputs that reach most kernels. A JVM runs them first, so that its type profiles are as mixed as a game's. */
    public static List<Match> seasoning() {
        return List.of(
                MoreArrayMatches.of(5000),
                ContainerMatches.of(5000),
                KdTreeMatches.small(),
                MoreVoxelMatches.of("octree", false, 600),
                MoreVoxelMatches.of("world", true, 0));
    }
}
