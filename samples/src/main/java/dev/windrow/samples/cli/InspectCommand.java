package dev.windrow.samples.cli;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.voxel.octree.Octree;
import dev.windrow.voxel.vox.VoxScene;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "inspect", description = "Print the size of a MagicaVoxel scene, and of its octree.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
final class InspectCommand implements Callable<Integer> {
    private static final int MOST_LEVELS = 9;
    private static final int CHUNK_LEVELS = 5;

    @Parameters(paramLabel = "FILE.vox", description = "The scene.")
    Path file;

    @Override
    public Integer call() throws IOException {
        VoxScene scene = VoxScene.read(file);
        System.out.println("voxels: " + scene.voxelCount());
        System.out.println("extent: " + scene.sizeX() + "x" + scene.sizeY() + "x" + scene.sizeZ());
        System.out.println("encoded bytes: " + encodedBytes(scene));
        return 0;
    }

    /** A scene that is too large for one octree counts as its occupied chunks. */
    private static long encodedBytes(VoxScene scene) {
        try (var memory = Allocator.persistent()) {
            if (scene.levels() <= MOST_LEVELS) {
                return scene.encode(memory, scene.levels()).encodedSize();
            }
            long bytes = 0;
            for (VoxScene.Chunk chunk : scene.chunks(CHUNK_LEVELS)) {
                try (Octree octree = scene.encode(memory, CHUNK_LEVELS, chunk)) {
                    bytes += octree.encodedSize();
                }
            }
            return bytes;
        }
    }
}
