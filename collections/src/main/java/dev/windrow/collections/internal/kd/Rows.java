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
 */
public final class Rows {
    /** Keeps every flat offset an int. */
    public static final int MAX_HITS = Integer.MAX_VALUE;

    static final int VARIABLE = -1;
    static final int COUNTS_ONLY = 0;

    private static final long SMALLEST_CHUNK_BYTES = 32 << 10;
    private static final long LARGEST_CHUNK_BYTES = 4 << 20;

    private final Storage storage;

    /** One more than there are rows. While rows are written, each holds the count of the row before. */
    private final Buffer offsets;

    /** The rows at a fixed stride, or else the address of each. */
    private final Buffer index;

    private final ArrayList<Buffer> chunks = new ArrayList<>();
    private final PrefixSum prefixSum = new PrefixSum(new Counts());
    private final Plan finish = new Plan().then(prefixSum.plan()).once(_ -> publish());
    private Cursor[] cursors = {};
    private int chunksInUse;
    private long bytesInUse;
    private int stride;
    private int pendingRows;
    private int rows;
    private long total;

    private static final class Cursor {
        @SuppressWarnings("unused") // Keeps each seat's cursor on its own cache line.
        long pad0, pad1, pad2, pad3, pad4, pad5, pad6;

        long next;
        long end;
    }

    Rows(Storage storage) {
        this.storage = storage;
        offsets = storage.newBuffer();
        index = storage.newBuffer();
    }

    public int rows() {
        return rows;
    }

    int pendingRows() {
        return pendingRows;
    }

    public long total() {
        return total;
    }

    public boolean hasHits() {
        return stride != COUNTS_ONLY;
    }

    public int offset(int row) {
        return Raw.getInt(offsets.address() + (long) row * Integer.BYTES);
    }

    /** Right even where the offsets of a count-only batch wrap round. */
    public int count(int row) {
        return offset(row + 1) - offset(row);
    }

    public long hit(int row, int rank) {
        long first = stride == VARIABLE ? Raw.getLong(slot(row, 1)) : slot(row, stride);
        return Raw.getLong(first + (long) rank * Long.BYTES);
    }

    private long slot(int row, int longs) {
        return index.address() + (long) row * longs * Long.BYTES;
    }

    /** Empties the table. The stride is the most hits that a row can have, or one of the two constants. */
    void begin(int seats, int rowCount, int newStride) {
        // The last buffer to grow may lose its contents, since nothing can fail after that.
        offsets.grow((rowCount + 1L) * Integer.BYTES);
        index.reserve((long) rowCount * Math.abs(newStride) * Long.BYTES);
        rows = 0;
        total = 0;

        cursors = PerSeat.grown(cursors, seats, this, _ -> new Cursor());
        for (Cursor cursor : cursors) {
            cursor.next = 0;
            cursor.end = 0;
        }
        chunksInUse = 0;
        bytesInUse = 0;
        stride = newStride;
        pendingRows = rowCount;
    }

    /** Writes a row from the searcher's hits. */
    void put(int seat, int row, int count, Searcher searcher) {
        Raw.putInt(offsets.address() + (row + 1L) * Integer.BYTES, count);
        if (stride > 0) {
            searcher.copyHits(count, slot(row, stride));
        } else if (stride == VARIABLE) {
            Cursor cursor = cursors[seat];
            long bytes = (long) count * Long.BYTES;
            if (bytes > cursor.end - cursor.next) {
                takeChunk(cursor, bytes);
            }
            Raw.putLong(slot(row, 1), cursor.next);
            searcher.copyHits(count, cursor.next);
            cursor.next += bytes;
        }
    }

    private synchronized void takeChunk(Cursor cursor, long bytes) {
        // A chunk is never left more than half empty, so this much memory means too many hits.
        if (bytesInUse > 2L * MAX_HITS * Long.BYTES) {
            throw tooManyHits("over " + MAX_HITS);
        }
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
        if (hasHits() && prefixSum.total() > MAX_HITS) {
            throw tooManyHits(prefixSum.total());
        }
        total = prefixSum.total();
        rows = pendingRows;
    }

    static IllegalArgumentException tooManyHits(Object count) {
        return new IllegalArgumentException("The batch has " + count + " results, and a table holds at most " + MAX_HITS
                + ". Split the queries, narrow the search, or ask for counts only");
    }

    private final class Counts implements PrefixSum.Values {
        @Override
        public int length() {
            return pendingRows;
        }

        @Override
        public long sum(int start, int end) {
            long sum = 0;
            for (int row = start; row < end; row++) {
                sum += offset(row + 1);
            }
            return sum;
        }

        @Override
        public void write(int start, int end, long sumBefore, long sumAfter) {
            int sum = (int) sumBefore;
            for (int row = start; row < end; row++) {
                sum += offset(row + 1);
                Raw.putInt(offsets.address() + (row + 1L) * Integer.BYTES, sum);
            }
        }
    }
}
