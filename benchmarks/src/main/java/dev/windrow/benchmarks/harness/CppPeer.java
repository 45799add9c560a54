package dev.windrow.benchmarks.harness;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;

/** A library from benchmarks/peers, loaded into this process so that it takes its turns like any other contestant. */
public final class CppPeer {
    private final Lazy<SymbolLookup> symbols;

    public CppPeer(String name) {
        symbols = new Lazy<>(() -> SymbolLookup.libraryLookup(prepare(name), Arena.global()));
    }

    /** Installs and builds a peer or a data set if needed, and returns its file. */
    public static Path prepare(String name) {
        try {
            Process script = new ProcessBuilder(
                            Path.of(System.getProperty("windrow.peers", "benchmarks/peers"), "prepare")
                                    .toString(),
                            name)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            String file = new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            if (script.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("benchmarks/peers/prepare " + name + " failed. Run it to see why");
            }
            return Path.of(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns a call to a function whose arguments and result are 64-bit numbers or pointers. */
    public Work bind(String function, long... arguments) {
        MemoryLayout[] parameters =
                Collections.nCopies(arguments.length, JAVA_LONG).toArray(MemoryLayout[]::new);
        MethodHandle handle = MethodHandles.insertArguments(
                Linker.nativeLinker()
                        .downcallHandle(
                                symbols.get().findOrThrow(function), FunctionDescriptor.of(JAVA_LONG, parameters)),
                0,
                Arrays.stream(arguments).boxed().toArray());
        return () -> {
            try {
                return (long) handle.invokeExact();
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        };
    }

    /** Calls {@code TYPE_new} now, and {@code TYPE_delete} when the contest is over. */
    public long create(Resources resources, String type, long... arguments) {
        long object = bind(type + "_new", arguments).run();
        resources.closing(bind(type + "_delete", object)::run);
        return object;
    }
}
