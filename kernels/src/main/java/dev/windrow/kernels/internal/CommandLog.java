package dev.windrow.kernels.internal;

import dev.windrow.collections.internal.ListStore;
import dev.windrow.runtime.internal.Collector;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;

/**
 * The core of a command buffer: a list of fixed-size records, which keeps them in the order of the ranges. Commands are
 * checked as they are recorded, so that the error points at the kernel and a playback does not stop halfway.
 *
 * <p>Recording is out of line, so that it does not use up the inlining that a kernel's own accesses need.
 */
public final class CommandLog implements Collector {
    private static final int ENTITY = 0;
    private static final int OPERATION = 8;
    private static final int WIDTH = 10;

    /** The id of a table for CREATE, and of a component type otherwise. */
    private static final int TARGET = 12;

    private static final int OFFSET = 16;
    private static final int VALUE = 20;
    private static final int RECORD_BYTES = 32;

    private static final byte CREATE = 0;
    private static final byte DESTROY = 1;
    private static final byte ADD = 2;
    private static final byte REMOVE = 3;
    private static final byte SET = 4;
    private static final byte LINK = 5;

    private final Store store;
    private final Guard guard;
    private final ListStore records;
    private final Placeholders placeholders;

    private final Forecast forecast;

    /** The entities that the last playback created. */
    private final Bindings created;

    public CommandLog(Store store, Guard guard, int bufferNumber) {
        this.store = store;
        this.guard = guard;
        records = new ListStore(guard, RECORD_BYTES, 16);
        placeholders = new Placeholders(guard.storage(), bufferNumber);
        forecast = new Forecast(store, guard.storage());
        created = new Bindings(guard.storage());
        guard.setCore(this);
    }

    public int length() {
        return records.guardedLength();
    }

    @OutOfLine
    public long create(Table table) {
        long placeholder = placeholders.take(guard.soleOrCollectingWindow());
        append(CREATE, placeholder, table.id);
        return placeholder;
    }

    @OutOfLine
    public void destroy(long entity) {
        check(entity, true);
        append(DESTROY, entity, 0);
    }

    @OutOfLine
    public void change(long entity, ComponentType type, boolean present) {
        check(entity, false);
        append(present ? ADD : REMOVE, entity, type.id);
    }

    @OutOfLine
    public void set(long entity, Attribute attribute, int width, long bits) {
        Raw.putLong(appendValue(SET, entity, attribute, width), bits);
    }

    @OutOfLine
    public void set(long entity, Attribute attribute, float x, float y, float z) {
        Attribute.put(appendValue(SET, entity, attribute, Attribute.VECTOR), x, y, z);
    }

    @OutOfLine
    public void link(long entity, Attribute attribute, long other) {
        check(other, true);
        Raw.putLong(appendValue(LINK, entity, attribute, Long.BYTES), other);
    }

    private long appendValue(byte operation, long entity, Attribute attribute, int width) {
        check(entity, false);
        long record = append(operation, entity, attribute.type.id);
        Raw.putByte(record + WIDTH, (byte) width);
        Raw.putInt(record + OFFSET, attribute.offset);
        return record + VALUE;
    }

    private long append(byte operation, long entity, int target) {
        long record = records.appendOne(RECORD_BYTES);
        Raw.putLong(record + ENTITY, entity);
        Raw.putByte(record + OPERATION, operation);
        Raw.putInt(record + TARGET, target);
        return record;
    }

    private void check(long entity, boolean mayBeDestroyed) {
        if (entity < 0) {
            guard.soleOrCollectingWindow();
            if (!placeholders.isPending(entity)) {
                throw new IllegalArgumentException(entity + " is not a pending placeholder of " + guard.describe()
                        + ". One is valid only in the buffer that returned it, until that is played back");
            }
            return;
        }
        long entry = store.guard.enter(false);
        try {
            if (mayBeDestroyed) {
                store.requireIssued(entity);
            } else {
                store.requireAlive(entity);
            }
        } finally {
            store.guard.leave(entry);
        }
    }

    /** For a caller that may resize the buffer. */
    public void clear() {
        created.clear();
        empty();
    }

    private void empty() {
        placeholders.endPending();
        records.resizeUnchecked(0);
    }

    /** For a caller that may resize both the buffer and the store. If memory runs out, neither has changed. */
    public void playBack() {
        int count = records.length();
        forecast.begin();
        for (int i = 0; i < count; i++) {
            foresee(record(i));
        }
        created.reserve(forecast.reserve());
        created.clear();
        for (int i = 0; i < count; i++) {
            apply(record(i));
        }
        empty();
    }

    private long record(int index) {
        return records.address() + (long) index * RECORD_BYTES;
    }

    @OutOfLine
    private void foresee(long record) {
        long entity = Raw.getLong(record + ENTITY);
        byte operation = Raw.getByte(record + OPERATION);
        int target = Raw.getInt(record + TARGET);
        switch (operation) {
            case CREATE -> forecast.create(entity, target);
            case DESTROY -> forecast.destroy(entity);
            default -> forecast.change(entity, store.type(target), operation != REMOVE);
        }
    }

    @OutOfLine
    private void apply(long record) {
        byte operation = Raw.getByte(record + OPERATION);
        int target = Raw.getInt(record + TARGET);
        if (operation == CREATE) {
            created.add(Raw.getLong(record + ENTITY), store.create(store.tables[target]));
            return;
        }
        long entity = resolve(Raw.getLong(record + ENTITY));
        if (operation == DESTROY) {
            store.destroy(entity);
        } else if (store.isAlive(entity)) {
            store.change(entity, store.type(target), operation != REMOVE);
            if (operation == SET || operation == LINK) {
                write(record, entity, target, operation == LINK);
            }
        }
    }

    @OutOfLine
    private void write(long record, long entity, int typeId, boolean links) {
        long address =
                store.addressAt(entity, store.directory.find(entity), store.type(typeId)) + Raw.getInt(record + OFFSET);
        int width = Raw.getByte(record + WIDTH);
        long bits = Raw.getLong(record + VALUE);
        if (width == Attribute.VECTOR) {
            Raw.putLong(address, bits);
            Raw.putInt(address + Long.BYTES, Raw.getInt(record + VALUE + Long.BYTES));
        } else {
            Scalars.store(address, width, links ? resolve(bits) : bits);
        }
    }

    private long resolve(long entity) {
        return entity < 0 ? created.get(entity) : entity;
    }

    /** For a caller that may read the buffer. */
    public long created(long placeholder) {
        long entity = placeholder < 0 ? created.get(placeholder) : Bindings.UNKNOWN;
        if (entity == Bindings.UNKNOWN) {
            throw new IllegalArgumentException(
                    placeholder + " is not a placeholder from the last playback of " + guard.describe());
        }
        return entity;
    }

    @Override
    public void begin(int seats, int ranges) {
        records.begin(seats, ranges);
        placeholders.beginJob(ranges);
    }

    @Override
    public void merge(int ranges, boolean keep) {
        records.merge(ranges, keep);
    }
}
