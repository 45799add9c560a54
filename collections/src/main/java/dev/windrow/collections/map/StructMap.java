package dev.windrow.collections.map;

import dev.windrow.collections.internal.hash.Shape;
import dev.windrow.collections.internal.hash.StructKeys;
import dev.windrow.collections.internal.hash.Table;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.StructArray;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * An off-heap hash map between any two fixed-size layouts. Keys are equal when their bytes are, padding aside. Keys and
 * values are copied from and to the start of the caller's segments. {@link HashContainer} says which threads may call it.
 */
public final class StructMap extends HashContainer {
    private static final int MAX_LAYOUT_BYTES = 1 << 16;

    private final MemoryLayout keyLayout;
    private final MemoryLayout valueLayout;
    private final StructKeys keys;
    private final int keyBytes;
    private final int valueBytes;
    private final int valueOffset;
    private final Shape shape;
    private final Table table;

    private StructMap(Allocator allocator, int capacity, MemoryLayout keyLayout, MemoryLayout valueLayout) {
        super(allocator, capacity);
        this.keyLayout = keyLayout;
        this.valueLayout = valueLayout;
        keyBytes = (int) keyLayout.byteSize();
        valueBytes = (int) valueLayout.byteSize();
        keys = new StructKeys(keyLayout);
        valueOffset = keys.storedBytes();
        shape = new Shape(true, valueOffset + Math.ceilDiv(valueBytes, Long.BYTES) * Long.BYTES);

        table = new Table(guard::allocateFixed, capacity, shape, keys);
    }

    public static Builder builder() {
        return new Builder();
    }

    @Override
    Table table() {
        return table;
    }

    @Override
    public StructMap named(String name) {
        super.named(name);
        return this;
    }

    public MemoryLayout keyLayout() {
        return keyLayout;
    }

    public MemoryLayout valueLayout() {
        return valueLayout;
    }

    /** Inserts or overwrites. Returns false, and changes nothing, if the key is new and the map is full. */
    public boolean upsert(MemorySegment key, MemorySegment value) {
        return put(key, value, true);
    }

    /** Returns whether it inserted, which it does not if the key is there or the map is full. */
    public boolean putIfAbsent(MemorySegment key, MemorySegment value) {
        return put(key, value, false);
    }

    /** Returns whether it stored the value. */
    private boolean put(MemorySegment key, MemorySegment value, boolean overwrites) {
        long digest = digest(key);
        requireSize(value, valueBytes, "value");
        // Reading now shows, before an entry is made, whether the value's arena is closed or another thread's.
        long number = valueBytes == Integer.BYTES
                ? value.get(Raw.INT, 0)
                : valueBytes == Long.BYTES ? value.get(Raw.LONG, 0) : valueBytes == 0 ? 0 : value.get(Raw.BYTE, 0);

        long entry = guard.enter(true);
        try {
            int size = table.size();
            long claimed = table.claim(shape, digest, key);
            if (claimed == Table.NONE) {
                return false;
            }
            boolean isNew = table.size() > size;
            if (isNew) {
                keys.store(key, claimed);
            }
            if ((isNew || overwrites) && valueBytes == Integer.BYTES) {
                Raw.putInt(claimed + valueOffset, (int) number);
            } else if ((isNew || overwrites) && valueBytes == Long.BYTES) {
                Raw.putLong(claimed + valueOffset, number);
            } else if (isNew || overwrites) {
                MemorySegment.copy(value, 0, Raw.ALL, claimed + valueOffset, valueBytes);
            }
            return isNew || overwrites;

        } finally {
            guard.leave(entry);
        }
    }

    /** Copies a key's value out. Returns false, and leaves {@code value} alone, if the key is missing. */
    public boolean get(MemorySegment key, MemorySegment value) {
        requireSize(value, valueBytes, "value");
        return find(key, value);
    }

    public boolean containsKey(MemorySegment key) {
        return find(key, null);
    }

    private boolean find(MemorySegment key, @Nullable MemorySegment value) {
        long entry = guard.enter(false);
        try {
            long found = table.find(shape, digest(key), key);
            if (found != Table.NONE && value != null) {
                MemorySegment.copy(Raw.ALL, found + valueOffset, value, 0, valueBytes);
            }
            return found != Table.NONE;
        } finally {
            guard.leave(entry);
        }
    }

    /** Returns whether the key was there. */
    public boolean remove(MemorySegment key) {
        long entry = guard.enter(true);
        try {
            return table.remove(shape, digest(key), key);
        } finally {
            guard.leave(entry);
        }
    }

    /** Copies out the entry at a position. The key's padding reads as zeros. */
    public void entryAt(int position, MemorySegment key, MemorySegment value) {
        requireSize(key, keyBytes, "key");
        requireSize(value, valueBytes, "value");
        copyEntry(position, key, value, 0);
    }

    /** Copies as many entries as fit both arrays from {@code offset} on, and returns how many. */
    public int copyTo(StructArray keyArray, StructArray valueArray, int offset) {
        if (keyArray.layout().byteSize() != keyBytes || valueArray.layout().byteSize() != valueBytes) {
            throw new IllegalArgumentException(this + " holds " + keyLayout + " and " + valueLayout
                    + ", but the arrays hold " + keyArray.layout() + " and " + valueArray.layout());
        }
        int count = fitting(offset, Math.min(keyArray.length(), valueArray.length()));
        MemorySegment keyView = keyArray.writeView(offset, offset + count);
        MemorySegment valueView = valueArray.writeView(offset, offset + count);
        for (int i = 0, at = Table.NO_POSITION; i < count; i++) {
            at = next(at);
            copyEntry(at, keyView, valueView, i);
        }
        return count;
    }

    private void copyEntry(int position, MemorySegment key, MemorySegment value, long index) {
        long entry = guard.enter(false);
        try {
            long stored = table.entryAt(position);
            MemorySegment.copy(Raw.ALL, stored, key, index * keyBytes, keyBytes);
            MemorySegment.copy(Raw.ALL, stored + valueOffset, value, index * valueBytes, valueBytes);
        } finally {
            guard.leave(entry);
        }
    }

    private long digest(MemorySegment key) {
        requireSize(key, keyBytes, "key");
        return keys.digest(key);
    }

    private void requireSize(MemorySegment segment, int bytes, String what) {
        if (segment.byteSize() < bytes) {
            throw new IllegalArgumentException("A %s of %s takes %d bytes, but the segment has %d"
                    .formatted(what, this, bytes, segment.byteSize()));
        }
    }

    /** Sets a struct map up. One thread at a time may use it. */
    public static final class Builder {
        private @Nullable MemoryLayout key;
        private @Nullable MemoryLayout value;
        private @Nullable Integer capacity;
        private @Nullable Allocator allocator;
        private @Nullable String name;

        private Builder() {}

        public Builder key(MemoryLayout layout) {
            key = checked(layout, 1);
            return this;
        }

        /** An empty struct makes the map a set. */
        public Builder value(MemoryLayout layout) {
            value = checked(layout, 0);
            return this;
        }

        /** Sets the exact number of entries that fit. Below 1 counts as 1. */
        public Builder capacity(int entries) {
            capacity = entries;
            return this;
        }

        public Builder allocator(Allocator memory) {
            allocator = memory;
            return this;
        }

        public Builder name(String mapName) {
            name = mapName;
            return this;
        }

        public StructMap build() {
            var map = new StructMap(
                    given(allocator, "allocator"),
                    given(capacity, "capacity"),
                    given(key, "key"),
                    given(value, "value"));
            return name == null ? map : map.named(name);
        }

        private static MemoryLayout checked(MemoryLayout layout, int fewestBytes) {
            if (layout.byteSize() < fewestBytes || layout.byteSize() > MAX_LAYOUT_BYTES) {
                throw new IllegalArgumentException("The layout must take %d to %d bytes, but %s takes %d"
                        .formatted(fewestBytes, MAX_LAYOUT_BYTES, layout, layout.byteSize()));
            }
            return layout;
        }

        private static <T> T given(@Nullable T setting, String method) {
            if (setting == null) {
                throw new IllegalStateException("Call " + method + "(...) before build()");
            }
            return setting;
        }
    }
}
