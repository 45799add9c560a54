package dev.windrow.kernels.entity;

import dev.windrow.kernels.internal.Scalars;
import dev.windrow.runtime.internal.InlinedLate;

/** A component that is a 3D vector, laid out as in a {@code Float3Array}. {@link Component} says which threads may call it. */
public final class Float3Component extends Component {
    private Float3Component(Entities entities, String name) {
        super(entities, name, 3 * Float.BYTES);
    }

    public static Float3Component of(Entities entities, String name) {
        return new Float3Component(entities, name);
    }

    // The accessors of rows are not InlinedLate. A kernel is their first caller, and if it is compiled before their
    // bodies have a profile, they stay calls for good.

    public float x(Rows rows, int row) {
        return attribute.getAxis(rows.cursor, row, 0);
    }

    public float y(Rows rows, int row) {
        return attribute.getAxis(rows.cursor, row, 1);
    }

    public float z(Rows rows, int row) {
        return attribute.getAxis(rows.cursor, row, 2);
    }

    public void set(Rows rows, int row, float x, float y, float z) {
        attribute.set(rows.cursor, row, x, y, z);
    }

    @InlinedLate
    public float x(long entity) {
        return Scalars.toFloat(attribute.get(entity, 0, Float.BYTES));
    }

    @InlinedLate
    public float y(long entity) {
        return Scalars.toFloat(attribute.get(entity, Float.BYTES, Float.BYTES));
    }

    @InlinedLate
    public float z(long entity) {
        return Scalars.toFloat(attribute.get(entity, 2 * Float.BYTES, Float.BYTES));
    }

    @InlinedLate
    public void set(long entity, float x, float y, float z) {
        attribute.set(entity, x, y, z);
    }

    /** Records a command that sets the value, and first adds the component if the entity lacks it. */
    public void set(CommandBuffer commands, long entity, float x, float y, float z) {
        commands.logFor(this).set(entity, attribute, x, y, z);
    }
}
