package dev.windrow.collections.internal.kd;

import static dev.windrow.collections.internal.kd.Layout.FAR;
import static dev.windrow.collections.internal.kd.Layout.LEAF;
import static dev.windrow.collections.internal.kd.Packet.ENTRY_BITS;
import static dev.windrow.collections.internal.kd.Packet.MOST_ENTRIES;
import static dev.windrow.collections.internal.kd.Packet.PASS_ROWS;
import static dev.windrow.collections.internal.kd.Packet.WIDTH;

import dev.windrow.collections.internal.LongSort;
import dev.windrow.collections.spatial.Search;
import java.util.Arrays;

/** Answers a few neighbouring queries in one walk, with exactly the results that {@link Searcher} gives each. */
final class PacketSearcher {
    /** A packet whose queries need more leaves than this is too spread out to gain from sharing them. */
    private static final int MOST_LEAVES = 64;

    private final Searcher searcher;
    private final Goal goal;
    private final Walk walk;
    private final Packet packet = new Packet();
    private final int[] ownIds = new int[WIDTH];
    private int entries;
    private boolean ranks;

    PacketSearcher(Searcher searcher) {
        this.searcher = searcher;
        this.goal = searcher.goal;
        this.walk = searcher.walk;
    }

    static boolean suits(Tree tree, Goal goal, int queries) {
        return WIDTH > 0
                && tree.size > 0
                && tree.periodicBox == null
                && goal.output != Search.Output.COUNT
                && (goal.k <= Packet.MOST_ROWS || goal.k >= tree.size)
                && queries >= tree.size / 16;
    }

    /** Takes the limit and the own id from the searcher's goal. */
    void setLane(int lane, float x, float y, float z) {
        packet.x[lane] = x;
        packet.y[lane] = y;
        packet.z[lane] = z;
        packet.bounds[lane] = goal.limit;
        ownIds[lane] = goal.ownId;
    }

    /** Searches for the first lanes. Returns false if it gave up, and they have to go one by one. */
    boolean search(Tree tree, int lanes) {
        int bound = aim(lanes);
        int k = goal.k;
        ranks = k <= Packet.MOST_ROWS && k < tree.size;
        entries = 0;
        if (ranks) {
            Arrays.fill(packet.rows, 0, (((k + PASS_ROWS - 1) & -PASS_ROWS) + 1) * WIDTH, FAR);
            walk.startNearestFirst(tree);
        } else {
            walk.startInTreeOrder(tree, bound);
        }
        for (int leaves = 0; leaves < MOST_LEAVES; ) {
            long child = ranks ? walk.nextNearest(bound) : walk.nextInTreeOrder(bound);
            if (child == Walk.DONE) {
                return true;
            }
            if (packet.wants(child)) {
                int start = Layout.link(child);
                int count = Layout.count(child);
                if (count > LEAF || entries + count > MOST_ENTRIES) {
                    return false;
                }
                int before = entries;
                entries = packet.scan(tree.leaf(start), count, Layout.idWord(start, count), before);
                if (goal.filters) {
                    filter(tree, before, Layout.idWord(start, count) - start);
                }
                if (ranks && entries > before) {
                    bound = packet.admit(before, entries, k);
                }
                leaves++;
            }
        }
        return false;
    }

    /** Puts the probe around the lanes, silences the unused ones, and returns the widest bound. */
    private int aim(int lanes) {
        float minX = packet.x[0];
        float minY = packet.y[0];
        float minZ = packet.z[0];
        float maxX = minX;
        float maxY = minY;
        float maxZ = minZ;
        int widest = packet.bounds[0];
        for (int lane = 1; lane < lanes; lane++) {
            minX = Math.min(minX, packet.x[lane]);
            minY = Math.min(minY, packet.y[lane]);
            minZ = Math.min(minZ, packet.z[lane]);
            maxX = Math.max(maxX, packet.x[lane]);
            maxY = Math.max(maxY, packet.y[lane]);
            maxZ = Math.max(maxZ, packet.z[lane]);
            widest = Math.max(widest, packet.bounds[lane]);
        }
        Arrays.fill(packet.bounds, lanes, WIDTH, -1);
        walk.probe.span(minX, minY, minZ, maxX, maxY, maxZ);
        return widest;
    }

    private void filter(Tree tree, int from, int wordsAbovePositions) {
        for (int entry = from; entry < entries; entry++) {
            int word = packet.words[entry];
            int id = tree.id(word);
            boolean offLayers = goal.isOffLayers(tree, word - wordsAbovePositions);
            for (int lane = 0; lane < WIDTH; lane++) {
                if (offLayers || (goal.excludesOwnId && ownIds[lane] == id)) {
                    packet.distances[entry * WIDTH + lane] = FAR;
                }
            }
        }
    }

    /** Puts one lane's results in the searcher's hits, and returns their number. */
    int finish(Tree tree, int lane) {
        return ranks && !isCloseCall(lane) ? readRows(tree, lane) : sortEntries(tree, lane);
    }

    /** Keys leave out the low bits and the ids, so they cannot tell which of two near-equal points makes the cut. */
    private boolean isCloseCall(int lane) {
        int last = packet.rows[(goal.k - 1) * WIDTH + lane];
        int next = packet.rows[goal.k * WIDTH + lane];
        return next != FAR && (next >> ENTRY_BITS) - (last >> ENTRY_BITS) <= 1;
    }

    private int readRows(Tree tree, int lane) {
        long[] hits = searcher.candidates.hits;
        int count = 0;
        for (int key; count < goal.k && (key = packet.rows[count * WIDTH + lane]) != FAR; count++) {
            int entry = key & (MOST_ENTRIES - 1);
            long hit = Hit.ofSquared(packet.distances[entry * WIDTH + lane], tree.id(packet.words[entry]));
            LongSort.insert(hits, 0, count, hit);
        }
        return count;
    }

    private int sortEntries(Tree tree, int lane) {
        Candidates candidates = searcher.candidates;
        int bound = packet.bounds[lane];
        int size = 0;
        for (int entry = 0; entry < entries; entry++) {
            int distance = packet.distances[entry * WIDTH + lane];
            candidates.distances[size] = distance;
            candidates.words[size] = packet.words[entry];
            size += ScalarPrimitives.isWithin(distance, bound);
        }
        candidates.size = size;
        return searcher.finish(tree);
    }
}
