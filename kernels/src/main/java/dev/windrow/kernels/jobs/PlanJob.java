package dev.windrow.kernels.jobs;

import dev.windrow.runtime.internal.Plan;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;
import java.util.Arrays;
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

    Job run(Plan plan) {
        return Job.sequence(name, plan.phases().stream().map(this::jobOf).toArray(Job[]::new));
    }

    private Job jobOf(Plan.Phase phase) {
        Job.Builder job = Job.named(name).reads(reads);
        return switch (phase) {
            case Plan.Once once -> job.writes(writes).run(worker -> once.body().accept(worker.seats()));
            // Plans keep their ranges apart by themselves, and reach the cores of other outputs directly.
            case Plan.Ranges ranges ->
                job.writesUnchecked(only(IndexedContainer.class, writes).toArray(IndexedContainer[]::new))
                        .grain(1)
                        .forEachRange(ranges::count, (range, _, worker) -> ranges.run(range, worker.seat()));
        };
    }

    private static <T> Stream<T> only(Class<T> type, @Nullable Object[] objects) {
        return Arrays.stream(objects).filter(type::isInstance).map(type::cast);
    }
}
