package dev.windrow.kernels.internal;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.internal.Window;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Guarded access to the values of a component, or to one field of them.
 *
 * <p>A component's windows count in the indices of the running query. So any open window covers the rows of the
 * thread's cursor, and access by id needs one that covers everything.
 */
public final class Attribute {
    /** The width that stands for a 3D vector. */
    static final int VECTOR = 3 * Float.BYTES;

    public final ComponentType type;

    /** Where the field starts in a value. */
    final int offset;

    private final Store store;
    private final Guard guard;

    public Attribute(ComponentType type, int offset) {
        this.type = type;
        this.offset = offset;
        this.store = type.store;
        this.guard = type.guard;
    }

    public long get(Cursor rows, int row, int width) {
        return Scalars.load(at(rows, row, type.stride(width), false) + offset, width);
    }

    public void set(Cursor rows, int row, int width, long bits) {
        Scalars.store(at(rows, row, type.stride(width), true) + offset, width, bits);
    }

    public float getAxis(Cursor rows, int row, int axis) {
        return Raw.getFloat(at(rows, row, VECTOR, false) + (long) axis * Float.BYTES);
    }

    public void set(Cursor rows, int row, float x, float y, float z) {
        put(at(rows, row, VECTOR, true), x, y, z);
    }

    public MemorySegment view(Cursor rows, boolean write) {
        return column(rows, write).view(rows.firstRow, rows.length);
    }

    /** Writes the values to a list of their type that has an element for each index of the query. */
    public void copyTo(Cursor rows, Span list) {
        rows.copy(column(rows, false), list);
    }

    public long get(long entity, int skippedBytes, int width) {
        long storeEntry = store.guard.enter(false);
        long entry = 0;
        try {
            entry = enter(false);
            return Scalars.load(
                    store.addressAt(entity, store.directory.find(entity), type) + offset + skippedBytes, width);
        } finally {
            guard.leave(entry);
            store.guard.leave(storeEntry);
        }
    }

    public void set(long entity, int width, long bits) {
        long storeEntry = store.guard.enter(false);
        long entry = 0;
        try {
            entry = enter(true);
            Scalars.store(store.addressAt(entity, store.directory.find(entity), type) + offset, width, bits);
        } finally {
            guard.leave(entry);
            store.guard.leave(storeEntry);
        }
    }

    public void set(long entity, float x, float y, float z) {
        long storeEntry = store.guard.enter(false);
        long entry = 0;
        try {
            entry = enter(true);
            put(store.addressAt(entity, store.directory.find(entity), type) + offset, x, y, z);
        } finally {
            guard.leave(entry);
            store.guard.leave(storeEntry);
        }
    }

    static void put(long address, float x, float y, float z) {
        Raw.putFloat(address, x);
        Raw.putFloat(address + Float.BYTES, y);
        Raw.putFloat(address + 2 * Float.BYTES, z);
    }

    /** The stride is a parameter so that it can be a constant. */
    private long at(Cursor rows, int row, int stride, boolean write) {
        return Raw.bounded(column(rows, write).at(rows.firstRow)) + (long) rows.checked(row) * stride;
    }

    /**
     * This and what it calls stay within the 35 bytes that the JIT inlines unconditionally. A kernel may be compiled before they
     * have a profile, and one call left in its loop then costs twenty times the work.
     */
    Column column(Cursor rows, boolean write) {
        Column column = present(rows, rows.table().column(type.id));
        requireAccess(rows, write);
        return column;
    }

    private Column present(Cursor rows, @Nullable Column column) {
        if (column == null || rows.store != store) {
            throw absent();
        }
        return column;
    }

    private IllegalArgumentException absent() {
        return new IllegalArgumentException(
                "These rows have no " + type + ". Add it to the query, or test rows.has(component) first");
    }

    private void requireAccess(Cursor rows, boolean write) {
        if (!allows(guard.window(), write)) {
            // An open cursor means that a job is running, and jobs take no pins to give back.
            guard.enter(rows.firstIndex, rows.length, write);
        }
    }

    private static boolean allows(Window window, boolean write) {
        return window.isMine() && window.count(write) != 0;
    }

    private long enter(boolean write) {
        Window window = guard.window();
        return window.isMine() && window.count(write) == Window.ALL ? 0 : enterSlowly(write);
    }

    private long enterSlowly(boolean write) {
        Window window = guard.mine();
        if (window != null && window.count(true) > 0 && window.count(true) < Window.ALL) {
            throw new IllegalStateException("Job '" + window.seat().shift().jobName() + "' used " + type
                    + " by entity id while its other ranges write it. Use the kernel's rows, a second component, a"
                    + " command buffer, or writesUnchecked(...) if no two ranges touch one entity");
        }
        return guard.enter(write);
    }
}
