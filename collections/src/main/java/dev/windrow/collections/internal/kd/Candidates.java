package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FANOUT;
import static dev.windrow.collections.internal.kd.Layout.LEAF;

import dev.windrow.collections.internal.LongSort;

/**
 * The squared distances that one query has measured, each in a slot, and the hits that are picked from them in the end. A
 * key is a distance with its slot in the low bits, so picking and sorting move one int for each.
 */
final class Candidates {
    private static final Primitives PRIMITIVES = Primitives.BEST;
    private static final int FIRST_CAPACITY = 2048;

    /** Vector loops read and write whole vectors, past the last slot. */
    private static final int SLACK = 2 * LEAF;

    long[] hits = new long[FIRST_CAPACITY];
    int slots;

    private final Scratch distances = new Scratch(bytes(FIRST_CAPACITY));
    private final Scratch keys = new Scratch(bytes(FIRST_CAPACITY));
    private final Scratch sorted = new Scratch(bytes(2 * PRIMITIVES.mostSorted()));

    /** Where the ids are, for {@link Tree#id}: one entry for each eight slots. */
    private final Scratch words = new Scratch(bytes(FIRST_CAPACITY / FANOUT));

    private long[] spareHits = new long[FIRST_CAPACITY];
    private int capacity = FIRST_CAPACITY;

    private static long bytes(int slots) {
        return ((long) slots + SLACK) * Integer.BYTES;
    }

    void clear() {
        slots = 0;
    }

    /** Returns where the 32 distances of the next leaf go. */
    long nextLeaf() {
        if (slots > capacity - LEAF) {
            grow();
        }
        return distances.at(slots);
    }

    /** Keeps the distances that were just written, if {@code keep} is 1 rather than 0. */
    void addLeaf(int firstWord, int count, int keep) {
        for (int group = 0; group < LEAF / FANOUT; group++) {
            words.set((slots >>> 3) + group, firstWord + group * FANOUT);
        }
        slots += (count + FANOUT - 1) & -FANOUT & -keep;
    }

    private void grow() {
        distances.growTo(bytes(2 * capacity));
        keys.growTo(bytes(2 * capacity));
        words.growTo(bytes(2 * capacity / FANOUT));
        capacity *= 2;
    }

    int count(int bound) {
        return PRIMITIVES.select(distances.address(), slots, bound, indexMask(), keys.address());
    }

    /** Writes the hits within the bound in the order of their slots, and returns their number. */
    int list(Tree tree, int bound) {
        return listKeys(tree, count(bound));
    }

    private int listKeys(Tree tree, int count) {
        if (count > hits.length) {
            spareHits = new long[capacity];
            hits = new long[capacity];
        }
        for (int i = 0, mask = indexMask(); i < count; i++) {
            hits[i] = hit(tree, keys.get(i) & mask);
        }
        return count;
    }

    /** Writes the first {@code k} hits within the bound in rising order, and returns their number. */
    int sort(Tree tree, int bound, int k) {
        int count = count(bound);
        if (count <= 1 || count > PRIMITIVES.mostSorted()) {
            return sortHits(listKeys(tree, count), k);
        }
        PRIMITIVES.sort(keys.address(), count, sorted.address());
        // Keys leave out the low bits and the ids, so near-equal ones may change places, even across the cut.
        int mask = indexMask();
        int wanted = Math.min(k, count);
        int closeCall = (sorted.get(wanted - 1) | mask) + Layout.ROOT_SLACK;
        while (wanted < count && (sorted.get(wanted) & ~mask) <= closeCall) {
            wanted++;
        }
        long previous = Long.MIN_VALUE;
        for (int rank = 0; rank < wanted; rank++) {
            previous = append(rank, hit(tree, sorted.get(rank) & mask), previous);
        }
        return Math.min(k, count);
    }

    /** As {@link #sort}, for the distances that are 0. */
    int sortById(Tree tree) {
        return sortHits(list(tree, 0), Goal.ALL);
    }

    int sortHits(int count, int k) {

        if (count > 1) {
            LongSort.sort(hits, spareHits, count);
        }
        return Math.min(k, count);
    }

    /** Adds to sorted hits one that nearly always comes last. Takes the greatest so far, and returns the new greatest. */
    long append(int count, long hit, long greatest) {
        if (hit >= greatest) {
            hits[count] = hit;
            return hit;
        }
        LongSort.insert(hits, 0, count, hit);
        return greatest;
    }

    private int indexMask() {
        return -1 >>> Integer.numberOfLeadingZeros(slots | 1);
    }

    private long hit(Tree tree, int slot) {
        int word = words.get(slot >>> 3) + (slot & (FANOUT - 1));
        return Hit.ofSquared(distances.get(slot), tree.id(word));
    }
}
