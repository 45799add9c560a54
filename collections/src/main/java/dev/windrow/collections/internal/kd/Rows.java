package dev.windrow.collections.internal.kd;

import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.internal.PrefixSum;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import java.util.ArrayList;

/**
 * The hits of a batch, a row for each query. Rows are written in any order and never moved: they lie at a fixed stride
 * if their size has a small bound, and otherwise wherever their thread had room.
 *
 * <p>Rows of the second kind take memory as they come, and it may run out. So they go on a spare sheet, and the earlier
 * results stand until all have come.
 */
public final class Rows {
    /** Keeps every flat offset an int. */
    public static final int MAX_HITS = Integer.MAX_VALUE;

    static final int VARIABLE = -1;
    static final int COUNTS_ONLY = 0;

    private static final long SMALLEST_CHUNK_BYTES = 32 << 10;
    private static final long LARGEST_CHUNK_BYTES = 4 << 20;

    private final Storage storage;

    private final PrefixSum prefixSum = new PrefixSum(new Counts());
    private final Plan finish = new Plan().then(prefixSum.plan()).once(_ -> publish());
    private Cursor[] cursors = {};
    private int chunksInUse;
    private long bytesInUse;
    private Sheet shown;
    private Sheet spare;
    private Sheet written;

    /** Of the sheet that is shown, to spare each read a step. */
    private long offsets;

    private long index;
    private int stride;
    private int rows;
    private long total;

    private static final class Sheet {
        /** One more than there are rows. While rows are written, each holds the count of the row before. */
        final Buffer offsets;

        /** The rows at a fixed stride, or else the address of each. */
        final Buffer index;

        final ArrayList<Buffer> chunks = new ArrayList<>();
        int stride;
        int rows;

        Sheet(Storage storage) {
            offsets = storage.newBuffer();
            index = storage.newBuffer();
        }

        long countAt(int row) {
            return offsets.address() + (row + 1L) * Integer.BYTES;
        }
    }

    private static final class Cursor {
        @SuppressWarnings("unused") // Keeps each seat's cursor on its own cache line.
        long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

        long next;
        long end;
    }

    Rows(Storage storage) {
        this.storage = storage;
        shown = new Sheet(storage);
        spare = new Sheet(storage);
        written = shown;
    }

    public int rows() {
        return rows;
    }

    int pendingRows() {
        return written.rows;
    }

    public long total() {
        return total;
    }

    public boolean hasHits() {
        return stride != COUNTS_ONLY;
    }

    public int offset(int row) {
        return Raw.getInt(Raw.bounded(offsets) + (long) row * Integer.BYTES);
    }

    /** Right even where the offsets of a count-only batch wrap round. */
    public int count(int row) {
        return offset(row + 1) - offset(row);
    }

    public long hit(int row, int rank) {
        long first = stride == VARIABLE ? Raw.getLong(slot(index, row, 1)) : slot(index, row, stride);
        return Raw.getLong(first + (long) rank * Long.BYTES);
    }

    private static long slot(long index, int row, int longs) {
        return Raw.bounded(index) + (long) row * longs * Long.BYTES;
    }

    /** The stride is the most hits that a row can have, or one of the two constants. */
    void begin(int seats, int rowCount, int newStride) {
        written = newStride == VARIABLE && rows > 0 ? spare : shown;
        // The last buffer to grow may lose its contents, since nothing can fail between that and the emptying.
        written.offsets.grow((rowCount + 1L) * Integer.BYTES);
        offsets = shown.offsets.address();
        written.index.reserve((long) rowCount * Math.abs(newStride) * Long.BYTES);
        if (written == shown) {
            rows = 0;
            total = 0;
        }

        cursors = PerSeat.grown(cursors, seats, this, _ -> new Cursor());
        for (Cursor cursor : cursors) {
            cursor.next = 0;
            cursor.end = 0;
        }
        chunksInUse = 0;
        bytesInUse = 0;
        written.stride = newStride;
        written.rows = rowCount;
    }

    /** Writes a row from the searcher's hits. */
    void put(int seat, int row, int count, Searcher searcher) {
        Sheet sheet = written;
        Raw.putInt(sheet.countAt(row), count);
        if (sheet.stride > 0) {
            searcher.copyHits(count, slot(sheet.index.address(), row, sheet.stride));
        } else if (sheet.stride == VARIABLE) {
            Cursor cursor = cursors[seat];
            long bytes = (long) count * Long.BYTES;
            if (bytes > cursor.end - cursor.next) {
                takeChunk(cursor, bytes);
            }
            Raw.putLong(slot(sheet.index.address(), row, 1), cursor.next);
            searcher.copyHits(count, cursor.next);
            cursor.next += bytes;
        }
    }

    private synchronized void takeChunk(Cursor cursor, long bytes) {
        // A chunk is never left more than half empty, so this much memory means too many hits.
        if (bytesInUse > 2L * MAX_HITS * Long.BYTES) {
            throw tooManyHits("over " + MAX_HITS);
        }
        ArrayList<Buffer> chunks = written.chunks;
        if (chunksInUse == chunks.size()) {
            chunks.add(storage.newBuffer());
        }
        Buffer chunk = chunks.get(chunksInUse);
        long usual = Math.min(SMALLEST_CHUNK_BYTES << Math.min(chunksInUse, 16), LARGEST_CHUNK_BYTES);
        cursor.next = chunk.reserve(Math.max(usual, bytes));
        cursor.end = cursor.next + chunk.capacity();
        bytesInUse += chunk.capacity();
        chunksInUse++;
    }

    Plan finish() {
        return finish;
    }

    private void publish() {
        if (written.stride != COUNTS_ONLY && prefixSum.total() > MAX_HITS) {
            throw tooManyHits(prefixSum.total());
        }
        if (written == spare) {
            spare = shown;
            shown = written;
        }
        offsets = shown.offsets.address();
        index = shown.index.address();
        stride = shown.stride;
        rows = shown.rows;
        total = prefixSum.total();
    }

    static IllegalArgumentException tooManyHits(Object count) {
        return new IllegalArgumentException("The batch has " + count + " results, and a table holds at most " + MAX_HITS
                + ". Split the queries, narrow the search, or ask for counts only");
    }

    private final class Counts implements PrefixSum.Values {
        @Override
        public int length() {
            return written.rows;
        }

        @Override
        public long sum(int start, int end) {
            long sum = 0;
            for (int row = start; row < end; row++) {
                sum += Raw.getInt(written.countAt(row));
            }
            return sum;
        }

        @Override
        public void write(int start, int end, long sumBefore, long sumAfter) {
            int sum = (int) sumBefore;
            for (int row = start; row < end; row++) {
                sum += Raw.getInt(written.countAt(row));
                Raw.putInt(written.countAt(row), sum);
            }
        }
    }
}
