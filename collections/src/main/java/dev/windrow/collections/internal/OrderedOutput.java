package dev.windrow.collections.internal;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Seat;
import dev.windrow.runtime.internal.Storage;
import dev.windrow.runtime.internal.Window;
import org.jspecify.annotations.Nullable;

/** Takes bytes from the ranges of a loop, which run in any order on any thread, and joins them in range order. */
public final class OrderedOutput {
    /** Each range's entry: the seat that ran it, and where its bytes start and end in that seat's buffer. */
    private static final int SEAT = 0;

    private static final int START = 8;
    private static final int END = 16;
    private static final int ENTRY_BYTES = 24;
    private static final long FIRST_SHELF_BYTES = 4096;

    private final Storage storage;
    private final Buffer entries;
    private Shelf[] shelves = {};
    private int ranges;

    private static final class Shelf {
        @SuppressWarnings("unused") // Keeps the cursor off the cache line of another seat's.
        long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

        long used;
        int range;
        final Buffer bytes;

        /** The window whose cursor has moved on from {@link #used}. */
        @Nullable
        Window borrower;

        Shelf(Buffer bytes) {
            this.bytes = bytes;
        }
    }

    public OrderedOutput(Storage storage) {
        this.storage = storage;
        this.entries = storage.newBuffer();
    }

    public void begin(int seats, int rangeCount) {
        shelves = PerSeat.grown(shelves, seats, this, output -> new Shelf(output.storage.newBuffer()));
        for (Shelf shelf : shelves) {
            shelf.used = 0;
            shelf.range = -1;
            shelf.borrower = null;
        }
        long bytes = (long) rangeCount * ENTRY_BYTES;
        Raw.zero(entries.reserve(bytes), bytes);
        ranges = rangeCount;
    }

    /** Returns where to write the next {@code bytes} of a range. The address holds until that seat's next call. */
    public long append(int seat, int range, long bytes) {
        Shelf shelf = shelves[seat];
        takeBack(shelf);
        if (shelf.range != range) {
            seal(shelf);
            shelf.range = range;
            Raw.putLong(entry(range) + SEAT, seat);
            Raw.putLong(entry(range) + START, shelf.used);
        }
        long address = shelf.bytes.grow(Math.max(shelf.used + bytes, FIRST_SHELF_BYTES)) + shelf.used;
        shelf.used += bytes;
        return address;
    }

    /** As the other, for the range that a window is open to. It lends the window the room that is left. */
    public long append(Window window, long bytes) {
        Seat.Shift shift = window.seat().shift();
        // If this fails, the window must not keep room that has been taken back.
        window.limit = 0;
        long address = append(shift.seat(), shift.range(), bytes);
        Shelf shelf = shelves[shift.seat()];
        shelf.borrower = window;
        window.cursor = address + bytes;
        window.limit = shelf.bytes.address() + shelf.bytes.capacity();
        return address;
    }

    private static void takeBack(Shelf shelf) {
        if (shelf.borrower != null) {
            shelf.used = shelf.borrower.cursor - shelf.bytes.address();
            shelf.borrower = null;
        }
    }

    /** Ends the input, and returns the bytes of all ranges. */
    public long finish() {
        long total = 0;
        for (Shelf shelf : shelves) {
            takeBack(shelf);
            seal(shelf);
            total += shelf.used;
        }
        return total;
    }

    public long bytesOf(int range) {
        return Raw.getLong(entry(range) + END) - Raw.getLong(entry(range) + START);
    }

    /** Copies all bytes out, after {@link #finish()}. */
    public void copyTo(long target) {
        for (int range = 0; range < ranges; range++) {
            copyTo(range, target);
            target += bytesOf(range);
        }
    }

    public void copyTo(int range, long target) {
        Shelf shelf = shelves[(int) Raw.getLong(entry(range) + SEAT)];
        Raw.copy(shelf.bytes.address() + Raw.getLong(entry(range) + START), target, bytesOf(range));
    }

    private void seal(Shelf shelf) {
        if (shelf.range >= 0) {
            Raw.putLong(entry(shelf.range) + END, shelf.used);
        }
    }

    private long entry(int range) {
        return entries.address() + (long) range * ENTRY_BYTES;
    }
}
