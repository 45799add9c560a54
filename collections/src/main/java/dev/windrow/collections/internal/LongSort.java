package dev.windrow.collections.internal;

/** A merge sort for scratch arrays. {@code Arrays.sort} recurses, and allocates on input that has runs. */
public final class LongSort {
    private static final int INSERTION_RUN = 16;

    private LongSort() {}

    /** Sorts the first {@code count} values, with {@code spare} at least that long. */
    public static void sort(long[] values, long[] spare, int count) {
        for (int start = 0; start < count; start += INSERTION_RUN) {
            for (int i = start + 1, end = Math.min(count, start + INSERTION_RUN); i < end; i++) {
                insert(values, start, i, values[i]);
            }
        }
        long[] from = values;
        long[] to = spare;
        for (int run = INSERTION_RUN; run < count; run *= 2) {
            for (int start = 0; start < count; start += 2 * run) {
                merge(from, to, start, Math.min(count, start + run), Math.min(count, start + 2 * run));
            }
            long[] merged = to;
            to = from;
            from = merged;
        }
        if (from != values) {
            System.arraycopy(from, 0, values, 0, count);
        }
    }

    /** Puts a value in its place among the sorted {@code [start, end)}, which grow by one. */
    public static void insert(long[] values, int start, int end, long value) {
        int at = end;
        for (; at > start && values[at - 1] > value; at--) {
            values[at] = values[at - 1];
        }
        values[at] = value;
    }

    private static void merge(long[] from, long[] to, int start, int middle, int end) {
        int left = start;
        int right = middle;
        int out = start;
        while (left < middle && right < end) {
            long a = from[left];
            long b = from[right];
            int takeRight = b < a ? 1 : 0;
            to[out++] = Math.min(a, b);
            right += takeRight;
            left += 1 - takeRight;
        }
        System.arraycopy(from, left, to, out, middle - left);
        System.arraycopy(from, right, to, out + middle - left, end - right);
    }
}
