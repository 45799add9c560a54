package dev.windrow.collections.internal.hash;

import static dev.windrow.runtime.internal.Raw.CENTRED;
import static dev.windrow.runtime.internal.Raw.ORDER;

import dev.windrow.runtime.internal.Inlinable;
import dev.windrow.runtime.internal.Raw;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.LongVector;

/** Compares all keys of a bucket in one step. */
final class VectorKeys {
    private VectorKeys() {}

    @Inlinable
    static int wide(long bucket, long key) {
        return (int) LongVector.fromMemorySegment(LongVector.SPECIES_256, CENTRED, Raw.centred(bucket), ORDER)
                .eq(key)
                .toLong();
    }

    @Inlinable
    static int narrow(long bucket, int key) {
        return (int) IntVector.fromMemorySegment(IntVector.SPECIES_256, CENTRED, Raw.centred(bucket), ORDER)
                .eq(key)
                .toLong();
    }
}
