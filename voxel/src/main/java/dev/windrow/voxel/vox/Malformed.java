package dev.windrow.voxel.vox;

/** What is wrong with a file, on its way to the one place that knows the file's name. */
final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed(String cause) {
        super(cause);
    }
}
