package dev.windrow.runtime.memory;

// One master serves all six primitive types: see variants.xml.

/** An array or a list of {@code float}. The container behind it says which threads may call it. */
public interface FloatSequence extends Sequence {
    float get(int index);

    void set(int index, float value);

    /** Overwrites {@code count} values, from index {@code start} on. */
    void copyFrom(float[] source, int sourceStart, int start, int count);

    /** Copies out {@code count} values, from index {@code start} on. */
    void copyTo(int start, float[] target, int targetStart, int count);

    default float[] toArray() {
        var values = new float[length()];
        copyTo(0, values, 0, values.length);
        return values;
    }
}
