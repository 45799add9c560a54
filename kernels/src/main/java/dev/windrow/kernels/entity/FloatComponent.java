package dev.windrow.kernels.entity;

import dev.windrow.kernels.internal.Scalars;
import dev.windrow.runtime.internal.InlinedLate;
import dev.windrow.runtime.memory.FloatField;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.ValueLayout;

// One master serves all six primitive types: see variants.xml.

/** A component, or a field of a struct, that is one {@code float}. {@link Component} says which threads may call it. */
public final class FloatComponent extends Component {
    private static final int BYTES = (int) ValueLayout.JAVA_FLOAT.byteSize();

    private FloatComponent(Entities entities, String name) {
        super(entities, name, BYTES);
    }

    private FloatComponent(StructComponent struct, int offset) {
        super(struct, offset);
    }

    public static FloatComponent of(Entities entities, String name) {
        return new FloatComponent(entities, name);
    }

    public static FloatComponent field(StructComponent struct, String name) {
        return field(struct, PathElement.groupElement(name));
    }

    /** Returns a field inside a nested struct or sequence. */
    public static FloatComponent field(StructComponent struct, PathElement... path) {
        var _ = FloatField.of(struct.shape, path); // Refuses a field of another type.
        return new FloatComponent(struct, (int) struct.layout().byteOffset(path));
    }

    public float get(Rows rows, int row) {
        return Scalars.toFloat(attribute.get(rows.cursor, row, BYTES));
    }

    public void set(Rows rows, int row, float value) {
        attribute.set(rows.cursor, row, BYTES, Scalars.bitsOf(value));
    }

    @InlinedLate
    public float get(long entity) {
        return Scalars.toFloat(attribute.get(entity, 0, BYTES));
    }

    @InlinedLate
    public void set(long entity, float value) {
        attribute.set(entity, BYTES, Scalars.bitsOf(value));
    }

    /** Records a command that sets the value, and first adds the component if the entity lacks it. */
    public void set(CommandBuffer commands, long entity, float value) {
        commands.logFor(this).set(entity, attribute, BYTES, Scalars.bitsOf(value));
    }
}
