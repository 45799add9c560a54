package dev.windrow.benchmarks.areas;

/** What the entity benchmarks ask of each library. Entities are numbered as they are made. */
interface Ecs {
    float DT = 1 / 64f;

    /** Six tags, one for each bit of an archetype's number, make up to 64 archetypes. */
    int TAGS = 6;

    /** Gives entity {@code i} the position (i % 8, 1, 2) and the velocity (1, 2, i % 4), and keeps its handle. */
    void create(int archetypes);

    /** Destroys each entity by its handle. */
    void destroy();

    /** {@code position += velocity * DT}, for all. */
    void move();

    /** Gives each entity a health, so that a query would find it. */
    void addHealth(int[] order);

    void removeHealth(int[] order);

    /** Reads each entity's x by its handle. */
    long sumOfX(int[] order);

    /** Returns the number of entities that a query for health finds. */
    int countHealthy();

    /** Returns the sum of all coordinates, in steps of {@link #DT}. */
    long sumOfPositions();

    /** Each archetype's entities are made in one run, so that objects which are used together lie together. */
    static int first(int archetype, int archetypes, int count) {
        return (int) ((long) archetype * count / archetypes);
    }
}
