package dev.windrow.voxel.internal;

import static dev.windrow.voxel.internal.Format.HEADER_BYTES;
import static dev.windrow.voxel.internal.Format.OFFSET_SHIFT;
import static dev.windrow.voxel.internal.Format.REFERENCES;
import static dev.windrow.voxel.internal.PointReader.BLOCK;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.LSHR;

import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * {@link Encoding#get} for a block of points of a plain tree. One point takes four loads that wait for each other, so all
 * take each step together: the arithmetic runs in vectors, and the loads overlap. A key is x, y and z in ten bits each.
 */
final class VectorPoints {
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_256;
    private static final int LANES = INTS.length();

    /** Three vectors of cells hold each axis eight times, in lanes that do not collide. This puts them in order. */
    private static final int[] EVERY_THIRD = {0, 3, 6, 1, 4, 7, 2, 5};

    private static final long FROM_SECOND = 0b1001_0010;
    private static final long FROM_THIRD = 0b0010_0100;

    private final int[] keys = new int[BLOCK];
    private final int[] offsets = new int[BLOCK];
    private final int[] nodes = new int[BLOCK];
    private final int[] references = new int[BLOCK];
    private final int[] fields = new int[BLOCK];

    /** Returns false if a cell is outside. */
    boolean read(Encoding in, int[] cells, int count, int[] values) {
        Arrays.fill(cells, 3 * count, 3 * BLOCK, 0);
        if (packKeys(cells) >>> in.levels != 0) {
            return false;
        }
        if (in.tableLevels == 0) {
            Arrays.fill(nodes, in.node(0, 0, 0));
        } else {
            findNodes(in.tableLevels);
            gather(in, offsets, nodes);
        }
        findReferences();
        gather(in, offsets, references);
        findWords();
        gather(in, offsets, values);
        findEntries(values);
        gather(in, offsets, values);
        finish(values);
        return true;
    }

    /** Returns all the bits that any coordinate has. */
    private int packKeys(int[] cells) {
        VectorMask<Integer> second = VectorMask.fromLong(INTS, FROM_SECOND);
        VectorMask<Integer> third = VectorMask.fromLong(INTS, FROM_THIRD);
        IntVector order = IntVector.fromArray(INTS, EVERY_THIRD, 0);
        IntVector all = IntVector.zero(INTS);
        for (int i = 0; i < BLOCK; i += LANES) {
            IntVector key = IntVector.zero(INTS);
            for (int axis = 0; axis < 3; axis++) {
                IntVector coordinates = IntVector.fromArray(INTS, cells, 3 * i + axis)
                        .blend(IntVector.fromArray(INTS, cells, 3 * i + axis + LANES), second)
                        .blend(IntVector.fromArray(INTS, cells, 3 * i + axis + 2 * LANES), third);
                all = all.or(coordinates);
                key = key.lanewise(LSHL, 10).or(coordinates);
            }
            order.selectFrom(key).intoArray(keys, i);
        }
        return all.reduceLanes(VectorOperators.OR);
    }

    @OutOfLine
    private static void gather(Encoding in, int[] from, int[] to) {
        long bytes = Raw.centred(in.address);
        for (int i = 0; i < BLOCK; i++) {
            to[i] = Encoding.plainInt(bytes, from[i]);
        }
    }

    private void findNodes(int tableLevels) {
        for (int i = 0; i < BLOCK; i += LANES) {
            IntVector key = IntVector.fromArray(INTS, keys, i);
            IntVector column = key.lanewise(LSHR, 25)
                    .lanewise(LSHL, tableLevels)
                    .or(key.lanewise(LSHR, 15).and(15));
            IntVector cube =
                    column.lanewise(LSHL, tableLevels).or(key.lanewise(LSHR, 5).and(15));
            cube.lanewise(LSHL, 2).add(HEADER_BYTES).intoArray(offsets, i);
        }
    }

    private void findReferences() {
        for (int i = 0; i < BLOCK; i += LANES) {
            IntVector key = IntVector.fromArray(INTS, keys, i);
            IntVector node = IntVector.fromArray(INTS, nodes, i);
            IntVector childBytes = key.lanewise(LSHR, 17)
                    .and(192)
                    .or(key.lanewise(LSHR, 9).and(48))
                    .or(key.lanewise(LSHR, 1).and(12));
            childBytes
                    .and(node.and(1).neg())
                    .add(node.lanewise(LSHR, 1))
                    .add(REFERENCES)
                    .intoArray(offsets, i);
        }
    }

    /** Leaves the offset of each brick's voxels in place of its node, and the field's first bit and length in the fields. */
    private void findWords() {
        for (int i = 0; i < BLOCK; i += LANES) {
            IntVector key = IntVector.fromArray(INTS, keys, i);
            IntVector reference = IntVector.fromArray(INTS, references, i);
            IntVector voxels = IntVector.fromArray(INTS, nodes, i)
                    .lanewise(LSHR, 1)
                    .add(reference.lanewise(VectorOperators.ASHR, OFFSET_SHIFT));
            // The raw flag is 16, so half of it is the 8 bits of a byte.
            IntVector rawBits = reference
                    .and(Format.RAW)
                    .lanewise(LSHR, 1)
                    .lanewise(LSHL, reference.lanewise(LSHR, 5).and(3));
            IntVector bits = reference.and(15).or(rawBits);
            IntVector bit = key.lanewise(LSHR, 17)
                    .and(56)
                    .or(key.lanewise(LSHR, 10).and(7))
                    .mul(bits);
            voxels.add(bit.and(-32)).add(key.and(7).lanewise(LSHL, 2)).intoArray(offsets, i);
            voxels.intoArray(nodes, i);
            bit.and(31).or(bits.lanewise(LSHL, 5)).intoArray(fields, i);
        }
    }

    /** Each load ends with its palette entry. A raw brick has its value already, and loads from its voxels' start. */
    private void findEntries(int[] words) {
        for (int i = 0; i < BLOCK; i += LANES) {
            IntVector reference = IntVector.fromArray(INTS, references, i);
            IntVector place = IntVector.fromArray(INTS, fields, i);
            IntVector bits = place.lanewise(LSHR, 5);
            // Shifts count modulo 32, so a whole word's mask needs its own term.
            IntVector mask =
                    IntVector.broadcast(INTS, 1).lanewise(LSHL, bits).sub(1).sub(bits.lanewise(LSHR, 5));
            IntVector field =
                    IntVector.fromArray(INTS, words, i).lanewise(LSHR, place).and(mask);
            IntVector isIndex = reference.lanewise(LSHR, 4).and(1).sub(1);
            IntVector back = field.and(isIndex)
                    .lanewise(LSHL, reference.lanewise(LSHR, 5).and(3));
            IntVector.fromArray(INTS, nodes, i).sub(back).sub(Integer.BYTES).intoArray(offsets, i);
            field.intoArray(fields, i);
        }
    }

    private void finish(int[] values) {
        for (int i = 0; i < BLOCK; i += LANES) {
            IntVector reference = IntVector.fromArray(INTS, references, i);
            IntVector spareBits = IntVector.broadcast(INTS, -Byte.SIZE)
                    .lanewise(LSHL, reference.lanewise(LSHR, 5).and(3));
            IntVector.fromArray(INTS, values, i)
                    .lanewise(LSHR, spareBits)
                    .blend(
                            IntVector.fromArray(INTS, fields, i),
                            reference.and(Format.RAW).compare(VectorOperators.NE, 0))
                    .intoArray(values, i);
        }
    }
}
