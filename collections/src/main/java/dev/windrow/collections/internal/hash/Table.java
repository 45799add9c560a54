package dev.windrow.collections.internal.hash;

import static dev.windrow.collections.internal.hash.Shape.CENTRE;
import static dev.windrow.runtime.internal.Raw.BYTE;
import static dev.windrow.runtime.internal.Raw.CENTRED;
import static dev.windrow.runtime.internal.Raw.INT;
import static dev.windrow.runtime.internal.Raw.LONG;

import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.OutOfLine;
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
 * <p>One call left in a user's loop costs that loop its registers, and the JIT does not inline a call that is seldom
 * reached. So the probe loops make their calls before they branch, and afterwards use only {@link Raw#CENTRED} itself,
 * whose accessors are always inlined. The JIT then moves the work to the branch that needs it.
 */
public final class Table {
    public static final int MAX_CAPACITY = 1 << 28;
    public static final int NO_POSITION = -1;

    /** In place of an entry: there is none. It is so far from any address that the JIT can drop tests for it. */
    public static final long NONE = Long.MIN_VALUE;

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
    final Room room = new Room();

    private final long address;
    private final long overflows;
    private final long seed;

    /** Enough probes to see every bucket. */
    final int allProbes;

    private final int capacity;
    private final @Nullable StructKeys structKeys;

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
        room.left = capacity;
    }

    public static int checkCapacity(int capacity) {
        if (capacity > MAX_CAPACITY) {
            throw new IllegalArgumentException(
                    "A map or set holds at most " + MAX_CAPACITY + " entries, not " + capacity);
        }
        return capacity;
    }

    public int size() {
        return capacity - room.left;
    }

    public int capacity() {
        return capacity;
    }

    long byteSize() {
        return (buckets + 1L) * (shape.bucketBytes() + 1);
    }

    public void clear() {
        if (size() > 0) {
            Raw.zero(address, byteSize());
            room.left = capacity;
        }
    }

    public Plan clearing() {
        return new Plan()
                .forEach(() -> size() > 0 ? (int) Math.ceilDiv(byteSize(), CLEARED_BYTES) : 0, () -> 1, this::clearPart)
                .once(_ -> room.left = capacity);
    }

    private void clearPart(int part, int end, int seat) {
        long start = (long) part * CLEARED_BYTES;
        Raw.zero(address + start, Math.min(CLEARED_BYTES, byteSize() - start));
    }

    /** Returns the bucket where a key's probe starts. Probe {@code p} goes to {@code home ^ p}, or else the last bucket. */
    int home(long key) {
        long mixed = (key ^ seed) * 0x9E37_79B9_7F4A_7C15L;
        long hash = (mixed ^ (mixed >>> 32)) * 0xD6E8_FEB8_6659_FD93L;
        return key == FREE ? buckets : (int) (((hash >>> 32) * (buckets & Integer.MAX_VALUE)) >>> 32);
    }

    /** Key 0 has its bucket to itself, so any other number can stand for it there. */
    private static long stored(long key) {
        return key == FREE ? 1 : key;
    }

    long bucket(Shape sizes, int index) {
        return sizes.bucket(address, index);
    }

    byte overflowsAt(int index) {
        return Raw.getByte(Raw.bounded(overflows) + index);
    }

    /** Returns a key's entry, or {@link #NONE}. */
    public long find(Shape sizes, long key, @Nullable MemorySegment struct) {
        return find(sizes, key, home(key), struct, allProbes);
    }

    long find(Shape sizes, long key, int home, @Nullable MemorySegment struct, int probeLimit) {
        long counts = Raw.centred(overflows);
        for (int index = home, probe = 1; ; index = Math.min(home ^ probe++, buckets - 1)) {
            long bucket = bucket(sizes, index);
            long slots = sizes.slotsWith(bucket, stored(key));
            if (struct != null) {
                slots = slotsWithStruct(bucket, slots, struct);
            }
            long entry = sizes.value(bucket, Long.numberOfTrailingZeros(slots));
            if (slots != 0) {
                return entry;
            }
            if (CENTRED.get(BYTE, counts + index) == 0) {
                return NONE;
            }
            if (probe >= probeLimit) {
                return probeLimit == allProbes ? NONE : GAVE_UP;
            }
        }
    }

    /** Drops the lowest slots until one's struct matches too. */
    @OutOfLine // Inlined, it would make the probe loops too large to inline.
    private long slotsWithStruct(long bucket, long slots, MemorySegment struct) {
        long rest = slots;
        while (rest != 0
                && structKeys != null
                && !structKeys.matches(shape.value(bucket, Long.numberOfTrailingZeros(rest)), struct)) {
            rest &= rest - 1;
        }
        return rest;
    }

    /**
     * Returns a key's entry, or {@link #NONE} if the key is new and the table full. If the size has grown, the entry was
     * made now and has no value yet.
     */
    public long claim(Shape sizes, long key, @Nullable MemorySegment struct) {
        return claim(sizes, key, home(key), struct, room, allProbes);
    }

    long claim(Shape sizes, long key, int home, @Nullable MemorySegment struct, Room limit, int probeLimit) {
        return insertUnless(find(sizes, key, home, struct, probeLimit), sizes, key, home, limit, probeLimit);
    }

    /**
     * Adds a key unless it was found. It stores nothing until its last vector step, or the JIT would check the guard on each
     * turn of the user's loop.
     */
    private long insertUnless(long found, Shape sizes, long key, int home, Room limit, int probeLimit) {
        long stored = stored(key);
        long counts = Raw.centred(overflows);
        for (int index = home, probe = 1; ; index = Math.min(home ^ probe++, buckets - 1)) {
            long bucket = bucket(sizes, index);
            int slot = Long.numberOfTrailingZeros(sizes.slotsWith(bucket, FREE));
            long keyAddress = sizes.keyAddress(bucket, slot);
            long entry = sizes.value(bucket, slot);
            if (found != NONE || limit.left <= 0) {
                return found;
            }
            if (slot < Long.SIZE) {
                if (sizes.wideKeys()) {
                    CENTRED.set(LONG, CENTRE + keyAddress, stored);
                } else {
                    CENTRED.set(INT, CENTRE + keyAddress, (int) stored);
                }
                for (int passed = home, step = 1; passed != index; passed = Math.min(home ^ step++, buckets - 1)) {
                    long place = counts + passed;
                    byte count = CENTRED.get(BYTE, place);
                    CENTRED.set(BYTE, place, count == MOST_OVERFLOWS ? count : (byte) (count + 1));
                }
                limit.left--;
                return entry;
            }
            if (probe >= probeLimit) {
                return probeLimit == allProbes ? NONE : GAVE_UP;
            }
        }
    }

    /**
     * Upserts a block's keys from one on, as long as each is settled in its first bucket, and returns the first that is not.
     * It does not branch on whether a key is new, which no processor could predict.
     *
     * @param type of the values, or null for a set
     */
    @OutOfLine
    int upsertAtHome(Lookahead block, int from, int count, @Nullable ValueType type, boolean adds, Room limit) {
        Shape sizes = shape;

        int left = limit.left;
        int i = from;
        for (; i < count; i++) {
            long key = stored(block.keys.values[i]);
            int home = block.homes[i];
            long bucket = bucket(sizes, home);
            long found = sizes.slotsWith(bucket, key);
            long isNew = (found - 1) >> 63;
            long slots = found | (sizes.slotsWith(bucket, FREE) & isNew);
            if (slots == 0 || mayLieFurther(home, isNew) || (((left - 1) >> 31) & isNew) != 0) {

                break;
            }
            int slot = Long.numberOfTrailingZeros(slots);
            sizes.setKey(bucket, slot, key);

            left += (int) isNew;
            if (type != null) {
                long entry = sizes.value(bucket, slot);
                long value = block.values.values[i];
                type.store(entry, adds ? type.add(type.load(entry) & ~isNew, value) : value);
            }
        }
        limit.left = left;
        return i;
    }

    /** As {@link #upsertAtHome}, to remove keys. */
    @OutOfLine
    int removeAtHome(Lookahead block, int from, int count, Room limit) {
        Shape sizes = shape;
        long sink = block.sink.address();
        int left = limit.left;
        int i = from;
        for (; i < count; i++) {
            int home = block.homes[i];
            long bucket = bucket(sizes, home);
            long found = sizes.slotsWith(bucket, stored(block.keys.values[i]));
            long isAbsent = (found - 1) >> 63;
            if (mayLieFurther(home, isAbsent)) {
                break;
            }
            sizes.setKey(bucket + ((sink - bucket) & isAbsent), Long.numberOfTrailingZeros(found) & 7, FREE);
            left += 1 + (int) isAbsent;
        }
        limit.left = left;
        return i;
    }

    /** As {@link #upsertAtHome}, to put each key's value or {@code missing} in the block, and 1 or 0 in {@code present}. */
    @OutOfLine
    int findAtHome(Lookahead block, int from, int count, @Nullable ValueType type, long missing, byte[] present) {
        Shape sizes = shape;
        int i = from;
        for (; i < count; i++) {
            int home = block.homes[i];
            long bucket = bucket(sizes, home);
            long found = sizes.slotsWith(bucket, stored(block.keys.values[i]));
            long isAbsent = (found - 1) >> 63;
            if (mayLieFurther(home, isAbsent)) {
                break;
            }
            if (type != null) {
                long value = type.load(sizes.value(bucket, Long.numberOfTrailingZeros(found) & 7));
                block.values.values[i] = value ^ ((value ^ missing) & isAbsent);
            }
            present[i] = (byte) (1 + isAbsent);
        }
        return i;
    }

    /** Takes all ones if a key is not in its first bucket. One that is has no need of the count, which may not be in the cache. */
    private boolean mayLieFurther(int home, long isAbsent) {
        return (overflowsAt(home & (int) isAbsent) & isAbsent) != 0;
    }

    public boolean remove(Shape sizes, long key, @Nullable MemorySegment struct) {
        return remove(sizes, key, home(key), struct, room, allProbes) != NONE;
    }

    /** Returns a positive number if the key was there. Going through {@link #find} would take a sixth longer. */
    long remove(Shape sizes, long key, int home, @Nullable MemorySegment struct, Room limit, int probeLimit) {
        long counts = Raw.centred(overflows);
        for (int index = home, probe = 1; ; index = Math.min(home ^ probe++, buckets - 1)) {
            long bucket = bucket(sizes, index);
            long slots = sizes.slotsWith(bucket, stored(key));
            if (struct != null) {
                slots = slotsWithStruct(bucket, slots, struct);
            }
            if (slots != 0) {
                erase(sizes, home, index, Long.numberOfTrailingZeros(slots));
                limit.left++;
                return 1;
            }
            if (CENTRED.get(BYTE, counts + index) == 0) {
                return NONE;
            }
            if (probe >= probeLimit) {
                return probeLimit == allProbes ? NONE : GAVE_UP;
            }
        }
    }

    private void erase(Shape sizes, int home, int index, int slot) {
        sizes.setKey(bucket(sizes, index), slot, FREE);
        long counts = Raw.centred(overflows);
        for (int passed = home, probe = 1; passed != index; passed = Math.min(home ^ probe++, buckets - 1)) {
            byte count = CENTRED.get(BYTE, counts + passed);
            CENTRED.set(BYTE, counts + passed, count == MOST_OVERFLOWS ? count : (byte) (count - 1));
        }
    }

    // A position is eight times a bucket's index, plus a slot.

    public int lastBucket() {
        return buckets;
    }

    public int usedSlots(int index) {
        return (int) shape.slotsWith(bucket(shape, index), FREE) ^ ~(-1 << shape.slots());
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
        if (size() == 0) {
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
        long key = shape.key(bucketAt(position), position & 7);
        return position >>> 3 == buckets ? FREE : key;
    }

    private long bucketAt(int position) {
        if (position >>> 3 > buckets
                || (position & 7) >= shape.slots()
                || shape.key(bucket(shape, position >>> 3), position & 7) == FREE) {
            throw new IllegalArgumentException(
                    "There is no entry at position " + position + ". Use a position from first(), next() or peek()");
        }
        return bucket(shape, position >>> 3);
    }

    public void removeAt(int position) {
        erase(shape, home(keyAt(position)), position >>> 3, position & 7);
        room.left++;
    }
}
