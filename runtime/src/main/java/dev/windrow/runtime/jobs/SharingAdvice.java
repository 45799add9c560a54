package dev.windrow.runtime.jobs;

/**
 * Remembers whether a loop is so short that fetching a second thread costs more than it saves. This decides who runs
 * the ranges and never what they are, so results do not depend on it, and races on its fields are harmless.
 */
final class SharingAdvice {
    private static final long SHORT_NANOS = 4_000;
    private static final int FIRST_STREAK = 8;
    private static final int LONGEST_STREAK = 1 << 20;

    private int shortRuns;
    private int shortRunsNeeded = FIRST_STREAK;
    private int shortLength;

    boolean runsAlone(int length) {
        return shortRuns >= shortRunsNeeded && length / 2 <= shortLength;
    }

    /** Takes the time that one thread would need for the whole loop. */
    void learn(int length, long nanos, boolean ranAlone) {
        if (nanos < SHORT_NANOS) {
            shortRuns = Math.min(shortRuns + 1, LONGEST_STREAK);
            shortLength = length;
            return;
        }
        // A loop that is heavy now and then must not keep doing its heavy runs alone. An interrupt or a page fault
        // looks the same, but comes after a far longer streak.
        if (ranAlone && shortRuns < 64L * shortRunsNeeded) {
            shortRunsNeeded = Math.clamp(2L * shortRuns, FIRST_STREAK, LONGEST_STREAK);
        }
        shortRuns = 0;
    }
}
