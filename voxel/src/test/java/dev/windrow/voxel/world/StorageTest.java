package dev.windrow.voxel.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.runtime.memory.Allocator;
import dev.windrow.voxel.chunk.Chunk;
import dev.windrow.voxel.octree.VoxelFilter;
import dev.windrow.voxel.storage.Codec;
import dev.windrow.voxel.storage.StorageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageTest {
    private static final String FIRST_FILE = "lod0/0_0_0.wrr";

    @TempDir
    Path folder;

    private StreamedWorld.Builder stored() {
        return StreamedWorld.builder().chunkSide(16).directory(folder);
    }

    private static void stripes(StreamedWorld world, int chunk) {
        for (int y = 0; y < 16; y++) {
            world.fillBox(0, 16L * chunk, y, 0, 16L * chunk + 16, y + 1, 16, 100 * chunk + y);
        }
    }

    private static void assertStripes(StreamedWorld world, int chunk) {
        for (int y = 0; y < 16; y++) {
            assertThat(world.count(
                            16L * chunk, y, 0, 16L * chunk + 16, y + 1, 16, VoxelFilter.equalTo(100 * chunk + y)))
                    .isEqualTo(256);
        }
    }

    private Path savedFile() {
        try (var world = stored().open()) {
            stripes(world, 0);
        }
        return folder.resolve(FIRST_FILE);
    }

    @Test
    void chunksOfAnyCodecAreReadWhateverTheChoice() throws IOException {
        var sizes = new ArrayList<Long>();
        for (Codec codec : Codec.values()) {
            try (var world = stored().codec(codec, codec.highestLevel()).open()) {
                stripes(world, 8 * sizes.size());
            }
            sizes.add(Files.size(folder.resolve("lod0/" + sizes.size() + "_0_0.wrr")));
        }
        try (var world = stored().codec(Codec.NONE).open()) {
            IntStream.range(0, 4).forEach(codec -> assertStripes(world, 8 * codec));
        }
        assertThat(sizes.subList(1, 4)).allMatch(size -> size < sizes.getFirst() - 200);
        assertThatThrownBy(() -> stored().codec(Codec.DEFLATE, 10)).hasMessageContaining("0 to 9");
    }

    /** The fixture has one chunk for each codec, and one more in level of detail 1. */
    @Test
    void aWorldOfFormatVersion1Opens() throws IOException {
        Path fixture = Path.of("src/test/resources/world-v1");
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(fixture.relativize(file)));
            }
        }
        try (var world = stored().channels(2).valueBytes(2).lods(2).open()) {
            IntStream.range(0, 4).forEach(chunk -> assertStripes(world, chunk));
            assertThat(world.get(1, -1, 1L << 40, 5)).isEqualTo(65_535);
            assertStripes(world.lod(1), 1);
        }
    }

    @Test
    void aMissingCodecNamesItsDependency() throws Exception {
        try (var world = stored().codec(Codec.BROTLI).open()) {
            stripes(world, 0);
        }
        assertThat(Child.run(Child.classPathWithout("brotli4j"), "get", folder))
                .contains("com.aayushatharva.brotli4j:brotli4j", "0_0_0.wrr");
    }

    @Test
    void aDamagedFileIsNamedAndNeverReadAsAirOrOverwritten() throws IOException {
        Path file = savedFile();
        byte[] whole = Files.readAllBytes(file);
        var damages = new ArrayList<Map.Entry<byte[], String>>();
        for (int size : new int[] {0, 3, 100, whole.length - 1}) {
            damages.add(Map.entry(Arrays.copyOf(whole, size), "truncated"));
        }
        damages.add(Map.entry(Arrays.copyOf(whole, whole.length + 1), "corrupt"));
        for (int index : new int[] {0, 3, 5, 37, 2000, whole.length - 30, whole.length - 1}) {
            byte[] changed = whole.clone();
            changed[index]++;
            damages.add(Map.entry(
                    changed,
                    index == 0
                            ? "does not start"
                            : index == 3 ? "version 2, and this release reads version 1" : "checksum"));
        }
        for (var damage : damages) {
            Files.write(file, damage.getKey());
            try (var memory = Allocator.persistent();
                    var world = stored().open()) {
                assertThatThrownBy(() -> world.get(0, 0, 0, 0))
                        .isInstanceOf(StorageException.class)
                        .hasMessageContainingAll("0_0_0.wrr", damage.getValue());
                world.setChunk(0, 0, 0, Chunk.empty(memory, 4, 1, 4));
                assertThatThrownBy(world::saveAll).hasMessageContainingAll("0_0_0.wrr", damage.getValue());
                assertThat(file).hasBinaryContent(damage.getKey());
                Files.delete(file);
            }
        }
    }

    @Test
    void aMisplacedFileIsRefused() throws IOException {
        Path file = savedFile();
        try (var world = stored().lods(2).open()) {
            Files.copy(file, folder.resolve("lod0/1_0_0.wrr"));
            Files.copy(file, folder.resolve("lod1/0_0_0.wrr"));
            assertThatThrownBy(() -> world.get(0, 128, 0, 0)).hasMessageContainingAll("1_0_0.wrr", "misplaced");
            assertThatThrownBy(() -> world.lod(1).get(0, 0, 0, 0)).hasMessageContainingAll("lod1", "misplaced");
        }
    }

    @Test
    void aLengthFieldCannotCauseAHugeAllocation() throws IOException {
        Path file = savedFile();
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int chunk = 36 + 4 * 512;
        bytes.putInt(chunk + 32, Integer.MAX_VALUE);
        var crc = new CRC32();
        crc.update(bytes.array(), chunk, bytes.limit() - chunk - 4);
        Files.write(file, bytes.putInt(bytes.limit() - 4, (int) crc.getValue()).array());
        try (var world = stored().open()) {
            assertThatThrownBy(() -> world.get(0, 0, 0, 0))
                    .hasMessageContaining("expand to 2147483647, of at most 16416");
        }
    }

    @Test
    void anotherShapeOrANewerFormatIsRefused() throws IOException {
        savedFile();
        assertThatThrownBy(() -> stored().chunkSide(32).open()).hasMessageContainingAll("side 16", "side 32");
        assertThatThrownBy(() -> stored().channels(3).open()).hasMessageContainingAll("1 channels", "3 channels");
        assertThatThrownBy(() -> stored().valueBytes(2).open()).hasMessageContainingAll("4-byte", "2-byte");

        Path description = folder.resolve("world.wrw");
        byte[] bytes = Files.readAllBytes(description);
        bytes[3] = 2;
        Files.write(description, bytes);
        assertThatThrownBy(() -> stored().open()).hasMessageContainingAll("world.wrw", "version 2", "version 1");
        Files.delete(description);
        assertThatThrownBy(() -> stored().open()).hasMessageContainingAll("world.wrw", "missing");
    }

    @Test
    void aSecondWriterIsRefusedAndTheFirstKeepsItsLock() throws Exception {
        try (var _ = stored().open()) {
            assertThatThrownBy(
                            () -> stored().directory(folder.resolve("lod0/..")).open())
                    .hasMessageContaining("already open in this process");
            assertThat(Child.run(Child.CLASS_PATH, "get", folder)).contains("already open in another process");
        }
        stored().open().close();
    }

    @Test
    void aFailedSaveIsReportedAndTheNextOneWritesTheChunk() throws IOException {
        StreamedWorld world = stored().open();
        stripes(world, 0);
        Path obstacle = Files.createDirectory(folder.resolve("lod0/saving.tmp"));

        for (Runnable save : List.<Runnable>of(
                world::saveAll, () -> world.unloadChunk(0, 0, 0), () -> world.setMaxResidentBytes(0), world::close)) {
            assertThatThrownBy(save::run).isInstanceOf(StorageException.class).hasMessageContaining("0_0_0.wrr");
            assertThat(world.state(0, 0, 0)).isEqualTo(ChunkState.DIRTY);
        }
        Files.delete(obstacle);
        world.close();
        try (var reopened = stored().open()) {
            assertStripes(reopened, 0);
        }
    }

    @Test
    void anInterruptNeitherBreaksASaveNorIsLost() {
        Thread.currentThread().interrupt();
        savedFile();
        assertThat(Thread.interrupted()).isTrue();
        try (var world = stored().open()) {
            assertStripes(world, 0);
        }
    }

    @Test
    void aSaveForcesTheFileAndThenItsFolder(@TempDir Path recordings) throws IOException {
        Path events = recordings.resolve("save.jfr");
        try (var world = stored().open();
                var recording = new Recording()) {
            stripes(world, 0);
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            world.saveAll();
            recording.stop();
            recording.dump(events);
        }
        assertThat(RecordingFile.readAllEvents(events).stream()
                        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
                        .map(event ->
                                Path.of(event.getString("path")).getFileName().toString()))
                .containsExactly("saving.tmp", "lod0");
    }
}
