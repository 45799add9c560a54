package dev.windrow.voxel.internal;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.memory.IntSequence;
import org.jspecify.annotations.Nullable;

/** Reads many points of one encoding, a block at a time. */
public final class PointReader {
    static final int BLOCK = 256;

    /** Vector loads reach two past the last z. */
    private final int[] cells = new int[3 * BLOCK + 2];

    private final @Nullable VectorPoints vectors = Backend.MASK_INSTRUCTIONS ? new VectorPoints() : null;

    private final int[] values = new int[BLOCK];

    /** Returns false if a cell is outside, or the values do not fit, and leaves it to the caller to say so. */
    public boolean read(Encoding in, IntSequence from, IntSequence to, int start, int end) {
        for (int first = start; first < end; first += BLOCK) {
            int count = Math.min(BLOCK, end - first);
            from.copyTo(3 * first, cells, 0, 3 * count);
            if (in.widthLog > 2
                    || !((vectors != null && in.isPlain && count > BLOCK / 4)
                            ? vectors.read(in, cells, count, values)
                            : readEach(in, count))) {
                return false;
            }

            to.copyFrom(values, 0, first, count);
        }
        return true;
    }

    private boolean readEach(Encoding in, int count) {
        for (int i = 0; i < count; i++) {
            int x = cells[3 * i];
            int y = cells[3 * i + 1];
            int z = cells[3 * i + 2];
            if ((x | y | z) >>> in.levels != 0) {
                return false;
            }
            values[i] = (int) in.get(x, y, z);
        }
        return true;
    }
}
