package dev.windrow.runtime.memory;

import dev.windrow.runtime.internal.Raw;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;

/**
 * An off-heap array of structs, read and written through typed fields. {@link Container} says which threads may call
 * it.
 *
 * {@snippet :
 * var layout = MemoryLayout.structLayout(JAVA_FLOAT.withName("mass"), JAVA_INT.withName("team"));
 * var bodies = StructArray.allocate(memory, layout, 1000);
 * var mass = FloatField.of(bodies, "mass");
 * mass.set(7, 2.5f);
 * }
 */
public final class StructArray extends NativeArray {
    static final int MAX_STRUCT_BYTES = 1 << 24;

    private final MemoryLayout layout;

    private StructArray(Allocator allocator, MemoryLayout layout, int length) {
        super(allocator, StructArray.class, length, strideOf(layout));
        this.layout = layout;
    }

    private StructArray(MemorySegment segment, MemoryLayout layout) {
        super(segment, StructArray.class, strideOf(layout));
        this.layout = layout;
    }

    private StructArray(StructArray parent, int start, int end) {
        super(parent, start, end);
        this.layout = parent.layout;
    }

    /** Returns an array of zeroed structs, {@code layout.byteSize()} apart. */
    public static StructArray allocate(Allocator allocator, MemoryLayout layout, int length) {
        return new StructArray(allocator, layout, length);
    }

    /** Returns an array over memory that stays the caller's. Jobs can use it unless its arena is confined. */
    public static StructArray wrap(MemorySegment segment, MemoryLayout layout) {
        return new StructArray(segment, layout);
    }

    @Override
    public StructArray named(String name) {
        super.named(name);
        return this;
    }

    public MemoryLayout layout() {
        return layout;
    }

    /** Returns elements {@code [start, end)} as an array that shares this one's memory, guard and lifetime. */
    public StructArray slice(int start, int end) {
        return new StructArray(this, start, end);
    }

    /** Returns where the field at {@code path} is in element 0, after checking that it has the given type. */
    long fieldBase(ValueLayout type, PathElement... path) {
        MemoryLayout field = layout;
        for (PathElement step : path) {
            // select refuses a fixed index into a sequence, which byteOffset checks below.
            field = field instanceof SequenceLayout sequence ? sequence.elementLayout() : field.select(step);
        }
        if (!(field instanceof ValueLayout value) || value.carrier() != type.carrier() || value.order() != Raw.ORDER) {
            throw new IllegalArgumentException("%s of %s is %s, not a %s in native byte order"
                    .formatted(Arrays.toString(path), this, field, type.carrier()));
        }
        return base + layout.byteOffset(path);
    }

    private static int strideOf(MemoryLayout layout) {
        if (layout.byteSize() < 1 || layout.byteSize() > MAX_STRUCT_BYTES) {
            throw new IllegalArgumentException("A struct takes 1 to " + MAX_STRUCT_BYTES + " bytes, but " + layout
                    + " takes " + layout.byteSize());
        }
        return (int) layout.byteSize();
    }
}
