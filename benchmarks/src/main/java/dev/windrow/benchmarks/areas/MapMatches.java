package dev.windrow.benchmarks.areas;

import com.carrotsearch.hppc.LongLongHashMap;
import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.CppPeer;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.map.LongLongMap;
import dev.windrow.kernels.jobs.MapJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.LongArray;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.agrona.collections.Hashing;
import org.agrona.collections.Long2LongHashMap;

/** Maps from long to long, each sized up front for its entries at its default load factor. */
public final class MapMatches {
    private static final CppPeer BOOST = new CppPeer("map");
    private static final String[] JVM = {"HPPC (", "fastutil", "Agrona"};
    private static final String ROOMY = "HPPC at our memory";
    private static final int OUR_BYTES_PER_ENTRY = 40;

    private final int size;
    private final int probes;
    private final boolean large;

    /** Sets of {@link #size} keys. A small map goes through many, so that no branch predictor learns them. */
    private final Lazy<long[][]> sets;

    private final Lazy<long[]> present;
    private final Lazy<long[]> absent;

    private MapMatches(int size, boolean grid) {
        this.size = size;
        large = size > 1_000_000;
        probes = large ? 1 << 21 : 1 << 18;
        sets = new Lazy<>(() -> IntStream.range(0, Math.max(2, 256_000 / size))
                .mapToObj(set -> keys(set, grid))
                .toArray(long[][]::new));
        present = new Lazy<>(() -> new Random(1)
                .ints(probes, 0, size)
                .mapToLong(i -> sets.get()[0][i])
                .toArray());
        absent = new Lazy<>(() -> new Random(2)
                .ints(probes, size, sets.get().length * size)
                .mapToLong(i -> sets.get()[i / size][i % size])
                .toArray());
    }

    private long[] keys(int set, boolean grid) {
        long side = (long) Math.ceil(Math.cbrt(size));
        long[] keys = LongStream.range((long) set * size, (set + 1L) * size)
                .map(i -> grid
                        ? ((i / side / side + 1) << 42) | ((i / side % side) << 21) | (i % side)
                        : HashCommon.murmurHash3(i + 1))
                .toArray();
        return LongArrays.shuffle(keys, new Random(set));
    }

    public static List<Match> all() {
        var matches = new ArrayList<Match>();
        for (int size : new int[] {1000, 100_000, 10_000_000}) {
            for (boolean grid : new boolean[] {false, true}) {
                String name = "map " + (grid ? "grid " : "random ") + Sizes.label(size);
                matches.add(new Match(name, List.of("-Xmx12g"), new MapMatches(size, grid).contests()));
            }
        }
        return matches;
    }

    private List<Contest> contests() {
        int inserts = large ? size : Math.max(2, 256_000 / size) * size;
        Contest insert = among("insert", inserts, this::insert).goal(ours(), large ? 1 : 1.2, JVM);
        Contest hit = among("hit", probes, map -> lookUp(map, present.get())).goal(ours(), large ? 1 : 1.5, JVM);
        Contest update = among("update", probes, this::update).goal(ours(), large ? 1 : 1.5, JVM);
        Contest miss = among("miss", probes, map -> lookUp(map, absent.get())).goal(ours(), 2, JVM);
        Contest replace = among("remove and insert", large ? 2L * probes : inserts, this::replace)
                .goal(ours(), 2, JVM);
        hit.enter("boost", probes, resources -> boost(resources, "map_get"))
                .goal(ours(), 1, "boost")
                .goal(ours(), 0, ROOMY);
        update.enter("boost", probes, resources -> boost(resources, "map_put")).goal(ours(), 1, "boost");
        miss.goal(ours(), 0, ROOMY);
        if (large) {
            insert.enter("boost", size, this::boostInsert);
            batches(insert, size, this::batchInsert);
            batches(update, probes, this::batchUpdate);
            batches(hit, probes, this::batchGet);
        }
        return List.of(insert, hit, update, miss, replace);
    }

    private interface Batch {
        Work setUp(Resources resources, JobSystem jobs);
    }

    private static void batches(Contest contest, int units, Batch batch) {
        contest.enter("job", units, resources -> batch.setUp(resources, resources.jobs(0)))
                .goal("job", 2, JVM)
                .goal("job", 1.5, "boost");
        contest.enter("two threads", units, resources -> batch.setUp(resources, resources.jobs(1)))
                .goal("two threads", 3, JVM)
                .goal("two threads", 2.5, "boost");
    }

    private static String ours() {
        return "calls (" + OUR_BYTES_PER_ENTRY + " B)";
    }

    /** Returns a peer's name with the bytes an entry of its power-of-two table. */
    private String named(String peer, double loadFactor) {
        return peer + " (" + Math.round(16.0 * HashCommon.arraySize(size, (float) loadFactor) / size) + " B)";
    }

    private Contest among(String operation, long units, Function<LongMaps, Work> work) {
        float agronaLoad = Hashing.DEFAULT_LOAD_FACTOR;
        // The first power of two that gives HPPC at least our bytes.
        double roomyLoad = 16.0 / OUR_BYTES_PER_ENTRY;
        return new Contest(operation)
                .enter(
                        ours(),
                        units,
                        resources -> work.apply(new LongMaps.Windrow(LongLongMap.allocate(resources.memory(), size))))
                .enter(named("HPPC", 0.75), units, _ -> work.apply(new LongMaps.Hppc(new LongLongHashMap(size))))
                .enter(
                        named("fastutil", 0.75),
                        units,
                        _ -> work.apply(new LongMaps.Fastutil(new Long2LongOpenHashMap(size))))
                .enter(
                        named("Agrona", agronaLoad),
                        units,
                        _ -> work.apply(new LongMaps.Agrona(
                                new Long2LongHashMap((int) (size / agronaLoad) + 1, agronaLoad, Long.MIN_VALUE))))
                .enter(
                        named(ROOMY, roomyLoad),
                        units,
                        _ -> work.apply(new LongMaps.Hppc(new LongLongHashMap(size, roomyLoad))));
    }

    /** The time includes clearing. */
    private Work insert(LongMaps map) {
        long[][] all = large ? new long[][] {sets.get()[0]} : sets.get();
        return () -> {
            long entries = 0;
            for (long[] keys : all) {
                map.clear();
                entries = map.put(keys, size);
            }
            return entries;
        };
    }

    private Work lookUp(LongMaps map, long[] keys) {
        map.put(sets.get()[0], size);
        return () -> map.get(keys);
    }

    private Work update(LongMaps map) {
        long[] keys = present.get();
        map.put(sets.get()[0], size);
        return () -> map.put(keys, probes);
    }

    /** Goes round all the sets and back to the first. */
    private Work replace(LongMaps map) {
        long[][] all = sets.get();
        map.put(all[0], size);
        return () -> {
            long entries = 0;
            for (int set = 0; set < all.length; set++) {
                entries = map.replace(all[set], all[(set + 1) % all.length], large ? probes : size);
            }
            return entries;
        };
    }

    private Work boost(Resources resources, String function) {
        long map = BOOST.create(resources, "map", size);
        BOOST.bind("map_put", map, resources.copy(sets.get()[0]), size).run();
        return BOOST.bind(function, map, resources.copy(present.get()), probes);
    }

    private Work boostInsert(Resources resources) {
        long map = BOOST.create(resources, "map", size);
        Work clear = BOOST.bind("map_clear", map);
        Work put = BOOST.bind("map_put", map, resources.copy(sets.get()[0]), size);
        return () -> clear.run() + put.run();
    }

    private static Job upsert(Resources resources, LongLongMap map, long[] keys) {
        return MapJobs.upsert(
                map,
                LongArray.copyOf(resources.memory(), keys),
                LongArray.copyOf(
                        resources.memory(),
                        Arrays.stream(keys).map(key -> key >> 1).toArray()));
    }

    private LongLongMap filled(Resources resources) {
        LongLongMap map = LongLongMap.allocate(resources.memory(), size);
        new LongMaps.Windrow(map).put(sets.get()[0], size);
        return map;
    }

    private Work batchInsert(Resources resources, JobSystem jobs) {
        LongLongMap map = LongLongMap.allocate(resources.memory(), size);
        Job job = Job.sequence("refill", MapJobs.clear(map), upsert(resources, map, sets.get()[0]));
        return Work.of(() -> jobs.complete(jobs.schedule(job)), map::size);
    }

    private Work batchUpdate(Resources resources, JobSystem jobs) {
        LongLongMap map = filled(resources);
        Job job = upsert(resources, map, present.get());
        return Work.of(() -> jobs.complete(jobs.schedule(job)), map::size);
    }

    private Work batchGet(Resources resources, JobSystem jobs) {
        LongArray values = LongArray.allocate(resources.memory(), probes);
        Job job = MapJobs.get(filled(resources), LongArray.copyOf(resources.memory(), present.get()), values, 1);
        return Work.of(
                () -> jobs.complete(jobs.schedule(job)),
                () -> Arrays.stream(values.toArray()).map(value -> value & 0xFF).sum());
    }
}
