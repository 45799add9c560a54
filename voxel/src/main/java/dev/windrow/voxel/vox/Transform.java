package dev.windrow.voxel.vox;

/** A rotation by quarter turns, perhaps mirrored, and then a translation. Each result axis takes one source axis. */
final class Transform {
    static final Transform IDENTITY = new Transform(new int[] {0, 1, 2}, new int[] {1, 1, 1}, new long[3]);

    private final int[] sourceAxis;
    private final int[] sign;
    private final long[] translation;

    private Transform(int[] sourceAxis, int[] sign, long[] translation) {
        this.sourceAxis = sourceAxis;
        this.sign = sign;
        this.translation = translation;
    }

    /** In the rotation, two bits each give the source axes of x and y, and the next three bits the signs. */
    static Transform of(int rotation, long[] translation) {
        int first = rotation & 3;
        int second = rotation >> 2 & 3;
        if (first == 3 || second == 3 || first == second) {
            throw new Malformed("a transform has the rotation " + rotation + ", which is not one");
        }
        int[] signs = {1 - (rotation >> 3 & 2), 1 - (rotation >> 4 & 2), 1 - (rotation >> 5 & 2)};
        return new Transform(new int[] {first, second, 3 - first - second}, signs, translation);
    }

    /** Returns the transform that applies {@code inner} first, and then this. */
    Transform after(Transform inner) {
        var result = new Transform(new int[3], new int[3], new long[3]);
        for (int axis = 0; axis < 3; axis++) {
            int source = sourceAxis[axis];
            result.sourceAxis[axis] = inner.sourceAxis[source];
            result.sign[axis] = sign[axis] * inner.sign[source];
            result.translation[axis] = translation[axis] + sign[axis] * inner.translation[source];
        }
        return result;
    }

    /** Returns where a model's cell lands along an axis. The pivot is a corner, so a mirrored cell also moves by one. */
    long place(int axis, int[] cell, int[] modelSize) {
        int source = sourceAxis[axis];
        int fromPivot = cell[source] - modelSize[source] / 2;
        return translation[axis] + (sign[axis] > 0 ? fromPivot : -fromPivot - 1);
    }
}
