package dev.windrow.voxel.internal.query;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.list.FloatValue;
import dev.windrow.collections.list.IntValue;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import dev.windrow.runtime.memory.LongSequence;
import dev.windrow.runtime.memory.NativeArray;
import dev.windrow.runtime.memory.Sequence;
import dev.windrow.voxel.internal.PointReader;
import dev.windrow.voxel.internal.Snapshot;
import dev.windrow.voxel.internal.Volumes;
import dev.windrow.voxel.octree.Face;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.octree.VoxelOrder;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The plans that run one voxel query for each element of their inputs. Cells are three ints or longs in a row, and boxes
 * six. A count, or the like, that is unknown comes out as -1.
 *
 * @param anchors the cell that each query's points are measured from, or null for cell 0
 */
public record BatchQueries(Grid grid, @Nullable Sequence anchors, boolean orUnknown) {
    private static final int GET_GRAIN = 4096;
    private static final int POINT_GRAIN = 256;
    private static final int BOX_GRAIN = 32;

    public BatchQueries {
        if (anchors != null) {
            requireWhole(anchors);
        }
    }

    private QueryLoop batch(VoxelFilter filter) {
        return new QueryLoop(grid, filter, orUnknown);
    }

    private QueryLoop batch(int channel) {
        return batch(VoxelFilter.all().inChannel(channel));
    }

    public Plan get(int channel, Sequence cells, Sequence values) {
        requireKnown("Values in an array", "a HitTable");
        requireWhole(cells, values);
        Part part = values instanceof IntSequence ? Part.INT : Part.LOW;
        var readers = new PerSeatObjects<>(PointReader::new);
        return batch(channel)
                .plan(
                        seats -> {
                            readers.prepare(seats);
                            return fit(values, "values", groups(cells, 3));
                        },
                        GET_GRAIN,
                        (query, start, end, seat) -> query.chunks instanceof Snapshot whole
                                && cells instanceof IntSequence from
                                && values instanceof IntSequence to
                                && readers.get(seat).read(whole.channel(channel), from, to, start, end),
                        (query, i, _) -> {
                            part.check(query.widthLog());
                            query.get(at(cells, 3 * i), at(cells, 3 * i + 1), at(cells, 3 * i + 2));
                            put(values, i, query.found.low);
                        });
    }

    public Plan get(int channel, Sequence cells, boolean probes, HitRows hits) {
        requireWhole(cells);
        return hits.publish(batch(channel).plan(_ -> fit(hits, 1, groups(cells, 3)), POINT_GRAIN, (query, i, _) -> {
            if (probes) {
                query.probe(at(cells, 3 * i), at(cells, 3 * i + 1), at(cells, 3 * i + 2));
            } else {
                query.get(at(cells, 3 * i), at(cells, 3 * i + 1), at(cells, 3 * i + 2));
            }
            hits.put(i, query, true);
        }));
    }

    /** With {@code any}, a count is 1 at most. */
    public Plan count(Sequence boxes, VoxelFilter filter, boolean any, Sequence counts) {
        requireWhole(boxes, counts);
        return batch(filter).plan(_ -> fit(counts, "counts", groups(boxes, 6)), BOX_GRAIN, (query, i, _) -> {
            long count = query.count(
                    at(boxes, 6 * i),
                    at(boxes, 6 * i + 1),
                    at(boxes, 6 * i + 2),
                    at(boxes, 6 * i + 3),
                    at(boxes, 6 * i + 4),
                    at(boxes, 6 * i + 5),
                    any);
            putCount(counts, i, query, count);
        });
    }

    public Plan countAround(Float3Sequence points, IntValue reach, VoxelFilter filter, Sequence counts) {
        requireWhole(counts);
        return batch(filter).plan(_ -> fit(counts, "counts", anchored(points)), POINT_GRAIN, (query, i, _) -> {
            float x = points.x(i);
            float y = points.y(i);
            float z = points.z(i);
            if (Float.isNaN(x) || Float.isNaN(y) || Float.isNaN(z)) {
                throw new IllegalArgumentException(
                        "The point at index %d (%s, %s, %s) is not a number".formatted(i, x, y, z));
            }
            long count = query.countAround(
                    Volumes.cellAt(anchor(i, 0), x),
                    Volumes.cellAt(anchor(i, 1), y),
                    Volumes.cellAt(anchor(i, 2), z),
                    reach.get());
            putCount(counts, i, query, count);
        });
    }

    public Plan hits(Sequence boxes, VoxelFilter filter, int limit, HitRows hits) {
        requireWhole(boxes);
        HitList.checkCapacity(limit);
        var lists = new PerSeatObjects<>(() -> new HitList(limit));
        return hits.publish(batch(filter)
                .plan(
                        seats -> {
                            lists.prepare(seats);
                            return fit(hits, limit, groups(boxes, 6));
                        },
                        BOX_GRAIN,
                        (query, i, seat) -> {
                            query.hits(
                                    at(boxes, 6 * i),
                                    at(boxes, 6 * i + 1),
                                    at(boxes, 6 * i + 2),
                                    at(boxes, 6 * i + 3),
                                    at(boxes, 6 * i + 4),
                                    at(boxes, 6 * i + 5),
                                    lists.get(seat));
                            hits.put(i, query, lists.get(seat));
                        }));
    }

    public Plan decode(
            int channel, Sequence corners, int sizeX, int sizeY, int sizeZ, VoxelOrder order, NativeArray target) {
        requireKnown("Decoded values", "a Neighborhood");
        requireWhole(corners);
        long volume = Volumes.checkDecoded(0, 0, 0, sizeX, sizeY, sizeZ, order);
        return batch(channel)
                .plan(
                        _ -> {
                            int boxes = groups(corners, 3);
                            if ((double) boxes * (double) volume > target.length()) {
                                throw new IllegalArgumentException(
                                        "%d boxes of %d cells do not fit %s, which has %d elements"
                                                .formatted(boxes, volume, target, target.length()));
                            }
                            Inputs.requireApart(Span.of(corners), Span.of(target));
                            return boxes;
                        },
                        Math.clamp((1 << 16) / Math.max(volume, 1), 1, POINT_GRAIN),
                        (query, i, _) -> {
                            long x = at(corners, 3 * i);
                            long y = at(corners, 3 * i + 1);
                            long z = at(corners, 3 * i + 2);
                            query.decode(
                                    x,
                                    y,
                                    z,
                                    Math.addExact(x, sizeX),
                                    Math.addExact(y, sizeY),
                                    Math.addExact(z, sizeZ),
                                    order,
                                    target,
                                    (int) (i * volume));
                        });
    }

    public Plan nearest(Float3Sequence points, FloatValue radius, VoxelFilter filter, HitRows hits) {
        return hits.publish(batch(filter)
                .plan(
                        _ -> fit(hits, 1, anchored(points)),
                        BOX_GRAIN,
                        (query, i, _) -> hits.put(
                                i,
                                query,
                                query.nearest(
                                        anchor(i, 0),
                                        anchor(i, 1),
                                        anchor(i, 2),
                                        points.x(i),
                                        points.y(i),
                                        points.z(i),
                                        radius.get()))));
    }

    public Plan raycast(
            Float3Sequence origins,
            Float3Sequence directions,
            FloatValue maxDistance,
            VoxelFilter filter,
            HitRows hits) {
        return hits.publish(batch(filter)
                .plan(
                        _ -> fit(hits, 1, paired(directions, "directions", anchored(origins))),
                        POINT_GRAIN,
                        (query, i, _) -> hits.put(
                                i,
                                query,
                                query.raycast(
                                        anchor(i, 0),
                                        anchor(i, 1),
                                        anchor(i, 2),
                                        origins.x(i),
                                        origins.y(i),
                                        origins.z(i),
                                        directions.x(i),
                                        directions.y(i),
                                        directions.z(i),
                                        maxDistance.get()))));
    }

    public Plan sweep(
            Float3Sequence lowest, Float3Sequence highest, Float3Sequence motions, VoxelFilter filter, HitRows hits) {
        return hits.publish(batch(filter)
                .plan(
                        _ -> fit(
                                hits,
                                1,
                                paired(motions, "motions", paired(highest, "highest corners", anchored(lowest)))),
                        BOX_GRAIN,
                        (query, i, _) -> hits.put(
                                i,
                                query,
                                query.sweep(
                                        anchor(i, 0),
                                        anchor(i, 1),
                                        anchor(i, 2),
                                        lowest.x(i),
                                        lowest.y(i),
                                        lowest.z(i),
                                        highest.x(i),
                                        highest.y(i),
                                        highest.z(i),
                                        motions.x(i),
                                        motions.y(i),
                                        motions.z(i)))));
    }

    public Plan columnHeight(Sequence bases, Face up, IntValue cells, VoxelFilter filter, Sequence heights) {
        requireWhole(bases, heights);
        return batch(filter)
                .plan(
                        _ -> fit(heights, "heights", groups(bases, 3)),
                        POINT_GRAIN,
                        (query, i, _) -> putCount(
                                heights,
                                i,
                                query,
                                query.columnHeight(
                                        at(bases, 3 * i),
                                        at(bases, 3 * i + 1),
                                        at(bases, 3 * i + 2),
                                        up,
                                        cells.get())));
    }

    public Plan follow(int channel, Sequence centres, List<Torus> windows) {
        requireWhole(centres);
        if (Set.copyOf(windows).size() != windows.size()) {
            throw new IllegalArgumentException("A neighbourhood is given twice");
        }
        return batch(channel)
                .plan(
                        _ -> {
                            if (groups(centres, 3) != windows.size()) {
                                throw new IllegalArgumentException("There are " + groups(centres, 3) + " cells for "
                                        + windows.size() + " neighbourhoods");
                            }
                            return windows.size();
                        },
                        4,
                        (query, i, _) -> windows.get(i)
                                .moveTo(
                                        grid,
                                        query,
                                        at(centres, 3 * i),
                                        at(centres, 3 * i + 1),
                                        at(centres, 3 * i + 2)));
    }

    private void requireKnown(String output, String instead) {
        if (orUnknown) {
            throw new IllegalStateException(output + " have no way to say unknown. Use " + instead);
        }
    }

    private static void requireWhole(Sequence... numbers) {
        for (Sequence sequence : numbers) {
            if (!(sequence instanceof IntSequence || sequence instanceof LongSequence)) {
                throw new IllegalArgumentException("Expected an array or list of ints or longs, not " + sequence);
            }
        }
        if (numbers.length == 2) {
            Inputs.requireApart(Span.of(numbers[0]), Span.of(numbers[1]));
        }
    }

    private static int groups(Sequence numbers, int size) {
        if (numbers.length() % size != 0) {
            throw new IllegalArgumentException(
                    "Each query takes %d numbers, but %s has %d".formatted(size, numbers, numbers.length()));
        }
        return numbers.length() / size;
    }

    private int anchored(Float3Sequence points) {
        if (anchors != null && groups(anchors, 3) != points.length()) {
            throw new IllegalArgumentException(
                    "There are " + groups(anchors, 3) + " cells for " + points.length() + " points");
        }
        return points.length();
    }

    private static int paired(Sequence input, String what, int queries) {
        Inputs.requireLength(input, what, queries, "queries");
        return queries;
    }

    private static int fit(Sequence output, String what, int queries) {
        Inputs.fitOutput(output, what, queries, "queries");
        return queries;
    }

    private static int fit(HitRows hits, int limit, int queries) {
        hits.reset(queries, limit);
        return queries;
    }

    private long anchor(int query, int axis) {
        return anchors == null ? 0 : at(anchors, 3 * query + axis);
    }

    private static long at(Sequence numbers, int index) {
        return numbers instanceof IntSequence ints ? ints.get(index) : ((LongSequence) numbers).get(index);
    }

    private static void putCount(Sequence counts, int index, Query query, long count) {
        put(counts, index, query.unknown ? -1 : counts instanceof IntSequence ? Math.toIntExact(count) : count);
    }

    private static void put(Sequence numbers, int index, long value) {
        if (numbers instanceof IntSequence ints) {
            ints.set(index, (int) value);
        } else {
            ((LongSequence) numbers).set(index, value);
        }
    }

    private static final class PerSeatObjects<T> {
        private final Supplier<T> factory;
        private Object[] objects = {};

        PerSeatObjects(Supplier<T> factory) {
            this.factory = factory;
        }

        void prepare(int seats) {
            objects = PerSeat.<Object, Supplier<T>>grown(objects, seats, factory, Supplier::get);
        }

        @SuppressWarnings("unchecked")
        T get(int seat) {
            return (T) objects[seat];
        }
    }
}
