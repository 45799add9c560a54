package dev.windrow.runtime.jobs;

import java.lang.invoke.VarHandle;
import java.util.Arrays;

/** Each slot's predecessors, as linked lists in one pooled array. The owner writes an edge before anyone reads it. */
final class Edges {
    /** The cause of an edge that a handle asked for. Other causes index the job's claims. */
    static final int EXPLICIT = -1;

    /** Two longs an edge: the predecessor's handle, then the cause and the next edge. */
    private long[] cells = new long[512];

    private int used;
    private int firstFree = Slot.NONE;

    long predecessor(int edge) {
        return cells[edge];
    }

    int next(int edge) {
        return (int) cells[edge + 1];
    }

    int cause(int edge) {
        return (int) (cells[edge + 1] >> 32);
    }

    /** Returns the new edge, which goes to the front of the list. */
    int add(Slot slot, long predecessor, int cause) {
        int edge = firstFree;
        if (edge != Slot.NONE) {
            firstFree = next(edge);
        } else {
            if (used == cells.length) {
                grow();
            }
            edge = used;
            used += 2;
        }
        cells[edge] = predecessor;
        cells[edge + 1] = (long) cause << 32 | Integer.toUnsignedLong(slot.firstEdge);
        slot.firstEdge = edge;
        return edge;
    }

    void removeAll(Slot slot) {
        for (int edge = slot.firstEdge, next; edge != Slot.NONE; edge = next) {
            next = next(edge);
            cells[edge + 1] = firstFree;
            firstFree = edge;
        }
    }

    void clear() {
        used = 0;
        firstFree = Slot.NONE;
    }

    private void grow() {
        long[] more = Arrays.copyOf(cells, 2 * used);
        VarHandle.releaseFence(); // Other threads are reading the old edges, through either array.
        cells = more;
    }
}
