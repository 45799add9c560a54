package dev.windrow.collections.internal;

import dev.windrow.collections.internal.array.Elements;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Collector;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Span;
import dev.windrow.runtime.internal.Violations;
import dev.windrow.runtime.internal.Window;
import java.lang.foreign.MemorySegment;

/** The untyped core of a list. */
public final class ListStore implements Collector, Span {
    private final Guard guard;
    private final int elementBytes;
    private final Buffer elements;
    private final OrderedOutput output;
    /** That of the elements, to spare each access a load. */
    private long address;

    private int length;

    /** How many elements fit. */
    private int room;

    public ListStore(Guard guard, int elementBytes, int capacity) {
        this.guard = guard;
        this.elementBytes = elementBytes;
        elements = guard.allocateBuffer((long) Math.max(capacity, 1) * elementBytes);
        address = elements.address();
        room = Math.max(capacity, 1);
        output = new OrderedOutput(guard.storage());
        guard.setCore(this);
    }

    @Override
    public MemorySegment memory() {
        return Raw.ALL;
    }

    @Override
    public int elementBytes() {
        return elementBytes;
    }

    @Override
    public int length() {
        return length;
    }

    public int guardedLength() {
        long entry = guard.enterAnywhere();
        int current = length;
        guard.leave(entry);
        return current;
    }

    public int capacity() {
        return room;
    }

    @Override
    public long address() {
        return Raw.bounded(address);
    }

    /** For a plan that collects here. */
    public OrderedOutput output() {
        return output;
    }

    /** Gains access to one element, and returns what {@link Guard#leave} needs. */
    public long enter(int index, boolean write) {
        Window window = guard.window();
        return window.isMine() && window.allows(index, write) && Integer.compareUnsigned(index, length) < 0
                ? 0
                : enter(index, 1, write);
    }

    public long enter(int start, int count, boolean write) {
        // Bounds come second, since only a caller that has passed the guard may trust the length.
        long entry = (start | count | (start + count)) < 0 ? guard.enterAnywhere() : guard.enter(start, count, write);
        if (start < 0 || count < 0 || count > length - start) {
            guard.leave(entry);
            throw Violations.outOfBounds(guard.describe(), start, count, length);
        }
        return entry;
    }

    /** As {@code append(1)}. It takes the element's size, so that the JIT sees a constant. */
    public long appendOne(int bytes) {
        Window window = guard.window();
        if (window.isMine()) {
            int index = length;
            long next = window.cursor;
            if (window.isSole() && index < room) {
                length = index + 1;
                return address() + (long) index * bytes;
            } else if (next + bytes <= window.limit) {
                window.cursor = next + bytes;
                return Raw.bounded(next);
            }
        }
        return Raw.bounded(appendOneSlowly());
    }

    @OutOfLine // One call costs the user's loop less than all that is behind it.
    private long appendOneSlowly() {
        return append(1);
    }

    /** Checks the guard, and returns where to write {@code count} new elements. */
    public long append(int count) {
        Window window = guard.soleOrCollectingWindow();
        long bytes = (long) count * elementBytes;
        if (window.isCollecting()) {
            return output.append(window, bytes);
        }
        long end = (long) length * elementBytes;
        if (end + bytes > elements.capacity() || length + count < 0) {
            growGuarded((long) length + count);
        }
        length += count;
        return address() + end;
    }

    /** Checks the guard, and moves the last element to an index. */
    public void removeSwap(int index) {
        Window window = guard.window();
        if (!window.isMine() || !window.isSole() || Integer.compareUnsigned(index, length) >= 0) {
            guard.soleWindow();
            guard.leave(enter(index, 1, true));
        }
        Elements.copy(at(--length), at(index), elementBytes);
    }

    /** Checks the guard, and cuts the list or extends it with zeros. */
    public void resize(int newLength) {
        if (newLength < 0) {
            throw new IllegalArgumentException("The length of " + guard.describe() + " cannot be " + newLength);
        }
        guard.soleWindow();
        if (newLength > length) {
            int added = newLength - length;
            Raw.zero(append(added), (long) added * elementBytes);
        }
        length = newLength;
    }

    /** For a job that holds the list: sets the length, and leaves new elements for it to write. */
    public long resizeUnchecked(long newLength) {
        grow(newLength);
        length = (int) newLength;
        return address();
    }

    /** For a job that holds the list: makes room, and changes nothing else. */
    public void reserveUnchecked(int count) {
        grow(count);
    }

    private void growGuarded(long count) {
        long entry = guard.enterToResize();
        try {
            grow(count);
        } finally {
            guard.leave(entry);
        }
    }

    private void grow(long count) {
        if (count > Integer.MAX_VALUE) {
            throw new IllegalStateException(
                    guard.describe() + " cannot hold " + count + " elements. The limit is 2^31 - 1");
        }
        if (count > room) {
            address = elements.grow(count * elementBytes);
            room = (int) Math.min(elements.capacity() / elementBytes, Integer.MAX_VALUE);
        }
    }

    @Override
    public void begin(int seats, int ranges) {
        output.begin(seats, ranges);
    }

    @Override
    public void merge(int ranges, boolean keep) {
        long kept = keep ? length : 0;
        output.copyTo(resizeUnchecked(kept + output.finish() / elementBytes) + kept * elementBytes);
    }
}
