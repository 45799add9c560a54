package dev.windrow.voxel.internal;

import java.util.Arrays;
import org.agrona.BitUtil;

/** A bounded set of point edits to one channel of one chunk. A later edit of a cell replaces the earlier one. */
public final class Overlay {
    public static final int DEFAULT_CAPACITY = 256;
    private static final int MAX_CAPACITY = 1 << 16;
    private static final int AXIS_BITS = Format.MAX_LEVELS;
    private static final int AXIS_MASK = (1 << AXIS_BITS) - 1;

    private final int[] cells;

    /** The low and high half of each value. */
    private final long[] values;

    /** An open hash table, of each edit's number plus 1. */
    private final int[] slots;

    private int size;

    Overlay(int capacity) {
        cells = new int[capacity];
        values = new long[2 * capacity];
        slots = new int[Math.max(2 * BitUtil.findNextPositivePowerOfTwo(capacity), 2)];
    }

    public static int checkCapacity(int capacity) {
        if (capacity < 0 || capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException("A channel can defer 0 to " + MAX_CAPACITY + " edits, not " + capacity);
        }
        return capacity;
    }

    int capacity() {
        return cells.length;
    }

    int size() {
        return size;
    }

    long bytes() {
        return (long) Integer.BYTES * (cells.length + slots.length) + (long) Long.BYTES * values.length;
    }

    /** Returns the number of a cell's edit, or -1. */
    int find(int x, int y, int z) {
        return slots[slotOf(cell(x, y, z))] - 1;
    }

    /** Returns false if the cell is new and there is no room. */
    boolean put(int x, int y, int z, long low, long high) {
        int slot = slotOf(cell(x, y, z));
        if (slots[slot] == 0) {
            if (size == cells.length) {
                return false;
            }
            cells[size] = cell(x, y, z);
            slots[slot] = ++size;
        }
        values[2 * slots[slot] - 2] = low;
        values[2 * slots[slot] - 1] = high;
        return true;
    }

    void clear() {
        if (isCrowded()) {
            Arrays.fill(slots, 0);
            size = 0;
        }
        // The newest edit goes first, so that the probes of the older ones stay whole.
        while (size > 0) {
            slots[slotOf(cells[--size])] = 0;
        }
    }

    /** For an empty one of the same capacity. */
    void copyFrom(Overlay other) {
        System.arraycopy(other.cells, 0, cells, 0, other.size);
        System.arraycopy(other.values, 0, values, 0, 2 * other.size);
        size = other.size;
        if (isCrowded()) {
            System.arraycopy(other.slots, 0, slots, 0, slots.length);
        } else {
            for (int edit = 0; edit < size; edit++) {
                slots[slotOf(cells[edit])] = edit + 1;
            }
        }
    }

    /** Whether going through all slots is quicker than finding each edit's. */
    private boolean isCrowded() {
        return size > slots.length / 64;
    }

    int x(int edit) {
        return cells[edit] >> (2 * AXIS_BITS);
    }

    int y(int edit) {
        return cells[edit] >> AXIS_BITS & AXIS_MASK;
    }

    int z(int edit) {
        return cells[edit] & AXIS_MASK;
    }

    long low(int edit) {
        return values[2 * edit];
    }

    long high(int edit) {
        return values[2 * edit + 1];
    }

    private static int cell(int x, int y, int z) {
        return (x << AXIS_BITS | y) << AXIS_BITS | z;
    }

    private int slotOf(int cell) {
        int mask = slots.length - 1;
        int slot = (int) ((cell * 0x9E37_79B9_7F4A_7C15L) >>> 40) & mask;
        while (slots[slot] != 0 && cells[slots[slot] - 1] != cell) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }
}
