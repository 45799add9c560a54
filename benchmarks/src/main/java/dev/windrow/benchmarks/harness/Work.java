package dev.windrow.benchmarks.harness;

import java.util.function.LongSupplier;

/** What is timed. */
@FunctionalInterface
public interface Work {
    long run();

    /** Returns what all contestants must agree on, up to rounding. It is asked once, before any other run. */
    default long answer() {
        return run();
    }

    /** Returns work whose answer is read afterwards, outside the timing. */
    static Work of(Runnable body, LongSupplier answer) {
        return new Work() {
            @Override
            public long run() {
                body.run();
                return 0;
            }

            @Override
            public long answer() {
                body.run();
                return answer.getAsLong();
            }
        };
    }
}
