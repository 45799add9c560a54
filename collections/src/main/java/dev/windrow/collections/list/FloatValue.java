package dev.windrow.collections.list;

// One master serves all six primitive types: see variants.xml.

/** A parameter of a ready-made job: a constant, or a {@link FloatCell} that is read each time the job starts. Any thread may use a constant. */
public sealed interface FloatValue extends Value permits FloatCell, FloatValue.Constant {
    float get();

    static FloatValue of(float value) {
        return new Constant(value);
    }

    /** A value that never changes, so any thread may use it. */
    record Constant(float get) implements FloatValue {}
}
