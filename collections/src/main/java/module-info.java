import org.jspecify.annotations.NullMarked;

/** Off-heap lists, maps and the KD-tree. */
@NullMarked
module dev.windrow.collections {
    requires transitive dev.windrow.runtime;
    requires static jdk.incubator.vector;

    exports dev.windrow.collections.list;
    exports dev.windrow.collections.map;
    exports dev.windrow.collections.spatial;
    exports dev.windrow.collections.internal to
            dev.windrow.voxel,
            dev.windrow.kernels;
    exports dev.windrow.collections.internal.array to
            dev.windrow.kernels;
    exports dev.windrow.collections.internal.hash to
            dev.windrow.kernels;
    exports dev.windrow.collections.internal.kd to
            dev.windrow.kernels;
}
