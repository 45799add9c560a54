package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.list.BitArray;
import dev.windrow.collections.list.IntList;
import dev.windrow.collections.map.IntIntMap;
import dev.windrow.collections.map.IntSet;
import dev.windrow.collections.map.MultiMap;
import dev.windrow.kernels.jobs.MapJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.ByteArray;
import dev.windrow.runtime.memory.IntArray;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reading containers back, emptying them, and allocating them. Times are for each element, on one thread. */
public final class MoreContainerMatches {
    private static final int SIZE = 100_000;
    private static final int GRAIN = 16_384;
    private static final int SHORT_LIVED = 1000;

    /** Otherwise a rival that allocates would be timed on page faults. */
    private static final List<String> TOUCHED_HEAP = List.of("-Xms1g", "-Xmx1g", "-XX:+AlwaysPreTouch");

    /** About two in five of the numbers below twice the size, some of them twice. */
    private final Lazy<int[]> keys =
            new Lazy<>(() -> new Random(1).ints(SIZE, 0, 2 * SIZE).toArray());

    private final Lazy<int[]> probes =
            new Lazy<>(() -> new Random(2).ints(SIZE, 0, 2 * SIZE).toArray());

    private MoreContainerMatches() {}

    public static List<Match> all() {
        var m = new MoreContainerMatches();
        return List.of(new Match(
                "containers more 100k",
                TOUCHED_HEAP,
                List.of(
                        m.walk(),
                        m.lookUp(),
                        m.contains(),
                        m.remove(),
                        m.groups(),
                        m.setBits(),
                        m.drain(),
                        allocate("frame", Allocator::frame),
                        allocate("persistent", Allocator::persistent))));
    }

    private IntIntMap map(Resources resources) {
        IntIntMap map = IntIntMap.allocate(resources.memory(), SIZE);
        IntStream.of(keys.get()).forEach(key -> map.upsert(key, key / 2));
        return map;
    }

    private Int2IntOpenHashMap plainMap() {
        var map = new Int2IntOpenHashMap(SIZE);
        IntStream.of(keys.get()).forEach(key -> map.put(key, key / 2));
        return map;
    }

    private static IntArray ints(Resources resources, Lazy<int[]> values) {
        return IntArray.copyOf(resources.memory(), values.get());
    }

    private Contest walk() {
        var sum = new long[1];
        return Duel.of(
                "walk a map",
                "calls",
                SIZE,
                resources -> {
                    IntIntMap map = map(resources);
                    IntIntMap.EntryConsumer add = (key, value) -> sum[0] += key - value;
                    return () -> {
                        sum[0] = 0;
                        map.forEach(add);
                        return sum[0];
                    };
                },
                () -> {
                    Int2IntOpenHashMap map = plainMap();
                    return () -> {
                        sum[0] = 0;
                        map.int2IntEntrySet().fastForEach(entry -> sum[0] += entry.getIntKey() - entry.getIntValue());
                        return sum[0];
                    };
                });
    }

    private Contest lookUp() {
        return Duel.of(
                "look keys up",
                "kernel",
                SIZE,
                resources -> {
                    IntIntMap map = map(resources);
                    IntArray wanted = ints(resources, probes);
                    IntArray found = IntArray.allocate(resources.memory(), SIZE);
                    Job job = Job.named("look up")
                            .reads(map, wanted)
                            .writes(found)
                            .grain(GRAIN)
                            .forEachRange(found, (start, end, _) -> {
                                for (int i = start; i < end; i++) {
                                    found.set(i, map.getOrDefault(wanted.get(i), 0));
                                }
                            });
                    return Duel.job(resources, job, () -> Arrays.hashCode(found.toArray()));
                },
                () -> {
                    Int2IntOpenHashMap map = plainMap();
                    int[] wanted = probes.get();
                    var found = new int[SIZE];
                    return Work.of(
                            () -> {
                                for (int i = 0; i < SIZE; i++) {
                                    found[i] = map.get(wanted[i]);
                                }
                            },
                            () -> Arrays.hashCode(found));
                });
    }

    private Contest contains() {
        return Duel.of(
                "test keys",
                "job",
                SIZE,
                resources -> {
                    ByteArray found = ByteArray.allocate(resources.memory(), SIZE);
                    return Duel.job(
                            resources,
                            MapJobs.contains(map(resources), ints(resources, probes), found),
                            () -> Arrays.hashCode(found.toArray()));
                },
                () -> {
                    Int2IntOpenHashMap map = plainMap();
                    int[] wanted = probes.get();
                    var found = new byte[SIZE];
                    return Work.of(
                            () -> {
                                for (int i = 0; i < SIZE; i++) {
                                    found[i] = (byte) (map.containsKey(wanted[i]) ? 1 : 0);
                                }
                            },
                            () -> Arrays.hashCode(found));
                });
    }

    private Contest remove() {
        return Duel.of(
                "add to a set, then remove",
                "job",
                SIZE,
                resources -> {
                    IntSet set = IntSet.allocate(resources.memory(), 2 * SIZE);
                    Job job = Job.sequence(
                            "both",
                            MapJobs.add(set, ints(resources, keys)),
                            MapJobs.remove(set, ints(resources, probes)));
                    return Duel.job(resources, job, set::size);
                },
                () -> {
                    var set = new IntOpenHashSet(2 * SIZE);
                    return () -> {
                        for (int key : keys.get()) {
                            set.add(key);
                        }
                        for (int key : probes.get()) {
                            set.remove(key);
                        }
                        return set.size();
                    };
                });
    }

    private Contest groups() {
        return Duel.of(
                "read a key's group",
                "calls",
                SIZE,
                resources -> {
                    MultiMap groups = MultiMap.allocate(resources.memory());
                    Duel.job(resources, MapJobs.group(groups, ints(resources, keys), null), () -> 0)
                            .run();
                    return () -> {
                        long sum = 0;
                        for (int key : probes.get()) {
                            for (int at = groups.start(key), end = groups.end(key); at < end; at++) {
                                sum += groups.valueAt(at);
                            }
                        }
                        return sum;
                    };
                },
                () -> {
                    var groups = new Int2ObjectOpenHashMap<IntArrayList>(SIZE);
                    IntStream.range(0, SIZE)
                            .forEach(i -> groups.computeIfAbsent(keys.get()[i], _ -> new IntArrayList(2))
                                    .add(i));
                    return () -> {
                        long sum = 0;
                        for (int key : probes.get()) {
                            IntArrayList group = groups.get(key);
                            for (int at = 0; group != null && at < group.size(); at++) {
                                sum += group.getInt(at);
                            }
                        }
                        return sum;
                    };
                });
    }

    private Contest setBits() {
        return Duel.of(
                "walk the set bits",
                "calls",
                SIZE,
                resources -> {
                    BitArray bits = BitArray.allocate(resources.memory(), 2 * SIZE);
                    IntStream.of(keys.get()).forEach(key -> bits.set(key, true));
                    return () -> {
                        long sum = 0;
                        for (int i = bits.nextSetBit(0); i >= 0; i = bits.nextSetBit(i + 1)) {
                            sum += i;
                        }
                        return sum;
                    };
                },
                () -> {
                    var bits = new BitSet();
                    IntStream.of(keys.get()).forEach(bits::set);
                    return () -> {
                        long sum = 0;
                        for (int i = bits.nextSetBit(0); i >= 0; i = bits.nextSetBit(i + 1)) {
                            sum += i;
                        }
                        return sum;
                    };
                });
    }

    private Contest drain() {
        return Duel.of(
                "fill a list, then remove by swap",
                "calls",
                SIZE,
                resources -> {
                    IntList list = IntList.allocate(resources.memory());
                    return () -> {
                        list.addAll(keys.get(), 0, SIZE);
                        long sum = 0;
                        for (int left = SIZE; left > 0; left--) {
                            sum += list.get(left / 2);
                            list.removeSwap(left / 2);
                        }
                        return sum;
                    };
                },
                () -> {
                    var list = new IntArrayList();
                    return () -> {
                        list.addElements(0, keys.get());
                        long sum = 0;
                        for (int left = SIZE; left > 0; left--) {
                            sum += list.set(left / 2, list.topInt());
                            list.popInt();
                        }
                        return sum;
                    };
                });
    }

    /** The rival's arrays are kept for a while, as those that outlive a method are. */
    private static Contest allocate(String kind, Supplier<Allocator> allocators) {
        return Duel.of(
                "allocate 256 ints, " + kind,
                "calls",
                SHORT_LIVED,
                resources -> {
                    Allocator memory = resources.closing(allocators.get());
                    return () -> {
                        long sum = 0;
                        for (int i = 0; i < SHORT_LIVED; i++) {
                            IntArray array = IntArray.allocate(memory, 256);
                            array.set(i % 256, i);
                            sum += array.get(7);
                            if (kind.equals("persistent")) {
                                array.close();
                            }
                        }
                        if (kind.equals("frame")) {
                            memory.rewind();
                        }
                        return sum;
                    };
                },
                () -> {
                    var kept = new int[SHORT_LIVED][];
                    return () -> {
                        long sum = 0;
                        for (int i = 0; i < SHORT_LIVED; i++) {
                            kept[i] = new int[256];
                            kept[i][i % 256] = i;
                            sum += kept[i][7];
                        }
                        return sum;
                    };
                });
    }
}
