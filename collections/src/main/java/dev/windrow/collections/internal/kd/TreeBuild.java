package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.LEAF;
import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;
import static dev.windrow.collections.internal.kd.Layout.TAG;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.LongSort;
import dev.windrow.collections.internal.OrderedOutput;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds a tree beside the current one, and swaps it in last. So a build that throws leaves the old contents. */
public final class TreeBuild {
    private static final int POINTS_PER_CELL = 4;
    private static final int TASKS_COPIED_AT_ONCE = 8;
    private static final int ROW = FANOUT * NodeFolder.CHILD;

    private final Tree tree;
    private final Partition partition;
    private final OrderedOutput nodes;
    private final NodeFolder top;
    private final Plan plan;
    private Buffer newLayers;
    private Builder[] builders = {};
    private int height;

    /** What each task leaves for the tree above it: a row of children, its width, and how many nodes it wrote. */
    private int[] rows = {};

    private int[] rowWidths = {};
    private int[] nodeCounts = {};
    private int[] firstNodes = {};

    /** With layers, a record's tag is its index into both of these. Without, the tag is the id. */
    private @Nullable IntSequence ids;

    private @Nullable IntSequence layers;

    TreeBuild(Tree tree, Storage storage) {
        this.tree = tree;
        partition = new Partition(storage, "point");
        nodes = new OrderedOutput(storage);
        top = new NodeFolder(nodes);
        newLayers = storage.newBuffer();
        plan = new Plan()
                .then(partition.plan())
                .once(this::beginTasks)
                .forEach(partition::tasks, () -> 1, (task, _, seat) -> builders[seat].build(task, seat))
                .once(_ -> foldTop())
                .forEach(partition::tasks, () -> TASKS_COPIED_AT_ONCE, (start, end, _) -> copyNodes(start, end))
                .once(_ -> install());
    }

    public Plan plan(@Nullable IntSequence pointIds, Float3Sequence points, @Nullable IntSequence pointLayers) {
        return new Plan()
                .once(seats -> prepare(seats, pointIds, points, pointLayers))
                .then(plan);
    }

    public void run(@Nullable IntSequence pointIds, Float3Sequence points, @Nullable IntSequence pointLayers) {
        prepare(1, pointIds, points, pointLayers);
        plan.runInline();
    }

    private void prepare(
            int seats, @Nullable IntSequence pointIds, Float3Sequence points, @Nullable IntSequence pointLayers) {
        int count = points.length();
        Inputs.requireLength(pointIds, "ids", count, "points");
        Inputs.requireLength(pointLayers, "layer masks", count, "points");
        ids = pointIds;
        layers = pointLayers;
        partition.prepare(seats, tree, points, count, pointLayers == null ? pointIds : null);
        if (pointLayers != null) {
            newLayers.reserve((long) count * Integer.BYTES + Layout.OVERREAD_BYTES);
        }
    }

    private void beginTasks(int seats) {
        int tasks = partition.tasks();
        if (tasks > rowWidths.length) {
            rows = new int[2 * tasks * ROW];
            nodeCounts = new int[2 * tasks];
            firstNodes = new int[2 * tasks];
            rowWidths = new int[2 * tasks];
        }
        builders = PerSeat.grown(builders, seats, this, build -> build.new Builder());
        nodes.begin(seats, tasks + 1);
    }

    /** Nothing of its own can fail after this, and the tree is empty while its nodes are copied. */
    private void foldTop() {
        int tasks = partition.tasks();
        if (tasks == 0) {
            tree.clear();
            return;
        }
        int taskNodes = 0;
        for (int task = 0; task < tasks; task++) {
            firstNodes[task] = taskNodes;
            taskNodes += nodeCounts[task];
        }
        top.start(0, tasks, taskNodes);
        for (int task = 0; task < tasks; task++) {
            top.addSavedRow(rows, task * ROW, rowWidths[task], firstNodes[task]);
            for (int join = 0; join < partition.joinsAfter(task); join++) {
                top.join();
            }
        }
        height = top.foldRoot();
        tree.nodes.reserve(nodes.finish());
        tree.clear();
        nodes.copyTo(tasks, tree.node(taskNodes));
    }

    private void install() {
        if (partition.tasks() == 0) {
            return;
        }
        tree.height = height;
        tree.nodeCount = top.nodeCount();
        tree.size = partition.size();
        tree.layered = layers != null;

        Buffer oldLeaves = tree.leaves;
        tree.leaves = partition.sorted;
        partition.sorted = oldLeaves;
        if (tree.layered) {
            Buffer oldLayers = tree.layers;
            tree.layers = newLayers;
            newLayers = oldLayers;
        }
    }

    private void copyNodes(int firstTask, int endTask) {
        for (int task = firstTask; task < endTask; task++) {
            nodes.copyTo(task, tree.node(firstNodes[task]));
        }
    }

    /** Builds the subtree of one task at a time. Its leaves take the place of its records in the sorted buffer. */
    private final class Builder implements Splitter.Sink {
        private final Splitter splitter = new Splitter(LEAF, POINTS_PER_CELL);
        private final NodeFolder folder = new NodeFolder(nodes);
        private long[] run = new long[4 * LEAF];
        private long[] spareRun = new long[4 * LEAF];

        void build(int task, int seat) {
            folder.start(seat, task, 0);
            partition.split(task, splitter, this);
            rowWidths[task] = folder.saveRow(rows, task * ROW);
            nodeCounts[task] = folder.nodeCount();
        }

        @Override
        public void part(long records, int start, int count) {
            long offset = (long) start * POINT_BYTES;
            long from = partition.loaded.address() + offset;
            if (records + offset != from) {
                Raw.copy(records + offset, from, (long) count * POINT_BYTES);
            }
            if (count > LEAF) {
                sortRunById(from, count);
            }
            folder.addPoints(from, start, count);
            for (int first = 0; first < count; first += LEAF) {
                writeLeaf(from + (long) first * POINT_BYTES, start + first, Math.min(LEAF, count - first));
            }
        }

        @Override
        public void join() {
            folder.join();
        }

        private void writeLeaf(long records, int start, int count) {
            long leaf = partition.sorted.address() + (long) start * POINT_BYTES;
            long column = (long) count * Float.BYTES;
            for (int i = 0; i < count; i++) {
                long record = Raw.bounded(records) + (long) i * POINT_BYTES;
                long point = leaf + (long) i * Float.BYTES;
                Raw.putInt(point, Raw.getInt(record));
                Raw.putInt(point + column, Raw.getInt(record + 4));
                Raw.putInt(point + 2 * column, Raw.getInt(record + 8));
                Raw.putInt(point + 3 * column, Raw.getInt(record + TAG) ^ Layout.ID_MASK);
            }
            if (layers != null) {
                writeLayers(leaf + 3 * column, start, count);
            }
        }

        private void writeLayers(long idColumn, int start, int count) {
            for (int i = 0; i < count; i++) {
                long id = idColumn + (long) i * Integer.BYTES;
                int index = Raw.getInt(id) ^ Layout.ID_MASK;
                Raw.putInt(id, idOf(index) ^ Layout.ID_MASK);
                Raw.putInt(
                        newLayers.address() + ((long) start + i) * Integer.BYTES,
                        Objects.requireNonNull(layers).get(index));
            }
        }

        private int idOf(int tag) {
            return layers != null && ids != null ? ids.get(tag) : tag;
        }

        /** The points are all in one place, so only the tags move. */
        private void sortRunById(long records, int count) {
            boolean rising = true;
            for (int i = 1; i < count && rising; i++) {
                rising = idOf(tag(records, i - 1)) <= idOf(tag(records, i));
            }
            if (rising) {
                return;
            }
            if (count > run.length) {
                spareRun = new long[count + count / 2];
                run = new long[spareRun.length];
            }
            for (int i = 0; i < count; i++) {
                run[i] = (long) idOf(tag(records, i)) << 32 | Integer.toUnsignedLong(tag(records, i));
            }
            LongSort.sort(run, spareRun, count);
            for (int i = 0; i < count; i++) {
                Raw.putInt(records + (long) i * POINT_BYTES + TAG, (int) run[i]);
            }
        }

        private static int tag(long records, int index) {
            return Raw.getInt(records + (long) index * POINT_BYTES + TAG);
        }
    }
}
