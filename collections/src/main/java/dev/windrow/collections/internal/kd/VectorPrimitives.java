package dev.windrow.collections.internal.kd;
import dev.windrow.runtime.internal.Raw;

import static dev.windrow.collections.internal.kd.Layout.COLUMN;
import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.LEAF;
import static dev.windrow.collections.internal.kd.Layout.MAX;
import static dev.windrow.collections.internal.kd.Layout.MIN;
import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;
import static dev.windrow.runtime.internal.Raw.CENTRED;
import static dev.windrow.runtime.internal.Raw.ORDER;
import static jdk.incubator.vector.VectorOperators.ASHR;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LE;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.windrow.collections.internal.LongSort;
import dev.windrow.runtime.internal.Backend;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The primitives on the Vector API. No method takes or returns a vector, even where that repeats a formula: if the JIT
 * did not inline such a method, each vector would become an object.
 */
final class VectorPrimitives extends ScalarPrimitives {
    static final VectorSpecies<Integer> INTS =
            VectorShape.forBitSize(Backend.VECTOR_BITS).withLanes(int.class);
    static final VectorSpecies<Float> FLOATS = INTS.withLanes(float.class);
    static final int LANES = INTS.length();

    private static final VectorSpecies<Integer> RECORD = IntVector.SPECIES_128;
    private static final int[] INDICES = IntStream.range(0, LEAF).toArray();
    

/** 32 zeros and then 32 FARs. Read from {@code 32 - count}, it masks the lanes past a count. */
    private static final int[] PAST_END =
            IntStream.range(0, 2 * LEAF).map(i -> i < LEAF ? 0 : FAR).toArray();

    /** Above this, counting the smaller ones for each candidate loses to a merge sort. */
    private static final int MOST_RANKED = 48 * LANES;

    /** Hides the type, so that checking the caller's bytecode does not load this class. */
    static Primitives create() {
        return new VectorPrimitives();
    }

    @Override
    public void enclose(long records, int count, int[] box, int at) {
        IntVector min = IntVector.fromArray(RECORD, box, at);
        IntVector max = IntVector.fromArray(RECORD, box, at + 4);
        for (int i = 0; i < count; i++) {
long record = Raw.centred(records) + (long) i * POINT_BYTES;
            IntVector bits = IntVector.fromMemorySegment(RECORD, CENTRED, record, ORDER);
            IntVector ordered = bits.lanewise(XOR, bits.lanewise(ASHR, 31).and(Integer.MAX_VALUE));
            min = min.min(ordered);
            max = max.max(ordered);
        }
        min.intoArray(box, at);
        max.intoArray(box, at + 4);
    }

    @Override
    public void measureChildren(long node, Probe probe, int[] keys, int at) {
        if (probe.wraps) {
            measureWrappedChildren(node, probe, keys, at);
return;
}
        for (int lane = 0; lane < FANOUT; lane += LANES) {
            long child = Layout.child(Raw.centred(node), lane);
            FloatVector minX = FloatVector.fromMemorySegment(FLOATS, CENTRED, child + MIN, ORDER);
            FloatVector minY = FloatVector.fromMemorySegment(FLOATS, CENTRED, child + MIN + COLUMN, ORDER);
            FloatVector minZ = FloatVector.fromMemorySegment(FLOATS, CENTRED, child + MIN + 2 * COLUMN, ORDER);
            FloatVector maxX = FloatVector.fromMemorySegment(FLOATS, CENTRED, child + MAX, ORDER);
            FloatVector maxY = FloatVector.fromMemorySegment(FLOATS, CENTRED, child + MAX + COLUMN, ORDER);
            FloatVector maxZ = FloatVector.fromMemorySegment(FLOATS, CENTRED, child + MAX + 2 * COLUMN, ORDER);
            IntVector belowX = minX.sub(probe.maxX).reinterpretAsInts();
            IntVector belowY = minY.sub(probe.maxY).reinterpretAsInts();
            IntVector belowZ = minZ.sub(probe.maxZ).reinterpretAsInts();
            IntVector aboveX =
                    FloatVector.broadcast(FLOATS, probe.minX).sub(maxX).reinterpretAsInts();
            IntVector aboveY =
                    FloatVector.broadcast(FLOATS, probe.minY).sub(maxY).reinterpretAsInts();
            IntVector aboveZ =
                    FloatVector.broadcast(FLOATS, probe.minZ).sub(maxZ).reinterpretAsInts();
            FloatVector x = belowX.max(aboveX).max(0).reinterpretAsFloats();
            FloatVector y = belowY.max(aboveY).max(0).reinterpretAsFloats();
            FloatVector z = belowZ.max(aboveZ).max(0).reinterpretAsFloats();
            IntVector key = x.mul(x)
                    .add(y.mul(y))
                    .add(z.mul(z))
                    .reinterpretAsInts()
                    .and(-FANOUT)
                    .or(IntVector.fromArray(INTS, INDICES, lane));
            key.intoArray(keys, at + lane);
            }
    }

    private static void measureWrappedChildren(long node, Probe probe, int[] keys, int at) {
        for (int lane = 0; lane < FANOUT; lane += LANES) {
            FloatVector sum = FloatVector.zero(FLOATS);
            for (int axis = 0; axis < 3; axis++) {
                long column = Layout.child(Raw.centred(node), lane) + (long) axis * COLUMN;
                FloatVector point = FloatVector.broadcast(FLOATS, probe.coordinate(axis));
                FloatVector min = FloatVector.fromMemorySegment(FLOATS, CENTRED, column + MIN, ORDER);
                FloatVector max = FloatVector.fromMemorySegment(FLOATS, CENTRED, column + MAX, ORDER);
                IntVector direct =
                        min.sub(point).reinterpretAsInts().max(point.sub(max).reinterpretAsInts());
                IntVector farthest =
                        max.sub(point).reinterpretAsInts().max(point.sub(min).reinterpretAsInts());
                IntVector around = FloatVector.broadcast(FLOATS, probe.period(axis))
                        .sub(farthest.reinterpretAsFloats())
                        .reinterpretAsInts();
                FloatVector gap = direct.min(around).max(0).reinterpretAsFloats();
                sum = sum.add(gap.mul(gap));
            }
            IntVector key = sum.reinterpretAsInts().and(-FANOUT).or(IntVector.fromArray(INTS, INDICES, lane));
            key.intoArray(keys, at + lane);
            }
    }

    

@Override
    public int measureLeaf(long leaf, int count, Probe probe, int[] distances) {
        if (probe.wraps) {
            return measureWrappedLeaf(leaf, count, probe, distances);
        }
        long column = (long) count * Float.BYTES;
        IntVector smallest = IntVector.broadcast(INTS, FAR);
        // Always the whole width: a loop that ended with the count would be mispredicted on most leaves.
        for (int i = 0; i < LEAF; i += LANES) {
            long point = Raw.centred(leaf) + (long) i * Float.BYTES;
            FloatVector x =
                    FloatVector.fromMemorySegment(FLOATS, CENTRED, point, ORDER).sub(probe.minX);
            FloatVector y = FloatVector.fromMemorySegment(FLOATS, CENTRED, point + column, ORDER)
                    .sub(probe.minY);
            FloatVector z = FloatVector.fromMemorySegment(FLOATS, CENTRED, point + 2 * column, ORDER)
                    .sub(probe.minZ);
            IntVector distance = x.mul(x)
                    .add(y.mul(y))
                    .add(z.mul(z))
                    .reinterpretAsInts()
                    .max(IntVector.fromArray(INTS, PAST_END, LEAF - count + i));
            distance.intoArray(distances, i);
            smallest = smallest.min(distance);
        }
        return smallest.reduceLanes(VectorOperators.MIN);
    }

    private static int measureWrappedLeaf(long leaf, int count, Probe probe, int[] distances) {
        IntVector smallest = IntVector.broadcast(INTS, FAR);
        for (int i = 0; i < LEAF; i += LANES) {
            FloatVector sum = FloatVector.zero(FLOATS);
            for (int axis = 0; axis < 3; axis++) {
                long point = Raw.centred(leaf) + ((long) axis * count + i) * Float.BYTES;
                FloatVector direct = FloatVector.fromMemorySegment(FLOATS, CENTRED, point, ORDER)
                        .sub(probe.coordinate(axis))
                        .abs();
                FloatVector around =
                        FloatVector.broadcast(FLOATS, probe.period(axis)).sub(direct);
                FloatVector gap = direct.reinterpretAsInts()
                        .min(around.reinterpretAsInts())
                        .reinterpretAsFloats();
                sum = sum.add(gap.mul(gap));
            }
            IntVector distance = sum.reinterpretAsInts().max(IntVector.fromArray(INTS, PAST_END, LEAF - count + i));
            distance.intoArray(distances, i);
            smallest = smallest.min(distance);
        }
        return smallest.reduceLanes(VectorOperators.MIN);
    }

    @Override
    public void measureBox(long leaf, int count, Probe probe, int[] distances) {
        long column = (long) count * Float.BYTES;
        for (int i = 0; i < LEAF; i += LANES) {
            long point = Raw.centred(leaf) + (long) i * Float.BYTES;
            FloatVector x = FloatVector.fromMemorySegment(FLOATS, CENTRED, point, ORDER);
            FloatVector y = FloatVector.fromMemorySegment(FLOATS, CENTRED, point + column, ORDER);
            FloatVector z = FloatVector.fromMemorySegment(FLOATS, CENTRED, point + 2 * column, ORDER);
            VectorMask<Float> outside = x.compare(LT, probe.minX)
                    .or(x.compare(GT, probe.maxX))
                    .or(y.compare(LT, probe.minY).or(y.compare(GT, probe.maxY)))
                    .or(z.compare(LT, probe.minZ).or(z.compare(GT, probe.maxZ)));
            IntVector.fromArray(INTS, PAST_END, LEAF - count + i)
                    .blend(FAR, outside.cast(INTS))
                    .intoArray(distances, i);
        }
    }

    @Override
    public int sink(int[] distances, int count, int[] rows, int rowCount) {
        int largest = 0;
        for (int lane = 0; lane < FANOUT; lane += LANES) {
            IntVector a = IntVector.fromArray(INTS, distances, lane);
            IntVector b = IntVector.fromArray(INTS, distances, lane + FANOUT);
            IntVector c = IntVector.fromArray(INTS, distances, lane + 2 * FANOUT);
            IntVector d = IntVector.fromArray(INTS, distances, lane + 3 * FANOUT);
            int cell = lane;
            for (int last = lane + (rowCount - 1) * FANOUT; cell != last; cell += FANOUT) {
                IntVector held = IntVector.fromArray(INTS, rows, cell);
                IntVector afterA = held.min(a);
                IntVector afterB = afterA.min(b);
                IntVector afterC = afterB.min(c);
                afterC.min(d).intoArray(rows, cell);
                a = a.max(held);
                b = b.max(afterA);
                c = c.max(afterB);
                d = d.max(afterC);
            }
            IntVector lastRow =
                    IntVector.fromArray(INTS, rows, cell).min(a.min(b).min(c.min(d)));
            lastRow.intoArray(rows, cell);
            largest = Math.max(largest, lastRow.reduceLanes(VectorOperators.MAX));
        }
        return largest;
    }

    @Override
    public void collect(int[] distances, int count, int firstWord, int bound, Candidates into) {
        if (!Backend.MASK_INSTRUCTIONS) {
            super.collect(distances, count, firstWord, bound, into);
            return;
        }
        int size = into.size;
        for (int i = 0; i < LEAF; i += LANES) {
            IntVector distance = IntVector.fromArray(INTS, distances, i);
            VectorMask<Integer> within = distance.compare(LE, bound);
            distance.compress(within).intoArray(into.distances, size);
            IntVector.fromArray(INTS, INDICES, i)
                    .add(firstWord)
                    .compress(within)
                    .intoArray(into.words, size);
            size += within.trueCount();
        }
        into.size = size;
    }

    @Override
    public void prune(Candidates candidates, int bound) {
        if (!Backend.MASK_INSTRUCTIONS) {
            super.prune(candidates, bound);
            return;
        }
        int[] distances = candidates.distances;
        int[] words = candidates.words;
        int count = candidates.size;
        IntVector.broadcast(INTS, FAR).intoArray(distances, count);
        int size = 0;
        for (int i = 0; i < count; i += LANES) {
            IntVector distance = IntVector.fromArray(INTS, distances, i);
            VectorMask<Integer> within = distance.compare(LE, bound);
            IntVector.fromArray(INTS, words, i).compress(within).intoArray(words, size);
            distance.compress(within).intoArray(distances, size);
            size += within.trueCount();
        }
        candidates.size = size;
    }

    /** Each candidate's place is the number that are smaller, which takes no branch to find. */
    @Override
    public void sort(Candidates candidates, Tree tree) {
        int count = candidates.size;
        if (count > MOST_RANKED) {
            super.sort(candidates, tree);
            return;
        }
        int[] keys = candidates.keys;
        int[] ranks = candidates.ranks;
        makeKeys(candidates.distances, count, keys);
        for (int first = 0; first < count; first += 4 * LANES) {
            rank(keys, count, first, ranks);
        }
        for (int i = 0; i < count; i++) {
            keys[ranks[i]] = i;
        }
        // Keys leave out the low bits and the ids, so a few neighbours may still have to change places.
        long[] hits = candidates.hits;
        for (int rank = 0; rank < count; rank++) {
            int i = keys[rank];
            LongSort.insert(hits, 0, rank, Hit.ofSquared(candidates.distances[i], tree.id(candidates.words[i])));
        }
    }

    /** Puts each candidate's index in the low bits of its distance, so that no two are equal. */
    private static void makeKeys(int[] distances, int count, int[] keys) {
        IntVector index = IntVector.fromArray(INTS, INDICES, 0);
        for (int i = 0; i < count; i += LANES) {
            IntVector.fromArray(INTS, distances, i)
                    .and(-Candidates.FIRST_CAPACITY)
                    .or(index.add(i))
                    .intoArray(keys, i);
        }
    }

    private static void rank(int[] keys, int count, int first, int[] ranks) {
        IntVector a = IntVector.fromArray(INTS, keys, first);
        IntVector b = IntVector.fromArray(INTS, keys, first + LANES);
        IntVector c = IntVector.fromArray(INTS, keys, first + 2 * LANES);
        IntVector d = IntVector.fromArray(INTS, keys, first + 3 * LANES);
        IntVector belowA = IntVector.zero(INTS);
        IntVector belowB = belowA;
        IntVector belowC = belowA;
        IntVector belowD = belowA;
        for (int i = 0; i < count; i++) {
            IntVector other = IntVector.broadcast(INTS, keys[i]);
            belowA = belowA.add(other.sub(a).lanewise(LSHR, 31));
            belowB = belowB.add(other.sub(b).lanewise(LSHR, 31));
            belowC = belowC.add(other.sub(c).lanewise(LSHR, 31));
            belowD = belowD.add(other.sub(d).lanewise(LSHR, 31));
        }
        belowA.intoArray(ranks, first);
        belowB.intoArray(ranks, first + LANES);
        belowC.intoArray(ranks, first + 2 * LANES);
        belowD.intoArray(ranks, first + 3 * LANES);
    }
}
