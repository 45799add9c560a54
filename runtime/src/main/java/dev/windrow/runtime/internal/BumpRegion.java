package dev.windrow.runtime.internal;

import org.agrona.collections.LongArrayList;

/** Hands out memory by moving a pointer. A rewind merges its blocks, so a steady frame settles on one. */
final class BumpRegion {
    private static final long FIRST_BLOCK_BYTES = 64 << 10;

    private final LongArrayList blocks = new LongArrayList();
    private long nextBlockBytes = FIRST_BLOCK_BYTES;
    private long cursor;
    private long end;

    long allocate(long bytes) {
        long rounded = (bytes + Malloc.ALIGNMENT - 1) & -Malloc.ALIGNMENT;
        if (rounded > end - cursor) {
            long blockBytes = Math.max(rounded, nextBlockBytes);
            cursor = Malloc.allocate(blockBytes);
            end = cursor + blockBytes;
            blocks.addLong(cursor);
            nextBlockBytes += blockBytes;
        }
        long address = cursor;
        cursor += rounded;
        Raw.zero(address, bytes);
        return address;
    }

    void rewind() {
        if (blocks.size() == 1) {
            cursor = blocks.getLong(0);
        } else {
            free();
        }
    }

    void free() {
        for (int i = 0; i < blocks.size(); i++) {
            Malloc.free(blocks.getLong(i));
        }
        blocks.clear();
        cursor = 0;
        end = 0;
    }
}
