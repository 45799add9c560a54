package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;
import static dev.windrow.collections.internal.kd.Layout.TAG;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.IntSequence;
import java.util.Arrays;
import java.util.Objects;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The first step of a build or of a batch of queries: copies and checks the points, and sorts them into tasks, which are
 * regions of space that fit a core's cache. Nothing here depends on the number of threads.
 */
final class Partition implements Splitter.Sink {
    private static final int MOST_RANGES = 32;
    private static final int SMALLEST_GRAIN = 4096;
    private static final int MOST_CELL_BITS = 10;
    private static final int SMALLEST_TASK = 2048;
    private static final int LARGEST_TASK = 8192;
    private static final int BLOCK = 256;

    /** Records start here, and end up in {@link #sorted} unless there is only one task. */
    Buffer loaded;

    Buffer sorted;
    final Buffer codes;

    /** Where each task starts, and the last one ends. */
    private final IntArrayList taskOffsets = perTask();

    /** How many joins follow each task in the post-order of the tree above the tasks. */
    private final IntArrayList joins = perTask();

    private final String noun;
    private final CellGrid grid = new CellGrid();
    private final Splitter splitter = new Splitter(0, 1);
    private final int[] boxes = new int[MOST_RANGES * 8];
    private final int[] cellOffsets = new int[(1 << MOST_CELL_BITS) + 1];
    private final Plan plan;
    private int[] cursors = {};
    private Block[] blocks = {};
    private @Nullable Tree space;
    private @Nullable Float3Sequence points;
    private @Nullable IntSequence tags;
    private int size;
    private int grain = SMALLEST_GRAIN;
    private boolean scatters;

    private static final class Block {
        final float[] xyz = new float[3 * BLOCK];
        final int[] tags = new int[BLOCK];
    }

    Partition(Storage storage, String noun) {
        this.noun = noun;
        loaded = storage.newBuffer();
        sorted = storage.newBuffer();
        codes = storage.newBuffer();
        plan = new Plan()
                .forEach(() -> size, () -> grain, this::load)
                .once(_ -> chooseCells())
                .forEach(() -> scatters ? size : 0, () -> grain, this::count)
                .once(_ -> chooseTasks())
                .forEach(() -> scatters ? size : 0, () -> grain, this::scatter);
    }

    /** Has room for a task in every cell, so that points which cluster later on make no garbage. */
    private static IntArrayList perTask() {
        return new IntArrayList((1 << MOST_CELL_BITS) + 1, IntArrayList.DEFAULT_NULL_VALUE);
    }

    /** Follows {@link #prepare}. */
    Plan plan() {
        return plan;
    }

    /** Each record's tag is its index, unless tags are given. */
    void prepare(int seats, Tree tree, Float3Sequence input, int count, @Nullable IntSequence inputTags) {
        if (count > Tree.MAX_POINTS) {
            throw new IllegalArgumentException(
                    count + " is more than the limit of " + Tree.MAX_POINTS + " points or queries");
        }
        long bytes = (long) count * POINT_BYTES + Layout.OVERREAD_BYTES;
        loaded.reserve(bytes);
        sorted.reserve(bytes);
        codes.reserve(2L * count);
        blocks = PerSeat.grown(blocks, seats, this, _ -> new Block());
        space = tree;
        points = input;
        tags = inputTags;
        size = count;
        grain = Math.max(SMALLEST_GRAIN, Math.ceilDiv(count, MOST_RANGES));
    }

    int size() {
        return size;
    }

    int tasks() {
        return joins.size();
    }

    int joinsAfter(int task) {
        return joins.getInt(task);
    }

    void split(int task, Splitter taskSplitter, Splitter.Sink sink) {
        long records = scatters ? sorted.address() : loaded.address();
        long other = scatters ? loaded.address() : sorted.address();
        taskSplitter.split(
                records, other, codes.address(), taskOffsets.getInt(task), taskOffsets.getInt(task + 1), sink);
    }

    private void load(int start, int end, int seat) {
        Block block = blocks[seat];
        int box = start / grain * 8;
        CellGrid.emptyBox(boxes, box);
        for (int first = start; first < end; first += BLOCK) {
            int count = Math.min(BLOCK, end - first);
            Objects.requireNonNull(points).copyTo(first, block.xyz, 0, count);
            if (tags != null) {
                tags.copyTo(first, block.tags, 0, count);
            } else {
                for (int i = 0; i < count; i++) {
                    block.tags[i] = first + i;
                }
            }
            write(block, count, record(first));
            Primitives.BEST.enclose(record(first), count, boxes, box);
        }
        // NaN orders beyond the infinities, so the corners of the box reveal any bad coordinate.
        if (!admitsCorner(box) || !admitsCorner(box + 4)) {
            throw refusal(start);
        }
    }

    private static void write(Block block, int count, long records) {
        for (int i = 0; i < count; i++) {
            long record = Raw.bounded(records) + (long) i * POINT_BYTES;
            Raw.putFloat(record, block.xyz[3 * i]);
            Raw.putFloat(record + 4, block.xyz[3 * i + 1]);
            Raw.putFloat(record + 8, block.xyz[3 * i + 2]);
            Raw.putInt(record + TAG, block.tags[i]);
        }
    }

    private boolean admitsCorner(int at) {
        return Objects.requireNonNull(space)
                .admits(Ordered.toFloat(boxes[at]), Ordered.toFloat(boxes[at + 1]), Ordered.toFloat(boxes[at + 2]));
    }

    private IllegalArgumentException refusal(int start) {
        Tree tree = Objects.requireNonNull(space);
        for (int i = start; ; i++) {
            float x = Raw.getFloat(record(i));
            float y = Raw.getFloat(record(i) + 4);
            float z = Raw.getFloat(record(i) + 8);
            if (!tree.admits(x, y, z)) {
                return tree.refusal("The " + noun + " at index " + i, x, y, z);
            }
        }
    }

    private void chooseCells() {
        int ranges = Math.ceilDiv(size, grain);
        for (int range = 1; range < ranges; range++) {
            CellGrid.unite(boxes, 0, boxes, range * 8);
        }
        int bits = Math.min(MOST_CELL_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size / 256));
        scatters = size > 2 * SMALLEST_TASK && grid.fit(boxes, bits);
        if (scatters && cursors.length < ranges * grid.cells()) {
            cursors = new int[ranges * grid.cells()];
        }
    }

    private void count(int start, int end, int seat) {
        int at = start / grain * grid.cells();
        Arrays.fill(cursors, at, at + grid.cells(), 0);
        grid.count(loaded.address(), codes.address(), start, end, cursors, at);
    }

    private void chooseTasks() {
        taskOffsets.clear();
        joins.clear();
        if (scatters) {
            int cells = grid.cells();
            int countsEnd = Math.ceilDiv(size, grain) * cells;
            for (int cell = 0, position = 0; cell < cells; cell++) {
                for (int at = cell; at < countsEnd; at += cells) {
                    int count = cursors[at];
                    cursors[at] = position;
                    position += count;
                }
                cellOffsets[cell + 1] = position;
            }
            splitter.splitBetweenCells(cellOffsets, cells, Math.clamp(size / 32, SMALLEST_TASK, LARGEST_TASK), 0, this);
        } else if (size > 0) {
            part(0, 0, size);
        }
        taskOffsets.addInt(size);
    }

    @Override
    public void part(long records, int start, int count) {
        taskOffsets.addInt(start);
        joins.addInt(0);
    }

    @Override
    public void join() {
        joins.setInt(joins.size() - 1, joins.getInt(joins.size() - 1) + 1);
    }

    private void scatter(int start, int end, int seat) {
        CellGrid.scatter(
                loaded.address(), codes.address(), start, end, cursors, start / grain * grid.cells(), sorted.address());
    }

    private long record(int index) {
        return loaded.address() + (long) index * POINT_BYTES;
    }
}
