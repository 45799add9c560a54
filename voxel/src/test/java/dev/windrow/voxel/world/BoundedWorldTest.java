package dev.windrow.voxel.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.windrow.collections.list.LongList;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.voxel.chunk.Chunk;
import dev.windrow.voxel.chunk.ChunkEditor;
import dev.windrow.voxel.chunk.EditableVoxels;
import dev.windrow.voxel.chunk.StaleCommitException;
import dev.windrow.voxel.chunk.VoxelEdits;
import dev.windrow.voxel.octree.Answer;
import dev.windrow.voxel.octree.Neighborhood;
import dev.windrow.voxel.octree.RayHit;
import dev.windrow.voxel.octree.UnknownRegionException;
import dev.windrow.voxel.octree.VoxelFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BoundedWorldTest {
    private static final VoxelFilter SOLID = VoxelFilter.nonZero();

    private final Allocator memory = Allocator.persistent();
    private final BoundedWorld world =
            BoundedWorld.builder().chunkSide(16).maxChunks(3).open();
    private final RayHit hit = new RayHit();

    @AfterEach
    void close() {
        world.close();
        memory.close();
    }

    private List<String> regions() {
        var regions = new ArrayList<String>();
        world.forEachRegion((x, y, z, levels, state) -> {
            if (state != RegionState.UNLOADED || levels == 20) {
                regions.add(state + " " + List.of(x, y, z) + " " + levels);
            }
        });
        return regions;
    }

    @Test
    void unloadedIsNeverAir() {
        world.markEmpty(0, 0, 0, 0);
        world.set(0, 3, 3, 3, 7);

        assertThatThrownBy(() -> world.get(0, 16, 0, 0))
                .isInstanceOf(UnknownRegionException.class)
                .hasMessageContaining("(16, 0, 0)");
        assertThatThrownBy(() -> world.set(0, 16, 0, 0, 0)).isInstanceOf(UnknownRegionException.class);
        assertThatThrownBy(() -> world.count(0, 0, 0, 17, 9, 9, SOLID)).isInstanceOf(UnknownRegionException.class);
        assertThat(world.tryGet(0, 16, 0, 0, hit)).isFalse();
        assertThat(world.tryGet(0, 3, 3, 3, hit) && hit.value() == 7).isTrue();
        assertThat(world.tryAny(4, 0, 0, 17, 9, 9, SOLID)).isEqualTo(Answer.UNKNOWN);
        assertThat(world.tryAny(4, 0, 0, 16, 9, 9, SOLID)).isEqualTo(Answer.NO);
        assertThat(world.tryAny(0, 0, 0, 99, 99, 99, SOLID)).isEqualTo(Answer.YES);

        world.unload(0, 0, 0, 0);
        assertThat(world.tryGet(0, 3, 3, 3, hit)).isFalse();
        assertThat(regions()).containsExactly("UNLOADED [0, 0, 0] 20");
    }

    @Test
    void anUnknownRegionMattersOnlyIfItCouldHoldTheAnswer() {
        world.markEmpty(0, 0, 0, 0);
        world.set(0, 8, 8, 8, 1);

        assertThat(world.tryRaycast(0, 8, 8, 0, 0.5f, 0.5f, 1, 0, 0, 99, SOLID, hit))
                .isEqualTo(Answer.YES);
        assertThat(world.tryRaycast(0, 9, 8, 0, 0.5f, 0.5f, 1, 0, 0, 15, SOLID, hit))
                .isEqualTo(Answer.NO);
        assertThat(world.tryRaycast(0, 9, 8, 0, 0.5f, 0.5f, 1, 0, 0, 16, SOLID, hit))
                .isEqualTo(Answer.UNKNOWN);
        assertThat(world.tryNearest(11, 8, 8, 0.5f, 0.5f, 0.5f, 99, SOLID, hit)).isEqualTo(Answer.YES);
        assertThat(world.tryNearest(12, 8, 8, 0.5f, 0.5f, 0.5f, 99, SOLID, hit)).isEqualTo(Answer.UNKNOWN);
        assertThat(world.tryNearest(-4, -4, 100, 0.5f, 0.5f, 0.5f, 5, SOLID, hit))
                .isEqualTo(Answer.NO);
        assertThat(world.tryNearest(-4, -4, 100, 0.5f, 0.5f, 0.5f, 6, SOLID, hit))
                .isEqualTo(Answer.UNKNOWN);
        assertThat(world.trySweep(0, 8, 8, 0, 0, 0, 1, 1, 1, 40, 0, 0, SOLID, hit))
                .isEqualTo(Answer.YES);
        assertThat(world.trySweep(0, 9, 8, 0, 0, 0, 1, 1, 1, 40, 0, 0, SOLID, hit))
                .isEqualTo(Answer.UNKNOWN);
        Neighborhood window = Neighborhood.allocate(memory, 8);
        assertThat(window.tryMoveTo(world, 0, 12, 8, 8)).isTrue();
        assertThat(window.tryMoveTo(world, 0, 13, 8, 8)).isFalse();
        assertThatThrownBy(() -> window.get(12, 8, 8)).hasMessageContaining("empty");
    }

    @Test
    void likeSiblingsCollapseAndZerosTakeNoSlot() {
        for (int i = 0; i < 8; i++) {
            world.setChunk(2 + i % 2, i / 2 % 2, i / 4, Chunk.empty(memory, 4, 1, 4));
        }
        world.set(0, 40, 0, 0, 0);
        assertThat(regions()).containsExactly("EMPTY [2, 0, 0] 1");

        world.set(0, 40, 0, 0, 5);
        assertThat(regions()).hasSize(8).contains("LOADED [2, 0, 0] 0");
        world.set(0, 40, 0, 0, 0);
        assertThat(world.repackage(9)).isOne();
        assertThat(regions()).containsExactly("EMPTY [2, 0, 0] 1");
        assertThat(world.residentBytes()).isZero();
    }

    @Test
    void queriesSkipTheEmptyRegionsOfTheDeepestWorld() {
        long far = world.side() - 1;
        world.markEmpty(0, 0, 0, 20);
        world.set(0, far, far, far, 9);

        assertThat(far).isEqualTo((1 << 24) - 1);
        assertThat(world.count(0, 0, 0, far + 1, far + 1, far + 1, SOLID)).isOne();
        assertThat(world.nearest(0, 0, 0, Float.POSITIVE_INFINITY, SOLID, hit) && hit.x() == far)
                .isTrue();
        assertThat(world.raycast(0, far, far, 0, 0.5f, 0.5f, 1, 0, 0, Float.POSITIVE_INFINITY, SOLID, hit))
                .isTrue();
        assertThat(hit.distance()).isEqualTo((float) far);
        assertThat(world.probe(0, 0, 0, 0, hit)).isEqualTo(1 << 23);
        assertThatThrownBy(() -> world.get(0, far + 1, 0, 0)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    @Test
    void runningOutOfSlotsChangesNothing() {
        world.markEmpty(0, 0, 0, 3);
        world.fillBox(0, 0, 0, 0, 20, 1, 1, 1);
        List<String> before = regions();
        long revision = world.revision();
        VoxelEdits edits = VoxelEdits.allocate(memory);
        IntStream.range(0, 4).forEach(chunk -> edits.add(0, 16L * chunk, 0, 0, 2));

        assertThatThrownBy(() -> world.fillBox(0, 0, 0, 0, 60, 1, 1, 2)).hasMessageContaining("room for 3 chunks");
        assertThatThrownBy(() -> world.apply(edits)).hasMessageContaining("room for 3 chunks");
        assertThat(regions()).isEqualTo(before);
        assertThat(world.revision()).isEqualTo(revision);
        assertThat(world.get(0, 0, 0, 0)).isOne();

        world.set(0, 32, 0, 0, 1);
        assertThatThrownBy(() -> world.set(0, 48, 0, 0, 1)).hasMessageContaining("is full");
        assertThat(world.state(3, 0, 0)).isEqualTo(RegionState.EMPTY);
    }

    @Test
    void itListsEachPendingAndEachChangedChunkOnce() {
        LongList chunks = LongList.allocate(memory);
        world.markEmpty(0, 0, 0, 2);
        world.set(0, 40, 0, 0, 1);
        long revision = world.revision();
        for (int i = 0; i < 5; i++) {
            world.set(0, 16 + i, 0, 0, 1);
            world.set(0, i, 16, 0, 1);
        }
        world.set(0, 16, 1, 0, 1);

        assertThat(world.changedSince(revision, chunks)).isTrue();
        assertThat(chunks.toArray()).containsExactly(0, 1, 0, 1, 0, 0);
        assertThat(List.of(world.pendingChunks(), world.repackage(2), world.pendingChunks()))
                .containsExactly(3, 2, 1);

        revision = world.revision();
        world.unload(2, 0, 0, 1);
        world.changedSince(revision, chunks);
        assertThat(chunks.toArray()).containsExactly(2, 0, 0);
    }

    @Test
    void aHotEditorCommitsUnlessTheChunkHasChanged() {
        world.markEmpty(0, 0, 0, 1);
        ChunkEditor editor = world.edit(memory, 1, 0, 0);
        editor.set(0, 2, 2, 2, 5);
        assertThat(world.get(0, 18, 2, 2)).isZero();
        world.commit(1, 0, 0, editor);
        assertThat(world.get(0, 18, 2, 2)).isEqualTo(5);

        editor.set(0, 3, 3, 3, 6);
        world.set(0, 16, 0, 0, 7);
        assertThatThrownBy(() -> world.commit(1, 0, 0, editor)).isInstanceOf(StaleCommitException.class);
        assertThat(List.of(world.get(0, 16, 0, 0), world.get(0, 19, 3, 3), editor.get(0, 3, 3, 3)))
                .containsExactly(7, 0, 6);
        assertThatThrownBy(() -> world.setChunk(0, 0, 0, Chunk.empty(memory, 5, 1, 4)))
                .hasMessageContainingAll("side 32", "side 16");
    }

    /** Each writer moves a voxel between two chunks, so there is always one for each. */
    @Test
    void readersSeeWholeWriteScopes() throws Exception {
        world.markEmpty(0, 0, 0, 1);
        world.fillBox(0, 0, 0, 0, 1, 2, 1, 1);
        IntConsumer writer = row -> {
            for (int step = 1; step <= 2000; step++) {
                try (var _ = world.writing()) {
                    world.set(0, 16L * (step % 2), row, 0, 1);
                    world.set(0, 16L * (1 - step % 2), row, 0, 0);
                    world.repackage(step % 3);
                }
            }
        };
        Runnable reader = () -> {
            for (int read = 0; read < 4000; read++) {
                assertThat(world.count(0, 0, 0, 32, 2, 1, SOLID)).isEqualTo(2);
                try (var _ = world.reading()) {
                    assertThat(world.get(0, 0, 0, 0) + world.get(0, 16, 0, 0)).isOne();
                }
            }
        };
        try (var threads = Executors.newCachedThreadPool()) {
            List<Future<?>> others =
                    List.of(threads.submit(() -> writer.accept(1)), threads.submit(reader), threads.submit(reader));
            writer.accept(0);
            for (Future<?> other : others) {
                other.get();
            }
        }
    }

    /** The owner takes no lock at first, so each round has a new world for a second thread to arrive at. */
    @Test
    void theFirstOtherThreadWaitsForTheOwner() throws Exception {
        for (int round = 0; round < 100; round++) {
            try (BoundedWorld fresh = BoundedWorld.builder().chunkSide(8).open()) {
                fresh.markEmpty(0, 0, 0, 2);
                Future<Long> other =
                        CompletableFuture.supplyAsync(() -> fresh.count(1, 1, 1, 31, 31, 31, VoxelFilter.equalTo(1)));
                for (int value = 0; !other.isDone(); value++) {
                    fresh.fillBox(0, 1, 1, 1, 31, 31, 31, 1 + value % 2);
                }
                assertThat(other.get()).isIn(0L, 27_000L);
            }
        }
    }

    @Test
    void aReadScopeRefusesWrites() {
        world.markEmpty(0, 0, 0, 0);
        EditableVoxels.Scope scope = world.reading();
        assertThatThrownBy(() -> world.set(0, 0, 0, 0, 1)).hasMessageContaining("Use writing()");
        scope.close();
        assertThatThrownBy(scope::close).hasMessageContaining("once");
        world.set(0, 0, 0, 0, 1);
    }
}
