package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.Format.VOXELS;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.LT;
import static jdk.incubator.vector.VectorOperators.NE;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The primitives on the Vector API. No method takes or returns a vector, which would become an object if not inlined. */
final class VectorBrickPrimitives extends ScalarBrickPrimitives {
    private static final VectorSpecies<Integer> INTS =
            VectorShape.forBitSize(Backend.VECTOR_BITS).withLanes(int.class);
    private static final int LANES = INTS.length();

    /** Eight words of ones and eight of zeros. Read from {@code 8 - z}, it masks the lanes below z. */
    private static final int[] LANES_BELOW =
            IntStream.range(0, 2 * SIDE).map(i -> i < SIDE ? -1 : 0).toArray();

    /** Hides the type, so that checking the caller's bytecode does not load this class. */
    static BrickPrimitives create() {
        return new VectorBrickPrimitives();
    }

    @Override
    public boolean rowsAreEqual(MemorySegment source, long start, int rowBytes, long rowStride, long slabStride) {
        if (rowBytes < INTS.vectorByteSize()) {
            return super.rowsAreEqual(source, start, rowBytes, rowStride, slabStride);
        }
        for (long column = start; column != start + rowBytes; column += INTS.vectorByteSize()) {
            IntVector first = IntVector.fromMemorySegment(INTS, source, column, Raw.ORDER);
            for (long slab = column; slab != column + SIDE * slabStride; slab += slabStride) {
                IntVector differences = IntVector.zero(INTS);
                for (int row = 0; row < SIDE; row++) {
                    IntVector values = IntVector.fromMemorySegment(INTS, source, slab + row * rowStride, Raw.ORDER);
                    differences = differences.or(values.lanewise(XOR, first));
                }
                if (Backend.BEYOND_SSE
                        ? differences.compare(NE, 0).anyTrue()
                        : differences.reduceLanes(VectorOperators.OR) != 0) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public void copyRows(MemorySegment source, long start, long rowStride, long slabStride, int[] values) {
        for (int i = 0; i < VOXELS; i += LANES) {
            long from = start + (i >> 6) * slabStride + (i >> 3 & 7) * rowStride + 4L * (i & 7);
            IntVector.fromMemorySegment(INTS, source, from, Raw.ORDER).intoArray(values, i);
        }
    }

    @Override
    public int rankAbove(int[] values, int floor, int[] ranks) {
        if (!Backend.BEYOND_SSE) {
            return super.rankAbove(values, floor, ranks);
        }
        int rotation = Integer.MAX_VALUE - floor;
        IntVector least = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        for (int i = 0; i < VOXELS; i += LANES) {
            IntVector rotated = IntVector.fromArray(INTS, values, i).add(rotation);
            least = least.min(rotated);
            // Zero lands on the rotation itself, just past the largest value.
            IntVector.fromArray(INTS, ranks, i)
                    .add(1, rotated.compare(LT, rotation))
                    .intoArray(ranks, i);
        }
        return least.reduceLanes(VectorOperators.MIN) - rotation;
    }

    @Override
    public void pack(int[] fields, int bits, int[] words) {
        int groupFields = Integer.SIZE / bits * SIDE;
        for (int word = 0; word < 16 * bits; word += LANES) {
            int first = word / SIDE * groupFields + word % SIDE;
            IntVector packed = IntVector.zero(INTS);
            for (int i = first + groupFields - SIDE; i >= first; i -= SIDE) {
                packed = packed.lanewise(LSHL, bits).or(IntVector.fromArray(INTS, fields, i));
            }
            packed.intoArray(words, word);
        }
    }

    @Override
    public int countOthers(Encoding in, long voxels, int bits, int mask, int expected, long box) {
        int masks = Fields.repeated(bits, mask);
        int expecteds = Fields.repeated(bits, expected);
        int carry = Fields.belowMarks(bits);
        MemorySegment borrowed = in.borrowed;
        int count = 0;
        for (int lane = 0; lane < SIDE; lane += LANES) {
            IntVector byteSums = IntVector.zero(INTS);
            for (int group = Fields.firstGroup(bits, box), end = Fields.endGroup(bits, box); group != end; group++) {
                long offset = voxels + 4L * (group * SIDE + lane);
                IntVector words = borrowed == null
                        ? IntVector.fromMemorySegment(INTS, Raw.CENTRED, Raw.centred(in.address + offset), Format.ORDER)
                        : IntVector.fromMemorySegment(INTS, borrowed, offset, Format.ORDER);
                IntVector differences = words.and(masks).lanewise(XOR, expecteds);
                IntVector marks =
                        differences.and(carry).add(carry).or(differences).and(Fields.rowsIn(bits, group, box));
                // Vectors have no bit count before AVX-512, so pairs, nibbles and bytes are added up in turn.
                IntVector pairs = marks.sub(marks.lanewise(LSHR, 1).and(0x5555_5555));
                IntVector nibbles =
                        pairs.and(0x3333_3333).add(pairs.lanewise(LSHR, 2).and(0x3333_3333));
                byteSums = byteSums.add(nibbles.add(nibbles.lanewise(LSHR, 4)).and(0x0F0F_0F0F));
            }
            IntVector inBox = IntVector.fromArray(INTS, LANES_BELOW, SIDE - Boxes.to(box, 2) + lane)
                    .lanewise(XOR, IntVector.fromArray(INTS, LANES_BELOW, SIDE - Boxes.from(box, 2) + lane));
            count += byteSums.mul(0x0101_0101).lanewise(LSHR, 24).and(inBox).reduceLanes(VectorOperators.ADD);
        }
        return count;
    }
}
