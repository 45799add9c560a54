package dev.windrow.collections.internal.kd;

import dev.windrow.collections.internal.LongSort;
import java.util.Arrays;

/** The points that may be among one query's results, and then those results. */
final class Candidates {
    static final int FIRST_CAPACITY = 512;

    /** Vector loops read and write whole vectors, past the last candidate. */
    private static final int SLACK = 2 * Layout.LEAF;

    final int[] keys = new int[FIRST_CAPACITY];
    final int[] ranks = new int[FIRST_CAPACITY];

    /** Squared. */
    int[] distances = new int[FIRST_CAPACITY + SLACK];

    /** Where the ids are, for {@link Tree#id}. */
    int[] words = new int[FIRST_CAPACITY + SLACK];

    long[] hits = new long[FIRST_CAPACITY + SLACK];
    long[] spareHits = new long[FIRST_CAPACITY + SLACK];
    int size;

    /** Whether one more leaf may not fit. */
    boolean isFull() {
        return size > distances.length - SLACK;
    }

    boolean isHalfFull() {
        return 2 * size > distances.length - SLACK;
    }

    void grow() {
        int capacity = 2 * distances.length;
        long[] moreHits = new long[capacity];
        long[] moreSpareHits = new long[capacity];
        int[] moreWords = Arrays.copyOf(words, capacity);
        distances = Arrays.copyOf(distances, capacity);
        words = moreWords;
        hits = moreHits;
        spareHits = moreSpareHits;
    }

    /** Writes the hits in the candidates' order. */
    void list(Tree tree) {
        for (int i = 0; i < size; i++) {
            hits[i] = Hit.ofSquared(distances[i], tree.id(words[i]));
        }
    }

    void listSorted(Tree tree) {
        list(tree);
        LongSort.sort(hits, spareHits, size);
    }

    /** Keeps the {@code k} candidates that come first, given the sorted hits. */
    void keepFirst(int k, Tree tree) {
        long last = hits[k - 1];
        int equalsToKeep = 0;
        while (equalsToKeep < k && hits[k - 1 - equalsToKeep] == last) {
            equalsToKeep++;
        }
        int kept = 0;
        for (int i = 0; i < size; i++) {
            long hit = Hit.ofSquared(distances[i], tree.id(words[i]));
            if (hit < last || (hit == last && equalsToKeep-- > 0)) {
                distances[kept] = distances[i];
                words[kept++] = words[i];
            }
        }
        size = kept;
    }
}
