package dev.windrow.runtime.memory;

/** An array or a list, as the input or output of a bulk operation. Only Windrow's containers implement it, and they say which threads may call it. */
public interface Sequence {
    int length();
}
