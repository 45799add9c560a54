package dev.windrow.collections.internal.kd;

import dev.windrow.collections.spatial.PeriodicBox;
import dev.windrow.runtime.internal.Buffer;
import dev.windrow.runtime.internal.Guard;
import dev.windrow.runtime.internal.Raw;
import org.jspecify.annotations.Nullable;

/** The untyped core of a KD-tree: its current contents, as {@link Layout} describes them. */
public final class Tree {
    /** Keeps the index of every word in an int. */
    public static final int MAX_POINTS = 1 << 28;

    /** Keeps every squared distance finite. */
    public static final float MAX_COORDINATE = 1e18f;

    final @Nullable PeriodicBox periodicBox;
    Buffer leaves;
    Buffer nodes;

    /** A mask for each position, if {@link #layered}. */
    Buffer layers;

    boolean layered;
    int size;
    int nodeCount;

    /** The most nodes on a path from the root. */
    int height;

    private final TreeBuild build;

    public Tree(Guard guard, int capacity, @Nullable PeriodicBox periodicBox) {
        this.periodicBox = periodicBox;
        long bytes = Math.clamp(capacity, 1, MAX_POINTS) * (long) Layout.POINT_BYTES + Layout.OVERREAD_BYTES;
        leaves = guard.allocateBuffer(bytes);
        nodes = guard.storage().newBuffer();
        layers = guard.storage().newBuffer();
        build = new TreeBuild(this, guard.storage());
        guard.setCore(this);
    }

    public TreeBuild build() {
        return build;
    }

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
        nodeCount = 0;
    }

    public long byteSize() {
        return leaves.capacity() + nodes.capacity() + layers.capacity();
    }

    long node(int index) {
        return nodes.address() + (long) index * Layout.NODE_BYTES;
    }

    long root() {
        return node(nodeCount - 1);
    }

    /** Returns the leaf or run that holds a position. */
    long childAt(int position) {
        for (long node = root(); ; ) {
            long child = Layout.child(node, Layout.FANOUT - 1);
            while (firstPosition(node, child) > position) {
                child -= Integer.BYTES;
            }
            if (Layout.count(child) != 0) {
                return child;
            }
            node = Layout.nodeOf(node, child);
        }
    }

    private static int firstPosition(long parent, long child) {
        if (Layout.count(child) == 0 && Layout.link(child) == 0) {
            return Integer.MAX_VALUE;
        }
        long first = child;
        for (long node = parent; Layout.count(first) == 0; first = node) {
            node = Layout.nodeOf(node, first);
        }
        return Layout.link(first);
    }

    long leaf(int start) {
        return leaves.address() + (long) start * Layout.POINT_BYTES;
    }

    int id(int word) {
        return Raw.getInt(leaves.address() + (long) word * Integer.BYTES) ^ Layout.ID_MASK;
    }

    /** A tree built without layers has every point on all of them. */
    int layersAt(int position) {
        return layered ? Raw.getInt(layers.address() + (long) position * Integer.BYTES) : -1;
    }

    boolean admits(float x, float y, float z) {
        return Math.abs(x) <= MAX_COORDINATE
                && Math.abs(y) <= MAX_COORDINATE
                && Math.abs(z) <= MAX_COORDINATE
                && (periodicBox == null || periodicBox.contains(x, y, z));
    }

    IllegalArgumentException refusal(String what, float x, float y, float z) {
        String rule = periodicBox != null && Float.isFinite(x + y + z) && !periodicBox.contains(x, y, z)
                ? "is outside " + periodicBox + ". Wrap it first"
                : "has a coordinate that is not finite, or beyond ±1e18";
        return new IllegalArgumentException("%s (%s, %s, %s) %s".formatted(what, x, y, z, rule));
    }
}
