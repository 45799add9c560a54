package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The untyped core of a set of entities: its tables, and the structural changes that move rows between them. Callers
 * have passed the guard. A change reserves all its memory first, so one that fails has done nothing.
 *
 * <p>A change has so many memory accesses that a caller which inlined it could run out of nodes halfway, and be left with
 * the slowest form of the rest. So the larger parts are {@link OutOfLine}.
 */
public final class Store {
    public final Guard guard;

    final Directory directory;
    Table[] tables = {};

    /** Counts the structural changes, so that a {@link Selection} knows when it is stale. */
    long version;

    private ComponentType[] types = {};
    private final Map<BitSet, Table> tablesByTypes = new HashMap<>();

    public Store(Guard guard) {
        this.guard = guard;
        directory = new Directory(guard.storage().newBuffer());
    }

    public ComponentType register(Guard componentGuard, int bytes) {
        var type = new ComponentType(this, types.length, componentGuard, bytes);
        types = Arrays.copyOf(types, type.id + 1);
        types[type.id] = type;
        return type;
    }

    ComponentType type(int id) {
        return types[id];
    }

    /** Returns the table of a set of type ids, which nobody may change afterwards. */
    public Table table(BitSet typeIds) {
        Table table = tablesByTypes.get(typeIds);
        if (table == null) {
            table = new Table(guard.storage(), tables.length, typeIds, types);
            tables = Arrays.copyOf(tables, tables.length + 1);
            tables[table.id] = table;
            tablesByTypes.put(typeIds, table);
        }
        return table;
    }

    public int count() {
        return directory.alive();
    }

    public int count(ComponentType type) {
        int count = 0;
        for (Table table : tables) {
            count += table.column(type.id) == null ? 0 : table.size;
        }
        return count;
    }

    public boolean isAlive(long entity) {
        return directory.find(entity) >= 0;
    }

    public boolean has(long entity, ComponentType type) {
        return tables[Directory.table(requireAlive(entity))].column(type.id) != null;
    }

    /** Takes a place from {@link Directory#find}. Callers look it up, since the JIT inlines only so many levels deep. */
    long addressAt(long entity, long place, ComponentType type) {
        int table = Directory.table(place);
        long[] columns = type.columns;
        if (Integer.compareUnsigned(table, columns.length) >= 0 || columns[table] == 0) {
            throw place < 0 ? notAlive(entity) : lacks(entity, type);
        }
        return Raw.bounded(columns[table] + (long) Directory.row(place) * type.bytes);
    }

    private static IllegalArgumentException lacks(long entity, ComponentType type) {
        return new IllegalArgumentException(
                describe(entity) + " has no " + type + ". Add it, or test has(entity, component) first");
    }

    /** Returns its place. */
    long requireAlive(long entity) {
        long place = directory.find(entity);
        if (place < 0) {
            throw notAlive(entity);
        }
        return place;
    }

    /** Refuses an id that no entity has or had. */
    public void requireIssued(long entity) {
        if (directory.find(entity) < 0 && !directory.wasDestroyed(entity)) {
            throw notAlive(entity);
        }
    }

    private IllegalArgumentException notAlive(long entity) {
        if (directory.wasDestroyed(entity)) {
            return new IllegalArgumentException(
                    describe(entity) + " has been destroyed. Test isAlive(entity) before using an id that was kept");
        }
        String hint = entity < 0 ? ". If a command buffer returned it, only that buffer's commands can use it" : "";
        return new IllegalArgumentException(entity + " is not the id of an entity in " + guard.describe() + hint);
    }

    private static String describe(long entity) {
        return "Entity " + (int) entity + " of generation " + (entity >> 32);
    }

    @OutOfLine
    public long create(Table table) {
        reserve(table, 1);
        int row = table.size++;
        for (Column column : table.columns) {
            Values.zero(column.at(row), column.bytes);
        }
        long entity = directory.issue(table.id, row);
        table.setEntity(row, entity);
        version++;
        return entity;
    }

    public void reserve(Table table, int count) {
        directory.reserve(count);
        table.reserve(count);
    }

    /** Fills room that was reserved, and writes the new ids over the last elements of {@code ids}. */
    public void create(Table table, int count, @Nullable Span ids) {
        int first = table.size;
        for (Column column : table.columns) {
            column.zero(first, count);
        }
        for (int row = first; row < first + count; row++) {
            table.setEntity(row, directory.issue(table.id, row));
        }
        table.size += count;
        version++;
        if (ids != null) {
            Raw.copy(table.entities.at(first), ids.at(ids.length() - count), (long) count * Long.BYTES);
        }
    }

    /** Returns false, and does nothing, unless the entity is alive. */
    @OutOfLine
    public boolean destroy(long entity) {
        long place = directory.find(entity);
        if (place < 0) {
            return false;
        }
        Table table = tables[Directory.table(place)];
        int row = Directory.row(place);
        if (row != --table.size) {
            directory.setRow(table.fillGap(row), row);
        }
        version++;
        directory.release(entity);
        return true;
    }

    public void destroy(Selection selection) {
        selection.refresh();
        for (int i = 0; i < selection.tableCount; i++) {
            Table table = selection.tables[i];
            // Backwards, so that the slots are handed out again in the order that they had.
            for (int row = table.size - 1; row >= 0; row--) {
                directory.release(table.entity(row));
            }
            table.size = 0;
        }
        version++;
    }

    /** Adds or removes a component, and returns false if the entity was as wanted already. */
    public boolean change(long entity, ComponentType type, boolean present) {
        long place = directory.find(entity);
        Move move = moveOf(entity, place, type, present, 1);
        if (move == null) {
            return false;
        }
        version++;
        move.moveOne(entity, Directory.row(place), directory);
        return true;
    }

    /** Returns the way for an entity, with room for so many rows at its end, or null if the entity is as wanted. */
    @Nullable
    Move moveOf(long entity, long place, ComponentType type, boolean present, int room) {
        if (place < 0) {
            throw notAlive(entity);
        }
        return moveFrom(Directory.table(place), type, present, room);
    }

    @Nullable
    Move moveFrom(int table, ComponentType type, boolean present, int room) {
        Move known = table < type.moves.length ? type.moves[table] : null;
        if (known != null && known.adds == present && known.isReady(room)) {
            return known;
        }
        return (tables[table].column(type.id) != null) == present ? null : prepareMove(tables[table], type, room);
    }

    @OutOfLine
    private Move prepareMove(Table from, ComponentType type, int room) {
        var typeIds = (BitSet) from.types.clone();
        typeIds.flip(type.id);
        Table to = table(typeIds);
        to.reserve(room);
        var move = new Move(from, to, type.id);
        if (from.id >= type.moves.length) {
            type.moves = Arrays.copyOf(type.moves, tables.length);
        }
        type.moves[from.id] = move;
        return move;
    }
}
