package dev.windrow.collections.list;

/** A constant or a cell of any number type, such as a {@link FloatValue}. The cell says which threads may read it. */
public interface Value {}
