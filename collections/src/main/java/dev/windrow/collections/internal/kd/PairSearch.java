package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.LEAF;

import dev.windrow.collections.internal.ListStore;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.spatial.Search;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** The core of a pair list: each point of a tree looks for neighbours among the points that are stored after it. */
public final class PairSearch {
    public static final int FIRST = 0;
    public static final int SECOND = 4;
    public static final int DISTANCE = 8;
    public static final int PAIR_BYTES = 12;

    private static final int NODES_PER_RANGE = 4;
    private static final int SAMPLES = 64;

    private final ListStore pairs;
    private final AtomicLong counted = new AtomicLong();
    private final Plan plan;
    private Searcher[] searchers = {};
    private @Nullable Tree tree;
    private float radius;
    private boolean countsFirst;

    public PairSearch(Guard guard) {
        pairs = new ListStore(guard, PAIR_BYTES, 1);
        plan = new Plan()
                .forEach(
                        () -> countsFirst ? tree().nodeCount : 0,
                        () -> NODES_PER_RANGE,
                        (start, end, seat) -> visit(start, end, seat, true))
                .once(seats -> pairs.begin(seats, Math.ceilDiv(tree().nodeCount, NODES_PER_RANGE)))
                .forEach(
                        () -> tree().nodeCount,
                        () -> NODES_PER_RANGE,
                        (start, end, seat) -> visit(start, end, seat, false))
                .once(_ -> pairs.merge(0, false));
        guard.setCore(this);
    }

    public ListStore pairs() {
        return pairs;
    }

    public Plan plan(Tree target, DoubleSupplier maxDistance) {
        return new Plan()
                .once(seats -> prepare(seats, target, (float) maxDistance.getAsDouble()))
                .then(plan);
    }

    public void run(Tree target, float maxDistance) {
        prepare(1, target, maxDistance);
        plan.runInline();
    }

    private void prepare(int seats, Tree target, float maxDistance) {
        Goal.checkRadius(maxDistance);
        searchers = PerSeat.grown(searchers, seats, this, _ -> new Searcher());
        tree = target;
        radius = maxDistance;
        counted.set(0);
        countsFirst = (long) target.size * target.size / 2 > Rows.MAX_HITS && estimate(target) > Rows.MAX_HITS / 4;
    }

    /** Counts the neighbours of a few evenly spaced points. */
    private long estimate(Tree target) {
        Searcher searcher = searchers[0];
        searcher.goal.set(Goal.ALL, radius, Search.Output.COUNT);
        long neighbours = 0;
        for (int sample = 0; sample < SAMPLES; sample++) {
            long child = target.childAt((int) ((long) target.size * sample / SAMPLES));
            neighbours += searchFrom(searcher, Layout.link(child), Math.min(LEAF, Layout.count(child)), 0);
        }
        return neighbours / SAMPLES * target.size / 2;
    }

    private Tree tree() {
        return Objects.requireNonNull(tree);
    }

    private void visit(int firstNode, int endNode, int seat, boolean counts) {
        searchers[seat].goal.set(Goal.ALL, radius, counts ? Search.Output.COUNT : Search.Output.UNSORTED);
        for (int lane = firstNode * FANOUT; lane < endNode * FANOUT; lane++) {
            long child = Layout.child(tree().node(lane / FANOUT), lane % FANOUT);
            int start = Layout.link(child);
            for (int end = start + Layout.count(child); start < end; start += LEAF) {
                visitLeaf(start, Math.min(LEAF, end - start), seat, firstNode / NODES_PER_RANGE, counts);
            }
        }
    }

    private void visitLeaf(int start, int count, int seat, int range, boolean counts) {
        Searcher searcher = searchers[seat];
        for (int i = 0; i < count; i++) {
            searcher.goal.afterPosition = start + i;
            int found = searchFrom(searcher, start, count, i);
            if (!counts) {
                long target = pairs.output().append(seat, range, (long) found * PAIR_BYTES);
                write(tree().id(Layout.idWord(start, count) + i), searcher.hits(), found, target);
            } else if (counted.addAndGet(found) > Rows.MAX_HITS) {
                throw Rows.tooManyHits("over " + Rows.MAX_HITS);
            }
        }
    }

    private int searchFrom(Searcher searcher, int start, int count, int index) {
        long point = tree().leaf(start) + (long) index * Float.BYTES;
        long column = (long) count * Float.BYTES;
        return searcher.search(
                tree(), Raw.getFloat(point), Raw.getFloat(point + column), Raw.getFloat(point + 2 * column));
    }

    private static void write(int id, long[] hits, int count, long target) {
        for (int i = 0; i < count; i++) {
            long pair = target + (long) i * PAIR_BYTES;
            Raw.putInt(pair + FIRST, Math.min(id, Hit.id(hits[i])));
            Raw.putInt(pair + SECOND, Math.max(id, Hit.id(hits[i])));
            Raw.putFloat(pair + DISTANCE, Hit.distance(hits[i]));
        }
    }
}
