package dev.windrow.collections.internal.hash;

import static dev.windrow.collections.internal.Bits.BLOCK;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.memory.ByteSequence;
import dev.windrow.runtime.memory.Sequence;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Looks up a batch of keys. */
public final class MapLookup {
    private static final int GRAIN = 16 * BLOCK;

    /** By thread rather than by seat: lookups only read the map, so any number may run at once. */
    private static final ThreadLocal<Desk> DESKS = ThreadLocal.withInitial(Desk::new);

    private static final class Desk extends Lookahead {
        final byte[] found = new byte[BLOCK];
    }

    private MapLookup() {}

    /** Writes each key's value, or else {@code missing}, and 1 or 0 for whether it was found. */
    public static Plan plan(
            MapCore map, Sequence keys, @Nullable Sequence values, LongSupplier missing, @Nullable ByteSequence found) {
        return new Plan()
                .once(_ -> {
                    Inputs.fitOutput(values, "values", keys.length(), "keys");
                    Inputs.fitOutput(found, "flags", keys.length(), "keys");
                })
                .forEach(keys::length, () -> GRAIN, (start, end, _) -> {
                    Desk desk = DESKS.get();
                    for (int first = start, count; first < end; first += count) {
                        count = Math.min(BLOCK, end - first);
                        desk.keys.read(keys, first, count);
                        lookUp(map, desk, count, missing.getAsLong());
                        if (values != null) {
                            desk.values.write(values, first, count);
                        }
                        if (found != null) {
                            found.copyFrom(desk.found, 0, first, count);
                        }
                    }
                });
    }

    private static void lookUp(MapCore map, Desk desk, int count, long missing) {
        Table table = map.table;
        ValueType type = map.valueType;

        desk.hashAndTouch(table, count, false);
        for (int i = 0; (i = table.findAtHome(desk, i, count, type, missing, desk.found)) < count; i++) {
            long entry = table.find(table.shape, desk.keys.values[i], desk.homes[i], null, table.allProbes);
            desk.values.values[i] = entry > 0 && type != null ? type.load(entry) : missing;
            desk.found[i] = (byte) (entry > 0 ? 1 : 0);
        }
    }
}
