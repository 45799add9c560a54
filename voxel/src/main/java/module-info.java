import org.jspecify.annotations.NullMarked;

/** The voxel octree and the MagicaVoxel reader. */
@NullMarked
module dev.windrow.voxel {
    requires transitive dev.windrow.collections;
    requires static jdk.incubator.vector;

    exports dev.windrow.voxel.octree;
    exports dev.windrow.voxel.vox;
    exports dev.windrow.voxel.internal to
            dev.windrow.kernels;
}
