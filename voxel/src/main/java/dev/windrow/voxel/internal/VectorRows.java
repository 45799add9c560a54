package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.VectorBrickPrimitives.INTS;
import static dev.windrow.voxel.internal.VectorBrickPrimitives.LANES;
import static dev.windrow.voxel.internal.VectorBrickPrimitives.LANES_BELOW;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Raw;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** Writes a box of a brick straight to a linear block of owned memory, a row a vector. */
public final class VectorRows {
    private static final VectorSpecies<Short> SHORTS = ShortVector.SPECIES_128;
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_64;

    private VectorRows() {}

    /** The most palette entries that it can look up. */
    public static int maxPalette() {
        return 2 * LANES;
    }

    /**
     * Writes the rows.
     *
     * @param words the address of the brick's fields, which has a row of room on each side
     * @param size of the palette, or 0 if the fields are the values
     * @param origin where the brick's first voxel would be in the block
     * @param room how far a row may be touched, from the brick's first z. It reaches back at least eight values.
     * @param spills whether that room may be overwritten outside the box
     */
    public static void write(
            long words,
            int bits,
            int[] palette,
            int size,
            long box,
            DenseBlock target,
            long origin,
            int room,
            boolean spills) {
        int mask = (int) ((1L << bits) - 1);
        int width = Backend.MASK_INSTRUCTIONS ? target.widthLog : 2;
        IntVector lower = IntVector.fromArray(INTS, palette, 0);
        IntVector upper = IntVector.fromArray(INTS, palette, LANES);
        int rowsEach = Boxes.to(box, 1) - Boxes.from(box, 1);
        long strideY = target.strideY;
        long toNextSlab = target.strideX - rowsEach * strideY;
        for (int z = Boxes.from(box, 2); z < Boxes.to(box, 2); z += LANES) {
            // A masked store is slow, so a whole vector slides to where there is room. The words slide with it.
            int start = Math.min(z, room - LANES);
            int end = Math.min(Boxes.to(box, 2) - start, LANES);
            boolean whole = spills || (start == z && end == LANES);
            IntVector inBox = IntVector.fromArray(INTS, LANES_BELOW, SIDE - end)
                    .lanewise(XOR, IntVector.fromArray(INTS, LANES_BELOW, SIDE - (z - start)));
            long from = Raw.centred(words + 4L * start);
            long at = origin
                    + Boxes.from(box, 0) * target.strideX
                    + Boxes.from(box, 1) * strideY
                    + start * target.strideZ;
            int bit = Format.row(Boxes.from(box, 0), Boxes.from(box, 1)) * bits;
            for (int x = Boxes.from(box, 0);
                    x != Boxes.to(box, 0);
                    x++, at += toNextSlab, bit += (SIDE - rowsEach) * bits) {
                for (long stop = at + rowsEach * strideY; at != stop; at += strideY, bit += bits) {
                    IntVector row = IntVector.fromMemorySegment(INTS, Raw.CENTRED, from + (bit & -32), Format.ORDER)
                            .lanewise(LSHR, bit)
                            .and(mask);
                    if (size > LANES) {
                        row = row.selectFrom(lower, upper);
                    } else if (size > 0) {
                        row = row.selectFrom(lower);
                    }
                    long to = Raw.centred(at);
                    if (width == 2) {
                        if (!whole) {
                            row = IntVector.fromMemorySegment(INTS, Raw.CENTRED, to, Raw.ORDER)
                                    .bitwiseBlend(row, inBox);
                        }
                        row.intoMemorySegment(Raw.CENTRED, to, Raw.ORDER);
                    } else if (width == 1) {
                        var shorts = (ShortVector) row.convertShape(VectorOperators.I2S, SHORTS, 0);
                        if (!whole) {
                            shorts = ShortVector.fromMemorySegment(SHORTS, Raw.CENTRED, to, Raw.ORDER)
                                    .bitwiseBlend(shorts, inBox.convertShape(VectorOperators.I2S, SHORTS, 0));
                        }
                        shorts.intoMemorySegment(Raw.CENTRED, to, Raw.ORDER);
                    } else {
                        var bytes = (ByteVector) row.convertShape(VectorOperators.I2B, BYTES, 0);
                        if (!whole) {
                            bytes = ByteVector.fromMemorySegment(BYTES, Raw.CENTRED, to, Raw.ORDER)
                                    .bitwiseBlend(bytes, inBox.convertShape(VectorOperators.I2B, BYTES, 0));
                        }
                        bytes.intoMemorySegment(Raw.CENTRED, to, Raw.ORDER);
                    }
                }
            }
        }
    }

    /** As {@link #write}, for a uniform brick whose rows are whole or may spill. */
    public static void fill(int value, long box, DenseBlock target, long origin, int room) {
        int width = target.widthLog;
        IntVector row = IntVector.broadcast(INTS, value);
        long narrow = Integer.toUnsignedLong(Fields.repeated(Byte.SIZE << width, value)) * 0x1_0000_0001L;
        long strideY = target.strideY;
        long slabBytes = (Boxes.to(box, 1) - Boxes.from(box, 1)) * strideY;
        for (int z = Boxes.from(box, 2); z < Boxes.to(box, 2); z += LANES) {
            long slab = origin
                    + Boxes.from(box, 0) * target.strideX
                    + Boxes.from(box, 1) * strideY
                    + Math.min(z, room - LANES) * target.strideZ;
            for (int x = Boxes.from(box, 0); x != Boxes.to(box, 0); x++, slab += target.strideX) {
                for (long at = slab; at != slab + slabBytes; at += strideY) {
                    if (width == 2) {
                        row.intoMemorySegment(Raw.CENTRED, Raw.centred(at), Raw.ORDER);
                    } else {
                        // Narrow values come with eight lanes, so a row is one long or two.
                        Raw.putLong(Raw.bounded(at), narrow);
                        Raw.putLong(Raw.bounded(at) + 8L * (width & 1), narrow);
                    }
                }
            }
        }
    }
}
