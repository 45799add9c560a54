package dev.windrow.collections.internal.hash;

import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The untyped core of every map and set. An entry is named by the address of its value.
 *
 * <p>A bucket is one cache line for longs, and one vector step compares its keys. Key 0 marks a free slot, so that key
 * itself lives in a bucket of its own after the last. Beside the buckets, a byte for each counts the entries that found it
 * full and went on. A search stops where that is 0, and a removal counts it down again, so there are no tombstones and
 * nothing decays.
 *
 * <p>A probe goes through its group of 64 buckets before it tries another group, which only crafted keys ever make it do.
 * So threads can fill different groups at once, and end with the very bytes that one thread would.
 *
 * <p>The probe loops make every call on their first turn too. The JIT does not inline a call that is seldom reached, and
 * one call left in a user's loop costs that loop its registers.
 */
public final class Table {
    public static final int MAX_CAPACITY = 1 << 28;
    public static final int NO_POSITION = -1;

    /** In place of an entry: there is none. */
    public static final long NONE = 0;

    /** In place of an entry: the probe would have left its group. */
    static final long GAVE_UP = -1;

    static final int GROUP_BUCKETS = 64;

    private static final double LOAD_FACTOR = 0.4;
    private static final int CLEARED_BYTES = 1 << 22;
    private static final long FREE = 0;

    /** A count that reaches this stays there, since it is no longer exact. */
    private static final byte MOST_OVERFLOWS = -1;

    final int buckets;
    final Shape shape;

    private final long address;
    private final long overflows;
    private final long seed;

    /** Enough probes to see every bucket. */
    private final int allProbes;

    private final int capacity;
    private final @Nullable StructKeys structKeys;
    private int size;
    private boolean hasZeroKey;

    /** Where the last peek found an entry. Starting there makes draining linear. */
    private int peekBucket;

    /**
     * The memory function returns that many zeroed bytes. With struct keys, the table's key is a digest, which is never 0,
     * and the struct starts the value.
     */
    public Table(LongUnaryOperator memory, int wantedCapacity, Shape shape, @Nullable StructKeys structKeys) {
        this.capacity = Math.max(wantedCapacity, 1);
        this.shape = shape;
        this.structKeys = structKeys;
        int needed = (int) Math.ceil(capacity / LOAD_FACTOR / shape.slots());
        allProbes = Integer.highestOneBit(2 * needed - 1);
        buckets = Math.min(allProbes, Math.ceilDiv(needed, GROUP_BUCKETS) * GROUP_BUCKETS);
        // Tables of different sizes hash differently, or filling one in the order of another would pile keys up.
        seed = buckets * 0xD6E8_FEB8_6659_FD93L;
        address = memory.applyAsLong(byteSize());
        overflows = shape.bucket(address, buckets + 1);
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
        return (buckets + 1L) * shape.bucketBytes() + buckets;
    }

    void addToSize(int entries) {
        size += entries;
    }

    public void clear() {
        if (size > 0) {
            Raw.zero(address, byteSize());
            forgetAll();
        }
    }

    public Plan clearing() {
        return new Plan()
                .forEach(() -> size > 0 ? (int) Math.ceilDiv(byteSize(), CLEARED_BYTES) : 0, () -> 1, (part, _, _) -> {
                    long start = (long) part * CLEARED_BYTES;
                    Raw.zero(address + start, Math.min(CLEARED_BYTES, byteSize() - start));
                })
                .once(_ -> forgetAll());
    }

    private void forgetAll() {
        size = 0;
        hasZeroKey = false;
    }

    /** Returns the bucket where a key's probe starts. */
    int home(long key) {
        long mixed = (key ^ seed) * 0x9E37_79B9_7F4A_7C15L;
        long hash = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        return (int) (((hash >>> 32) * buckets) >>> 32);
    }

    /** The first 64 probes stay in the home bucket's group. Later ones past the end count as the last bucket. */
    private int probed(int home, int probe) {
        return Math.min(home ^ probe, buckets - 1);
    }

    long bucket(Shape sizes, int index) {
        return sizes.bucket(address, index);
    }

    byte overflowsAt(int index) {
        return Raw.getByte(Raw.bounded(overflows) + index);
    }

    /** Returns a key's entry, or {@link #NONE}. */
    public long find(Shape sizes, long key, @Nullable MemorySegment struct) {
        return find(sizes, key, home(key), struct, false);
    }

    long find(Shape sizes, long key, int home, @Nullable MemorySegment struct, boolean staysInGroup) {
        if (key == FREE) {
            return hasZeroKey ? sizes.value(bucket(sizes, buckets), 0) : NONE;
        }
        for (int probe = 0; ; ) {
            int index = probed(home, probe++);
            long bucket = bucket(sizes, index);
            int slots = sizes.slotsWith(bucket, key);
            if (struct != null) {
                slots = slotsWithStruct(bucket, slots, struct);
            }
            if (slots != 0) {
                return sizes.value(bucket, Integer.numberOfTrailingZeros(slots));
            }
            if (overflowsAt(index) == 0 || probe == allProbes) {
                return NONE;
            }
            if (staysInGroup && probe == GROUP_BUCKETS) {
                return GAVE_UP;
            }
        }
    }

    /** Drops the lowest slots until one's struct matches too. */
    private int slotsWithStruct(long bucket, int slots, MemorySegment struct) {
        int rest = slots;
        while (rest != 0
                && structKeys != null
                && !structKeys.matches(shape.value(bucket, Integer.numberOfTrailingZeros(rest)), struct)) {
            rest &= rest - 1;
        }
        return rest;
    }

    /**
     * Returns a key's entry, negated if it was made now and so has no value yet. Returns {@link #NONE} if the key is new and
     * the table full.
     */
    public long claim(Shape sizes, long key, @Nullable MemorySegment struct) {
        return claim(sizes, key, home(key), struct);
    }

    long claim(Shape sizes, long key, int home, @Nullable MemorySegment struct) {
        long entry = find(sizes, key, home, struct, false);
        if (entry != NONE) {
            return entry;
        }
        if (size >= capacity || (entry = insert(sizes, key, home, allProbes)) == GAVE_UP) {
            return NONE;
        }
        size++;
        return -entry;
    }

    /** Adds a key that is absent, without counting it. */
    @InlinedLate // Among many updates this call is rare, and would otherwise stay a call.
    long insert(Shape sizes, long key, int home, int probeLimit) {
        if (key == FREE) {
            hasZeroKey = true;
            return sizes.value(bucket(sizes, buckets), 0);
        }
        for (int probe = 0; ; ) {
            int index = probed(home, probe++);
            long bucket = bucket(sizes, index);
            int free = sizes.slotsWith(bucket, FREE);
            if (free != 0) {
                countOverflows(home, index, 1);
                sizes.putKey(bucket, Integer.numberOfTrailingZeros(free), key);
                return sizes.value(bucket, Integer.numberOfTrailingZeros(free));
            }
            if (probe == probeLimit) {
                return GAVE_UP;
            }
        }
    }

    /** Changes the count of each bucket that a probe passes before it reaches the given one. */
    private void countOverflows(int home, int reached, int change) {
        for (int probe = 0, index = -1; index != reached; ) {
            index = probed(home, probe++);
            byte count = overflowsAt(index);
            boolean stays = index == reached || count == MOST_OVERFLOWS;
            Raw.putByte(Raw.bounded(overflows) + index, stays ? count : (byte) (count + change));
        }
    }

    public boolean remove(Shape sizes, long key, @Nullable MemorySegment struct) {
        int home = home(key);
        long entry = find(sizes, key, home, struct, false);
        if (entry == NONE) {
            return false;
        }
        erase(sizes, key, home, entry);
        size--;
        return true;
    }

    /** Frees an entry, without counting it. */
    void erase(Shape sizes, long key, int home, long entry) {
        if (key == FREE) {
            hasZeroKey = false;
            return;
        }
        int index = (int) ((entry - Shape.KEY_BYTES - address) / sizes.bucketBytes());
        long bucket = bucket(sizes, index);
        // The entries of a set all have one address, but there only one slot holds the key.
        int slot = sizes.valueBytes() == 0
                ? Integer.numberOfTrailingZeros(sizes.slotsWith(bucket, key)) & (sizes.slots() - 1)
                : (int) (entry - sizes.value(bucket, 0)) / sizes.valueBytes();
        countOverflows(home, index, -1);
        sizes.putKey(bucket, slot, FREE);
    }

    // A position is eight times a bucket's index, plus a slot.

    private int usedSlots(int index) {
        return index == buckets
                ? (hasZeroKey ? 1 : 0)
                : shape.slotsWith(bucket(shape, index), FREE) ^ ~(-1 << shape.slots());
    }

    /** Returns the first position after the given one that holds an entry, or {@link #NO_POSITION}. */
    public int next(int position) {
        for (int index = (position + 1) >>> 3, later = -1 << ((position + 1) & 7);
                index <= buckets;
                index++, later = -1) {
            int used = usedSlots(index) & later;
            if (used != 0) {
                return (index << 3) | Integer.numberOfTrailingZeros(used);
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

    /** Returns the entry at a position that comes from a user. */
    public long entryAt(int position) {
        return shape.value(bucketAt(position), position & 7);
    }

    public long keyAt(int position) {
        return shape.key(bucketAt(position), position & 7);
    }

    private long bucketAt(int position) {
        if (position >>> 3 > buckets || (usedSlots(position >>> 3) & (1 << (position & 7))) == 0) {
            throw new IllegalArgumentException(
                    "There is no entry at position " + position + ". Use a position from first(), next() or peek()");
        }
        return bucket(shape, position >>> 3);
    }

    public void removeAt(int position) {
        long key = keyAt(position);
        erase(shape, key, home(key), entryAt(position));
        size--;
    }
}
