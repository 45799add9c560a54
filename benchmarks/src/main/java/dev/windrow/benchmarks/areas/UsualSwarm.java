package dev.windrow.benchmarks.areas;

import static dev.windrow.samples.swarm.Rules.ALIGNMENT;
import static dev.windrow.samples.swarm.Rules.AVOIDANCE;
import static dev.windrow.samples.swarm.Rules.COHESION;
import static dev.windrow.samples.swarm.Rules.NEIGHBORS;
import static dev.windrow.samples.swarm.Rules.REACH;
import static dev.windrow.samples.swarm.Rules.SEPARATION;
import static dev.windrow.samples.swarm.Rules.SOFTENING;
import static dev.windrow.samples.swarm.Rules.SPEED;
import static dev.windrow.samples.swarm.Rules.SWIRL;

import dev.windrow.samples.scene.Scene;
import dev.windrow.samples.swarm.Rules;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.imglib2.KDTree;
import net.imglib2.RealPoint;
import net.imglib2.neighborsearch.KNearestNeighborSearchOnKDTree;

/** The swarm as a careful Java programmer would write it without Windrow: primitive arrays and reused searches. */
final class UsualSwarm {
    private static final int BLOCK = 512;

    final float[] positions;

    private final float[] velocities;
    private final float[] desires;
    private final int[] voxels;
    private final int[] size;
    private final List<Integer> ids;
    private final List<RealPoint> points = new ArrayList<>();
    private final Long2LongOpenHashMap heat = new Long2LongOpenHashMap(1 << 15);

    UsualSwarm(Scene scene, float[] positions, float[] velocities) {
        this.positions = positions;
        this.velocities = velocities;
        desires = new float[positions.length];
        size = new int[] {scene.sizeX(), scene.sizeY(), scene.sizeZ()};
        voxels = IntStream.range(0, size[0] * size[1] * size[2])
                .map(i -> scene.voxels().get(i / size[2] / size[1], i / size[2] % size[1], i % size[2]))
                .toArray();
        ids = IntStream.range(0, positions.length / 3).boxed().toList();
        ids.forEach(_ -> points.add(new RealPoint(3)));
    }

    void step() {
        for (int i = 0; i < ids.size(); i++) {
            for (int axis = 0; axis < 3; axis++) {
                points.get(i).setPosition(positions[3 * i + axis], axis);
            }
            heat.addTo(Rules.heatCell(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]), 1);
        }
        var tree = new KDTree<>(ids, points);
        IntStream.range(0, Math.ceilDiv(ids.size(), BLOCK)).parallel().forEach(block -> {
            var search = new KNearestNeighborSearchOnKDTree<>(tree, NEIGHBORS);
            for (int i = block * BLOCK; i < Math.min(ids.size(), (block + 1) * BLOCK); i++) {
                search.search(points.get(i));
                steer(3 * i, search);
            }
        });
        IntStream.range(0, ids.size()).parallel().forEach(i -> move(3 * i));
    }

    private void steer(int at, KNearestNeighborSearchOnKDTree<Integer> search) {
        float pullX = 0;
        float pullY = 0;
        float pullZ = 0;
        for (int j = 0; j < NEIGHBORS; j++) {
            int other = 3 * search.getSampler(j).get();
            float dx = positions[other] - positions[at];
            float dy = positions[other + 1] - positions[at + 1];
            float dz = positions[other + 2] - positions[at + 2];
            float attraction = COHESION - SEPARATION / (dx * dx + dy * dy + dz * dz + SOFTENING);
            pullX += attraction * dx + ALIGNMENT * velocities[other];
            pullY += attraction * dy + ALIGNMENT * velocities[other + 1];
            pullZ += attraction * dz + ALIGNMENT * velocities[other + 2];
        }
        desires[at] = velocities[at] + pullX / NEIGHBORS + SWIRL * (1 - 2 * positions[at + 1] / size[1]);
        desires[at + 1] = velocities[at + 1] + pullY / NEIGHBORS + SWIRL * (2 * positions[at] / size[0] - 1);
        desires[at + 2] = velocities[at + 2] + pullZ / NEIGHBORS;
        for (int axis = 0; axis < 3; axis++) {
            desires[at + axis] += Rules.wallPush(positions[at + axis], size[axis]);
        }
    }

    private void move(int at) {
        float x = positions[at];
        float y = positions[at + 1];
        float z = positions[at + 2];
        float vx = desires[at];
        float vy = desires[at + 1];
        float vz = desires[at + 2];
        if (countObstacles((int) x, (int) y, (int) z) > 0) {
            vx -= isFree(x + Math.copySign(REACH, vx), y, z) ? 0 : Math.copySign(AVOIDANCE, vx);
            vy -= isFree(x, y + Math.copySign(REACH, vy), z) ? 0 : Math.copySign(AVOIDANCE, vy);
            vz -= isFree(x, y, z + Math.copySign(REACH, vz)) ? 0 : Math.copySign(AVOIDANCE, vz);
        }
        float scale = SPEED / (float) Math.sqrt(vx * vx + vy * vy + vz * vz + 1e-12f);
        boolean moves = isFree(x + vx * scale, y + vy * scale, z + vz * scale);
        velocities[at] = vx * (moves ? scale : -scale);
        velocities[at + 1] = vy * (moves ? scale : -scale);
        velocities[at + 2] = vz * (moves ? scale : -scale);
        for (int axis = 0; moves && axis < 3; axis++) {
            positions[at + axis] += velocities[at + axis];
        }
    }

    private int countObstacles(int cellX, int cellY, int cellZ) {
        int count = 0;
        for (int x = Math.max(cellX - REACH, 0); x <= Math.min(cellX + REACH, size[0] - 1); x++) {
            for (int y = Math.max(cellY - REACH, 0); y <= Math.min(cellY + REACH, size[1] - 1); y++) {
                for (int z = Math.max(cellZ - REACH, 0); z <= Math.min(cellZ + REACH, size[2] - 1); z++) {
                    count += voxels[(x * size[1] + y) * size[2] + z] == 0 ? 0 : 1;
                }
            }
        }
        return count;
    }

    private boolean isFree(float x, float y, float z) {
        return x >= 0
                && x < size[0]
                && y >= 0
                && y < size[1]
                && z >= 0
                && z < size[2]
                && voxels[(((int) x) * size[1] + (int) y) * size[2] + (int) z] == 0;
    }
}
