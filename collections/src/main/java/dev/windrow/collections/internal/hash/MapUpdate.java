package dev.windrow.collections.internal.hash;

import static dev.windrow.collections.internal.Bits.BLOCK;

import dev.windrow.collections.internal.Inputs;
import dev.windrow.collections.internal.ListStore;
import dev.windrow.collections.internal.PerSeat;
import dev.windrow.collections.internal.ValueType;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.memory.Sequence;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies a batch of changes to a map, and ends with the bytes that a plain loop would.
 *
 * <p>The table is cut into shares of whole groups, one for each thread. Each change is marked with its share, and then each
 * thread picks out its own and applies them in order. Changes in different shares cannot affect each other, except by using
 * up the capacity. So if the map might fill, the keys that it already has go first, and if the rest may still not fit, they
 * go through the plain loop.
 */
public final class MapUpdate {
    public enum Kind {
        UPSERT,
        ADD,
        REMOVE
    }

    private static final int MOST_SHARES = 32;
    private static final int GRAIN = 1 << 14;

    /** Marking and picking have their cost, so with few threads they pay only for a large batch. */
    private static final long SMALLEST_PARALLEL_WORK = 1 << 18;

    private static final ValueLayout.OfLong MARKS = Raw.LONG.withOrder(ByteOrder.LITTLE_ENDIAN);

    private final MapCore map;
    private final Table table;
    private final ValueType valueType;

    /** A byte for each change: its share, plus {@link #MOST_SHARES} for each pass that left it unapplied. */
    private final Buffer marks;

    private final int[] sizeChanges = new int[MOST_SHARES];
    private final int[] leftOver = new int[MOST_SHARES];
    private final Plan plan;

    private Desk[] desks = {};
    private Kind kind = Kind.UPSERT;
    private @Nullable Sequence keys;
    private @Nullable Sequence values;
    private @Nullable ListStore refused;
    private int length;
    private int refusals;
    private int unapplied;

    /** 0 if one thread does it all. */
    private int shares;

    /** The lowest mark of an unapplied change. */
    private int firstMark;

    MapUpdate(MapCore map) {
        this.map = map;
        table = map.table;
        valueType = Objects.requireNonNullElse(map.valueType, ValueType.INT);
        marks = map.guard.storage().newBuffer();
        plan = new Plan()
                .forEach(() -> shares > 0 ? length : 0, () -> GRAIN, this::mark)
                .forEach(() -> shares, () -> 1, this::applyShare)
                .once(_ -> endPass(shares))
                .forEach(this::secondPassShares, () -> 1, this::applyShare)
                .once(_ -> {
                    endPass(secondPassShares());
                    applyRestInOrder();
                });
    }

    /** Keys that do not fit replace the contents of {@code refusedKeys}. Without that list, they fail the plan. */
    public Plan plan(Kind change, Sequence inputKeys, @Nullable Sequence inputValues, @Nullable ListStore refusedKeys) {
        return new Plan()
                .once(seats -> {
                    kind = change;
                    keys = inputKeys;
                    values = inputValues;
                    refused = refusedKeys;
                    prepare(seats, inputKeys.length());
                })
                .then(plan);
    }

    private void prepare(int seats, int count) {
        Inputs.requireLength(values, "values", count, "keys");
        desks = PerSeat.grown(desks, seats, this, _ -> new Desk());
        int threads = seats - 1;
        length = count;
        unapplied = count;
        refusals = 0;
        firstMark = 0;
        boolean parallel = threads > 1
                && (long) count * threads >= SMALLEST_PARALLEL_WORK
                && table.buckets >= MOST_SHARES * Table.GROUP_BUCKETS;
        shares = parallel ? Math.min(Math.min(threads, MOST_SHARES), Math.ceilDiv(count, GRAIN / 2)) : 0;
        if (parallel) {
            marks.reserve((long) count + Long.SIZE);
        }
        if (refused != null) {
            // Before any change, so that running out of memory leaves all as it was.
            refused.reserveUnchecked(restFits() ? 0 : count);
            refused.resizeUnchecked(0);
        }
    }

    private boolean restFits() {
        return kind == Kind.REMOVE || unapplied <= table.room.left;
    }

    private int secondPassShares() {
        return unapplied > 0 && restFits() ? shares : 0;
    }

    private void endPass(int sharesRun) {
        if (sharesRun > 0) {
            firstMark += MOST_SHARES;
            unapplied = 0;
        }
        for (int share = 0; share < sharesRun; share++) {
            table.room.left -= sizeChanges[share];
            unapplied += leftOver[share];
        }
    }

    private void mark(int start, int end, int seat) {
        Desk desk = desks[seat];
        long address = marks.address();
        // Key 0 has a group to itself, after the others.
        long groupsToShares = ((long) shares << 32) / (table.buckets / Table.GROUP_BUCKETS + 1);
        for (int first = start, count; first < end; first += count) {
            count = Math.min(BLOCK, end - first);
            desk.keys.read(Objects.requireNonNull(keys), first, count);
            for (int i = 0; i < count; i++) {
                int group = table.home(desk.keys.values[i]) / Table.GROUP_BUCKETS;
                Raw.putByte(address + first + i, (byte) ((group * groupsToShares) >>> 32));
            }
        }
    }

    /** A probe that would leave its group stops the share, whose later changes must not overtake that one. */
    private void applyShare(int share, int end, int seat) {
        Desk desk = desks[seat];
        int room = restFits() ? Table.MAX_CAPACITY : 0;
        desk.room.left = room;
        desk.gaveUp = false;
        desk.leftOver = 0;
        desk.next = 0;
        for (int count; (count = pick(desk, firstMark + share)) > 0; ) {
            applyPicked(desk, count, (byte) (firstMark + MOST_SHARES + share));
        }
        sizeChanges[share] = room - desk.room.left;
        leftOver[share] = desk.leftOver;
    }

    /** Finds the next block of changes with a mark. Every share reads all the marks, so it takes them 64 at a time. */
    private int pick(Desk desk, int mark) {
        int[] picked = desk.picked;
        long wanted = mark * 0x0101_0101_0101_0101L;
        int count = 0;
        for (int taken; count <= BLOCK - Long.SIZE && desk.next < length; desk.next += taken) {
            taken = Math.min(Long.SIZE, length - desk.next);
            long matches = 0;
            for (int i = 0; i < Long.SIZE; i += Long.BYTES) {
                matches |=
                        zeroBytes(Raw.CENTRED.get(MARKS, Raw.centred(marks.address() + desk.next) + i) ^ wanted) << i;
            }
            for (long rest = matches & -1L >>> -taken; rest != 0; rest &= rest - 1) {
                picked[count++] = desk.next + Long.numberOfTrailingZeros(rest);
            }
        }
        return count;
    }

    /** Returns a bit for each byte that is zero. */
    private static long zeroBytes(long bytes) {
        long low = 0x7F7F_7F7F_7F7F_7F7FL;
        return ((~(((bytes & low) + low) | bytes | low) >>> 7) * 0x0102_0408_1020_4080L) >>> 56;
    }

    private void applyPicked(Desk desk, int count, byte markIfLeft) {
        gather(Objects.requireNonNull(keys), desk.picked, desk.keys.values, count);
        if (values != null) {
            gather(values, desk.picked, desk.values.values, count);
        }
        lookAhead(desk, count, desk.room);
        for (int i = 0; (i = desk.gaveUp ? i : applyEasy(desk, i, count, desk.room)) < count; i++) {
            long outcome = desk.gaveUp ? Table.GAVE_UP : apply(desk, i, desk.room, Table.GROUP_BUCKETS);
            if (outcome == Table.GAVE_UP || isRefusal(outcome)) {
                desk.gaveUp = outcome == Table.GAVE_UP;
                desk.leftOver++;
                Raw.putByte(marks.address() + desk.picked[i], markIfLeft);
            }
        }
    }

    private static void gather(Sequence source, int[] indices, long[] bits, int count) {
        ValueType type = ValueType.ofKeys(source);
        Span span = Span.of(source);
        MemorySegment memory = span.memory();
        long address = span.address();
        for (int i = 0; i < count; i++) {
            bits[i] = type.load(memory, address + (long) indices[i] * type.bytes);
        }
    }

    /** Expects new keys in this block if the last one brought many. */
    private void lookAhead(Desk desk, int count, Room room) {
        desk.hashAndTouch(table, count, desk.roomAtLastBlock - room.left > count / 4);
        desk.roomAtLastBlock = room.left;
    }

    /** Applies changes from one on, and returns the first that needs {@link #apply}. */
    private int applyEasy(Desk desk, int from, int count, Room room) {
        return kind == Kind.REMOVE
                ? table.removeAtHome(desk, from, count, room)
                : table.upsertAtHome(desk, from, count, values == null ? null : valueType, kind == Kind.ADD, room);
    }

    /** Returns a positive number if it changed the table, and otherwise {@link Table#NONE} or {@link Table#GAVE_UP}. */
    private long apply(Desk desk, int change, Room room, int probeLimit) {
        long key = desk.keys.values[change];
        if (kind == Kind.REMOVE) {
            return table.remove(table.shape, key, desk.homes[change], null, room, probeLimit);
        }
        int left = room.left;
        long entry = table.claim(table.shape, key, desk.homes[change], null, room, probeLimit);
        if (entry > 0 && values != null) {
            long value = desk.values.values[change];
            valueType.store(
                    entry,
                    kind == Kind.ADD ? valueType.add(room.left < left ? 0 : valueType.load(entry), value) : value);
        }
        return entry;
    }

    private boolean isRefusal(long outcome) {
        return outcome == Table.NONE && kind != Kind.REMOVE;
    }

    private void applyRestInOrder() {
        for (int first = 0, count; unapplied > 0 && first < length; first += count) {
            count = Math.min(BLOCK, length - first);
            applyInOrder(desks[0], first, count);
        }
        if (refusals > 0 && refused == null) {
            throw new IllegalStateException(
                    ("%s is full at %d entries, and refused %d of %d keys; the others were applied."
                                    + " Allocate it larger, or give the job a list for the refused keys")
                            .formatted(map.guard.describe(), table.capacity(), refusals, length));
        }
    }

    private void applyInOrder(Desk desk, int first, int count) {
        desk.keys.read(Objects.requireNonNull(keys), first, count);
        if (values != null) {
            desk.values.read(values, first, count);
        }
        lookAhead(desk, count, table.room);
        for (int i = 0; (i = shares == 0 ? applyEasy(desk, i, count, table.room) : i) < count; i++) {
            boolean pending = shares == 0 || Raw.getByte(marks.address() + first + i) >= firstMark;
            if (pending && isRefusal(apply(desk, i, table.room, table.allProbes))) {
                refuse(desk.keys.values[i]);
            }
        }
    }

    private void refuse(long key) {
        refusals++;
        if (refused != null) {
            map.keyType.store(refused.resizeUnchecked(refusals) + (refusals - 1L) * map.keyType.bytes, key);
        }
    }

    /** One thread's scratch, and its progress through the share in hand. */
    private static final class Desk extends Lookahead {
        final Room room = new Room();
        final int[] picked = new int[BLOCK];
        int roomAtLastBlock;
        int next;
        int leftOver;
        boolean gaveUp;
    }
}
