package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Contest;
import dev.windrow.benchmarks.harness.Lazy;
import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.benchmarks.harness.Work;
import dev.windrow.collections.spatial.KdTree;
import dev.windrow.collections.spatial.NeighborTable;
import dev.windrow.collections.spatial.PeriodicBox;
import dev.windrow.collections.spatial.Queries;
import dev.windrow.collections.spatial.Search;
import dev.windrow.kernels.jobs.SpatialJobs;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.Float3Array;
import dev.windrow.runtime.memory.FloatArray;
import dev.windrow.runtime.memory.IntArray;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Searches with options, against a grid of cells as wide as the radius. Both build each time, and count their results. */
public final class SearchMatches {
    private static final int SIZE = 50_000;
    private static final int CELLS = 25;
    private static final float WIDTH = 100;
    private static final float REACH = WIDTH / CELLS;

    private enum Option {
        COUNT_ONLY,
        UNSORTED,
        OWN_RADII,
        ON_LAYERS,
        PERIODIC,
        NEAREST_OTHER
    }

    private final Lazy<float[]> points = new Lazy<>(() -> Points.UNIFORM.draw(SIZE, 1));

    private SearchMatches() {}

    public static List<Match> all() {
        var searches = new SearchMatches();
        return List.of(new Match(
                "kdtree options 50k",
                Stream.of(Option.values()).map(searches::contest).toList()));
    }

    private Contest contest(Option option) {
        String name = option.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return Duel.of(
                name, "job", SIZE, resources -> ours(resources, option), () -> new Grid(points.get(), option)::run);
    }

    private static int layerOf(int point) {
        return 1 << (point & 3);
    }

    private static float radiusOf(int point) {
        return REACH / (1 + (point & 1));
    }

    private Work ours(Resources resources, Option option) {
        Allocator memory = resources.memory();
        Float3Array at = Float3Array.copyOf(memory, points.get());
        KdTree tree = option == Option.PERIODIC
                ? KdTree.allocate(memory, SIZE, PeriodicBox.of(WIDTH, WIDTH, WIDTH))
                : KdTree.allocate(memory, SIZE);
        IntArray layers = option == Option.ON_LAYERS
                ? IntArray.copyOf(
                        memory,
                        IntStream.range(0, SIZE).map(SearchMatches::layerOf).toArray())
                : null;
        FloatArray radii = FloatArray.allocate(memory, SIZE);
        IntStream.range(0, SIZE).forEach(i -> radii.set(i, radiusOf(i)));
        Search around = Search.withinRadius(REACH).unsorted();
        Search search = switch (option) {
            case COUNT_ONLY -> around.countOnly();
            case ON_LAYERS -> around.onLayers(1);
            case NEAREST_OTHER -> Search.kNearest(1).within(REACH).excludingOwnId();
            default -> around;
        };
        Queries queries = option == Option.OWN_RADII ? Queries.at(at).withRadii(radii) : Queries.at(at);
        NeighborTable found = NeighborTable.allocate(memory);
        Job job = Job.sequence(
                "both", SpatialJobs.build(tree, null, at, layers), SpatialJobs.search(tree, queries, search, found));
        return Duel.job(resources, job, found::total);
    }

    /** The points sorted by cell, and searched in that order. */
    private static final class Grid {
        private final float[] input;
        private final Option option;
        private final int[] starts = new int[CELLS * CELLS * CELLS + 2];
        private final float[] sorted = new float[3 * SIZE];
        private final int[] ids = new int[SIZE];
        private final int[] hitIds = new int[32 * SIZE];
        private final float[] hitDistances = new float[hitIds.length];
        private int total;
        private int first;

        Grid(float[] input, Option option) {
            this.input = input;
            this.option = option;
        }

        private static int step(float coordinate) {
            return Math.min((int) (coordinate / REACH), CELLS - 1);
        }

        private int cellOf(int point) {
            return (step(input[3 * point]) * CELLS + step(input[3 * point + 1])) * CELLS + step(input[3 * point + 2]);
        }

        long run() {
            Arrays.fill(starts, 0);
            for (int i = 0; i < SIZE; i++) {
                starts[cellOf(i) + 2]++;
            }
            for (int cell = 1; cell < starts.length; cell++) {
                starts[cell] += starts[cell - 1];
            }
            for (int i = 0; i < SIZE; i++) {
                int place = starts[cellOf(i) + 1]++;
                ids[place] = i;
                System.arraycopy(input, 3 * i, sorted, 3 * place, 3);
            }
            total = 0;
            for (int query = 0; query < SIZE; query++) {
                search(query);
            }
            return total;
        }

        private void search(int query) {
            first = total;
            float x = sorted[3 * query];
            float y = sorted[3 * query + 1];
            float z = sorted[3 * query + 2];
            for (int i = step(x) - 1; i <= step(x) + 1; i++) {
                for (int j = step(y) - 1; j <= step(y) + 1; j++) {
                    if (option == Option.PERIODIC || (lap(i) == 0 && lap(j) == 0)) {
                        searchRow(
                                query,
                                (i - lap(i) * CELLS) * CELLS + j - lap(j) * CELLS,
                                x - lap(i) * WIDTH,
                                y - lap(j) * WIDTH,
                                z);
                    }
                }
            }
        }

        private static int lap(int step) {
            return step < 0 ? -1 : step >= CELLS ? 1 : 0;
        }

        private void searchRow(int query, int row, float x, float y, float z) {
            int k = step(z);
            scan(query, row * CELLS + Math.max(k - 1, 0), row * CELLS + Math.min(k + 2, CELLS), x, y, z);
            if (option == Option.PERIODIC && (k == 0 || k == CELLS - 1)) {
                int opposite = row * CELLS + CELLS - 1 - k;
                scan(query, opposite, opposite + 1, x, y, k == 0 ? z + WIDTH : z - WIDTH);
            }
        }

        private void scan(int query, int fromCell, int toCell, float x, float y, float z) {
            float radius = option == Option.OWN_RADII ? radiusOf(ids[query]) : REACH;
            for (int other = starts[fromCell]; other < starts[toCell]; other++) {
                float dx = sorted[3 * other] - x;
                float dy = sorted[3 * other + 1] - y;
                float dz = sorted[3 * other + 2] - z;
                float squared = dx * dx + dy * dy + dz * dz;
                if (squared <= radius * radius) {
                    take(query, other, squared);
                }
            }
        }

        private void take(int query, int other, float squared) {
            if (option == Option.COUNT_ONLY) {
                total++;
            } else if (option == Option.NEAREST_OTHER
                    ? other != query && (total == first || Math.sqrt(squared) < hitDistances[first])
                    : option != Option.ON_LAYERS || layerOf(ids[other]) == 1) {
                total = option == Option.NEAREST_OTHER ? first : total;
                hitIds[total] = ids[other];
                hitDistances[total++] = (float) Math.sqrt(squared);
            }
        }
    }
}
