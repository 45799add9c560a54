package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import java.util.Arrays;

/**
 * A dry run of a playback, which reserves the memory that the real one needs. It follows each entity from table to table
 * in a note of its own, and finds the most rows that each table will gain.
 */
final class Forecast {
    private static final int GONE = -1;

    private final Store store;

    /** A note holds a table in its low half. For an entity that exists, it counts only if its high half is {@link #run}. */
    private final Buffer notesBySlot;

    private final Bindings notesByPlaceholder;
    private int run;
    private int[] gains = {};
    private int[] peaks = {};

    Forecast(Store store, Storage storage) {
        this.store = store;
        notesBySlot = storage.newBuffer();
        notesByPlaceholder = new Bindings(storage);
    }

    void begin() {
        if (++run == 0) {
            notesBySlot.free();
            run = 1;
        }
        notesByPlaceholder.clear();
        Arrays.fill(gains, 0);
        Arrays.fill(peaks, 0);
    }

    void create(long placeholder, int table) {
        notesByPlaceholder.reserve(notesByPlaceholder.size() + 1);
        notesByPlaceholder.add(placeholder, note(table));
        gain(table, 1);
    }

    void destroy(long entity) {
        int table = tableOf(entity);
        if (table != GONE) {
            move(entity, table, GONE);
        }
    }

    void change(long entity, ComponentType type, boolean present) {
        int table = tableOf(entity);
        Move move = table == GONE ? null : store.moveFrom(table, type, present, 0);
        if (move != null) {
            move(entity, table, move.to.id);
            gain(move.to.id, 1);
        }
    }

    /** Returns how many entities will be created. */
    int reserve() {
        for (int table = 0; table < Math.min(peaks.length, store.tables.length); table++) {
            store.tables[table].reserve(peaks[table]);
        }
        store.directory.reserve(notesByPlaceholder.size());
        return notesByPlaceholder.size();
    }

    private int tableOf(long entity) {
        if (entity < 0) {
            long address = notesByPlaceholder.find(entity);
            return address == 0 ? GONE : (int) Raw.getLong(address);
        }
        long place = store.directory.find(entity);
        if (place < 0) {
            return GONE;
        }
        long note = offset(entity) < notesBySlot.capacity() ? Raw.getLong(notesBySlot.address() + offset(entity)) : 0;
        return (int) (note >> 32) == run ? (int) note : Directory.table(place);
    }

    private void move(long entity, int from, int to) {
        long address = entity < 0
                ? notesByPlaceholder.find(entity)
                : notesBySlot.grow(offset(entity) + Long.BYTES) + offset(entity);
        Raw.putLong(address, note(to));
        gain(from, -1);
    }

    private void gain(int table, int rows) {
        if (table >= gains.length) {
            peaks = Arrays.copyOf(peaks, 2 * store.tables.length);
            gains = Arrays.copyOf(gains, peaks.length);
        }
        gains[table] += rows;
        peaks[table] = Math.max(peaks[table], gains[table]);
    }

    private long note(int table) {
        return (long) run << 32 | Integer.toUnsignedLong(table);
    }

    private static long offset(long entity) {
        return (long) (int) entity * Long.BYTES;
    }
}
