package dev.windrow.benchmarks.areas;

import dev.windrow.benchmarks.harness.Resources;
import dev.windrow.collections.list.Float3List;
import dev.windrow.collections.list.LongList;
import dev.windrow.kernels.entity.Archetype;
import dev.windrow.kernels.entity.CommandBuffer;
import dev.windrow.kernels.entity.Component;
import dev.windrow.kernels.entity.Entities;
import dev.windrow.kernels.entity.EntityQuery;
import dev.windrow.kernels.entity.Float3Component;
import dev.windrow.kernels.entity.FloatComponent;
import dev.windrow.kernels.entity.Rows;
import dev.windrow.kernels.entity.Tag;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.jobs.JobSystem;
import dev.windrow.runtime.jobs.Worker;
import dev.windrow.runtime.memory.Allocator;
import dev.windrow.runtime.memory.LongArray;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Windrow with no workers. Each job is scheduled and completed inside the timing. */
final class WindrowEcs implements Ecs {
    private static final int GRAIN = 16_384;

    private final int count;
    private final Way way;
    private final boolean bulk;
    private final Allocator memory;
    private final JobSystem jobs;
    private final Entities entities;
    private final Float3Component position;
    private final Float3Component velocity;
    private final FloatComponent health;
    private final EntityQuery moving;
    private final Archetype[] kinds;
    private final LongList ids;
    private final LongArray picks;
    private final long[] handles;
    private final Job place;
    private final Job move;
    private final CommandBuffer commands;

    enum Way {
        BULK,
        SINGLY,
        COMMANDS
    }

    /** The ways other than {@code BULK} have a call for each entity and a plain loop, in place of the ready-made operations. */
    WindrowEcs(Resources resources, int count, Way way) {
        this.count = count;
        this.way = way;
        bulk = way == Way.BULK;
        memory = resources.memory();
        jobs = resources.jobs(0);
        entities = Entities.allocate(memory);
        position = Float3Component.of(entities, "position");
        velocity = Float3Component.of(entities, "velocity");
        health = FloatComponent.of(entities, "health");
        moving = entities.query(position, velocity);
        List<Tag> tags = IntStream.range(0, TAGS)
                .mapToObj(tag -> Tag.of(entities, "tag " + tag))
                .toList();
        kinds = IntStream.range(0, 1 << TAGS)
                .mapToObj(kind -> archetype(kind, tags))
                .toArray(Archetype[]::new);
        ids = LongList.allocate(memory, count);
        picks = LongArray.allocate(memory, count);
        handles = new long[count];
        commands = CommandBuffer.of(entities);
        place = moving.forEach(Job.named("place").writes(position, velocity).grain(GRAIN), this::place);
        move = bulk
                ? moving.scaleAndAdd(position, velocity, DT)
                : moving.forEach(
                        Job.named("move").reads(velocity).writes(position).grain(GRAIN), this::move);
    }

    private Archetype archetype(int number, List<Tag> tags) {
        Stream<Tag> own =
                IntStream.range(0, TAGS).filter(tag -> (number >> tag & 1) != 0).mapToObj(tags::get);
        return entities.archetype(
                Stream.concat(Stream.of(position, velocity), own).toArray(Component[]::new));
    }

    @Override
    public void create(int archetypes) {
        for (int kind = 0; kind < archetypes; kind++) {
            int start = Ecs.first(kind, archetypes, count);
            int end = Ecs.first(kind + 1, archetypes, count);
            if (bulk) {
                entities.create(kinds[kind], end - start, ids);
            } else if (way == Way.COMMANDS) {
                recordEach(kinds[kind], start, end);
            } else {
                createEach(kinds[kind], start, end);
            }
        }
        if (bulk) {
            jobs.complete(jobs.schedule(place));
        }
    }

    private void createEach(Archetype kind, int start, int end) {
        for (int i = start; i < end; i++) {
            handles[i] = entities.create(kind);
            position.set(handles[i], i & 7, 1, 2);
            velocity.set(handles[i], 1, 2, i & 3);
        }
    }

    private void recordEach(Archetype kind, int start, int end) {
        for (int i = start; i < end; i++) {
            handles[i] = commands.create(kind);
            position.set(commands, handles[i], i & 7, 1, 2);
            velocity.set(commands, handles[i], 1, 2, i & 3);
        }
        commands.playBack();
        for (int i = start; i < end; i++) {
            handles[i] = commands.created(handles[i]);
        }
    }

    private void place(Rows rows, Worker worker) {
        for (int row = 0; row < rows.length(); row++) {
            int i = rows.index(row);
            position.set(rows, row, i & 7, 1, 2);
            velocity.set(rows, row, 1, 2, i & 3);
        }
    }

    @Override
    public void destroy() {
        if (bulk) {
            entities.destroy(ids);
            ids.clear();
        } else if (way == Way.COMMANDS) {
            for (long handle : handles) {
                commands.destroy(handle);
            }
            commands.playBack();
        } else {
            for (long handle : handles) {
                entities.destroy(handle);
            }
        }
    }

    @Override
    public void move() {
        jobs.complete(jobs.schedule(move));
    }

    private void move(Rows rows, Worker worker) {
        for (int i = 0; i < rows.length(); i++) {
            position.set(
                    rows,
                    i,
                    position.x(rows, i) + velocity.x(rows, i) * DT,
                    position.y(rows, i) + velocity.y(rows, i) * DT,
                    position.z(rows, i) + velocity.z(rows, i) * DT);
        }
    }

    @Override
    public void addHealth(int[] order) {
        if (bulk) {
            entities.add(picked(order), health);
        } else if (way == Way.COMMANDS) {
            for (int i : order) {
                commands.add(handles[i], health);
            }
            commands.playBack();
        } else {
            for (int i : order) {
                entities.add(handles[i], health);
            }
        }
    }

    @Override
    public void removeHealth(int[] order) {
        if (bulk) {
            entities.remove(picked(order), health);
        } else if (way == Way.COMMANDS) {
            for (int i : order) {
                commands.remove(handles[i], health);
            }
            commands.playBack();
        } else {
            for (int i : order) {
                entities.remove(handles[i], health);
            }
        }
    }

    @Override
    public long sumOfX(int[] order) {
        long sum = 0;
        for (int i : order) {
            sum += (long) position.x(handles[i]);
        }
        return sum;
    }

    /** Listing the ids is timed too, as looking up the handles is for the others. */
    private LongArray picked(int[] order) {
        for (int i = 0; i < count; i++) {
            picks.set(i, ids.get(order[i]));
        }
        return picks;
    }

    @Override
    public int countHealthy() {
        return entities.query(health).count();
    }

    @Override
    public long sumOfPositions() {
        try (Float3List points = Float3List.allocate(memory);
                LongList found = LongList.allocate(memory)) {
            jobs.complete(jobs.schedule(moving.gather(position, points, found)));
            return IntStream.range(0, points.length())
                    .mapToLong(i -> (long) ((points.x(i) + points.y(i) + points.z(i)) / DT))
                    .sum();
        }
    }
}
