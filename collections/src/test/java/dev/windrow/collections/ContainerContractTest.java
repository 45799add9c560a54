package dev.windrow.collections;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.windrow.collections.list.BitArray;
import dev.windrow.collections.list.DoubleReduction;
import dev.windrow.collections.list.Float3List;
import dev.windrow.collections.list.FloatCell;
import dev.windrow.collections.list.IntList;
import dev.windrow.collections.map.IntDoubleMap;
import dev.windrow.collections.map.LongLongMap;
import dev.windrow.collections.map.LongSet;
import dev.windrow.collections.map.MultiMap;
import dev.windrow.collections.map.StructMap;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.collections.spatial.Neighbors;
import dev.windrow.collections.spatial.PairList;
import dev.windrow.collections.spatial.Queries;
import dev.windrow.collections.spatial.Search;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobFailedException;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.Float3Array;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** What the guard and the allocators promise, for every container. */
@ParameterizedClass
@MethodSource("kinds")
class ContainerContractTest<C extends Container> {
    record Kind<C extends Container>(Function<Allocator, C> make, Consumer<C> read, Consumer<C> write) {}

    private final Allocator memory = Allocator.frame();
    private final JobSystem jobs = JobSystem.start(1);
    private final C container;
    private final Runnable read;
    private final Runnable write;
    private final boolean onlyJobsWrite;

    ContainerContractTest(Kind<C> kind) {
        container = kind.make().apply(memory);
        container.named("subject");
        read = () -> kind.read().accept(container);
        write = () -> kind.write().accept(container);
        onlyJobsWrite = kind.write() == null;
    }

    static Stream<Kind<?>> kinds() {
        MemorySegment word = MemorySegment.ofArray(new long[1]);
        return Stream.of(
                new Kind<IntList>(IntList::allocate, IntList::length, list -> list.add(1)),
                new Kind<Float3List>(Float3List::allocate, Float3List::toArray, list -> list.resize(100)),
                new Kind<BitArray>(
                        memory -> BitArray.allocate(memory, 9), bits -> bits.get(8), bits -> bits.set(8, true)),
                new Kind<FloatCell>(FloatCell::allocate, FloatCell::get, cell -> cell.set(1)),
                new Kind<DoubleReduction>(DoubleReduction::sum, DoubleReduction::get, sum -> sum.add(1)),
                new Kind<LongLongMap>(
                        memory -> LongLongMap.allocate(memory, 9),
                        map -> map.getOrDefault(1, 0),
                        map -> map.upsert(1, 2)),
                new Kind<IntDoubleMap>(
                        memory -> IntDoubleMap.allocate(memory, 9), IntDoubleMap::first, IntDoubleMap::clear),
                new Kind<LongSet>(memory -> LongSet.allocate(memory, 9), set -> set.contains(1), set -> set.remove(1)),
                new Kind<StructMap>(
                        memory -> StructMap.builder()
                                .key(JAVA_LONG)
                                .value(JAVA_LONG)
                                .capacity(9)
                                .allocator(memory)
                                .build(),
                        map -> map.containsKey(word),
                        map -> map.upsert(word, word)),
                new Kind<MultiMap>(MultiMap::allocate, map -> map.count(1), null),
                new Kind<KdTree>(
                        memory -> KdTree.allocate(memory, 9),
                        tree -> tree.nearest(0, 0, 0, new Neighbors()),
                        KdTree::clear),
                new Kind<NeighborTable>(
                        NeighborTable::allocate,
                        NeighborTable::total,
                        table ->
                                withTree((tree, points) -> tree.search(Queries.at(points), Search.kNearest(1), table))),
                new Kind<PairList>(
                        PairList::allocate,
                        PairList::length,
                        pairs -> withTree((tree, _) -> tree.pairsWithin(1, pairs))));
    }

    private static void withTree(BiConsumer<KdTree, Float3Array> use) {
        try (var own = Allocator.persistent()) {
            Float3Array points = Float3Array.allocate(own, 3);
            KdTree tree = KdTree.allocate(own, 3);
            tree.build(points);
            use.accept(tree, points);
        }
    }

    @AfterEach
    void close() {
        jobs.close();
        memory.close();
    }

    private void assertFails(Job.Builder job, Runnable body, String remedy) {
        assertThatExceptionOfType(JobFailedException.class)
                .isThrownBy(() -> jobs.complete(jobs.schedule(job.run(_ -> body.run()))))
                .withMessageContainingAll("'user'", "'subject'", remedy);
    }

    @Test
    void jobsMayDoWhatTheyDeclareAndNoMore() {
        jobs.complete(jobs.schedule(Job.named("user").reads(container).run(_ -> read.run())));
        assertFails(Job.named("user"), read, "reads(...)");
        if (!onlyJobsWrite) {
            jobs.complete(jobs.schedule(Job.named("user").writes(container).run(_ -> write.run())));
            assertFails(Job.named("user"), write, "writes(...)");
            assertFails(Job.named("user").reads(container), write, "writes(...)");
        }
    }

    @Test
    void pendingJobsKeepOthersOut() {
        long reader = jobs.schedule(Job.named("user").reads(container).run(_ -> {}));
        read.run();
        CompletableFuture.runAsync(read, task -> new Thread(task).start()).join();
        assertThatIllegalStateException().isThrownBy(container::close).withMessageContaining("'user'");
        if (!onlyJobsWrite) {
            assertThatIllegalStateException().isThrownBy(write::run).withMessageContaining("'user'");
        }
        jobs.complete(reader);
        jobs.schedule(Job.named("user").writes(container).run(_ -> {}));
        assertThatIllegalStateException().isThrownBy(read::run).withMessageContaining("'user'");
    }

    @Test
    void closingOrRewindingEndsIt() {
        if (!onlyJobsWrite) {
            write.run();
        }
        assertThat(memory.leakReport()).singleElement().asString().contains("'subject'");
        memory.rewind();
        container.close();
        assertThat(container.isOpen()).isFalse();
        assertThat(memory.liveBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(read::run).withMessageContainingAll("'subject'", "closed");
        if (!onlyJobsWrite) {
            assertThatIllegalStateException().isThrownBy(write::run).withMessageContainingAll("'subject'", "closed");
        }
    }
}
