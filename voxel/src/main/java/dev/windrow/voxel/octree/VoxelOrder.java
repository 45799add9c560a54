package dev.windrow.voxel.octree;

/** How the voxels of a dense cube follow each other in memory. Any thread may use it. */
public enum VoxelOrder {
    /** {@code (x * side + y) * side + z}. */
    LINEAR,
    /** The bits of x, y and z in turn, with x in bit 0. */
    MORTON,
    /** {@code (z * side + y) * side + x}. */
    X_FASTEST;

    /** Returns where a voxel lies in a cube of side {@code 1 << levels}. */
    public int index(int levels, int x, int y, int z) {
        return switch (this) {
            case LINEAR -> (x << levels | y) << levels | z;
            case MORTON -> spread(x) | spread(y) << 1 | spread(z) << 2;
            case X_FASTEST -> (z << levels | y) << levels | x;
        };
    }

    private static int spread(int coordinate) {
        return Integer.expand(coordinate, 0x0924_9249);
    }
}
