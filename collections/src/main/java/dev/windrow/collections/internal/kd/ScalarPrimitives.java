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
import java.util.Arrays;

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
    public void measureChildren(long node, Probe probe, int[] keys, int at) {
        for (int lane = 0; lane < FANOUT; lane++) {
            long child = Layout.child(Raw.bounded(node), lane);
            float x = gap(child, probe.minX, probe.maxX, probe.wraps, probe.periodX);
            float y = gap(child + COLUMN, probe.minY, probe.maxY, probe.wraps, probe.periodY);
            float z = gap(child + 2 * COLUMN, probe.minZ, probe.maxZ, probe.wraps, probe.periodZ);
            keys[at + lane] = (squared(x, y, z) & -FANOUT) | lane;
}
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
    public int measureLeaf(long leaf, int count, Probe probe, int[] distances) {
        long column = (long) count * Float.BYTES;
        int smallest = FAR;
        for (int i = 0; i < count; i++) {
            long point = Raw.bounded(leaf) + (long) i * Float.BYTES;
            float x = Raw.getFloat(point) - probe.minX;
            float y = Raw.getFloat(point + column) - probe.minY;
            float z = Raw.getFloat(point + 2 * column) - probe.minZ;
            int distance = probe.wraps
                    ? squared(wrap(x, probe.periodX), wrap(y, probe.periodY), wrap(z, probe.periodZ))
                    : squared(x, y, z);
            distances[i] = distance;
            smallest = Math.min(smallest, distance);
        }
        Arrays.fill(distances, count, LEAF, FAR);
        return smallest;
    }

    @Override
    public void measureBox(long leaf, int count, Probe probe, int[] distances) {
        long column = (long) count * Float.BYTES;
        for (int i = 0; i < count; i++) {
            long point = Raw.bounded(leaf) + (long) i * Float.BYTES;
            boolean inside = isBetween(Raw.getFloat(point), probe.minX, probe.maxX)
                    && isBetween(Raw.getFloat(point + column), probe.minY, probe.maxY)
                    && isBetween(Raw.getFloat(point + 2 * column), probe.minZ, probe.maxZ);
            distances[i] = inside ? 0 : FAR;
        }
        Arrays.fill(distances, count, LEAF, FAR);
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

    @Override
    public int sink(int[] distances, int count, int[] rows, int rowCount) {
        int lastRow = (rowCount - 1) * FANOUT;
        for (int i = 0; i < count; i++) {
            int lane = i & (FANOUT - 1);
            int sinking = distances[i];
            if (sinking < rows[lastRow + lane]) {
                for (int cell = lane; cell <= lastRow + lane; cell += FANOUT) {
                    int held = rows[cell];
                    rows[cell] = Math.min(held, sinking);
                    sinking = Math.max(held, sinking);
                }
            }
        }
        int largest = 0;
        for (int lane = 0; lane < FANOUT; lane++) {
            largest = Math.max(largest, rows[lastRow + lane]);
        }
        return largest;
    }

    @Override
    public void collect(int[] distances, int count, int firstWord, int bound, Candidates into) {
        int[] kept = into.distances;
        int[] words = into.words;
        int size = into.size;
        for (int i = 0; i < count; i++) {
            int distance = distances[i];
            kept[size] = distance;
            words[size] = firstWord + i;
            size += isWithin(distance, bound);
        }
        into.size = size;
    }

    @Override
    public void prune(Candidates candidates, int bound) {
        int[] distances = candidates.distances;
        int[] words = candidates.words;
        int size = 0;
        for (int i = 0; i < candidates.size; i++) {
            int distance = distances[i];
            distances[size] = distance;
            words[size] = words[i];
            size += isWithin(distance, bound);
        }
        candidates.size = size;
    }

    /** Returns 1 or 0. As a branch, it would be mispredicted half the time. */
    static int isWithin(int distance, int bound) {
        return ~(bound - distance) >>> 31;
    }

    @Override
    public void sort(Candidates candidates, Tree tree) {
        candidates.listSorted(tree);
    }
}
