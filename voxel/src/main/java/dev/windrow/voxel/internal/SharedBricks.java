package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Raw;
import java.util.Arrays;

/**
 * Writes bricks with small palettes, and gives a repeated one the place of its earlier twin. Walls and floors repeat
 * often. Each slot remembers only the last brick that hashed to it.
 */
final class SharedBricks {
    private static final int MOST_SLOT_BITS = 13;
    private static final long MIXER = 0x9E37_79B9_7F4A_7C15L;

    private final Output output;
    private final long[] hashes = new long[1 << MOST_SLOT_BITS];
    private final long[] bricks = new long[1 << MOST_SLOT_BITS];
    private int slotBits;

    SharedBricks(Output output) {
        this.output = output;
    }

    /** Forgets the bricks of the last volume. */
    void open(int levels) {
        slotBits = Math.clamp(3 * (levels - Format.BRICK_LEVELS) + 2, 1, MOST_SLOT_BITS);
        Arrays.fill(bricks, 0, 1 << slotBits, 0);
    }

    /** Takes a brick whose offset counts from an address, and returns it as written at the position, or as found. */
    long place(long address, long brick, long position) {
        long from = address + BrickWriter.start(brick);
        long bytes = BrickWriter.end(brick) - BrickWriter.start(brick);
        long hash = hash(address, brick);
        int slot = (int) (hash >>> -slotBits);
        long twin = bricks[slot];
        if (hashes[slot] == hash
                && Format.form(twin) == Format.form(brick)
                && position - Format.voxels(twin) < Format.REACH
                && output.holds(BrickWriter.start(twin), from, bytes)) {
            return twin;
        }
        output.putBytes(position, from, bytes);
        hashes[slot] = hash;
        bricks[slot] = brick + ((position - BrickWriter.start(brick)) << Format.OFFSET_SHIFT);
        return bricks[slot];
    }

    private static long hash(long address, long brick) {
        long even = Format.form(brick);
        long odd = 0;
        long voxels = address + Format.voxels(brick);
        for (long at = address + BrickWriter.start(brick); at < voxels; at++) {
            odd = (odd + Raw.getByte(at)) * MIXER;
        }
        for (int i = 0; i < Format.ROWS * Format.indexBits(brick); i += 2 * Long.BYTES) {
            even = Long.rotateLeft(even + Raw.CENTRED.get(Format.LONG, Raw.centred(voxels) + i), 29) * MIXER;
            odd = Long.rotateLeft(odd + Raw.CENTRED.get(Format.LONG, Raw.centred(voxels) + i + Long.BYTES), 29) * MIXER;
        }
        return (even ^ Long.rotateLeft(odd, 32)) * MIXER;
    }
}
