package dev.windrow.benchmarks.areas;

import com.artemis.Archetype;
import com.artemis.ArchetypeBuilder;
import com.artemis.Aspect;
import com.artemis.Component;
import com.artemis.ComponentMapper;
import com.artemis.EntitySubscription;
import com.artemis.PooledComponent;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.artemis.utils.IntBag;
import dev.windrow.benchmarks.harness.Lazy;
import java.util.List;
import java.util.stream.IntStream;

/**
 * artemis-odb with archetypes, pooled components and a sized world. Its loop is the one that its build plugin makes of an
 * {@code IteratingSystem}. It adds and removes through the mapper, which is faster than a transmuter.
 */
public final class ArtemisEcs implements Ecs {
    private static final List<Class<? extends Component>> TAG_TYPES =
            List.of(Tag0.class, Tag1.class, Tag2.class, Tag3.class, Tag4.class, Tag5.class);

    private final World world;
    private final int[] ids;
    private final ComponentMapper<Position> positions;
    private final ComponentMapper<Velocity> velocities;
    private final ComponentMapper<Health> healths;

    private final Lazy<EntitySubscription> moving;
    private final Lazy<EntitySubscription> healthy;
    private final Archetype[] kinds;

    ArtemisEcs(int count) {
        world = new World(new WorldConfiguration().expectedEntityCount(count));
        ids = new int[count];
        positions = world.getMapper(Position.class);
        velocities = world.getMapper(Velocity.class);
        healths = world.getMapper(Health.class);
        // A subscription slows every change, so each contest has only the one that it uses.
        moving = new Lazy<>(
                () -> world.getAspectSubscriptionManager().get(Aspect.all(List.of(Position.class, Velocity.class))));
        healthy = new Lazy<>(() -> world.getAspectSubscriptionManager().get(Aspect.all(List.of(Health.class))));

        kinds = IntStream.range(0, 1 << TAGS).mapToObj(this::archetype).toArray(Archetype[]::new);
    }

    private Archetype archetype(int number) {
        ArchetypeBuilder builder = new ArchetypeBuilder().add(Position.class).add(Velocity.class);
        IntStream.range(0, TAGS)
                .filter(tag -> (number >> tag & 1) != 0)
                .forEach(tag -> builder.add(TAG_TYPES.get(tag)));
        return builder.build(world);
    }

    @Override
    public void create(int archetypes) {
        for (int kind = 0, i = 0; kind < archetypes; kind++) {
            for (int end = Ecs.first(kind + 1, archetypes, ids.length); i < end; i++) {
                ids[i] = world.create(kinds[kind]);
                positions.get(ids[i]).set(i & 7, 1, 2);
                velocities.get(ids[i]).set(1, 2, i & 3);
            }
        }
        world.process();
    }

    @Override
    public void destroy() {
        for (int id : ids) {
            world.delete(id);
        }
        world.process();
    }

    @Override
    public void move() {
        IntBag found = moving.get().getEntities();
        int[] data = found.getData();
        for (int i = 0, size = found.size(); i < size; i++) {
            Position position = positions.get(data[i]);
            Velocity velocity = velocities.get(data[i]);
            position.x += velocity.x * DT;
            position.y += velocity.y * DT;
            position.z += velocity.z * DT;
        }
    }

    @Override
    public void addHealth(int[] order) {
        for (int i : order) {
            healths.create(ids[i]);
        }
        world.process();
    }

    @Override
    public void removeHealth(int[] order) {
        for (int i : order) {
            healths.remove(ids[i]);
        }
        world.process();
    }

    @Override
    public long sumOfX(int[] order) {
        long sum = 0;
        for (int i : order) {
            sum += (long) positions.get(ids[i]).x;
        }
        return sum;
    }

    @Override
    public int countHealthy() {
        return healthy.get().getEntities().size();
    }

    @Override
    public long sumOfPositions() {
        return IntStream.of(ids)
                .mapToObj(positions::get)
                .mapToLong(position -> (long) ((position.x + position.y + position.z) / DT))
                .sum();
    }

    /** Pooled, as artemis-odb advises for components that come and go. */
    public abstract static class Vector extends PooledComponent {
        float x;
        float y;
        float z;

        final void set(float newX, float newY, float newZ) {
            x = newX;
            y = newY;
            z = newZ;
        }

        @Override
        protected final void reset() {
            set(0, 0, 0);
        }
    }

    public static final class Position extends Vector {}

    public static final class Velocity extends Vector {}

    public static final class Health extends PooledComponent {
        public float points;

        @Override
        protected void reset() {
            points = 0;
        }
    }

    public static final class Tag0 extends Component {}

    public static final class Tag1 extends Component {}

    public static final class Tag2 extends Component {}

    public static final class Tag3 extends Component {}

    public static final class Tag4 extends Component {}

    public static final class Tag5 extends Component {}
}
