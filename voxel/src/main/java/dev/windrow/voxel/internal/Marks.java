package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.SIDE;

import java.util.Arrays;

/** The matches in a box of one brick. Word x has bit {@code y * 8 + z} for each. */
public final class Marks {
    private static final BrickPrimitives PRIMITIVES = BrickPrimitives.BEST;

    /** Up to this many voxels, reading them beats unpacking their brick. */
    private static final int FEW_VOXELS = 24;

    public final long[] slabs = new long[SIDE];

    private final Match match;
    private final BrickValues values = new BrickValues();

    Marks(Match match) {
        this.match = match;
    }

    /** Returns how many there are. If none, the words are left as they were. */
    public int find(Encoding in, long brick, long box) {
        boolean hasPalette = Format.fieldBits(brick) < Byte.SIZE;
        int entries = hasPalette ? match.inPalette(in, brick) : -1;
        if (entries == 0) {
            return 0;
        }
        long flip = 0;
        if (hasPalette && entries == ~(-1 << Format.paletteSize(brick))) {
            Arrays.fill(slabs, -1);
        } else if (!match.fits(in.widthLog) && in.widthLog <= 2) {
            Arrays.fill(slabs, match.zero ? -1 : 0);
        } else if (Boxes.volume(box) > FEW_VOXELS && BrickValues.canUnpack(in)) {
            values.unpack(in, brick, Boxes.from(box, 0), Boxes.to(box, 0));
            PRIMITIVES.mark(
                    values.ints, (int) match.mask, (int) match.expected, Boxes.from(box, 0), Boxes.to(box, 0), slabs);
            flip = match.negated ? -1 : 0;
        } else {
            findOneByOne(in, brick, box);
        }
        long inBox = Boxes.slab(box);
        int count = 0;
        for (int x = 0; x < SIDE; x++) {
            long isInside = ~(x - Boxes.from(box, 0) | Boxes.to(box, 0) - 1 - x) >> 31;
            slabs[x] = (slabs[x] ^ flip) & inBox & isInside;
            count += Long.bitCount(slabs[x]);
        }
        return count;
    }

    private void findOneByOne(Encoding in, long brick, long box) {
        for (int x = Boxes.from(box, 0); x < Boxes.to(box, 0); x++) {
            long slab = 0;
            for (long rest = Boxes.slab(box); rest != 0; rest &= rest - 1) {
                int bit = Long.numberOfTrailingZeros(rest);
                slab |= (match.at(in, brick, in.locate(brick, x, bit >> 3, bit & 7)) ? 1L : 0) << bit;
            }
            slabs[x] = slab;
        }
    }
}
