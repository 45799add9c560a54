package dev.windrow.runtime.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * The C heap. Arenas do not fit: a confined one cannot follow a job from thread to thread, a shared one stops every
 * thread to close, and both make garbage. Addresses pass as longs for the same reason.
 */
final class Malloc {
    static final int ALIGNMENT = 64;

    private static final MethodHandle CALLOC = link("calloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
    private static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(JAVA_LONG));
    private static final MethodHandle MEMSET =
            link("memset", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_INT, JAVA_LONG));
    private static final @Nullable MethodHandle MADVISE = "Linux".equals(System.getProperty("os.name"))
            ? link("madvise", FunctionDescriptor.ofVoid(JAVA_LONG, JAVA_LONG, JAVA_INT))
            : null;
    private static final int MADV_HUGEPAGE = 14;
    private static final long HUGE_PAGE_BYTES = 2 << 20;

    private Malloc() {}

    /** Returns zeroed memory that starts on a cache line. */
    static long allocate(long bytes) {
        long block;
        try {
            block = (long) CALLOC.invokeExact(1L, bytes + ALIGNMENT);
        } catch (Throwable e) {
            throw rethrown(e);
        }
        if (block == 0) {
            throw new OutOfMemoryError("Cannot allocate " + bytes + " bytes of native memory");
        }
        // calloc aligns to at least 8, so there is always room to keep the block's start just below the result.
        long address = (block + ALIGNMENT) & -ALIGNMENT;
        Raw.putLong(address - Long.BYTES, block);
        askForHugePages(address, bytes);
        return address;
    }

    static void free(long address) {
        try {
            FREE.invokeExact(Raw.getLong(address - Long.BYTES));
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    static void zero(long address, long bytes) {
        try {
            MEMSET.invokeExact(address, 0, bytes);
        } catch (Throwable e) {
            throw rethrown(e);
        }
    }

    private static void askForHugePages(long address, long bytes) {
        long start = (address + HUGE_PAGE_BYTES - 1) & -HUGE_PAGE_BYTES;
        long end = (address + bytes) & -HUGE_PAGE_BYTES;
        if (MADVISE != null && end > start) {
            try {
                MADVISE.invokeExact(start, end - start, MADV_HUGEPAGE);
            } catch (Throwable e) {
                throw rethrown(e);
            }
        }
    }

    private static MethodHandle link(String name, FunctionDescriptor signature) {
        Linker linker = Linker.nativeLinker();
        return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }

    private static Error rethrown(Throwable e) {
        return e instanceof Error error ? error : new LinkageError("A call into the C library failed", e);
    }
}
