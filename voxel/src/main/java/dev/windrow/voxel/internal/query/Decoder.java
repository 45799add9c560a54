package dev.windrow.voxel.internal.query;

import static dev.windrow.voxel.internal.Format.LARGE_PALETTE;
import static dev.windrow.voxel.internal.Format.NODE_SIDE;
import static dev.windrow.voxel.internal.Format.ROWS;
import static dev.windrow.voxel.internal.Format.SIDE;

import dev.windrow.runtime.internal.Backend;
import dev.windrow.runtime.internal.OutOfLine;
import dev.windrow.runtime.internal.Raw;
import dev.windrow.voxel.internal.Boxes;
import dev.windrow.voxel.internal.BrickValues;
import dev.windrow.voxel.internal.DenseBlock;
import dev.windrow.voxel.internal.Encoding;
import dev.windrow.voxel.internal.Format;
import dev.windrow.voxel.internal.VectorRows;
import dev.windrow.voxel.octree.VoxelOrder;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Writes the voxels of a box to a dense block. */
final class Decoder extends BoxWalk {

    private static final int ROW_BYTES = SIDE * Integer.BYTES;

    private final BrickValues values = new BrickValues();
    private final MemorySegment spare = Arena.ofAuto().allocate((ROWS + 2L) * ROW_BYTES);
    private DenseBlock target = new DenseBlock();
    private long originX;
    private long originY;
    private long originZ;

    Decoder(Query query) {
        super(query);
    }

    void decode(long x0, long y0, long z0, long x1, long y1, long z1, DenseBlock block, long x, long y, long z) {
        target = block;
        originX = x;
        originY = y;
        originZ = z;
        walkChecked(x0, y0, z0, x1, y1, z1);
    }

    @Override
    void restart() {}

    @Override
    boolean visit(Encoding in, int span, long x0, long y0, long z0, long x1, long y1, long z1) {
        int fromX = local(in, x0);
        int fromY = local(in, y0);
        int fromZ = local(in, z0);
        int toX = local(in, x1) + 1;
        int toY = local(in, y1) + 1;
        int toZ = local(in, z1) + 1;
        int shiftX = (int) (x0 - originX) - fromX;
        int shiftY = (int) (y0 - originY) - fromY;
        int shiftZ = (int) (z0 - originZ) - fromZ;
        int firstZ = fromZ & -SIDE;
        int lastZ = toZ - 1 & -SIDE;
        int bricksZ = (lastZ - firstZ) / SIDE + 1;
        boolean inRows = Backend.BEYOND_SSE
                && target.isByAddress
                && target.order == VoxelOrder.LINEAR
                && (target.widthLog == 2 || (target.widthLog < 2 && Backend.MASK_INSTRUCTIONS))
                && BrickValues.canUnpack(in)
                && target.sizeZ >= SIDE;
        boolean inRuns = target.order == VoxelOrder.MORTON
                && BrickValues.canUnpack(in)
                && ((shiftX | shiftY | shiftZ) & SIDE - 1) == 0;
        boolean isCleared = target.isByAddress
                && target.cells == (long) (toX - fromX) * (toY - fromY) * (toZ - fromZ)
                && isMostlyEmpty(in, fromX, fromY, fromZ, toX, toY, toZ);
        if (isCleared) {
            Raw.zero(target.offset(0, 0, 0), target.cells << target.widthLog);
        }
        for (int x = fromX & -SIDE; x < toX; x += SIDE) {
            for (int y = fromY & -SIDE; y < toY; y += SIDE) {
                // The last brick goes first and may spill down. The others may spill up, onto cells that come later.
                for (int i = 0; i < bricksZ; i++) {
                    int z = i == 0 ? lastZ : firstZ + (i - 1) * SIDE;
                    if (isCleared && (in.occupied(in.node(x, y, z)) >>> Format.child(x, y, z) & 1) == 0) {
                        continue;
                    }
                    long box = Boxes.clipped(fromX - x, fromY - y, fromZ - z, toX - x, toY - y, toZ - z, SIDE);
                    long brick = in.brick(x, y, z);
                    boolean spills = !isCleared && (i == 0 ? toZ - fromZ >= SIDE : Math.max(z, fromZ) + SIDE <= lastZ);
                    int room = (spills ? (i == 0 ? toZ : lastZ) : target.sizeZ - shiftZ) - z;
                    if (inRows) {
                        writeRows(in, brick, box, target.offset(x + shiftX, y + shiftY, z + shiftZ), room, spills);
                    } else if (inRuns && box == Boxes.WHOLE_BRICK) {
                        writeRun(in, brick, target.offset(x + shiftX, y + shiftY, z + shiftZ));
                    } else {
                        writeOneByOne(in, brick, box, x + shiftX, y + shiftY, z + shiftZ);
                    }
                }
            }
        }
        return true;
    }

    /** If so, one long store of zeros beats the short rows of the empty bricks. */
    private static boolean isMostlyEmpty(Encoding in, int x0, int y0, int z0, int x1, int y1, int z1) {
        int bricks = 0;
        int occupied = 0;
        for (int x = x0 & -NODE_SIDE; x < x1; x += NODE_SIDE) {
            for (int y = y0 & -NODE_SIDE; y < y1; y += NODE_SIDE) {
                for (int z = z0 & -NODE_SIDE; z < z1; z += NODE_SIDE) {
                    long children =
                            Boxes.children(Boxes.clipped(x0 - x, y0 - y, z0 - z, x1 - x, y1 - y, z1 - z, NODE_SIDE));
                    bricks += Long.bitCount(children);
                    occupied += Long.bitCount(children & in.occupied(in.node(x, y, z)));
                }
            }
        }
        return 2 * occupied < bricks;
    }

    private void writeRows(Encoding in, long brick, long box, long origin, int room, boolean spills) {
        boolean isWhole = Boxes.to(box, 2) - Boxes.from(box, 2) == SIDE;
        if ((spills || isWhole) && Format.isUniform(brick)) {
            VectorRows.fill(BrickValues.paletteValue(in, brick, 0), box, target, origin, room);
            return;
        }
        int[] palette = values.palette(in, brick);
        long words = spare.address() + ROW_BYTES;
        int bits = Format.fieldBits(brick);
        int size = Format.isRaw(brick)
                ? 0
                : Format.indexBits(brick) == Byte.SIZE ? LARGE_PALETTE : Format.paletteSize(brick);
        if (in.isPlain && size <= VectorRows.maxPalette()) {
            words = in.address + Format.voxels(brick);
        } else if (bits != 0) {
            // Unpacked values are laid out as a raw brick of ints.
            int first = Boxes.from(box, 0) * ROWS;
            values.unpack(in, brick, Boxes.from(box, 0), Boxes.to(box, 0));
            MemorySegment.copy(
                    values.ints, first, Raw.ALL, Format.INT, words + 4L * first, Boxes.to(box, 0) * ROWS - first);
            bits = Integer.SIZE;
            size = 0;
        }
        VectorRows.write(words, bits, palette, size, box, target, origin, room, spills);
    }

    private void writeRun(Encoding in, long brick, long offset) {
        if (Format.isUniform(brick)) {
            target.fill(offset, Format.VOXELS, Integer.toUnsignedLong(BrickValues.paletteValue(in, brick, 0)), 0);
        } else {
            values.load(in, brick);
            target.putMortonBrick(offset, values.ints);
        }
    }

    /** The brick's corner is at the given place of the target, which may be outside it. */
    private void writeOneByOne(Encoding in, long brick, long box, int cornerX, int cornerY, int cornerZ) {

        values.load(in, brick);
        if (target.order == VoxelOrder.X_FASTEST) {
            writeAlongX(Format.isUniform(brick), box, cornerX, cornerY, cornerZ);
            return;
        }
        for (int x = Boxes.from(box, 0); x < Boxes.to(box, 0); x++) {
            for (int y = Boxes.from(box, 1); y < Boxes.to(box, 1); y++) {
                long row = target.offset(cornerX + x, cornerY + y, 0);
                int first = BrickValues.index(x, y, 0);
                for (int z = Boxes.from(box, 2); z < Boxes.to(box, 2); z++) {
                    target.put(row + target.alongZ(cornerZ + z), values.low(first + z), values.high(first + z));
                }
            }
        }
    }

    @OutOfLine
    private void writeAlongX(boolean isUniform, long box, int cornerX, int cornerY, int cornerZ) {
        int fromX = Boxes.from(box, 0);
        int count = Boxes.to(box, 0) - fromX;
        for (int z = Boxes.from(box, 2); z < Boxes.to(box, 2); z++) {
            for (int y = Boxes.from(box, 1); y < Boxes.to(box, 1); y++) {
                long row = target.offset(cornerX + fromX, cornerY + y, cornerZ + z);
                int first = BrickValues.index(fromX, y, z);
                if (isUniform) {
                    target.fill(row, count, values.low(0), values.high(0));
                }
                for (int i = 0; !isUniform && i < count; i++) {
                    target.put(
                            row + ((long) i << target.widthLog),
                            values.low(first + i * ROWS),
                            values.high(first + i * ROWS));
                }
            }
        }
    }
}
