package dev.windrow.voxel.internal.query;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import java.util.Objects;

/** The core of a hit table: for each query, a status word and room for the same number of cells. */
public final class HitRows {
    public static final int X = 0;
    public static final int Y = 8;
    public static final int Z = 16;
    public static final int LOW = 24;
    public static final int HIGH = 32;
    /** The distance's bits, then a byte for the face and one for the levels of the cube. */
    public static final int DETAILS = 40;

    public static final int FACE_SHIFT = 32;
    public static final int CUBE_LEVELS_SHIFT = 40;

    private static final int HIT_BYTES = 48;

    /** The status is the number of hits, with these flags. */
    public static final int MORE = 1 << 30;

    public static final int UNKNOWN = 1 << 31;
    private static final int STATUS_BYTES = 8;

    public int queries;

    private final Buffer buffer;
    private long rowBytes;
    private int pendingRows;

    public HitRows(Guard guard) {
        buffer = guard.storage().newBuffer();
        guard.setCore(this);
    }

    /** Empties the table until {@link #publish}, so that a job which fails leaves no stale hits. */
    void reset(int rows, int hitsPerRow) {
        long bytesEach = STATUS_BYTES + (long) HIT_BYTES * hitsPerRow;
        buffer.reserve(Math.multiplyExact(rows, bytesEach));
        rowBytes = bytesEach;
        queries = 0;
        pendingRows = rows;
    }

    /** Adds a last phase to a plan that resets the table and puts every row. */
    Plan publish(Plan filling) {
        return filling.once(_ -> queries = pendingRows);
    }

    public int status(int query) {
        return Raw.getInt(row(Objects.checkIndex(query, queries)));
    }

    public int count(int query) {
        return status(query) & MORE - 1;
    }

    /** Returns the address of a hit, if there is one. */
    public long hit(int query, int hit) {
        if (Integer.compareUnsigned(hit, count(query)) >= 0) {
            throw new IndexOutOfBoundsException(
                    "Query " + query + " has " + count(query) + " hits, so none with index " + hit);
        }
        return row(query) + STATUS_BYTES + (long) HIT_BYTES * hit;
    }

    void put(int query, Query result, boolean hit) {
        Raw.putInt(row(query), result.unknown ? UNKNOWN : hit ? 1 : 0);
        if (hit) {
            write(row(query) + STATUS_BYTES, result.found);
        }
    }

    void put(int query, Query result, HitList hits) {
        Raw.putInt(row(query), result.unknown ? UNKNOWN : hits.size | (hits.more ? MORE : 0));
        for (int i = 0; i < hits.size; i++) {
            result.found.set(
                    hits.get(i, HitList.X),
                    hits.get(i, HitList.Y),
                    hits.get(i, HitList.Z),
                    hits.get(i, HitList.LOW),
                    hits.get(i, HitList.HIGH));
            write(row(query) + STATUS_BYTES + (long) HIT_BYTES * i, result.found);
        }
    }

    private static void write(long hit, Found found) {
        Raw.putLong(hit + X, found.x);
        Raw.putLong(hit + Y, found.y);
        Raw.putLong(hit + Z, found.z);
        Raw.putLong(hit + LOW, found.low);
        Raw.putLong(hit + HIGH, found.high);
        long cubeLevels = Integer.numberOfTrailingZeros(found.cubeSide);
        Raw.putLong(
                hit + DETAILS,
                Integer.toUnsignedLong(Float.floatToRawIntBits(found.distance))
                        | (long) found.face << FACE_SHIFT
                        | cubeLevels << CUBE_LEVELS_SHIFT);
    }

    private long row(int query) {
        return buffer.address() + rowBytes * query;
    }
}
