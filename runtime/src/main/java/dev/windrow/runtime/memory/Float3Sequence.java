package dev.windrow.runtime.memory;

/** An array or a list of 3D vectors. The container behind it says which threads may call it. */
public interface Float3Sequence extends Sequence {
    float x(int index);

    float y(int index);

    float z(int index);

    void set(int index, float x, float y, float z);

    /** Overwrites {@code count} vectors, from index {@code start} on. {@code sourceStart} counts floats. */
    void copyFrom(float[] source, int sourceStart, int start, int count);

    /** Copies out {@code count} vectors as x, y, z, from index {@code start} on. {@code targetStart} counts floats. */
    void copyTo(int start, float[] target, int targetStart, int count);

    default float[] toArray() {
        var xyz = new float[Math.multiplyExact(3, length())];
        copyTo(0, xyz, 0, length());
        return xyz;
    }
}
