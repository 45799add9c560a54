package dev.windrow.samples.cli;

import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.samples.render.Picture;
import dev.windrow.samples.render.Subject;
import dev.windrow.samples.scene.Scene;
import dev.windrow.samples.swarm.Swarm;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "swarm", sortOptions = false, description = "Flock agents through a voxel scene.")
final class SwarmCommand implements Callable<Integer> {
    @Option(names = "--agents", paramLabel = "N", description = "How many agents (default: ${DEFAULT-VALUE}).")
    int agents = 50_000;

    @Mixin
    RunOptions options = new RunOptions();

    @Override
    public Integer call() throws IOException {
        options.requireRange("--agents", agents, 1, RunOptions.MOST_AGENTS);
        options.prepare();
        try (var memory = Allocator.persistent();
                JobSystem jobs = options.startJobs()) {
            Scene scene = options.scene(memory);
            IntFunction<Swarm> withAgents = count -> new Swarm(memory, scene, count, options.seed);
            Swarm swarm = withAgents.apply(agents);
            var loop = new FrameLoop(jobs, swarm, options);
            loop.run(agents, () -> loop.rehearse(withAgents, swarm, Swarm::reset), new Flock(scene, swarm));
        }

        return 0;
    }

    private record Flock(Scene scene, Swarm swarm) implements Subject {
        @Override
        public void paint(Picture picture) {
            picture.drawAgents(swarm.positions(), swarm.velocities());
        }
    }
}
