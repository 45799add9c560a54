package dev.windrow.runtime.jobs;

import dev.windrow.runtime.internal.Collector;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.jobs.Grant.Use;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;
import dev.windrow.runtime.memory.NativeArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/**
 * Work, with the containers that it reads and writes. A job is immutable, and any thread may build one: build it once
 * and schedule it every frame.
 *
 * {@snippet :
 * Job move = Job.named("move").reads(velocities).writes(positions)
 *     .forEachRange(positions, (start, end, worker) -> {
 *         for (int i = start; i < end; i++) {
 *             positions.set(i, positions.get(i) + velocities.get(i));
 *         }
 *     });
 * }
 */
public final class Job {
    final Phase[] phases;
    final Priority priority;

    /** One for each guard: the strongest of all phases. */
    final Grant[] claims;

    /** Whether it runs even after a job that it depends on has failed. */
    final boolean unconditional;

    private final String name;

    Job(String name, Phase[] phases, Priority priority, boolean unconditional) {
        this.name = Objects.requireNonNull(name, "name");
        this.phases = phases;
        this.priority = priority;
        this.unconditional = unconditional;
        this.claims = strongest(Arrays.stream(phases).flatMap(phase -> Arrays.stream(phase.grants())));
    }

    public static Builder named(String name) {
        return new Builder(Objects.requireNonNull(name, "name"));
    }

    /** Returns one frame job that runs the given ones in turn. Each keeps its own declarations. */
    public static Job sequence(String name, Job... steps) {
        for (Job step : steps) {
            if (step.priority != Priority.FRAME) {
                throw new IllegalArgumentException(
                        "Job '%s' in sequence '%s' has a priority of its own. Give it to the sequence instead"
                                .formatted(step.name, name));
            }
        }
        Phase[] all =
                Arrays.stream(steps).flatMap(step -> Arrays.stream(step.phases)).toArray(Phase[]::new);
        return new Job(name, all, Priority.FRAME, false);
    }

    public String name() {
        return name;
    }

    /** Returns this job under another name, for messages and traces. */
    public Job renamed(String newName) {
        return new Job(newName, phases, priority, unconditional);
    }

    /** Returns this job as work that may span frames. Workers take it only when no frame job is ready. */
    public Job inBackground() {
        return new Job(name, phases, Priority.BACKGROUND, unconditional);
    }

    /** Returns this job as background work that may block on I/O. It runs on a thread that is kept for that. */
    public Job blocking() {
        return new Job(name, phases, Priority.BLOCKING, unconditional);
    }

    /** Returns this job with one index a range, so that the guard catches every access to a neighbouring index. */
    public Job oneIndexPerRange() {
        Phase[] finest = Arrays.stream(phases)
                .map(phase -> phase instanceof Phase.Ranged loop
                        ? new Phase.Ranged(
                                loop.grants(), loop.length(), loop.readsLength(), 1, loop.kernel(), new SharingAdvice())
                        : phase)
                .toArray(Phase[]::new);
        return new Job(name, finest, priority, unconditional);
    }

    @Override
    public String toString() {
        return "Job '" + name + "'";
    }

    private static Grant[] strongest(Stream<Grant> grants) {
        var byGuard = new LinkedHashMap<Guard, Grant>();
        grants.forEach(grant ->
                byGuard.merge(grant.guard(), grant, (a, b) -> b.use().compareTo(a.use()) > 0 ? b : a));
        return byGuard.values().toArray(Grant[]::new);
    }

    /** Gathers a job's declarations. One thread at a time may use it. */
    public static final class Builder {
        private final String name;
        private final List<Grant> grants = new ArrayList<>();
        private int grain;

        private Builder(String name) {
            this.name = name;
        }

        /** Declares containers that the job reads, at any index. */
        public Builder reads(Container... containers) {
            return declare(Use.READ, containers);
        }

        /** Declares containers that the job reads and writes. Each range of a range job gets its own indices only. */
        public Builder writes(Container... containers) {
            return declare(Use.WRITE, containers);
        }

        /**
         * Lets every range read and write any index. Bounds and ordering between jobs still hold, but you vouch that
         * no range touches an index that another writes.
         */
        public Builder writesUnchecked(IndexedContainer... containers) {
            return declare(Use.WRITE_UNCHECKED, containers);
        }

        /** Declares lists that the job adds to. The new elements follow the old, in the order of the ranges. */
        public Builder appends(IndexedContainer... lists) {
            return declare(Use.APPEND, lists);
        }

        /** Declares lists or reductions that start afresh, and then take what the job adds in the order of the ranges. */
        public Builder collects(Container... outputs) {
            return declare(Use.COLLECT, outputs);
        }

        /** Sets the number of indices in a range. Without this, it follows from the length alone. */
        public Builder grain(int indices) {
            if (indices < 1) {
                throw refusal("has a grain of " + indices + ". It must be at least 1");
            }
            grain = indices;
            return this;
        }

        /** Returns a job that calls {@code kernel} once. */
        public Job run(Kernel kernel) {
            Objects.requireNonNull(kernel, "kernel");
            return jobOf(new Phase.Single(checkedGrants(), kernel));
        }

        /** Returns a job over the indices of an array or list. A list counts as read, and is measured when the job starts. */
        public Job forEachRange(IndexedContainer over, RangeKernel kernel) {
            return over instanceof NativeArray
                    ? forEachRange(over.length(), kernel)
                    : reads(over).forEachRange(over::length, kernel);
        }

        /** Returns a job over the indices {@code [0, length)}. */
        public Job forEachRange(int length, RangeKernel kernel) {
            if (length < 0) {
                throw refusal("has a negative length: " + length);
            }
            return loop(() -> length, false, kernel);
        }

        /** Returns a job that asks for its length when it starts. The supplier may read what the job declared. */
        public Job forEachRange(IntSupplier length, RangeKernel kernel) {
            return loop(Objects.requireNonNull(length, "length"), true, kernel);
        }

        private Job loop(IntSupplier length, boolean readsLength, RangeKernel kernel) {
            Objects.requireNonNull(kernel, "kernel");
            Grant[] checked = checkedGrants();
            for (Grant grant : checked) {
                if (grant.use() == Use.WRITE) {
                    requireSplittable(grant);
                }
            }
            return jobOf(new Phase.Ranged(checked, length, readsLength, grain, kernel, new SharingAdvice()));
        }

        private Builder declare(Use use, Container[] containers) {
            for (Container container : containers) {
                Grant grant = Grant.of(Objects.requireNonNull(container, "container"), use);
                if (grant.collects() && !(grant.guard().core() instanceof Collector)) {
                    throw refusal("cannot add to " + container + ". Give it a list or a reduction, or use writes(...)");
                }
                if (container instanceof NativeArray array && !array.isShareable()) {
                    throw refusal("cannot use " + container + ", whose segment is confined to one thread. Wrap a"
                            + " segment of a shared, automatic or global arena");
                }
                grants.add(grant);
            }
            return this;
        }

        private Grant[] checkedGrants() {
            for (Grant output : grants) {
                if (output.collects()
                        && grants.stream().anyMatch(g -> g.guard() == output.guard() && g.use() != output.use())) {
                    throw refusal(
                            "adds to " + output.container() + " and also uses it in another way. Split it in two jobs");
                }
            }
            return strongest(grants.stream());
        }

        private void requireSplittable(Grant written) {
            if (!(written.container() instanceof IndexedContainer)) {
                throw refusal("writes " + written.container() + ", which ranges cannot split by index. Use run(...), or"
                        + " a ready-made batch job");
            }
            if (grants.stream().anyMatch(g -> g.guard() == written.guard() && g.offset() != written.offset())) {
                throw refusal("writes " + written.container() + " and also uses another slice of it. Use two arrays, or"
                        + " writesUnchecked(...)");
            }
        }

        private Job jobOf(Phase phase) {
            return new Job(name, new Phase[] {phase}, Priority.FRAME, false);
        }

        private IllegalArgumentException refusal(String reason) {
            return new IllegalArgumentException("Job '" + name + "' " + reason);
        }
    }
}
