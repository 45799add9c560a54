package dev.windrow.benchmarks.harness;

import java.util.List;
import java.util.regex.Pattern;

/** The contests that share one JVM, and so its inputs and its JIT profiles. */
public record Match(String name, List<String> jvmFlags, List<Contest> contests) {
    public Match(String name, List<Contest> contests) {
        this(name, List.of(), contests);
    }

    List<Contest> contests(String operations) {
        Pattern pattern = Pattern.compile(operations);
        return contests.stream()
                .filter(contest -> pattern.matcher(contest.operation).find())
                .toList();
    }
}
