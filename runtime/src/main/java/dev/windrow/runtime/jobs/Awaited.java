package dev.windrow.runtime.jobs;

/**
 * The jobs that the owner is waiting for: its targets, and all that they depend on. It helps with these and no others,
 * and these are the ones that count as completed afterwards.
 */
final class Awaited {
    private static final Priority[] OWNER_PRIORITIES = {Priority.FRAME, Priority.BACKGROUND, Priority.INLINE};

    private final Board board;
    private int[] indices = {};
    private long[] pageMasks = {};
    private int[] pages = {};
    private int size;
    private int pageCount;
    private int pageCursor;

    Awaited(Board board) {
        this.board = board;
        fitPool();
    }

    void fitPool() {
        int capacity = board.slots.capacity();
        indices = new int[capacity];
        pageMasks = new long[capacity / Long.SIZE];
        pages = new int[capacity / Long.SIZE];
    }

    int size() {
        return size;
    }

    Slot get(int position) {
        return board.slots.get(indices[position]);
    }

    void add(Slot slot) {
        int page = slot.index >>> 6;
        long mask = pageMasks[page];
        if ((mask & 1L << slot.index) == 0) {
            if (mask == 0) {
                pages[pageCount++] = page;
            }
            pageMasks[page] = mask | 1L << slot.index;
            indices[size++] = slot.index;
        }
    }

    /** Adds every pending job, or just the frame jobs, from the latest to the earliest. */
    void addAll(boolean frameOnly) {
        for (int page = board.ready.activePages() - 1; page >= 0; page--) {
            for (long rest = board.slots.taken(page); rest != 0; rest ^= Long.highestOneBit(rest)) {
                Slot slot = board.slots.get((page << 6) | (63 - Long.numberOfLeadingZeros(rest)));
                if (slot.handle != 0 && (!frameOnly || slot.priority == Priority.FRAME)) {
                    add(slot);
                }
            }
        }
    }

    void addPredecessors() {
        if (size == board.slots.pendingCount()) {
            return;
        }
        Edges edges = board.edges;
        for (int position = 0; position < size; position++) {
            for (int edge = get(position).firstEdge; edge != Slot.NONE; edge = edges.next(edge)) {
                Slot predecessor = board.slots.pending(edges.predecessor(edge));
                if (predecessor != null) {
                    add(predecessor);
                }
            }
        }
    }

    boolean mayRun(Slot slot) {
        return (pageMasks[slot.index >>> 6] & 1L << slot.index) != 0 && slot.priority != Priority.BLOCKING;
    }

    /** Takes a ready job, frame jobs first. Returns its index or {@link Slot#NONE}. */
    int takeReady() {
        for (Priority priority : OWNER_PRIORITIES) {
            for (int tried = 0; tried < pageCount; tried++) {
                // Pages were found from the target backwards, so this goes from the earliest jobs to the latest.
                int page = pages[pageCount - 1 - pageCursor];
                int index = board.ready.take(priority, page, pageMasks[page]);
                if (index != Slot.NONE) {
                    return index;
                }
                pageCursor = pageCursor + 1 == pageCount ? 0 : pageCursor + 1;
            }
        }
        return Slot.NONE;
    }

    void clear() {
        for (int i = 0; i < pageCount; i++) {
            pageMasks[pages[i]] = 0;
        }
        size = 0;
        pageCount = 0;
        pageCursor = 0;
    }
}
