package dev.windrow.voxel.vox;

/** The colours of a file that has no palette. */
final class DefaultPalette {
    private static final int OPAQUE = 0xFF00_0000;

    private DefaultPalette() {}

    /** A 6×6×6 colour cube from white down, without black, and then ramps of red, green, blue and grey. */
    static int[] colors() {
        var colors = new int[256];
        int index = 1;
        for (int step = 6 * 6 * 6 - 1; step > 0; step--) {
            colors[index++] = OPAQUE | 0x33 * ((step / 36) << 16 | step / 6 % 6 << 8 | step % 6);
        }
        for (int hue : new int[] {0x11_0000, 0x00_1100, 0x00_0011, 0x11_1111}) {
            for (int level = 14; level > 0; level--) {
                if (level % 3 != 0) {
                    colors[index++] = OPAQUE | hue * level;
                }
            }
        }
        return colors;
    }
}
