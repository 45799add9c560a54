package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.HEADER_BYTES;

import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.runtime.internal.Storage;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;

/** Makes the owned encodings of one container, on any thread. It reuses the objects, so that editing makes no garbage. */
public final class Encodings {
    private static final int MAX_SPARE = 1024;

    private final Storage storage;
    private final ArrayDeque<Encoding> spare = new ArrayDeque<>();

    public Encodings(Storage storage) {
        this.storage = storage;
    }

    public Buffer newBuffer() {
        return storage.newSharedBuffer();
    }

    public Encoding encode(DenseBlock dense, int levels) {
        Encoder encoder = Encoder.ofThread();
        return encode(encoder.reading(dense, levels));
    }

    Encoding encode(BrickSource source) {
        Encoding made = take();
        try {
            long size = Encoder.ofThread().write(source, made.buffer(), MemorySegment.NULL);
            if (size != made.buffer().capacity()) {
                made.buffer().replace(size, size);
            }
            return unlessZeros(made.open());
        } catch (RuntimeException | Error e) {
            recycle(made);
            throw e;
        }
    }

    public Encoding uniform(int levels, int widthLog, long low, long high) {
        if ((low | high) == 0) {
            return Encoding.zeros(levels, widthLog);
        }
        Encoding made = take();
        try {
            made.buffer().replace(HEADER_BYTES + (1L << widthLog), 0);
            Encoder.ofThread().writeUniform(levels, widthLog, low, high, made.buffer());
            return made.open();
        } catch (RuntimeException | Error e) {
            recycle(made);
            throw e;
        }
    }

    /** Validates the copy, not the original, which might change meanwhile. */
    public Encoding copyOf(MemorySegment bytes) {
        Validator.checkHeader(bytes);
        Encoding made = take();
        try {
            long address = made.buffer().replace(bytes.byteSize(), 0);
            MemorySegment.copy(bytes, 0, Raw.ALL, address, bytes.byteSize());
            Validator.checkHeader(Raw.ALL.asSlice(address, bytes.byteSize()));
            Validator.checkBody(made.open());
            return unlessZeros(made);
        } catch (RuntimeException | Error e) {
            recycle(made);
            throw e;
        }
    }

    /** Returns a new reference to bytes that cannot change. It shares the owned channels, and copies the borrowed. */
    public Bundle own(Snapshot chunk) {
        return Bundle.of(chunk.channels(), channel -> {
            Encoding encoding = chunk.channel(channel);
            return encoding.borrowed == null ? encoding.retain() : copyOf(encoding.borrowed);
        });
    }

    /** All empty chunks share one constant, which takes no memory and is always in the cache. */
    private Encoding unlessZeros(Encoding made) {
        if (!made.isAllZero()) {
            return made;
        }
        Encoding zeros = Encoding.zeros(made.levels, made.widthLog);
        made.release();
        return zeros;
    }

    private synchronized Encoding take() {
        return spare.isEmpty() ? new Encoding(this) : spare.removeLast();
    }

    void recycle(Encoding encoding) {
        encoding.buffer().free();
        synchronized (this) {
            if (spare.size() < MAX_SPARE) {
                spare.addLast(encoding);
            }
        }
    }
}
