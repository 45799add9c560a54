package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The entities of one archetype: a row for each, with no gaps, and a column for each component. */
public final class Table {
    private static final int FIRST_CAPACITY = 16;

    final int id;
    final BitSet types;
    final Column entities;

    /** The columns that hold data, which leaves out the tags. */
    final Column[] columns;

    /** How often the columns have moved. */
    int growths;

    int size;

    private final @Nullable Column[] byType;
    private final ComponentType[] registered;
    private int capacity;

    Table(Storage storage, int id, BitSet types, ComponentType[] registered) {
        this.id = id;
        this.types = types;
        entities = new Column(storage, -1, Long.BYTES);
        byType = new Column[types.length()];
        types.stream().forEach(type -> byType[type] = new Column(storage, type, registered[type].bytes));
        columns = Arrays.stream(byType)
                .filter(Objects::nonNull)
                .filter(column -> column.bytes > 0)
                .toArray(Column[]::new);
        this.registered = registered;
        for (Column column : columns) {
            ComponentType type = registered[column.typeId];
            if (id >= type.columns.length) {
                type.columns = Arrays.copyOf(type.columns, 2 * id + 1);
            }
        }
    }

    @Nullable
    Column column(int typeId) {
        return typeId < byType.length ? byType[typeId] : null;
    }

    long entity(int row) {
        return Raw.getLong(entityAt(row));
    }

    void setEntity(int row, long entity) {
        Raw.putLong(entityAt(row), entity);
    }

    /** Moves the row just past the end into a gap, and returns its entity. */
    @OutOfLine
    long fillGap(int row) {
        for (Column column : columns) {
            Values.evict(column.at(row), column.at(size), column.at(size), column.bytes);
        }
        long moved = entity(size);
        setEntity(row, moved);
        return moved;
    }

    private long entityAt(int row) {
        return entities.at(0) + (long) row * Long.BYTES;
    }

    boolean hasRoom(int added) {
        return added <= capacity - size;
    }

    /** Makes room for more rows. If memory runs out, the rows stay as they were. */
    void reserve(int added) {
        if (!hasRoom(added)) {
            grow(Math.clamp(Math.max((long) size + added, 2L * capacity), FIRST_CAPACITY, Integer.MAX_VALUE));
        }
    }

    private void grow(int rows) {
        growths++;
        entities.grow(rows, size);
        for (Column column : columns) {
            column.grow(rows, size);
            registered[column.typeId].columns[id] = column.at(0);
        }
        capacity = rows;
    }
}
