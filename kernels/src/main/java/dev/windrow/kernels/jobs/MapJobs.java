package dev.windrow.kernels.jobs;

import dev.windrow.collections.internal.ListStore;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.collections.internal.hash.Grouping;
import dev.windrow.collections.internal.hash.MapCore;
import dev.windrow.collections.internal.hash.MapLookup;
import dev.windrow.collections.internal.hash.MapUpdate.Kind;
import dev.windrow.collections.list.NativeList;
import dev.windrow.collections.list.Value;
import dev.windrow.collections.map.MultiMap;
import dev.windrow.collections.map.NumberMap;
import dev.windrow.collections.map.NumberSet;
import dev.windrow.collections.map.NumberTable;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.ByteSequence;
import dev.windrow.runtime.memory.IntSequence;
import dev.windrow.runtime.memory.LongSequence;
import dev.windrow.runtime.memory.Sequence;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parallel jobs over maps and sets. Each ends exactly as the plain loop over its keys would, down to the order of
 * iteration. Their inputs are arrays or lists, read each time that they start. Any thread may build them.
 *
 * <p>When a map fills up, the keys that fit are applied and the job then fails with the number refused, unless it was
 * given a list for them.
 */
public final class MapJobs {
    private MapJobs() {}

    public static <K extends Sequence, V extends Sequence> Job upsert(NumberMap<K, V> map, K keys, V values) {
        return update("upsert ", Kind.UPSERT, map, keys, values, null);
    }

    /** The refused keys, in input order, replace the contents of the list {@code refused}. */
    public static <K extends Sequence, V extends Sequence> Job upsert(
            NumberMap<K, V> map, K keys, V values, K refused) {
        return update("upsert ", Kind.UPSERT, map, keys, values, refused);
    }

    /** Adds each amount to its key's value, which starts at 0. */
    public static <K extends Sequence, V extends Sequence> Job addTo(NumberMap<K, V> map, K keys, V amounts) {
        return update("add to ", Kind.ADD, map, keys, amounts, null);
    }

    public static <K extends Sequence, V extends Sequence> Job addTo(
            NumberMap<K, V> map, K keys, V amounts, K refused) {
        return update("add to ", Kind.ADD, map, keys, amounts, refused);
    }

    public static <K extends Sequence> Job add(NumberSet<K> set, K keys) {
        return update("add to ", Kind.UPSERT, set, keys, null, null);
    }

    public static <K extends Sequence> Job add(NumberSet<K> set, K keys, K refused) {
        return update("add to ", Kind.UPSERT, set, keys, null, refused);
    }

    public static <K extends Sequence> Job remove(NumberTable<K> mapOrSet, K keys) {
        return update("remove from ", Kind.REMOVE, mapOrSet, keys, null, null);
    }

    public static Job clear(NumberTable<?> mapOrSet) {
        return PlanJob.named("clear " + mapOrSet.name())
                .writes(mapOrSet)
                .run(core(mapOrSet).table.clearing());
    }

    /** Writes each key's value, or {@code missing}. An output list is resized to fit. */
    public static <K extends Sequence, V extends Sequence> Job get(
            NumberMap<K, V> map, K keys, V values, Number missing) {
        return get(map, keys, values, valueType(map).constant(missing), null);
    }

    /** As above, with a constant or a cell of the values' type, and writes 1 or 0 for whether each key was there. */
    public static <K extends Sequence, V extends Sequence> Job get(
            NumberMap<K, V> map, K keys, V values, Value missing, @Nullable ByteSequence found) {
        return PlanJob.named("look up in " + map.name())
                .reads(map, keys, missing)
                .writes(values, found)
                .run(MapLookup.plan(core(map), keys, values, valueType(map).bitsOf(missing), found));
    }

    /** Writes 1 or 0 for whether each key is there. */
    public static <K extends Sequence> Job contains(NumberTable<K> mapOrSet, K keys, ByteSequence found) {
        return PlanJob.named("look up in " + mapOrSet.name())
                .reads(mapOrSet, keys)
                .writes(found)
                .run(MapLookup.plan(core(mapOrSet), keys, null, () -> 0, found));
    }

    /** Replaces a multi-map's contents. Without values, each key's value is its index. */
    public static Job group(MultiMap map, LongSequence keys, @Nullable IntSequence values) {
        return grouped(map, keys, values);
    }

    public static Job group(MultiMap map, IntSequence keys, @Nullable IntSequence values) {
        return grouped(map, keys, values);
    }

    private static Job grouped(MultiMap map, Sequence keys, @Nullable IntSequence values) {
        return PlanJob.named("group " + map.name())
                .reads(keys, values)
                .writes(map)
                .run(Guard.of(map).core(Grouping.class).plan(keys, values));
    }

    private static Job update(
            String verb,
            Kind kind,
            NumberTable<?> map,
            Sequence keys,
            @Nullable Sequence values,
            @Nullable Sequence refused) {
        if (refused != null && (!(refused instanceof NativeList) || refused == keys || refused == values)) {
            throw new IllegalArgumentException("Refused keys need a list of their own, but got " + refused);
        }
        ListStore refusedKeys = refused == null ? null : Guard.of(refused).core(ListStore.class);
        return PlanJob.named(verb + map.name())
                .reads(keys, values)
                .writes(map, refused)
                .run(core(map).update().plan(kind, keys, values, refusedKeys));
    }

    private static ValueType valueType(NumberMap<?, ?> map) {
        return Objects.requireNonNull(core(map).valueType);
    }

    private static MapCore core(NumberTable<?> map) {
        return Guard.of(map).core(MapCore.class);
    }
}
