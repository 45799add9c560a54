package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Where an encoder writes: a buffer that grows, or a caller's segment. Bytes past the limit are dropped. */
final class Output {
    private static final long FIRST_BYTES = 16 << 10;

    private @Nullable Buffer buffer;
    private MemorySegment segment = MemorySegment.NULL;
    private long limit;

    void open(@Nullable Buffer growing, MemorySegment fixed, long worstCaseBytes) {
        buffer = growing;
        segment = fixed;
        limit = growing == null ? fixed.byteSize() : worstCaseBytes;
    }

    void putWords(long offset, int[] words, int count) {
        if (offset + 4L * count > limit) {
            return;
        }
        if (buffer != null) {
            MemorySegment.copy(words, 0, Raw.ALL, Format.INT, reach(buffer, offset, 4L * count), count);
        } else {
            MemorySegment.copy(words, 0, segment, Format.INT, offset, count);
        }
    }

    void putBytes(long offset, long address, long bytes) {
        if (offset + bytes > limit) {
            return;
        }
        if (buffer != null) {
            Raw.copy(address, reach(buffer, offset, bytes), bytes);
        } else {
            MemorySegment.copy(Raw.ALL, address, segment, offset, bytes);
        }
    }

    /** Whether it has these bytes at an offset. Dropped ones are taken on trust, since only the size counts by then. */
    boolean holds(long offset, long address, long bytes) {
        long start = buffer == null ? offset : buffer.address() + offset;
        return offset + bytes > limit
                || MemorySegment.mismatch(
                                buffer == null ? segment : Raw.ALL,
                                start,
                                start + bytes,
                                Raw.ALL,
                                address,
                                address + bytes)
                        < 0;
    }

    /** Writes the low {@code 1 << widthLog} bytes of a value. */
    void putValue(long offset, int widthLog, long low, long high) {
        int bytes = 1 << widthLog;
        if (offset + bytes > limit) {
            return;
        }
        long address = buffer == null ? 0 : reach(buffer, offset, bytes);
        for (int i = 0; i < bytes; i++) {
            byte value = (byte) ((i < Long.BYTES ? low : high) >>> (8 * i));
            if (buffer != null) {
                Raw.putByte(address + i, value);
            } else {
                segment.set(Raw.BYTE, offset + i, value);
            }
        }
    }

    /** Makes room in one step for a size that is likely. */
    void expect(long bytes) {
        if (buffer != null && Math.min(bytes, limit) > buffer.capacity()) {
            buffer.replace(Math.min(bytes, limit), buffer.capacity());
        }
    }

    /** It grows in long strides, since memory that is never touched costs next to nothing. */
    private long reach(Buffer growing, long offset, long bytes) {
        long capacity = growing.capacity();
        if (offset + bytes > capacity) {
            growing.replace(Math.min(Math.max(Math.max(offset + bytes, FIRST_BYTES), 16 * capacity), limit), capacity);
        }
        return growing.address() + offset;
    }
}
