package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.kernels.jobs.ArrayJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.samples.scene.Scene;
import dev.windrow.samples.swarm.Swarm;
import java.util.List;

/** One frame of the swarm sample. Every contestant does the same frame, from the middle of the default run, each time. */
public final class SwarmMatches {
    private static final int AGENTS = 50_000;
    private static final int FRAMES_BEFORE = 150;

    private SwarmMatches() {}

    public static List<Match> all() {
        int workers = Runtime.getRuntime().availableProcessors() - 1;
        return List.of(new Match(
                "swarm 50k",
                List.of(new Contest("frame")
                        .enter("all cores", 1, resources -> windrow(resources, workers))
                        .enter("no workers", 1, resources -> windrow(resources, 0))
                        .enter("imglib2, fastutil, streams", 1, SwarmMatches::usual)
                        .goal("all cores", 1.7, "no workers")
                        .goal("all cores", 4, "imglib2"))));
    }

    private static Swarm advanced(Resources resources, Scene scene, JobSystem jobs) {
        var swarm = new Swarm(resources.memory(), scene, AGENTS, 1);
        for (int frame = 0; frame < FRAMES_BEFORE; frame++) {
            swarm.step(jobs);
        }
        return swarm;
    }

    static Work windrow(Resources resources, int workers) {
        JobSystem jobs = resources.jobs(workers);
        Swarm swarm = advanced(resources, Scene.terrain(resources.memory(), 1), jobs);
        float[] positions = swarm.positions().toArray();
        Job restore = Job.sequence(
                "restore",
                ArrayJobs.copy(Float3Array.copyOf(resources.memory(), positions), swarm.positions()),
                ArrayJobs.copy(
                        Float3Array.copyOf(
                                resources.memory(), swarm.velocities().toArray()),
                        swarm.velocities()));
        return Work.of(
                () -> {
                    jobs.schedule(restore);

                    swarm.step(jobs);
                },
                () -> travel(positions, swarm.positions().toArray()));
    }

    private static Work usual(Resources resources) {
        Scene scene = Scene.terrain(resources.memory(), 1);
        Swarm start = advanced(resources, scene, resources.jobs(1));
        float[] positions = start.positions().toArray();
        float[] velocities = start.velocities().toArray();
        float[] ownVelocities = velocities.clone();
        var swarm = new UsualSwarm(scene, positions.clone(), ownVelocities);
        return Work.of(
                () -> {
                    System.arraycopy(positions, 0, swarm.positions, 0, positions.length);
                    System.arraycopy(velocities, 0, ownVelocities, 0, velocities.length);
                    swarm.step();
                },
                () -> travel(positions, swarm.positions));
    }

    /** Returns the thousandths of a cell that all agents moved, added over the axes. */
    private static long travel(float[] before, float[] after) {
        double sum = 0;
        for (int i = 0; i < before.length; i++) {
            sum += Math.abs(after[i] - before[i]);
        }
        return (long) (1000 * sum);
    }
}
