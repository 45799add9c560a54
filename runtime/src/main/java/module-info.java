import org.jspecify.annotations.NullMarked;

/** Off-heap memory, the guard and the job system. */
@NullMarked
module dev.windrow.runtime {
    requires static jdk.incubator.vector;
    requires jdk.jfr;
    requires static transitive org.jspecify;
    requires transitive org.agrona;

    exports dev.windrow.runtime;
    exports dev.windrow.runtime.jobs;
    exports dev.windrow.runtime.memory;
    exports dev.windrow.runtime.trace;
    exports dev.windrow.runtime.internal to
            dev.windrow.collections,
            dev.windrow.voxel,
            dev.windrow.kernels;
}
