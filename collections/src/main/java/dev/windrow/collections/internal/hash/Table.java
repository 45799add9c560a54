package dev.windrow.collections.internal.hash;

import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The untyped core of every map and set.
 *
 * <p>A bucket is a header word and seven entries. The header holds a byte for each entry, 0 if it is free and otherwise
 * seven bits of its hash, so one word operation compares all seven and no key value has to be reserved. Its last byte
 * counts the entries that found the bucket full and went on. A search stops where that is 0, and a removal counts it down
 * again, so there are no tombstones and nothing decays.
 *
 * <p>A probe goes round its group of 64 buckets before it tries the next group, which only crafted keys ever make it do.
 * So threads can fill different groups at once, and end with the very bytes that one thread would.
 */
public final class Table {
    public static final int MAX_CAPACITY = 1 << 29;
    public static final int NO_POSITION = -1;

    /** In place of an entry's address: there is none. */
    public static final long NONE = 0;

    /** In place of an entry's address: the probe reached its limit. */
    static final long GAVE_UP = -1;

    static final int GROUP_BUCKETS = 64;

    private static final int SLOTS = 7;
    private static final int CLEARED_BUCKETS = 1 << 18;
    private static final int HEADER_BYTES = Long.BYTES;
    private static final double ENTRIES_PER_BUCKET = 3.2;
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long TAG_MARKS = 0x0080_8080_8080_8080L;
    private static final int OVERFLOW_SHIFT = 56;
    private static final long ONE_OVERFLOW = 1L << OVERFLOW_SHIFT;

    /** A count that reaches this stays there, since it is no longer exact. */
    private static final long MOST_OVERFLOWS = 0xFF;

    final int buckets;
    final boolean wideKeys;

    private final long address;
    private final long seed;
    private final int entryBytes;
    private final int bucketBytes;
    private final int groupMask;
    private final int capacity;
    private final @Nullable StructKeys structKeys;
    private int size;

    /** Where the last peek found an entry. Starting there makes draining linear. */
    private int peekBucket;

    /** An entry starts with a key word of 4 or 8 bytes. For a struct, that is its digest, and the struct follows. The memory function returns that many zeroed bytes. */
    public Table(
            LongUnaryOperator memory,
            int wantedCapacity,
            int keyWordBytes,
            int entryBytes,
            @Nullable StructKeys structKeys) {
        this.capacity = Math.max(wantedCapacity, 1);
        this.wideKeys = keyWordBytes == Long.BYTES;
        this.entryBytes = entryBytes;
        this.structKeys = structKeys;
        int needed = (int) Math.ceil(capacity / ENTRIES_PER_BUCKET);
        int group = Math.min(GROUP_BUCKETS, Integer.highestOneBit(2 * needed - 1));
        buckets = Math.ceilDiv(needed, group) * group;
        groupMask = group - 1;
        bucketBytes = Math.ceilDiv(HEADER_BYTES + SLOTS * entryBytes, 32) * 32;
        // Tables of different sizes hash differently, or filling one in the order of another would pile keys up.
        seed = buckets * 0xD6E8_FEB8_6659_FD93L;
        address = memory.applyAsLong((long) buckets * bucketBytes);
    }

    public static int checkCapacity(int capacity) {
        if (capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException(
                    "A map or set holds at most " + MAX_CAPACITY + " entries, not " + capacity);
        }
        return capacity;
    }

    public int size() {
        return size;
    }

    public int capacity() {
        return capacity;
    }

    long byteSize() {
        return (long) buckets * bucketBytes;
    }

    int lastWord() {
        return bucketBytes - Long.BYTES;
    }

    void addToSize(int entries) {
        size += entries;
    }

    public void clear() {
        if (size > 0) {
            Raw.zero(address, byteSize());
            size = 0;
        }
    }

    public Plan clearing() {
        return new Plan()
                .forEach(
                        () -> size > 0 ? buckets : 0,
                        () -> CLEARED_BUCKETS,
                        (start, end, _) -> Raw.zero(bucket(start), (long) (end - start) * bucketBytes))
                .once(_ -> size = 0);
    }

    long hash(long key) {
        long mixed = (key ^ seed) * 0x9E37_79B9_7F4A_7C15L;
        return (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
    }

    int home(long hash) {
        return (int) (((hash >>> 32) * buckets) >>> 32);
    }

    private static long tag(long hash) {
        return (hash >>> 25 & 0x7F) | 0x80;
    }

    long bucket(int index) {
        return Raw.bounded(address) + (long) index * bucketBytes;
    }

    /** Returns the bucket of probe number {@code probe}, given that of the one before. */
    private int following(int index, int probe) {
        int next = (index & ~groupMask) | ((index + 1) & groupMask);
        if ((probe & groupMask) != 0) {
            return next;
        }
        next += groupMask + 1;
        return next < buckets ? next : next - buckets;
    }

    /** Takes a mask whose lowest set bit is in a slot's header byte. */
    private long entry(long bucket, long marks) {
        return bucket + HEADER_BYTES + (long) (Long.numberOfTrailingZeros(marks) >>> 3) * entryBytes;
    }

    long keyWord(long entry) {
        return wideKeys ? Raw.getLong(entry) : Raw.getInt(entry);
    }

    /** Returns the address of a key's entry, or {@link #NONE}. */
    public long find(long key, @Nullable MemorySegment struct) {
        return Math.max(find(key, hash(key), struct, buckets), NONE);
    }

    long find(long key, long hash, @Nullable MemorySegment struct, int probeLimit) {
        long tags = tag(hash) * EACH_BYTE;
        for (int index = home(hash), probe = 1; ; index = following(index, probe++)) {
            long bucket = bucket(index);
            long header = Raw.getLong(bucket);
            long differences = header ^ tags;
            for (long hits = (differences - EACH_BYTE) & ~differences & TAG_MARKS; hits != 0; hits &= hits - 1) {
                long entry = entry(bucket, hits);
                if (keyWord(entry) == key && (struct == null || matches(entry, struct))) {
                    return entry;
                }
            }
            if (header >>> OVERFLOW_SHIFT == 0) {
                return NONE;
            }
            if (probe == probeLimit) {
                return GAVE_UP;
            }
        }
    }

    private boolean matches(long entry, MemorySegment struct) {
        return structKeys != null && structKeys.matches(entry + Long.BYTES, struct);
    }

    /**
     * Returns the address of a key's entry, negated if it was made now and so has no value yet. Returns {@link #NONE} if
     * the key is new and the table full.
     */
    public long claim(long key, @Nullable MemorySegment struct) {
        return claim(key, hash(key), struct);
    }

    long claim(long key, long hash, @Nullable MemorySegment struct) {
        long entry = find(key, hash, struct, buckets);
        if (entry > 0) {
            return entry;
        }
        if (size >= capacity || (entry = insert(key, hash, buckets)) == GAVE_UP) {
            return NONE;
        }
        size++;
        return -entry;
    }

    /** Adds a key that is absent, without counting it. */
    long insert(long key, long hash, int probeLimit) {
        int home = home(hash);
        for (int index = home, probe = 1; ; index = following(index, probe++)) {
            long bucket = bucket(index);
            long header = Raw.getLong(bucket);
            long free = ~header & TAG_MARKS;
            if (free != 0) {
                Raw.putLong(bucket, header | tag(hash) << (Long.numberOfTrailingZeros(free) - 7));
                long entry = entry(bucket, free);
                if (wideKeys) {
                    Raw.putLong(entry, key);
                } else {
                    Raw.putInt(entry, (int) key);
                }
                countOverflows(home, probe, ONE_OVERFLOW);
                return entry;
            }
            if (probe == probeLimit) {
                return GAVE_UP;
            }
        }
    }

    /** Changes the count of each bucket that a probe passed before it reached its last. */
    private void countOverflows(int home, int probes, long change) {
        for (int index = home, probe = 1; probe != probes; index = following(index, probe++)) {
            long header = Raw.getLong(bucket(index));
            if (header >>> OVERFLOW_SHIFT != MOST_OVERFLOWS) {
                Raw.putLong(bucket(index), header + change);
            }
        }
    }

    public boolean remove(long key, @Nullable MemorySegment struct) {
        long hash = hash(key);
        long entry = find(key, hash, struct, buckets);
        if (entry <= 0) {
            return false;
        }
        erase(entry, hash);
        size--;
        return true;
    }

    /** Frees an entry, without counting it. */
    void erase(long entry, long hash) {
        int home = home(hash);
        long bucket = bucket(home);
        int probes = 1;
        for (int index = home; Long.compareUnsigned(entry - bucket, bucketBytes) >= 0; bucket = bucket(index)) {
            index = following(index, probes++);
        }
        int slot = (int) (entry - bucket - HEADER_BYTES) / entryBytes;
        Raw.putLong(bucket, Raw.getLong(bucket) & ~(0xFFL << (8 * slot)));
        countOverflows(home, probes, -ONE_OVERFLOW);
    }

    // A position is eight times a bucket's index, plus a slot.

    /** Returns the first position after the given one that holds an entry, or {@link #NO_POSITION}. */
    public int next(int position) {
        long later = -1L << (8 * ((position + 1) & 7));
        for (int index = (position + 1) >>> 3; index < buckets; index++, later = -1) {
            long used = Raw.getLong(bucket(index)) & TAG_MARKS & later;
            if (used != 0) {
                return index << 3 | Long.numberOfTrailingZeros(used) >>> 3;
            }
        }
        return NO_POSITION;
    }

    public int peek() {
        if (size == 0) {
            return NO_POSITION;
        }
        int position = next((peekBucket << 3) - 1);
        position = position == NO_POSITION ? next(NO_POSITION) : position;
        peekBucket = Math.max(position, 0) >>> 3;
        return position;
    }

    /** Returns the address of the entry at a position that comes from a user. */
    public long entryAt(int position) {
        long mark = 0x80L << (8 * (position & 7));
        if (position >>> 3 >= buckets || (Raw.getLong(bucket(position >>> 3)) & TAG_MARKS & mark) == 0) {
            throw new IllegalArgumentException(
                    "There is no entry at position " + position + ". Use a position from first(), next() or peek()");
        }
        return entry(bucket(position >>> 3), mark);
    }

    public void removeAt(int position) {
        long entry = entryAt(position);
        erase(entry, hash(keyWord(entry)));
        size--;
    }
}
