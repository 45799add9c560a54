package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.map.LongLongMap;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.kernels.jobs.MapJobs;
import dev.windrow.kernels.jobs.SpatialJobs;
import dev.windrow.kernels.jobs.VoxelJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.LongArray;
import dev.windrow.samples.scene.Scene;
import dev.windrow.voxel.octree.HitTable;
import dev.windrow.voxel.octree.VoxelFilter;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** The same jobs on 1, 2, 4 and more threads, up to all that the machine has. */
public final class ThreadMatches {
    private static final int POINTS = 1_000_000;
    private static final int KEYS = 4_000_000;
    private static final int RAYS = 200_000;

    /** The share of a perfect speed-up to aim for. */
    private static final double FOR_QUERIES = 12 / 16.0;

    private static final double FOR_FRAMES = 10 / 16.0;

    private ThreadMatches() {}

    public static List<Match> all() {
        return List.of(new Match(
                "threads",
                List.of(
                        scaling("swarm frame", 1, FOR_FRAMES, SwarmMatches::windrow),
                        scaling("KD-tree build, 1M", POINTS, 0, ThreadMatches::build),
                        scaling("8-NN, 1M", POINTS, FOR_QUERIES, ThreadMatches::search),
                        scaling("map insert, 4M", KEYS, 0, ThreadMatches::insert),
                        scaling("rays, 200k", RAYS, FOR_QUERIES, ThreadMatches::rays))));
    }

    private static Contest scaling(
            String operation, int units, double share, BiFunction<Resources, Integer, Work> withWorkers) {
        var contest = new Contest(operation).enter("1 thread", units, resources -> withWorkers.apply(resources, 0));
        int cores = Runtime.getRuntime().availableProcessors();
        IntStream.iterate(2, threads -> threads < 2 * cores, threads -> 2 * threads)
                .map(threads -> Math.min(threads, cores))
                .forEach(threads -> contest.enter(
                                threads + " threads", units, resources -> withWorkers.apply(resources, threads - 1))
                        .goal(threads + " threads", share * threads, "1 thread"));
        return contest;
    }

    private static Float3Array points(Resources resources, int count, int seed) {
        return Float3Array.copyOf(resources.memory(), Points.UNIFORM.draw(count, seed));
    }

    private static Work running(Resources resources, int workers, Job job, LongSupplier answer) {
        JobSystem jobs = resources.jobs(workers);
        return Work.of(() -> jobs.complete(jobs.schedule(job)), answer);
    }

    private static Work build(Resources resources, int workers) {
        KdTree tree = KdTree.allocate(resources.memory(), POINTS);
        return running(resources, workers, SpatialJobs.build(tree, points(resources, POINTS, 1)), tree::size);
    }

    private static Work search(Resources resources, int workers) {
        KdTree tree = KdTree.allocate(resources.memory(), POINTS);
        tree.build(points(resources, POINTS, 1));
        NeighborTable found = NeighborTable.allocate(resources.memory());
        return running(
                resources,
                workers,
                SpatialJobs.kNearest(tree, points(resources, POINTS, 2), 8, found),
                () -> IntStream.range(0, POINTS).mapToLong(i -> found.id(i, 7)).sum());
    }

    private static Work insert(Resources resources, int workers) {
        LongLongMap map = LongLongMap.allocate(resources.memory(), KEYS);
        LongArray keys =
                LongArray.copyOf(resources.memory(), new Random(1).longs(KEYS).toArray());
        return running(
                resources,
                workers,
                Job.sequence("refill", MapJobs.clear(map), MapJobs.upsert(map, keys, keys)),
                map::size);
    }

    private static Work rays(Resources resources, int workers) {
        Scene scene = Scene.terrain(resources.memory(), 1);
        Float3Array origins = Float3Array.allocate(resources.memory(), RAYS);
        Float3Array directions = Float3Array.allocate(resources.memory(), RAYS);
        var random = new Random(1);
        for (int i = 0; i < RAYS; i++) {
            origins.set(i, random.nextFloat(scene.sizeX()), random.nextFloat(scene.sizeY()), scene.sizeZ());
            directions.set(i, random.nextFloat(-1, 1), random.nextFloat(-1, 1), -1);
        }
        HitTable hits = HitTable.allocate(resources.memory());
        return running(
                resources,
                workers,
                VoxelJobs.on(scene.voxels())
                        .raycast(origins, directions, Float.POSITIVE_INFINITY, VoxelFilter.nonZero(), hits),
                () -> IntStream.range(0, RAYS).mapToLong(hits::count).sum());
    }
}
