package dev.windrow.benchmarks.areas;

import dev.dominion.ecs.api.Composition;
import dev.dominion.ecs.api.Dominion;
import dev.dominion.ecs.api.Entity;
import dev.dominion.ecs.api.Results;
import dev.windrow.benchmarks.harness.Resources;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Dominion with prepared compositions and modifiers, and the query that leaves out the entities. */
final class DominionEcs implements Ecs {
    /** A tag holds nothing, so all entities share one object of each. */
    private static final List<Object> TAG_VALUES =
            List.of(new Tag0(), new Tag1(), new Tag2(), new Tag3(), new Tag4(), new Tag5());

    private final Dominion dominion;
    private final Entity[] handles;
    private final Composition.Of2<Position, Velocity> plain;
    private final Composition.ByAdding1AndRemoving<Health> adding;
    private final Composition.ByRemoving removing;

    /** The size is one of Dominion's presets, which set the length of its chunks. */
    DominionEcs(Resources resources, int count, String size) {
        System.setProperty("dominion.show-banner", "false");
        System.setProperty("dominion." + size + ".size", size);
        dominion = Dominion.create(size);
        resources.closing((AutoCloseable) dominion::close);
        handles = new Entity[count];
        plain = dominion.composition().of(Position.class, Velocity.class);
        adding = dominion.composition().byAdding1AndRemoving(Health.class);
        removing = dominion.composition().byRemoving(Health.class);
    }

    @Override
    public void create(int archetypes) {
        for (int kind = 0, i = 0; kind < archetypes; kind++) {
            for (int end = Ecs.first(kind + 1, archetypes, handles.length); i < end; i++) {
                var position = new Position(i & 7, 1, 2);
                var velocity = new Velocity(1, 2, i & 3);
                handles[i] = kind == 0
                        ? dominion.createPreparedEntity(plain.withValue(position, velocity))
                        : dominion.createEntity(tagged(kind, position, velocity));
            }
        }
    }

    private static Object[] tagged(int kind, Position position, Velocity velocity) {
        Stream<Object> tags =
                IntStream.range(0, TAGS).filter(tag -> (kind >> tag & 1) != 0).mapToObj(TAG_VALUES::get);
        return Stream.concat(Stream.of(position, velocity), tags).toArray();
    }

    @Override
    public void destroy() {
        for (Entity handle : handles) {
            dominion.deleteEntity(handle);
        }
    }

    @Override
    public void move() {
        for (Results.With2<Position, Velocity> found : dominion.findCompositionsWith(Position.class, Velocity.class)) {
            Position position = found.comp1();
            Velocity velocity = found.comp2();
            position.x += velocity.x * DT;
            position.y += velocity.y * DT;
            position.z += velocity.z * DT;
        }
    }

    @Override
    public void addHealth(int[] order) {
        for (int i : order) {
            dominion.modifyEntity(adding.withValue(handles[i], new Health(0)));
        }
    }

    @Override
    public void removeHealth(int[] order) {
        for (int i : order) {
            dominion.modifyEntity(removing.withValue(handles[i]));
        }
    }

    @Override
    public long sumOfX(int[] order) {
        long sum = 0;
        for (int i : order) {
            sum += (long) handles[i].get(Position.class).x;
        }
        return sum;
    }

    @Override
    public int countHealthy() {
        return (int) dominion.findCompositionsWith(Health.class).stream().count();
    }

    @Override
    public long sumOfPositions() {
        return dominion.findCompositionsWith(Position.class).stream()
                .mapToLong(position -> (long) ((position.x + position.y + position.z) / DT))
                .sum();
    }

    private static final class Position {
        float x;
        float y;
        float z;

        Position(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    private record Velocity(float x, float y, float z) {}

    private record Health(float points) {}

    private record Tag0() {}

    private record Tag1() {}

    private record Tag2() {}

    private record Tag3() {}

    private record Tag4() {}

    private record Tag5() {}
}
