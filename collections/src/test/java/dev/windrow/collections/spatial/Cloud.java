package dev.windrow.collections.spatial;

import java.util.Random;

/** Shapes of point clouds, within about 0 to 100. */
enum Cloud {
    UNIFORM,
    CLUSTERED,
    LATTICE,
    LINE,
    PLANE,
    OUTLIER,
    DUPLICATES,
    EXPONENTS;

    float[] points(int count, Random random) {
        var xyz = new float[3 * count];
        for (int i = 0; i < xyz.length; i++) {
            int axis = i % 3;
            xyz[i] = switch (this) {
                case UNIFORM -> 100 * random.nextFloat();
                case CLUSTERED ->
                    10 + (i / 3 % 5 * (7 + 3 * axis)) % 80 + (float) random.nextGaussian() / (1 + i / 3 % 5 * 40);
                case LATTICE -> 8 * random.nextInt(12);
                case LINE -> axis == 1 ? 100 * random.nextFloat() : 5;
                case PLANE -> axis == 2 ? 0 : 100 * random.nextFloat();
                case OUTLIER -> i < 3 ? 1e18f : random.nextFloat();
                case DUPLICATES -> 50 * random.nextInt(2);
                case EXPONENTS -> Math.scalb(random.nextFloat() - 0.5f, random.nextInt(-149, 59));
            };
        }
        return xyz;
    }
}
