package dev.windrow.runtime;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

public final class Threads {
    private Threads() {}

    public static CompletableFuture<Void> start(Runnable body) {
        return CompletableFuture.runAsync(
                body, task -> Thread.ofPlatform().name("other").daemon().start(task));
    }

    /** Runs on a new thread, and throws here what it threw there. */
    public static void elsewhere(Runnable body) {
        try {
            start(body).join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) e.getCause();
        }
    }
}
