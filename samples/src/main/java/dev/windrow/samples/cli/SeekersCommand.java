package dev.windrow.samples.cli;

import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.samples.render.Picture;
import dev.windrow.samples.render.Subject;
import dev.windrow.samples.scene.Scene;
import dev.windrow.samples.seekers.Seekers;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "seekers", sortOptions = false, description = "Chase moving targets, with entities.")
final class SeekersCommand implements Callable<Integer> {
    private static final int SEEKER_COLOR = 0xFF5A28;
    private static final int TARGET_COLOR = 0x8CF5FF;

    @Option(
            names = "--agents",
            paramLabel = "N",
            description = "How many seekers, and how many targets (default: ${DEFAULT-VALUE}).")
    int agents = 10_000;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() throws IOException {
        options.requireRange("--agents", agents, 1, RunOptions.MOST_AGENTS);
        options.prepare();
        try (var memory = Allocator.persistent();
                JobSystem jobs = options.startJobs()) {
            Scene scene = options.scene(memory);
            IntFunction<Seekers> withAgents = count -> new Seekers(memory, scene, count, options.seed);
            Seekers chase = withAgents.apply(agents);
            var loop = new FrameLoop(jobs, chase, options);
            loop.run(agents, () -> loop.rehearse(withAgents, chase, Seekers::reset), new Chase(scene, chase));
        }

        return 0;
    }

    private record Chase(Scene scene, Seekers chase) implements Subject {
        @Override
        public void paint(Picture picture) {
            try (var memory = Allocator.persistent()) {
                Seekers.Snapshot targets = chase.targets(memory);
                Seekers.Snapshot seekers = chase.seekers(memory);
                picture.dim(0.45f);
                picture.drawStreaks(targets.positions(), targets.velocities(), TARGET_COLOR, 0.5f);
                picture.drawStreaks(seekers.positions(), seekers.velocities(), SEEKER_COLOR, 5);
            }
        }
    }
}
