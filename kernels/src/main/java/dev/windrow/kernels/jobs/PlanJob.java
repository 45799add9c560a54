package dev.windrow.kernels.jobs;

import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.internal.Seat;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a job of a plan. Whatever is not a container, such as a constant or an absent input, needs no declaration. */
final class PlanJob {
    private final String name;
    private Container[] reads = {};
    private Container[] writes = {};

    private PlanJob(String name) {
        this.name = name;
    }

    static PlanJob named(String name) {
        return new PlanJob(name);
    }

    PlanJob reads(@Nullable Object... inputs) {
        reads = only(Container.class, inputs).toArray(Container[]::new);
        return this;
    }

    PlanJob writes(@Nullable Object... outputs) {
        writes = only(Container.class, outputs).toArray(Container[]::new);
        return this;
    }

    /** A step of a job costs more than a small phase. So each single step goes on until it meets a loop worth sharing. */
    Job run(Plan plan) {
        Plan.Phase[] phases = plan.phases().toArray(Plan.Phase[]::new);
        boolean startsWithLoop = phases[0] instanceof Plan.Ranges;
        Stream<Job> steps = IntStream.range(0, phases.length)
                .mapToObj(at -> phases[at] instanceof Plan.Ranges ranges ? shared(ranges) : single(phases, at, at + 1));
        return Job.sequence(
                name,
                Stream.concat(Stream.ofNullable(startsWithLoop ? single(phases, 0, 0) : null), steps)
                        .toArray(Job[]::new));
    }

    /** Runs the phases from one on, and passes over the steps that those from {@code next} on would have been. */
    private Job single(Plan.Phase[] phases, int first, int next) {
        return Job.named(name).reads(reads).writes(writes).run(worker -> {
            int end = Plan.runUnshared(phases, first, worker.seat(), worker.seats());
            Seat.current().shift().skipSteps(end - next);
        });
    }

    /** Plans keep their ranges apart by themselves, and reach the cores of other outputs directly. */
    private Job shared(Plan.Ranges ranges) {
        return Job.named(name)
                .reads(reads)
                .writesUnchecked(only(IndexedContainer.class, writes).toArray(IndexedContainer[]::new))
                .grain(1)
                .forEachRange(ranges::count, (range, _, worker) -> ranges.run(range, worker.seat()));
    }

    private static <T> Stream<T> only(Class<T> type, @Nullable Object[] objects) {
        return Arrays.stream(objects).filter(type::isInstance).map(type::cast);
    }
}
