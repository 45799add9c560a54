package dev.windrow.runtime.internal;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;

/** A call site that casts its argument to the class of the first one that it saw. To the JIT that class is a constant. */
public final class Pin extends MutableCallSite {
    private static final MethodHandle LEARN = unary(Pin.class, "learn");
    private static final MethodHandle CAST = unary(Class.class, "cast");

    private Pin(MethodType type) {
        super(type);
        setTarget(LEARN.bindTo(this).asType(type));
    }

    /** The bootstrap method of the calls that {@link VectorPins} writes. */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
        return new Pin(type);
    }

    Object learn(Object first) {
        setTarget(CAST.bindTo(first.getClass()).asType(type()));
        return first;
    }

    private static MethodHandle unary(Class<?> owner, String name) {
        try {
            return MethodHandles.lookup().findVirtual(owner, name, MethodType.genericMethodType(1));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }
}
