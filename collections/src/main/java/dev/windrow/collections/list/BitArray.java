package dev.windrow.collections.list;

import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Violations;
import dev.windrow.runtime.internal.Window;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;

/**
 * An off-heap bit set of a fixed length. A range job may write it like any array, at any grain. {@link Container} says which threads may call it; as with a map, no other thread may write it while its owner does.
 */
public final class BitArray extends IndexedContainer {
    private static final VarHandle WORD = ValueLayout.JAVA_LONG.varHandle();

    private final Guard guard = Guard.of(this);
    private final int length;
    private final long address;

    private BitArray(Allocator allocator, int length) {
        if (length < 0) {
            throw new IllegalArgumentException("The length of a bit array cannot be negative: " + length);
        }
        super(allocator);
        this.length = length;
        address = guard.allocateFixed((long) Math.ceilDiv(length, Long.SIZE) * Long.BYTES);
    }

    /** Returns bits that are all clear. */
    public static BitArray allocate(Allocator allocator, int length) {
        return new BitArray(allocator, length);
    }

    @Override
    public BitArray named(String name) {
        super.named(name);
        return this;
    }

    @Override
    public int length() {
        return length;
    }

    @InlinedLate
    public boolean get(int index) {
        long entry = enter(index, false);
        long word = Raw.getLong(wordOf(index));
        guard.leave(entry);
        return (word & (1L << index)) != 0;
    }

    @InlinedLate
    public void set(int index, boolean value) {
        long entry = enter(index, true);
        long word = Raw.getLong(wordOf(index));
        long change = (word ^ (value ? -1 : 0)) & (1L << index);
        if (ownsWordOf(index)) {
            Raw.putLong(wordOf(index), word ^ change);
        } else if (change != 0) {
            long _ = (long) WORD.getAndBitwiseXor(Raw.ALL, wordOf(index), change);
        }

        guard.leave(entry);
    }

    /** If not, other ranges may be changing other bits of it. */
    private boolean ownsWordOf(int index) {
        Window window = guard.window();
        return window.isMine()
                && (window.isSole()
                        || (window.count(true) != Window.ALL
                                && window.allows(index & -Long.SIZE, true)
                                && window.allows(index | Long.SIZE - 1, true)));
    }

    /** Clears every bit. */
    public void clear() {
        long entry = guard.enter(true);
        Raw.zero(address, (long) Math.ceilDiv(length, Long.SIZE) * Long.BYTES);
        guard.leave(entry);
    }

    /** Returns the number of bits that are set. */
    public int cardinality() {
        long entry = guard.enter(false);
        int count = 0;
        for (int word = 0; word < Math.ceilDiv(length, Long.SIZE); word++) {
            count += Long.bitCount(Raw.getLong(address + (long) word * Long.BYTES));
        }
        guard.leave(entry);
        return count;
    }

    /** Returns the first index from {@code from} on whose bit is set, or -1. */
    public int nextSetBit(int from) {
        if (from < 0) {
            throw Violations.outOfBounds(toString(), from, 1, length);
        }
        long entry = guard.enter(false);
        int found = -1;
        for (long index = from; index < length && found < 0; index = (index | 63) + 1) {
            long rest = Raw.getLong(wordOf((int) index)) >>> index;
            found = rest == 0 ? -1 : (int) index + Long.numberOfTrailingZeros(rest);
        }
        guard.leave(entry);
        return found;
    }

    private long enter(int index, boolean write) {
        if (Integer.compareUnsigned(index, length) >= 0) {
            throw Violations.outOfBounds(toString(), index, 1, length);
        }
        Window window = guard.window();
        return window.isMine() && window.allows(index, write) ? 0 : guard.enter(index, 1, write);
    }

    private long wordOf(int index) {
        return Raw.bounded(address) + (long) (index >>> 6) * Long.BYTES;
    }
}
