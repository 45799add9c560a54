package dev.windrow.collections.internal.hash;

import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Hashes, compares and stores keys of one layout, a word at a time and without their padding bytes. */
public final class StructKeys {
    private final long[] masks;
    private final int bytes;

    public StructKeys(MemoryLayout layout) {
        bytes = (int) layout.byteSize();
        var significant = new byte[bytes];
        mark(layout, 0, significant);
        masks = new long[Math.ceilDiv(bytes, Long.BYTES)];
        Arrays.setAll(masks, index -> word(MemorySegment.ofArray(significant), index));
    }

    private static void mark(MemoryLayout layout, int offset, byte[] significant) {
        if (layout instanceof ValueLayout) {
            Arrays.fill(significant, offset, offset + (int) layout.byteSize(), (byte) -1);
        } else if (layout instanceof SequenceLayout sequence) {
            int step = (int) sequence.elementLayout().byteSize();
            for (int at = 0; at < sequence.byteSize(); at += step) {
                mark(sequence.elementLayout(), offset + at, significant);
            }
        } else if (layout instanceof GroupLayout group) {
            int at = offset;
            for (MemoryLayout member : group.memberLayouts()) {
                mark(member, at, significant);
                at += group instanceof StructLayout ? (int) member.byteSize() : 0;
            }
        }
    }

    /** Returns the bytes that a stored key takes: whole words. */
    public int storedBytes() {
        return masks.length * Long.BYTES;
    }

    public long digest(MemorySegment key) {
        long digest = 0;
        for (int i = 0; i < masks.length; i++) {
            digest = (digest ^ (word(key, i) & masks[i])) * 0x9E37_79B9_7F4A_7C15L;
            digest ^= digest >>> 29;
        }
        return digest == 0 ? 1 : digest;
    }

    boolean matches(long stored, MemorySegment key) {
        long differences = 0;
        for (int i = 0; i < masks.length; i++) {
            differences |= (word(key, i) & masks[i]) ^ Raw.getLong(stored + (long) i * Long.BYTES);
        }
        return differences == 0;
    }

    public void store(MemorySegment key, long stored) {
        for (int i = 0; i < masks.length; i++) {
            Raw.putLong(stored + (long) i * Long.BYTES, word(key, i) & masks[i]);
        }
    }

    /**
     * Reads a word, with zeros past the end of the key. It takes two loads, since one that spans two fields which the caller has
     * just written has to wait for them.
     */
    private long word(MemorySegment key, int index) {
        long first = half(key, index * Long.BYTES);
        long second = half(key, index * Long.BYTES + Integer.BYTES);
        return Raw.ORDER == ByteOrder.LITTLE_ENDIAN ? first | second << Integer.SIZE : first << Integer.SIZE | second;
    }

    private long half(MemorySegment key, int start) {
        if (start + Integer.BYTES <= bytes) {
            return Integer.toUnsignedLong(key.get(Raw.INT, start));
        }
        int half = 0;
        for (int at = start; at < bytes; at++) {
            half |= Byte.toUnsignedInt(key.get(Raw.BYTE, at)) << (8 * (at - start));
        }
        return Integer.toUnsignedLong(Raw.ORDER == ByteOrder.LITTLE_ENDIAN ? half : Integer.reverseBytes(half));
    }
}
