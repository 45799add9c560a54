package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.ROWS;
import static dev.windrow.voxel.internal.Format.SIDE;
import static dev.windrow.voxel.internal.Format.VOXELS;

import dev.windrow.runtime.internal.Raw;
import java.util.Arrays;

/** The primitives without SIMD. The vector twin falls back on them for rows that are narrower than a vector. */
class ScalarBrickPrimitives implements BrickPrimitives {
    @Override
    public void findDifferences(
            DenseBlock block, long start, int longs, int rowStride, int slabStride, long[] differences) {
        Arrays.fill(differences, 0, longs, 0);
        for (long slab = start; slab != start + (long) SIDE * slabStride; slab += slabStride) {
            for (int i = 0; i < longs; i++) {
                long first = block.memory.get(Raw.LONG, start + (long) i * Long.BYTES);
                long bits = differences[i];
                for (int row = 0; row < SIDE; row++) {
                    bits |= block.memory.get(Raw.LONG, slab + (long) row * rowStride + (long) i * Long.BYTES) ^ first;
                }
                differences[i] = bits;
            }
        }
    }

    @Override
    public void copyRows(DenseBlock block, long start, int rowStride, int slabStride, int[] values) {
        for (int row = 0; row < ROWS; row++) {
            long from = start + ((row / SIDE) * slabStride + (row % SIDE) * rowStride);
            for (int z = 0; z < SIDE; z++) {
                values[row * SIDE + z] = (int) block.low(from + ((long) z << block.widthLog));
            }
        }
    }

    @Override
    public int leastAbove(int[] values, int floor) {
        // Adding this maps floor + 1 to the least int, so the values above the floor come first in signed order.
        int rotation = Integer.MAX_VALUE - floor;
        int least = Integer.MAX_VALUE;
        for (int i = 0; i < VOXELS; i++) {
            least = Math.min(least, values[i] + rotation);
        }
        return least - rotation;
    }

    @Override
    public void rank(int[] values, int[] palette, int size, int[] ranks) {
        Arrays.fill(ranks, 0);
        for (int index = 0; index < size - 1; index++) {
            long floor = Integer.toUnsignedLong(palette[index]);
            for (int i = 0; i < VOXELS; i++) {
                ranks[i] += (int) ((floor - Integer.toUnsignedLong(values[i])) >>> 63);
            }
        }
    }

    @Override
    public void pack(int[] fields, int bits, int[] words) {
        int rows = Integer.SIZE / bits;
        for (int word = 0; word < 16 * bits; word++) {
            int packed = 0;
            for (int row = 0, first = word / SIDE * rows * SIDE + word % SIDE; row < rows; row++) {
                packed |= fields[first + row * SIDE] << (row * bits);
            }
            words[word] = packed;
        }
    }

    @Override
    public int countOthers(Encoding in, long voxels, int bits, int mask, int expected, long box) {
        int masks = Fields.repeated(bits, mask);
        int expecteds = Fields.repeated(bits, expected);
        int carry = Fields.belowMarks(bits);
        int count = 0;
        for (int group = Fields.firstGroup(bits, box); group < Fields.endGroup(bits, box); group++) {
            int rows = Fields.rowsIn(bits, group, box);
            for (int z = Boxes.from(box, 2); z < Boxes.to(box, 2); z++) {
                int differences = (in.int32(voxels + 4L * (group * SIDE + z)) & masks) ^ expecteds;
                count += Integer.bitCount(((differences & carry) + carry | differences) & rows);
            }
        }
        return count;
    }

    @Override
    public void unpack(
            Encoding in, long voxels, int bits, int[] palette, int size, int fromRow, int toRow, int[] target) {
        int mask = -1 >>> -bits;
        for (int row = fromRow; row < toRow; row++) {
            for (int z = 0, bit = row * bits; z < SIDE; z++) {
                int field = in.int32(voxels + (bit & -32) + 4L * z) >>> bit & mask;
                target[row * SIDE + z] = size == 0 ? field : palette[field];
            }
        }
    }

    @Override
    public void mark(int[] values, int mask, int expected, int fromX, int toX, long[] marks) {
        for (int x = fromX; x < toX; x++) {
            long slab = 0;
            for (int i = 0; i < ROWS; i++) {
                slab |= ((values[x * ROWS + i] & mask) == expected ? 1L : 0) << i;
            }
            marks[x] = slab;
        }
    }

    @Override
    public int countNonZero(Encoding in, int node, long children, long box, boolean stops) {
        int count = 0;
        for (long rest = children; rest != 0 && !(stops && count != 0); rest &= rest - 1) {
            int child = Long.numberOfTrailingZeros(rest);
            long brick = in.childBrick(node, child);
            // Zero is first in a palette, so its index is zero too.
            count += countOthers(in, Format.voxels(brick), Format.fieldBits(brick), -1, 0, Boxes.inChild(box, child));
        }
        return count;
    }
}
