package dev.windrow.collections.internal.kd;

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
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Inlinable;
import dev.windrow.runtime.internal.Raw;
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

    private static final VectorSpecies<Integer> QUAD = IntVector.SPECIES_128;
    private static final int[] INDICES = IntStream.range(0, LEAF).toArray();

    /** 32 zeros and then 32 FARs. Read from {@code 32 - count}, it masks the lanes past a count. */
    private static final int[] PAST_END =
            IntStream.range(0, 2 * LEAF).map(i -> i < LEAF ? 0 : FAR).toArray();

    /** Hides the type, so that checking the caller's bytecode does not load this class. */
    static Primitives create() {
        return new VectorPrimitives();
    }

    @Override
    public void enclose(long records, int count, int[] box, int at) {
        IntVector min = IntVector.fromArray(QUAD, box, at);
        IntVector max = IntVector.fromArray(QUAD, box, at + 4);
        for (int i = 0; i < count; i++) {
            long record = Raw.centred(records) + (long) i * POINT_BYTES;
            IntVector bits = IntVector.fromMemorySegment(QUAD, CENTRED, record, ORDER);
            IntVector ordered = bits.lanewise(XOR, bits.lanewise(ASHR, 31).and(Integer.MAX_VALUE));
            min = min.min(ordered);
            max = max.max(ordered);
        }
        min.intoArray(box, at);
        max.intoArray(box, at + 4);
    }

    @Override
    @Inlinable
    public int measureChildren(long node, Probe probe, long keys) {
        if (probe.wraps) {
            return measureWrappedChildren(node, probe, keys);
        }
        int smallest = FAR;
        for (int lane = 0; lane < FANOUT; lane += LANES) {
            FloatVector sum = FloatVector.zero(FLOATS);
            for (int axis = 0; axis < 3; axis++) {
                long column = Layout.child(Raw.centred(node), lane) + (long) axis * COLUMN;
                FloatVector below = FloatVector.fromMemorySegment(FLOATS, CENTRED, column + MIN, ORDER)
                        .sub(probe.max(axis));
                FloatVector above = FloatVector.broadcast(FLOATS, probe.min(axis))
                        .sub(FloatVector.fromMemorySegment(FLOATS, CENTRED, column + MAX, ORDER));
                FloatVector gap = below.reinterpretAsInts()
                        .max(above.reinterpretAsInts())
                        .max(0)
                        .reinterpretAsFloats();
                sum = sum.add(gap.mul(gap));
            }
            IntVector key = sum.reinterpretAsInts().and(-FANOUT).or(IntVector.fromArray(INTS, INDICES, lane));
            key.intoMemorySegment(CENTRED, at(keys, lane), ORDER);
            smallest = Math.min(smallest, key.reduceLanes(VectorOperators.MIN));
        }
        return smallest;
    }

    private static int measureWrappedChildren(long node, Probe probe, long keys) {
        int smallest = FAR;

        for (int lane = 0; lane < FANOUT; lane += LANES) {
            FloatVector sum = FloatVector.zero(FLOATS);
            for (int axis = 0; axis < 3; axis++) {
                long column = Layout.child(Raw.centred(node), lane) + (long) axis * COLUMN;
                FloatVector point = FloatVector.broadcast(FLOATS, probe.min(axis));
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
            key.intoMemorySegment(CENTRED, at(keys, lane), ORDER);
            smallest = Math.min(smallest, key.reduceLanes(VectorOperators.MIN));
        }
        return smallest;
    }

    @Override
    @Inlinable
    public int nextKey(long keys, int last) {
        IntVector smallest = IntVector.broadcast(INTS, FAR);
        for (int lane = 0; lane < FANOUT; lane += LANES) {
            IntVector key = IntVector.fromMemorySegment(INTS, CENTRED, at(keys, lane), ORDER);
            smallest = smallest.min(key.or(key.sub(last + 1).lanewise(ASHR, 31).lanewise(LSHR, 1)));
        }
        return smallest.reduceLanes(VectorOperators.MIN);
    }

    @Override
    @Inlinable
    public int keysWithin(long keys, int bound) {
        return Backend.MASK_INSTRUCTIONS
                ? (int) IntVector.fromMemorySegment(INTS, CENTRED, at(keys, 0), ORDER)
                                .compare(GT, bound)
                                .toLong()
                        ^ 0xFF
                : super.keysWithin(keys, bound);
    }

    @Override
    @Inlinable
    public int measureLeaf(long leaf, int count, Probe probe, long distances) {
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
                    .max(IntVector.fromArray(INTS, PAST_END, (-count & (LEAF - 1)) + i));
            distance.intoMemorySegment(CENTRED, at(distances, i), ORDER);
            smallest = smallest.min(distance);
        }
        return smallest.reduceLanes(VectorOperators.MIN);
    }

    private static int measureWrappedLeaf(long leaf, int count, Probe probe, long distances) {
        IntVector smallest = IntVector.broadcast(INTS, FAR);
        for (int i = 0; i < LEAF; i += LANES) {
            FloatVector sum = FloatVector.zero(FLOATS);
            for (int axis = 0; axis < 3; axis++) {
                long point = Raw.centred(leaf) + ((long) axis * count + i) * Float.BYTES;
                FloatVector direct = FloatVector.fromMemorySegment(FLOATS, CENTRED, point, ORDER)
                        .sub(probe.min(axis))
                        .abs();
                FloatVector around =
                        FloatVector.broadcast(FLOATS, probe.period(axis)).sub(direct);
                FloatVector gap = direct.reinterpretAsInts()
                        .min(around.reinterpretAsInts())
                        .reinterpretAsFloats();
                sum = sum.add(gap.mul(gap));
            }
            IntVector distance =
                    sum.reinterpretAsInts().max(IntVector.fromArray(INTS, PAST_END, (-count & (LEAF - 1)) + i));
            distance.intoMemorySegment(CENTRED, at(distances, i), ORDER);
            smallest = smallest.min(distance);
        }
        return smallest.reduceLanes(VectorOperators.MIN);
    }

    @Override
    public int exclude(long distances, int count, long words, int mask, int value) {
        IntVector smallest = IntVector.broadcast(INTS, FAR);
        for (int i = 0; i < LEAF; i += LANES) {
            IntVector other = IntVector.fromMemorySegment(INTS, CENTRED, at(words, i), ORDER)
                    .and(mask)
                    .lanewise(XOR, value);
            IntVector isOther = other.or(other.neg()).lanewise(ASHR, 31);
            IntVector distance = IntVector.fromMemorySegment(INTS, CENTRED, at(distances, i), ORDER)
                    .or(isOther.lanewise(XOR, -1).lanewise(LSHR, 1));
            distance.intoMemorySegment(CENTRED, at(distances, i), ORDER);
            smallest = smallest.min(distance);
        }
        return smallest.reduceLanes(VectorOperators.MIN);
    }

    @Override
    public void measureBox(long leaf, int count, Probe probe, long distances) {
        if (!Backend.BEYOND_SSE) {
            super.measureBox(leaf, count, probe, distances);
            return;
        }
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
            IntVector.fromArray(INTS, PAST_END, (-count & (LEAF - 1)) + i)
                    .blend(FAR, outside.cast(INTS))
                    .intoMemorySegment(CENTRED, at(distances, i), ORDER);
        }
    }

    @Override
    @Inlinable
    public int sink(long distances, long rows, int rowCount) {
        for (int lane = 0; lane < FANOUT; lane += LANES) {
            IntVector a = IntVector.fromMemorySegment(INTS, CENTRED, at(distances, lane), ORDER);
            IntVector b = IntVector.fromMemorySegment(INTS, CENTRED, at(distances, lane + FANOUT), ORDER);
            IntVector c = IntVector.fromMemorySegment(INTS, CENTRED, at(distances, lane + 2 * FANOUT), ORDER);
            IntVector d = IntVector.fromMemorySegment(INTS, CENTRED, at(distances, lane + 3 * FANOUT), ORDER);
            for (int row = 0; row != rowCount * FANOUT; row += FANOUT) {
                IntVector held = IntVector.fromMemorySegment(INTS, CENTRED, at(rows, row + lane), ORDER);
                IntVector afterA = held.min(a);
                IntVector afterB = afterA.min(b);
                IntVector afterC = afterB.min(c);
                afterC.min(d).intoMemorySegment(CENTRED, at(rows, row + lane), ORDER);
                a = a.max(held);
                b = b.max(afterA);
                c = c.max(afterB);
                d = d.max(afterC);
            }
        }
        return boundOfPairs(rows, rowCount);
    }

    /** The m-th smallest of two sorted lists is the largest of {@code min(a[i], b[m - 1 - i])}. */
    @Inlinable
    private static int boundOfPairs(long rows, int rowCount) {
        IntVector largest = IntVector.zero(QUAD);
        for (int row = 0, last = (rowCount - 1) * FANOUT; row != last + FANOUT; row += FANOUT) {
            IntVector low = IntVector.fromMemorySegment(QUAD, CENTRED, at(rows, row), ORDER);
            largest = largest.max(low.min(IntVector.fromMemorySegment(QUAD, CENTRED, at(rows, last - row + 4), ORDER)));
        }
        return largest.reduceLanes(VectorOperators.MAX);
    }

    @Override
    public int select(long distances, int count, int bound, int indexMask, long keys) {
        if (!Backend.MASK_INSTRUCTIONS) {
            return super.select(distances, count, bound, indexMask, keys);
        }
        IntVector index = IntVector.fromArray(INTS, INDICES, 0);
        int selected = 0;
        for (int i = 0; i != count; i += LANES) {
            IntVector distance = IntVector.fromMemorySegment(INTS, CENTRED, at(distances, i), ORDER);
            VectorMask<Integer> within = distance.compare(LT, bound + 1);
            distance.and(~indexMask).or(index).compress(within).intoMemorySegment(CENTRED, at(keys, selected), ORDER);
            selected += within.trueCount();
            index = index.add(LANES);
        }
        return selected;
    }

    @Override
    public int mostSorted() {
        return 128 * LANES;
    }

    /** Each key's place is the number that are smaller, which takes no branch to find. */
    @Override
    public void sort(long keys, int count, long sorted) {
        long ranks = sorted + (long) Integer.BYTES * count;
        for (int first = 0; first < count; first += 2 * LANES) {
            IntVector low = IntVector.fromMemorySegment(INTS, CENTRED, at(keys, first), ORDER);
            IntVector high = IntVector.fromMemorySegment(INTS, CENTRED, at(keys, first + LANES), ORDER);
            IntVector belowLow = IntVector.zero(INTS);
            IntVector belowHigh = belowLow;
            for (int i = 0; i < count; i++) {
                IntVector other = IntVector.broadcast(INTS, get(keys, i));
                belowLow = belowLow.add(other.sub(low).lanewise(LSHR, 31));
                belowHigh = belowHigh.add(other.sub(high).lanewise(LSHR, 31));
            }
            belowLow.intoMemorySegment(CENTRED, at(ranks, first), ORDER);
            belowHigh.intoMemorySegment(CENTRED, at(ranks, first + LANES), ORDER);
        }
        for (int i = 0; i < count; i++) {
            put(sorted, get(ranks, i), get(keys, i));
        }
    }

    /** Returns where an int of a row is in {@link Raw#CENTRED}. */
    static long at(long ints, int index) {
        return Raw.centred(ints) + (long) index * Integer.BYTES;
    }
}
