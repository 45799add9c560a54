package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.COLUMN;
import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.LEAF;
import static dev.windrow.collections.internal.kd.Layout.MAX;
import static dev.windrow.collections.internal.kd.Layout.MIN;
import static dev.windrow.collections.internal.kd.Layout.POINT_BYTES;
import static java.lang.Float.floatToRawIntBits;
import static java.lang.Float.intBitsToFloat;

import dev.windrow.collections.internal.Ordered;
import dev.windrow.runtime.internal.Raw;

/** The primitives without SIMD. The vector twin inherits those that the hardware has no instruction for. */
class ScalarPrimitives implements Primitives {
    @Override
    public void enclose(long records, int count, int[] box, int at) {
        for (int axis = 0; axis < 3; axis++) {
            int min = box[at + axis];
            int max = box[at + 4 + axis];
            for (int i = 0; i < count; i++) {
                int value = Ordered.flip(Raw.getInt(Raw.bounded(records) + (long) i * POINT_BYTES + 4L * axis));
                min = Math.min(min, value);
                max = Math.max(max, value);
            }
            box[at + axis] = min;
            box[at + 4 + axis] = max;
        }
    }

    @Override
    public int measureChildren(long node, Probe probe, long keys) {
        int smallest = FAR;
        for (int lane = 0; lane < FANOUT; lane++) {
            long child = Layout.child(Raw.bounded(node), lane);
            float x = gap(child, probe.minX, probe.maxX, probe.wraps, probe.period(0));
            float y = gap(child + COLUMN, probe.minY, probe.maxY, probe.wraps, probe.period(1));
            float z = gap(child + 2 * COLUMN, probe.minZ, probe.maxZ, probe.wraps, probe.period(2));
            int key = (squared(x, y, z) & -FANOUT) | lane;
            put(keys, lane, key);
            smallest = Math.min(smallest, key);
        }
        return smallest;
    }

    /** Negative floats have negative bits, so the largest of these is found among ints, without a branch. */
    private static float gap(long axis, float from, float to, boolean wraps, float period) {
        float min = Raw.getFloat(axis + MIN);
        float max = Raw.getFloat(axis + MAX);
        int gap = Math.max(Math.max(floatToRawIntBits(min - to), floatToRawIntBits(from - max)), 0);
        if (wraps) {
            float farthest = intBitsToFloat(Math.max(floatToRawIntBits(max - from), floatToRawIntBits(to - min)));
            gap = Math.min(gap, Math.max(floatToRawIntBits(period - farthest), 0));
        }
        return intBitsToFloat(gap);
    }

    @Override
    public int nextKey(long keys, int last) {
        int smallest = FAR;
        for (int lane = 0; lane < FANOUT; lane++) {
            smallest = Math.min(smallest, get(keys, lane) | (-isWithin(get(keys, lane), last) >>> 1));
        }
        return smallest;
    }

    @Override
    public int keysWithin(long keys, int bound) {
        int lanes = 0;
        for (int lane = 0; lane < FANOUT; lane++) {
            lanes |= isWithin(get(keys, lane), bound) << lane;
        }
        return lanes;
    }

    @Override
    public int measureLeaf(long leaf, int count, Probe probe, long distances) {
        long column = (long) count * Float.BYTES;
        int smallest = FAR;
        for (int i = 0; i < count; i++) {
            long point = Raw.bounded(leaf) + (long) i * Float.BYTES;
            float x = Raw.getFloat(point) - probe.minX;
            float y = Raw.getFloat(point + column) - probe.minY;
            float z = Raw.getFloat(point + 2 * column) - probe.minZ;
            int distance = probe.wraps
                    ? squared(wrap(x, probe.period(0)), wrap(y, probe.period(1)), wrap(z, probe.period(2)))
                    : squared(x, y, z);
            put(distances, i, distance);
            smallest = Math.min(smallest, distance);
        }
        fillFar(distances, count);
        return smallest;
    }

    @Override
    public int exclude(long distances, int count, long words, int mask, int value) {
        int smallest = FAR;
        for (int i = 0; i < count; i++) {
            int distance = (get(words, i) & mask) == value ? FAR : get(distances, i);
            put(distances, i, distance);
            smallest = Math.min(smallest, distance);
        }
        return smallest;
    }

    @Override
    public void measureBox(long leaf, int count, Probe probe, long distances) {
        long column = (long) count * Float.BYTES;
        for (int i = 0; i < count; i++) {
            long point = Raw.bounded(leaf) + (long) i * Float.BYTES;
            boolean inside = isBetween(Raw.getFloat(point), probe.minX, probe.maxX)
                    && isBetween(Raw.getFloat(point + column), probe.minY, probe.maxY)
                    && isBetween(Raw.getFloat(point + 2 * column), probe.minZ, probe.maxZ);
            put(distances, i, inside ? 0 : FAR);
        }
        fillFar(distances, count);
    }

    private static boolean isBetween(float value, float min, float max) {
        return value >= min && value <= max;
    }

    private static float wrap(float difference, float period) {
        return Math.min(Math.abs(difference), period - Math.abs(difference));
    }

    private static int squared(float x, float y, float z) {
        return floatToRawIntBits((x * x + y * y) + z * z);
    }

    private static void fillFar(long distances, int from) {
        for (int i = from; i < LEAF; i++) {
            put(distances, i, FAR);
        }
    }

    @Override
    public int sink(long distances, long rows, int rowCount) {
        // Without vectors, a pair of lanes may as well be one, in the first four of each row.
        int lastRow = (rowCount - 1) * FANOUT;
        for (int i = 0; i < LEAF; i++) {
            int sinking = get(distances, i);
            if (sinking < get(rows, lastRow + (i & 3))) {
                for (int cell = i & 3; cell < lastRow + 4; cell += FANOUT) {
                    int held = get(rows, cell);
                    put(rows, cell, Math.min(held, sinking));
                    sinking = Math.max(held, sinking);
                }
            }
        }
        return Math.max(
                Math.max(get(rows, lastRow), get(rows, lastRow + 1)),
                Math.max(get(rows, lastRow + 2), get(rows, lastRow + 3)));
    }

    @Override
    public int select(long distances, int count, int bound, int indexMask, long keys) {
        int selected = 0;
        for (int i = 0; i < count; i++) {
            int distance = get(distances, i);
            put(keys, selected, (distance & ~indexMask) | i);
            selected += isWithin(distance, bound);
        }
        return selected;
    }

    /** Returns 1 or 0. As a branch, it would be mispredicted half the time. */
    static int isWithin(int distance, int bound) {
        return ~(bound - distance) >>> 31;
    }

    @Override
    public int mostSorted() {
        return 24;
    }

    @Override
    public void sort(long keys, int count, long sorted) {
        for (int i = 0; i < count; i++) {
            int key = get(keys, i);
            int rank = 0;
            for (int other = 0; other < count; other++) {
                rank += (get(keys, other) - key) >>> 31;
            }
            put(sorted, rank, key);
        }
    }

    static int get(long ints, int index) {
        return Raw.getInt(Raw.bounded(ints) + (long) index * Integer.BYTES);
    }

    static void put(long ints, int index, int value) {
        Raw.putInt(Raw.bounded(ints) + (long) index * Integer.BYTES, value);
    }
}
