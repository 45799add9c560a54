package dev.windrow.kernels.warmup;

import dev.windrow.collections.list.FloatCell;
import dev.windrow.collections.list.IntList;
import dev.windrow.collections.list.LongList;
import dev.windrow.collections.map.IntIntMap;
import dev.windrow.collections.map.LongLongMap;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.collections.spatial.PairList;
import dev.windrow.collections.spatial.PeriodicBox;
import dev.windrow.collections.spatial.Queries;
import dev.windrow.collections.spatial.Search;
import dev.windrow.kernels.entity.Entities;
import dev.windrow.kernels.entity.Float3Component;
import dev.windrow.kernels.jobs.ArrayJobs;
import dev.windrow.kernels.jobs.MapJobs;
import dev.windrow.kernels.jobs.SpatialJobs;
import dev.windrow.kernels.jobs.VoxelJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import dev.windrow.runtime.memory.LongArray;
import dev.windrow.runtime.memory.NativeArray;
import dev.windrow.runtime.memory.ShortArray;
import dev.windrow.voxel.octree.HitTable;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Small jobs that reach the vector methods. The JIT leaves out the branches that it has not seen taken, and starts over
 * when one is, so the data is mixed and the lengths are awkward.
 */
final class Drills {
    private static final int SIZE = 701;
    private static final int FEW = 41;
    private static final int LEVELS = 5;
    private static final int SIDE = 1 << LEVELS;

    /** How many values a brick has, which decides how it is packed. */
    private static final int[] PALETTES = {1, 2, 2, 3, 4, 7, 14, 40};

    private final Allocator memory;
    private final Random random = new Random(1);
    private final Float3Array points;

    Drills(Allocator memory) {
        this.memory = memory;
        points = Float3Array.allocate(memory, SIZE);
        for (int i = 0; i < SIZE; i++) {
            float spread = i % 15 == 0 ? 0 : i % 4 == 0 ? 1 : SIDE / 2f;
            points.set(i, around(spread), around(spread), around(spread));
        }
    }

    List<Job> all() {
        return Stream.of(arrays(), kdTree(), maps(), voxels(), entities())
                .flatMap(List::stream)
                .toList();
    }

    private List<Job> arrays() {
        Float3Array moved = Float3Array.allocate(memory, SIZE);
        FloatArray numbers = FloatArray.copyOf(memory, points.toArray());
        IntArray keys = IntArray.allocate(memory, SIZE);
        return List.of(
                ArrayJobs.scaleAndAdd(moved, points, 0.01f),
                ArrayJobs.clamp(moved, 0, 0, 0, SIDE, SIDE, SIDE),
                ArrayJobs.bounds(points, Float3Array.allocate(memory, 2)),
                ArrayJobs.sum(numbers, FloatCell.allocate(memory)),
                Job.sequence("sort", ArrayJobs.copy(ints(SIZE, Integer.MAX_VALUE), keys), ArrayJobs.sort(keys, moved)));
    }

    private List<Job> kdTree() {
        KdTree tree = KdTree.allocate(memory, SIZE);
        KdTree wrapped = KdTree.allocate(memory, SIZE, PeriodicBox.of(SIDE, SIDE, SIDE));
        wrapped.build(points);
        NeighborTable found = NeighborTable.allocate(memory);
        Float3Array few = points.slice(0, FEW);
        return List.of(
                SpatialJobs.build(tree, points),
                SpatialJobs.nearest(tree, points, found),
                SpatialJobs.kNearest(tree, points, 8, found),
                SpatialJobs.kNearest(tree, few, 24, found),
                SpatialJobs.withinRadius(tree, few, 5, found),
                SpatialJobs.search(tree, Queries.at(few), Search.withinRadius(5).excludingOwnId(), found),
                SpatialJobs.kNearest(wrapped, few, 3, found),
                SpatialJobs.withinBox(tree, few, points.slice(FEW, 2 * FEW), found),
                SpatialJobs.pairsWithin(tree, 0.2f, PairList.allocate(memory)));
    }

    private List<Job> maps() {
        LongLongMap wide = LongLongMap.allocate(memory, SIZE);
        LongArray longs = LongArray.copyOf(memory, random.longs(SIZE).toArray());
        IntIntMap narrow = IntIntMap.allocate(memory, SIZE);
        IntArray ints = ints(SIZE, Integer.MAX_VALUE);
        return List.of(
                Job.sequence(
                        "long keys",
                        MapJobs.addTo(wide, longs, longs),
                        MapJobs.remove(wide, longs.slice(0, SIZE / 3)),
                        MapJobs.get(wide, longs, LongList.allocate(memory), 0)),
                Job.sequence(
                        "int keys",
                        MapJobs.upsert(narrow, ints, ints),
                        MapJobs.remove(narrow, ints.slice(0, SIZE / 3)),
                        MapJobs.get(narrow, ints, IntList.allocate(memory), 0)));
    }

    private List<Job> voxels() {
        int cells = SIDE * SIDE * SIDE;
        ByteArray bytes = ByteArray.allocate(memory, cells);
        ShortArray shorts = ShortArray.allocate(memory, cells);
        IntArray ints = IntArray.allocate(memory, cells);
        for (int i = 0; i < cells; i++) {
            int value = voxel(i / SIDE / SIDE, i / SIDE % SIDE, i % SIDE);
            bytes.set(i, (byte) value);
            shorts.set(i, (short) value);
            ints.set(i, value);
        }
        Octree voxels = Octree.uniform(memory, LEVELS, 4, 0);
        VoxelJobs on = VoxelJobs.on(voxels);
        IntList numbers = IntList.allocate(memory);
        return List.of(
                Job.sequence("encode", encode(voxels, bytes), encode(voxels, shorts), encode(voxels, ints)),
                on.get(0, ints(3 * SIZE, SIDE), numbers),
                on.countAround(points, 2, VoxelFilter.nonZero(), numbers),
                on.countAround(points.slice(0, FEW), 5, VoxelFilter.equalTo(1), numbers),
                on.hits(
                        IntArray.copyOf(memory, 1, 2, 3, 30, 29, 28),
                        VoxelFilter.equalTo(2),
                        SIZE,
                        HitTable.allocate(memory)),
                decode(on, 11),
                decode(on, 16));
    }

    /** Solid below, air above, and a layer of every kind of brick between. */
    private int voxel(int x, int y, int z) {
        return z < 8 ? 1 : z >= 16 ? 0 : random.nextInt(PALETTES[(x / 8 * 4 + y / 8) % PALETTES.length]);
    }

    private static Job encode(Octree voxels, NativeArray dense) {
        return Job.named("encode")
                .reads(dense)
                .writes(voxels)
                .run(_ -> voxels.rebuild(dense, LEVELS, VoxelOrder.LINEAR));
    }

    private Job decode(VoxelJobs on, int side) {
        int boxes = 5;
        IntArray target = IntArray.allocate(memory, boxes * side * side * side);
        return on.decode(0, ints(3 * boxes, SIDE - side), side, side, side, VoxelOrder.LINEAR, target);
    }

    private List<Job> entities() {
        Entities entities = Entities.allocate(memory);
        Float3Component position = Float3Component.of(entities, "position");
        Float3Component velocity = Float3Component.of(entities, "velocity");
        entities.create(entities.archetype(position, velocity), SIZE);
        return List.of(entities.query(position, velocity).scaleAndAdd(position, velocity, 1));
    }

    private float around(float spread) {
        return SIDE / 2f + spread * random.nextFloat(-1, 1);
    }

    private IntArray ints(int count, int bound) {
        return IntArray.copyOf(memory, random.ints(count, 0, bound).toArray());
    }
}
