package dev.windrow.benchmarks.areas;

import static dev.windrow.benchmarks.areas.Landscape.LEVELS;
import static dev.windrow.benchmarks.areas.Landscape.SIDE;
import static dev.windrow.benchmarks.areas.Landscape.SPOTS;
import static dev.windrow.benchmarks.areas.Landscape.index;

import dev.windrow.benchmarks.areas.Landscape.Action;
import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.kernels.jobs.WorldJobs;
import dev.windrow.runtime.memory.ShortArray;
import dev.windrow.voxel.chunk.Chunk;
import dev.windrow.voxel.chunk.VoxelEdits;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import dev.windrow.voxel.world.World;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Edits to a world against the same stores to a dense array, and the other ways in and out of an octree. */
public final class VoxelEditMatches {
    private static final int CELLS = SIDE * SIDE * SIDE;
    private static final int PIECE = 8;

    private final Landscape land = new Landscape(0);

    private VoxelEditMatches() {}

    public static List<Match> all() {
        var m = new VoxelEditMatches();
        return List.of(
                new Match(
                        "world edits",
                        List.of(
                                m.set(),
                                m.apply(),
                                m.box(),
                                m.sphere(false),
                                m.sphere(true),
                                m.paste(),
                                m.setThenQuery())),
                new Match(
                        "voxels orders",
                        List.of(
                                m.encode(VoxelOrder.X_FASTEST),
                                m.encode(VoxelOrder.MORTON),
                                m.decode(VoxelOrder.X_FASTEST),
                                m.decode(VoxelOrder.MORTON),
                                m.packet())));
    }

    private Contest edit(String operation, Function<World, Action> ours, Function<short[], Action> plain) {
        return land.duel(operation, resources -> ours.apply(land.world(resources)), plain);
    }

    private Contest set() {
        return edit(
                "set a cell, and read the next",
                world -> (x, y, z) -> {
                    world.set(0, x, y, z, 7);
                    return world.get(0, x, y, z + 1);
                },
                ids -> (x, y, z) -> {
                    ids[index(x, y, z)] = 7;
                    return ids[index(x, y, z + 1)];
                });
    }

    private Contest apply() {
        int[] at = land.spots;
        return Duel.of(
                "apply a list of edits",
                "job",
                SPOTS,
                resources -> {
                    World world = land.world(resources);
                    VoxelEdits edits = VoxelEdits.allocate(resources.memory());
                    IntStream.range(0, SPOTS).forEach(i -> edits.add(0, at[3 * i], at[3 * i + 1], at[3 * i + 2], 7));
                    return Duel.job(resources, WorldJobs.apply(world, edits), () -> world.get(0, at[0], at[1], at[2]));
                },
                () -> {
                    short[] ids = land.copy();
                    return () -> {
                        for (int i = 0; i < at.length; i += 3) {
                            ids[index(at[i], at[i + 1], at[i + 2])] = 7;
                        }
                        return ids[index(at[0], at[1], at[2])];
                    };
                });
    }

    private Contest box() {
        return edit(
                "fill a box of 12³",
                world -> (x, y, z) -> {
                    world.fillBox(0, x, y, z, x + 12, y + 12, z + 12, 7);
                    return world.get(0, x - 1, y, z);
                },
                ids -> (x, y, z) -> {
                    for (int row = 0; row < 12 * 12; row++) {
                        int start = index(x + row / 12, y + row % 12, z);
                        Arrays.fill(ids, start, start + 12, (short) 7);
                    }
                    return ids[index(x - 1, y, z)];
                });
    }

    /** After one sphere in 16, a world that encodes does so for the chunk that has waited longest. The rival never does. */
    private Contest sphere(boolean encodes) {
        return edit(
                "fill a sphere of radius 3" + (encodes ? ", and encode" : ""),
                world -> (x, y, z) -> {
                    world.fillSphere(0, x, y, z, 3, 7);
                    world.repackage(encodes && x % 16 == 0 ? 1 : 0);
                    return world.get(0, x + 2, y + 2, z + 2);
                },
                ids -> (x, y, z) -> {
                    for (int dx = -3; dx <= 3; dx++) {
                        for (int dy = -3; dy <= 3; dy++) {
                            for (int dz = -3; dz <= 3; dz++) {
                                if (dx * dx + dy * dy + dz * dz <= 9) {
                                    ids[index(x + dx, y + dy, z + dz)] = 7;
                                }
                            }
                        }
                    }
                    return ids[index(x + 2, y + 2, z + 2)];
                });
    }

    /** The piece is a ball, and the air around it is left out. */
    private Contest paste() {
        var piece = new short[PIECE * PIECE * PIECE];
        for (int i = 0; i < piece.length; i++) {
            piece[i] = (short)
                    (Math.hypot(Math.hypot((i >> 6) - 3.5, (i >> 3 & 7) - 3.5), (i & 7) - 3.5) < 4 ? 7 + i % 3 : 0);
        }
        return land.duel(
                "paste a piece of 8³",
                resources -> {
                    World world = land.world(resources);
                    Octree source = Octree.encode(
                            resources.memory(), ShortArray.copyOf(resources.memory(), piece), 3, VoxelOrder.LINEAR);
                    return (x, y, z) -> {
                        world.paste(0, x, y, z, source, VoxelFilter.nonZero());
                        return world.get(0, x + 1, y + 1, z + 1);
                    };
                },
                ids -> (x, y, z) -> {
                    for (int i = 0; i < piece.length; i++) {
                        if (piece[i] != 0) {
                            ids[index(x + (i >> 6), y + (i >> 3 & 7), z + (i & 7))] = piece[i];
                        }
                    }
                    return ids[index(x + 1, y + 1, z + 1)];
                });
    }

    /** A query on an edited chunk has to encode it first. */
    private Contest setThenQuery() {
        return edit(
                "set a cell, then count 8³",
                world -> (x, y, z) -> {
                    world.set(0, x, y, z, 7);
                    return world.count(x, y, z, x + 8, y + 8, z + 8, VoxelFilter.nonZero());
                },
                ids -> (x, y, z) -> {
                    ids[index(x, y, z)] = 7;
                    int count = 0;
                    for (int i = 0; i < 8 * 8 * 8; i++) {
                        count += ids[index(x + (i >> 6), y + (i >> 3 & 7), z + (i & 7))] != 0 ? 1 : 0;
                    }
                    return count;
                });
    }

    private Contest againstLinear(String operation, VoxelOrder order, BiFunction<Resources, VoxelOrder, Work> work) {
        return new Contest(operation + " " + order)
                .enter("calls", 1, resources -> work.apply(resources, order))
                .enter("LINEAR", 1, resources -> work.apply(resources, VoxelOrder.LINEAR))
                .goal("calls", 0, "LINEAR");
    }

    private Contest encode(VoxelOrder order) {
        return againstLinear("encode", order, (resources, layout) -> {
            Octree octree = land.octree(resources);
            ShortArray dense = ShortArray.allocate(resources.memory(), CELLS);
            octree.decode(0, 0, 0, 0, SIDE, SIDE, SIDE, layout, dense);
            return Work.of(() -> octree.rebuild(dense, LEVELS, layout), octree::encodedSize);
        });
    }

    private Contest decode(VoxelOrder order) {
        return againstLinear("decode", order, (resources, layout) -> {
            Octree octree = land.octree(resources);
            ShortArray dense = ShortArray.allocate(resources.memory(), CELLS);
            return Work.of(
                    () -> octree.decode(0, 0, 0, 0, SIDE, SIDE, SIDE, layout, dense),
                    () -> dense.get(layout.index(LEVELS, 9, 8, 2)));
        });
    }

    /** Reading validates. The rival copies the dense array there and back. */
    private Contest packet() {
        return Duel.of(
                "write a packet, and read it",
                "calls",
                CELLS,
                resources -> {
                    Chunk chunk = Chunk.of(resources.memory(), land.octree(resources));
                    MemorySegment bytes = resources.arena().allocate(chunk.packetSize());
                    return () -> {
                        chunk.writePacket(bytes);
                        try (Chunk read = Chunk.read(resources.memory(), bytes)) {
                            return read.get(0, 9, 8, 2);
                        }
                    };
                },
                () -> {
                    short[] ids = land.copy();
                    ShortBuffer bytes = ByteBuffer.allocateDirect(Short.BYTES * CELLS)
                            .order(ByteOrder.nativeOrder())
                            .asShortBuffer();
                    return () -> {
                        bytes.put(0, ids).get(0, ids);
                        return ids[index(9, 8, 2)];
                    };
                });
    }
}
