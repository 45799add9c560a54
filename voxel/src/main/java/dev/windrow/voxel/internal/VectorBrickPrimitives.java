package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.ROWS;
import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.Format.VOXELS;
import static jdk.incubator.vector.VectorOperators.BIT_COUNT;
import static jdk.incubator.vector.VectorOperators.GT;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;
import static jdk.incubator.vector.VectorOperators.XOR;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/** The primitives on the Vector API. No method takes or returns a vector, which would become an object if not inlined. */
final class VectorBrickPrimitives extends ScalarBrickPrimitives {
    static final VectorSpecies<Integer> INTS =
            VectorShape.forBitSize(Backend.VECTOR_BITS).withLanes(int.class);
    static final int LANES = INTS.length();

    /** Eight words of ones and eight of zeros. Read from {@code 8 - z}, it masks the lanes below z. */
    static final int[] LANES_BELOW =
            IntStream.range(0, 2 * SIDE).map(i -> i < SIDE ? -1 : 0).toArray();

    /** For each of the {@link Boxes#spans}, eight words that are all ones within it. */
    private static final int[] IN_SPAN = IntStream.range(0, Fields.SPANS * SIDE)
            .map(i -> Fields.isInSpan(i / SIDE, i % SIDE) ? -1 : 0)
            .toArray();

    private static final VectorSpecies<Long> LONGS = INTS.withLanes(long.class);

    /** Hides the type, so that checking the caller's bytecode does not load this class. */
    static BrickPrimitives create() {
        return new VectorBrickPrimitives();
    }

    @Override
    @SuppressWarnings("NarrowCalculation") // The JIT drops the bounds check for an offset that is an int.
    public void findDifferences(
            DenseBlock block, long start, int longs, int rowStride, int slabStride, long[] differences) {
        if (longs < LONGS.length() || !block.isByAddress) {
            super.findDifferences(block, start, longs, rowStride, slabStride, differences);
            return;
        }
        Arrays.fill(differences, 0, longs, 0);
        // Each slab is then one long stream for the prefetcher, which is twice as fast as eight short ones.
        for (long row = start; row != start + (long) SIDE * rowStride; row += rowStride) {
            for (int i = 0; i != longs; i += LONGS.length()) {
                long column = (long) i * Long.BYTES;
                LongVector first =
                        LongVector.fromMemorySegment(LONGS, Raw.CENTRED, Raw.centred(start + column), Raw.ORDER);
                LongVector bits = LongVector.fromArray(LONGS, differences, i);
                for (int slab = 0; slab < SIDE; slab++) {
                    bits = bits.or(LongVector.fromMemorySegment(
                                    LONGS, Raw.CENTRED, Raw.centred(row + column) + (slab * slabStride), Raw.ORDER)
                            .lanewise(XOR, first));
                }
                bits.intoArray(differences, i);
            }
        }
    }

    @Override
    public void copyRows(DenseBlock block, long start, int rowStride, int slabStride, int[] values) {
        int widthLog = block.widthLog;
        if (!block.isByAddress || (widthLog != 2 && !Backend.MASK_INSTRUCTIONS)) {
            super.copyRows(block, start, rowStride, slabStride, values);
            return;
        }
        for (int x = 0; x < SIDE; x++) {
            long slab = Raw.centred(start + (long) x * slabStride);
            for (int i = 0; i < ROWS; i += LANES) {
                long from = slab + ((i >> 3) * rowStride + 4 * (i & 7));
                IntVector row;
                if (widthLog == 2) {
                    row = IntVector.fromMemorySegment(INTS, Raw.CENTRED, from, Raw.ORDER);
                } else if (widthLog == 1) {
                    row = ((IntVector)
                                    ShortVector.fromMemorySegment(ShortVector.SPECIES_128, Raw.CENTRED, from, Raw.ORDER)
                                            .convertShape(VectorOperators.S2I, INTS, 0))
                            .and(0xFFFF);
                } else {
                    row = ((IntVector) ByteVector.fromMemorySegment(ByteVector.SPECIES_64, Raw.CENTRED, from, Raw.ORDER)
                                    .convertShape(VectorOperators.B2I, INTS, 0))
                            .and(0xFF);
                }
                row.intoArray(values, x * ROWS + i);
            }
        }
    }

    @Override
    public int leastAbove(int[] values, int floor) {
        if (!Backend.BEYOND_SSE) {
            return super.leastAbove(values, floor);
        }
        int rotation = Integer.MAX_VALUE - floor;
        IntVector even = IntVector.broadcast(INTS, Integer.MAX_VALUE);
        IntVector odd = even;
        for (int i = 0; i < VOXELS; i += 2 * LANES) {
            even = even.min(IntVector.fromArray(INTS, values, i).add(rotation));
            odd = odd.min(IntVector.fromArray(INTS, values, i + LANES).add(rotation));
        }
        return even.min(odd).reduceLanes(VectorOperators.MIN) - rotation;
    }

    @Override
    public void rank(int[] values, int[] palette, int size, int[] ranks) {
        if (!Backend.BEYOND_SSE) {
            super.rank(values, palette, size, ranks);
            return;
        }
        for (int index = 0; index < size - 1; index += 3) {
            int keeps = -Integer.signum(index);
            int first = palette[index] + Integer.MIN_VALUE;
            int second = palette[index + 1] + Integer.MIN_VALUE;
            int third = palette[index + 2] + Integer.MIN_VALUE;
            for (int i = 0; i < VOXELS; i += LANES) {
                IntVector signed = IntVector.fromArray(INTS, values, i).add(Integer.MIN_VALUE);
                IntVector.fromArray(INTS, ranks, i)
                        .and(keeps)
                        .sub(signed.compare(GT, first).toVector())
                        .sub(signed.compare(GT, second).toVector())
                        .sub(signed.compare(GT, third).toVector())
                        .intoArray(ranks, i);
            }
        }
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

    @Override
    public void unpack(
            Encoding in, long voxels, int bits, int[] palette, int size, int fromRow, int toRow, int[] target) {
        int mask = -1 >>> -bits;
        MemorySegment borrowed = in.borrowed;
        boolean looksUp = Backend.MASK_INSTRUCTIONS && size != 0;
        IntVector lower = IntVector.fromArray(INTS, palette, 0);
        IntVector upper = IntVector.fromArray(INTS, palette, LANES);
        for (int i = fromRow * SIDE; i < toRow * SIDE; i += LANES) {
            int bit = (i >> 3) * bits;
            long at = voxels + (bit & -32) + 4L * (i & 7);
            IntVector words = borrowed == null
                    ? IntVector.fromMemorySegment(INTS, Raw.CENTRED, Raw.centred(in.address + at), Format.ORDER)
                    : IntVector.fromMemorySegment(INTS, borrowed, at, Format.ORDER);
            IntVector fields = words.lanewise(LSHR, bit).and(mask);
            if (!looksUp) {
                fields.intoArray(target, i);
            } else if (size <= LANES) {
                fields.selectFrom(lower).intoArray(target, i);
            } else {
                fields.selectFrom(lower, upper).intoArray(target, i);
            }
        }
        for (int i = fromRow * SIDE; !looksUp && size != 0 && i < toRow * SIDE; i++) {
            target[i] = palette[target[i]];
        }
    }

    @Override
    public void mark(int[] values, int mask, int expected, int fromX, int toX, long[] marks) {
        if (!Backend.MASK_INSTRUCTIONS) {
            super.mark(values, mask, expected, fromX, toX, marks);
            return;
        }
        for (int x = fromX; x < toX; x++) {
            long slab = 0;
            for (int i = 0; i < ROWS; i += LANES) {
                slab |= IntVector.fromArray(INTS, values, x * ROWS + i)
                                .and(mask)
                                .eq(expected)
                                .toLong()
                        << i;
            }
            marks[x] = slab;
        }
    }

    @Override
    public int countNonZero(Encoding in, int node, long children, long box, boolean stops) {
        if (LANES != SIDE) {
            return super.countNonZero(in, node, children, box, stops);
        }
        long start = in.address + (node >>> 1);
        // Sorting the children by their form first spares a branch that no processor could predict.
        long narrow = 0;
        long nibbles = 0;
        for (long rest = children; rest != 0; rest &= rest - 1) {
            int reference = reference(start, Long.numberOfTrailingZeros(rest));
            narrow |= Long.lowestOneBit(rest) & -(reference & 3) >> 31;
            nibbles |= Long.lowestOneBit(rest) & -(reference & 4) >> 31;
        }
        int count = narrow == 0 ? 0 : countNarrow(start, narrow, box);
        count += nibbles == 0 ? 0 : countNibbles(start, nibbles, box);
        long others = children ^ narrow ^ nibbles;
        return others == 0 || (stops && count != 0) ? count : count + super.countNonZero(in, node, others, box, stops);
    }

    /** For bricks of 1 or 2 bits a voxel. Their marks fit two vectors, so each is counted without a loop. */
    private static int countNarrow(long node, long children, long box) {
        int alongX = Boxes.spans(box, 0);
        int alongY = Boxes.spans(box, 1);
        int alongZ = Boxes.spans(box, 2);
        IntVector counts = IntVector.zero(INTS);
        for (long rest = children; rest != 0; rest &= rest - 1) {
            int child = Long.numberOfTrailingZeros(rest);
            int reference = reference(node, child);
            // With 1 bit, the two halves of the brick are groups 0 and 1. With 2 bits, each half is two groups.
            int two = reference >>> 1 & 1;
            long voxels = Raw.centred(node) + (reference >> Format.OFFSET_SHIFT);
            IntVector a = IntVector.fromMemorySegment(INTS, Raw.CENTRED, voxels, Format.ORDER);
            IntVector b = IntVector.fromMemorySegment(INTS, Raw.CENTRED, voxels + 32L * two, Format.ORDER);
            IntVector c = IntVector.fromMemorySegment(INTS, Raw.CENTRED, voxels + 32L * two + 32, Format.ORDER);
            IntVector d = IntVector.fromMemorySegment(INTS, Raw.CENTRED, voxels + 64L * two + 32, Format.ORDER);
            IntVector odds = IntVector.broadcast(INTS, 0xAAAA_AAAA & -two);
            long rows = Fields.mergedRowsIn(two, alongX >>> Format.childX(child), alongY >>> Format.childY(child));
            IntVector first = a.or(a.and(odds).lanewise(LSHR, 1))
                    .bitwiseBlend(b.or(b.add(b)), odds)
                    .and((int) rows);
            IntVector second = c.or(c.and(odds).lanewise(LSHR, 1))
                    .bitwiseBlend(d.or(d.add(d)), odds)
                    .and((int) (rows >>> 32));
            IntVector bytes = first.reinterpretAsBytes()
                    .lanewise(BIT_COUNT)
                    .add(second.reinterpretAsBytes().lanewise(BIT_COUNT))
                    .reinterpretAsInts();
            counts = counts.add(bytes.and(IntVector.fromArray(INTS, IN_SPAN, inSpan(alongZ >>> Format.childZ(child))))
                    .mul(0x0101_0101)
                    .lanewise(LSHR, 24));
        }
        return counts.reduceLanes(VectorOperators.ADD);
    }

    /** For bricks of 4 bits a voxel, whose groups are the slabs along x. A nibble can add up the marks of all eight. */
    private static int countNibbles(long node, long children, long box) {
        int alongX = Boxes.spans(box, 0);
        int alongY = Boxes.spans(box, 1);
        int alongZ = Boxes.spans(box, 2);
        IntVector counts = IntVector.zero(INTS);
        for (long rest = children; rest != 0; rest &= rest - 1) {
            int child = Long.numberOfTrailingZeros(rest);
            long voxels = Raw.centred(node) + (reference(node, child) >> Format.OFFSET_SHIFT);
            int slabs = inSpan(alongX >>> Format.childX(child));
            IntVector sums = IntVector.zero(INTS);
            for (int x = 0; x < SIDE; x++) {
                IntVector words = IntVector.fromMemorySegment(INTS, Raw.CENTRED, voxels + 32L * x, Format.ORDER)
                        .and(IN_SPAN[slabs + x]);
                IntVector pairs = words.or(words.lanewise(LSHR, 2));
                sums = sums.add(pairs.or(pairs.lanewise(LSHR, 1)).and(0x1111_1111));
            }
            int spanY = alongY >>> Format.childY(child);
            sums = sums.and(IntVector.fromArray(INTS, IN_SPAN, inSpan(alongZ >>> Format.childZ(child))))
                    .and((int) ((1L << (4 * (spanY & 15))) - (1L << (4 * (spanY >> 4 & 7)))));
            IntVector bytes = sums.and(0x0F0F_0F0F).add(sums.lanewise(LSHR, 4).and(0x0F0F_0F0F));
            counts = counts.add(bytes.mul(0x0101_0101).lanewise(LSHR, 24));
        }
        return counts.reduceLanes(VectorOperators.ADD);
    }

    private static int reference(long node, int child) {
        return Encoding.plainInt(Raw.centred(node) + Format.REFERENCES, 4 * child);
    }

    private static int inSpan(int span) {
        return (span & Fields.SPANS - 1) * SIDE;
    }
}
