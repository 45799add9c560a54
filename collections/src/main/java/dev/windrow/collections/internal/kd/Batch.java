package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;
import static dev.windrow.collections.internal.kd.Layout.TAG;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.list.FloatValue;
import dev.windrow.collections.list.IntValue;
import dev.windrow.collections.spatial.Queries;
import dev.windrow.collections.spatial.Search;
import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.FloatSequence;
import dev.windrow.runtime.memory.IntSequence;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The core of a neighbour table: runs many queries into its rows.
 *
 * <p>The queries are first sorted in space, as a build would. Then each finds its part of the tree in the cache, and
 * neighbours can share a walk as a packet.
 */
public final class Batch {
    /** The lanes of a packet, or 0 for none. It is here because Packet cannot load without the vector module. */
    static final int PACKET_WIDTH = Backend.VECTOR_BITS / Integer.SIZE;

    private static final int GRAIN = 256;
    private static final int CHECKED_AT_ONCE = 1 << 15;
    private static final int GROUP = 4 * Math.max(PACKET_WIDTH, 4);
    private static final int QUERIES_PER_CELL = 2;
    private static final int WIDEST_SPARSE_STRIDE = 64;
    private static final int RESTING_RANGES = 4;
    private static final int SAMPLES = 64;

    /** Marks the record that starts a group of close queries. */
    private static final int FIRST_OF_GROUP = Integer.MIN_VALUE;

    private final Rows rows;
    private final Partition partition;
    private final AtomicLong counted = new AtomicLong();
    private final Plan plan;
    private Desk[] desks = {};
    private @Nullable Tree tree;
    private @Nullable Queries queries;
    private Search search = Search.kNearest(1);
    private int k;
    private float radius;
    private boolean countsFirst;

    public Batch(Guard guard) {
        rows = new Rows(guard.storage());
        partition = new Partition(guard.storage(), "query");
        plan = new Plan()
                .then(partition.plan())
                .forEach(partition::tasks, () -> 1, (task, _, seat) -> desks[seat].sort(task))
                .forEach(this::ownRadii, () -> CHECKED_AT_ONCE, (start, end, _) -> checkRadii(start, end))
                .once(_ -> estimate())
                .forEach(
                        () -> countsFirst ? partition.size() : 0,
                        () -> GRAIN,
                        (start, end, seat) -> desks[seat].count(start, end))
                .once(this::beginRows)
                .forEach(partition::size, () -> GRAIN, (start, end, seat) -> desks[seat].answer(start, end, seat))
                .then(rows.finish());
        guard.setCore(this);
    }

    public Rows rows() {
        return rows;
    }

    /** k and the radius are read when the plan starts, and take the place of the search's. */
    public Plan plan(Tree target, Queries input, Search wanted, IntValue most, FloatValue maxDistance) {
        return new Plan()
                .once(seats -> prepare(seats, target, input, wanted, most.get(), maxDistance.get()))
                .then(plan);
    }

    public void run(Tree target, Queries input, Search wanted) {
        prepare(1, target, input, wanted, wanted.k(), wanted.radius());
        plan.runInline();
    }

    /** Boxes are few or large, so they are not worth sorting. */
    public Plan boxPlan(Tree target, Float3Sequence mins, Float3Sequence maxes) {
        return new Plan()
                .once(seats -> {
                    Inputs.requireLength(maxes, "upper corners", mins.length(), "lower corners");
                    seat(seats);
                    rows.begin(seats, mins.length(), Rows.VARIABLE);
                })
                .forEach(rows::pendingRows, () -> GRAIN / 4, (start, end, seat) -> {
                    Searcher searcher = desks[seat].searcher;
                    for (int i = start; i < end; i++) {
                        int count = searcher.searchBox(
                                target, mins.x(i), mins.y(i), mins.z(i), maxes.x(i), maxes.y(i), maxes.z(i));
                        rows.put(seat, i, count, searcher);
                    }
                })
                .then(rows.finish());
    }

    private void seat(int seats) {
        desks = PerSeat.grown(desks, seats, this, batch -> batch.new Desk());
    }

    private void prepare(int seats, Tree target, Queries input, Search wanted, int most, float maxDistance) {
        int count = input.points().length();
        Inputs.requireLength(input.ids(), "ids", count, "queries");
        Inputs.requireLength(input.radii(), "radii", count, "queries");
        Goal.checkK(most);
        Goal.checkRadius(maxDistance);
        tree = target;
        queries = input;
        search = wanted;
        k = most;
        radius = maxDistance;
        if (isExactlyK() && (long) count * mostHits() > Rows.MAX_HITS) {
            throw Rows.tooManyHits((long) count * mostHits());
        }
        seat(seats);
        partition.prepare(seats, target, input.points(), count, null);
    }

    private int ownRadii() {
        return Objects.requireNonNull(queries).radii() == null ? 0 : partition.size();
    }

    /** A bad one has to be found before any row is overwritten. */
    private void checkRadii(int start, int end) {
        FloatSequence radii =
                Objects.requireNonNull(Objects.requireNonNull(queries).radii());
        for (int index = start; index < end; index++) {
            if (!(radii.get(index) >= 0)) {
                throw new IllegalArgumentException(
                        "The radius at index " + index + " must be 0 or more, but is " + radii.get(index));
            }
        }
    }

    private Tree tree() {
        return Objects.requireNonNull(tree);
    }

    private int mostHits() {
        return Math.min(k, tree().size);
    }

    private boolean isExactlyK() {
        return radius == Float.POSITIVE_INFINITY
                && search.output() != Search.Output.COUNT
                && !search.isOnLayers()
                && Objects.requireNonNull(queries).radii() == null;
    }

    /** If a sample says that the hits may not fit a table, they are counted before any memory is spent on them. */
    private void estimate() {
        int size = partition.size();
        countsFirst = false;
        counted.set(0);
        if (search.output() != Search.Output.COUNT && (long) size * mostHits() > Rows.MAX_HITS) {
            for (int sample = 0; sample < SAMPLES; sample++) {
                int position = (int) ((long) size * sample / SAMPLES);
                desks[0].count(position, position + 1);
            }
            countsFirst = counted.getAndSet(0) / SAMPLES * size > Rows.MAX_HITS / 4;
        }
    }

    private void beginRows(int seats) {
        boolean fixed = isExactlyK() || (mostHits() <= WIDEST_SPARSE_STRIDE && k != Goal.ALL);
        int stride = search.output() == Search.Output.COUNT
                ? Rows.COUNTS_ONLY
                : fixed ? Math.max(mostHits(), 1) : Rows.VARIABLE;
        rows.begin(seats, partition.size(), stride);
    }

    private long record(int position) {
        return partition.loaded.address() + (long) position * POINT_BYTES;
    }

    /** One thread's tools. */
    private final class Desk implements Splitter.Sink {
        final Searcher searcher = new Searcher();
        private final Splitter splitter = new Splitter(GROUP, QUERIES_PER_CELL);
        private final @Nullable PacketSearcher packets = PACKET_WIDTH > 0 ? new PacketSearcher(searcher) : null;

        /** How many ranges to answer without packets, after one where they failed at once. */
        private int rest;

        void sort(int task) {
            partition.split(task, splitter, this);
        }

        @Override
        public void part(long records, int start, int count) {
            if (records != record(0)) {
                Raw.copy(records + (long) start * POINT_BYTES, record(start), (long) count * POINT_BYTES);
            }
            Raw.putInt(record(start) + TAG, Raw.getInt(record(start) + TAG) | FIRST_OF_GROUP);
        }

        @Override
        public void join() {}

        void count(int start, int end) {
            searcher.goal.set(search, 0).countAll();
            for (int position = start; position < end; position++) {
                if (counted.addAndGet(Math.min(k, searchAlone(position))) > Rows.MAX_HITS && countsFirst) {
                    throw Rows.tooManyHits("over " + Rows.MAX_HITS);
                }
            }
        }

        void answer(int start, int end, int seat) {
            searcher.goal.set(search, 0).k = k;
            int position = start;
            if (packets != null && PacketSearcher.suits(tree(), searcher.goal, partition.size()) && --rest < 0) {
                position = answerInPackets(packets, start, end, seat);
                rest = position - start < GRAIN / 4 && position < end ? RESTING_RANGES : 0;
            }
            answerAlone(position, end, seat);
        }

        /** Returns where it stopped, which is early if most packets had to give up. */
        private int answerInPackets(PacketSearcher packet, int start, int end, int seat) {
            int position = start;
            for (int credit = 6; position < end && credit > 0; ) {
                int groupEnd = position + 1;
                while (groupEnd < end && Raw.getInt(record(groupEnd) + TAG) >= 0) {
                    groupEnd++;
                }
                for (int left = Math.ceilDiv(groupEnd - position, PACKET_WIDTH); left > 0; left--) {
                    int lanes = Math.ceilDiv(groupEnd - position, left);
                    if (answerTogether(packet, position, lanes, seat)) {
                        credit++;
                    } else {
                        answerApart(packet, position, position + lanes, seat);
                        credit -= 2;
                    }
                    position += lanes;
                }
            }
            return position;
        }

        private boolean answerTogether(PacketSearcher packet, int start, int lanes, int seat) {
            Tree target = tree();
            for (int lane = 0; lane < PACKET_WIDTH; lane++) {
                if (lane < lanes) {
                    packet.setLane(lane, aimAt(start + lane));
                } else {
                    packet.silenceLane(lane, record(start));
                }
            }
            if (!packet.search(target)) {
                return false;
            }
            for (int lane = 0; lane < lanes; lane++) {
                rows.put(seat, indexAt(start + lane), packet.finish(target, lane), searcher);
            }
            return true;
        }

        /** One query a packet, which keeps rare cases on code that is warm. */
        private void answerApart(PacketSearcher packet, int start, int end, int seat) {
            for (int position = start; position < end; position++) {
                if (!answerTogether(packet, position, 1, seat)) {
                    answerAlone(position, position + 1, seat);
                }
            }
        }

        private void answerAlone(int start, int end, int seat) {
            for (int position = start; position < end; position++) {
                rows.put(seat, indexAt(position), searchAlone(position), searcher);
            }
        }

        private int searchAlone(int position) {
            long record = aimAt(position);
            return searcher.search(tree(), Raw.getFloat(record), Raw.getFloat(record + 4), Raw.getFloat(record + 8));
        }

        /** Sets the goal's radius and own id to those of a query, and returns its record. */
        private long aimAt(int position) {
            int index = indexAt(position);
            IntSequence ids = Objects.requireNonNull(queries).ids();
            FloatSequence radii = queries.radii();
            searcher.goal.ownId = ids == null ? index : ids.get(index);
            searcher.goal.within(radii == null ? radius : Math.min(radius, radii.get(index)));
            return record(position);
        }

        private int indexAt(int position) {
            return Raw.getInt(record(position) + TAG) & ~FIRST_OF_GROUP;
        }
    }
}
