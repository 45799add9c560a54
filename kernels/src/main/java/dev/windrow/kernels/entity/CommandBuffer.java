package dev.windrow.kernels.entity;

import dev.windrow.kernels.internal.CommandLog;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.jobs.Job;
import dev.windrow.runtime.memory.Container;
import dev.windrow.runtime.memory.IndexedContainer;

/**
 * Structural changes, recorded now and made at playback. Values are set with the components' own
 * {@code set(commands, entity, ...)}.
 *
 * <p>It is a list to the guard, so {@link Container} says which threads may call it, and a range job declares it with
 * {@code appends}. Commands then follow the order of the ranges, and neither that nor the new ids depend on the worker
 * count. A command on an existing entity reads the {@link Entities}, and is refused unless that entity is alive. If it is
 * gone by playback, the command is skipped.
 */
public final class CommandBuffer extends IndexedContainer {
    private final Guard guard = Guard.of(this);
    private final Entities entities;
    private final CommandLog log;

    private CommandBuffer(Entities entities) {
        super(entities.allocator);
        this.entities = entities;
        this.log = new CommandLog(entities.store, guard, entities.bufferCount.incrementAndGet());
    }

    /** Returns an empty buffer, from the allocator of the entities. */
    public static CommandBuffer of(Entities entities) {
        return new CommandBuffer(entities);
    }

    @Override
    public CommandBuffer named(String name) {
        super.named(name);
        return this;
    }

    /** Returns how many commands wait for playback. */
    @Override
    public int length() {
        return log.length();
    }

    /** Returns a negative placeholder, which later commands in this buffer take in place of the new entity's id. */
    public long create(Archetype archetype) {
        return log.create(entities.tableOf(archetype));
    }

    /** Destroying an entity again is harmless. */
    public void destroy(long entity) {
        log.destroy(entity);
    }

    public void add(long entity, Component component) {
        log.change(entity, entities.typeOf(component), true);
    }

    public void remove(long entity, Component component) {
        log.change(entity, entities.typeOf(component), false);
    }

    /** Sets a component, as its {@code set} does, to the id of another entity. That one may be a placeholder too. */
    public void link(long entity, LongComponent component, long other) {
        logFor(component).link(entity, component.attribute, other);
    }

    /**
     * Makes the changes now, and empties the buffer. This is a structural change. If memory runs out, none is made.
     */
    public void playBack() {
        long entitiesEntry = entities.guard.enterToResize();
        long entry = 0;
        try {
            entry = guard.enterToResize();
            log.playBack();
        } finally {
            guard.leave(entry);
            entities.guard.leave(entitiesEntry);
        }
    }

    /** Returns {@link #playBack} as a job, which runs after the queries scheduled before it, and before the later ones. */
    public Job playbackJob() {
        return Job.named("play back " + name()).writes(entities, this).run(_ -> playBack());
    }

    /** Returns the entity that the last playback created for a placeholder. */
    public long created(long placeholder) {
        long entry = guard.enter(false);
        try {
            return log.created(placeholder);
        } finally {
            guard.leave(entry);
        }
    }

    /** Drops the commands. */
    public void clear() {
        long entry = guard.enterToResize();
        log.clear();
        guard.leave(entry);
    }

    CommandLog logFor(Component component) {
        var _ = entities.typeOf(component);
        return log;
    }
}
