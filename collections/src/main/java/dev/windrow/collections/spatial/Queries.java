package dev.windrow.collections.spatial;

import dev.windrow.runtime.memory.Float3Sequence;
import dev.windrow.runtime.memory.FloatSequence;
import dev.windrow.runtime.memory.IntSequence;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a batch, which are read each time that it runs. Immutable, so any thread may use it.
 *
 * @param ids each query's own id, for {@link Search#excludingOwnId()}. Without them, it is the query's index.
 * @param radii a radius for each query. The search's own radius still applies.
 */
public record Queries(
        Float3Sequence points,
        @Nullable IntSequence ids,
        @Nullable FloatSequence radii) {
    public Queries {
        Objects.requireNonNull(points, "points");
    }

    public static Queries at(Float3Sequence points) {
        return new Queries(points, null, null);
    }

    public Queries withIds(IntSequence ownIds) {
        return new Queries(points, ownIds, radii);
    }

    public Queries withRadii(FloatSequence ownRadii) {
        return new Queries(points, ids, ownRadii);
    }
}
