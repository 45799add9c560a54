package dev.windrow.runtime.internal;

/**
 * A block of native memory that can be replaced by a larger one. It is freed with its container. Growing makes no
 * garbage, and when memory runs out the buffer stays as it was.
 */
public final class Buffer {
    private final Ledger ledger;
    private long address;
    private long capacity;

    Buffer(Ledger ledger) {
        this.ledger = ledger;
    }

    public long address() {
        return Raw.bounded(address);
    }

    public long capacity() {
        return capacity;
    }

    /** Makes room for {@code bytes} and returns the address. The contents are lost if it has to grow. */
    public long reserve(long bytes) {
        return bytes <= capacity ? address : replace(Math.max(bytes, capacity + capacity / 8), 0);
    }

    /** Makes room for {@code bytes}, keeps the contents, and returns the address. It doubles, to suit appends. */
    public long grow(long bytes) {
        return bytes <= capacity ? address : replace(Math.max(bytes, 2 * capacity), capacity);
    }

    /** Moves to a block of exactly {@code bytes}, of which the first {@code keptBytes} are copied and the rest zero. */
    public long replace(long bytes, long keptBytes) {
        long larger = Malloc.allocate(bytes);
        Raw.copy(address, larger, keptBytes);
        free();
        address = larger;
        capacity = bytes;
        ledger.charge(bytes);
        return larger;
    }

    public void free() {
        if (address != 0) {
            Malloc.free(address);
            ledger.charge(-capacity);
            address = 0;
            capacity = 0;
        }
    }
}
