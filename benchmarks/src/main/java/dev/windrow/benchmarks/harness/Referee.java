package dev.windrow.benchmarks.harness;

import dev.windrow.benchmarks.harness.Contest.Contestant;
import dev.windrow.benchmarks.harness.Contest.Goal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs each match in a JVM of its own, and prints a row for each goal. Times and ratios are medians over the rounds. */
public record Referee(int rounds, String operations, List<String> jvmFlags) {
    private static final TimeValue TURN = TimeValue.milliseconds(100);

    private record Score(String name, List<Double> costs, List<Double> bytes) {}

    public void judge(List<Match> matches) throws RunnerException {
        System.out.println("| input | operation | ours | time | bytes | best rival | time | ratio | target |");
        System.out.println("|---|---|---|--:|--:|---|--:|--:|--:|");
        for (Match match : matches) {
            for (Contest contest : match.select(operations, true)) {
                List<Score> scores = weigh(contest);
                contest.goals.forEach(goal -> print(match, contest, goal, scores));
            }
            List<Contest> contests = match.contests(operations);
            if (!contests.isEmpty()) {
                Iterator<IterationResult> turns = run(match, contests);
                for (Contest contest : contests) {
                    List<Score> scores = score(contest, turns);
                    contest.goals.forEach(goal -> print(match, contest, goal, scores));
                }
            }
        }
    }

    private Iterator<IterationResult> run(Match match, List<Contest> contests) throws RunnerException {
        var common = List.of(
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-Xms4g");
        var options = new OptionsBuilder()
                .include(Turns.class.getName())
                .param("match", match.name())
                .param("operations", operations.isEmpty() ? "." : operations)
                .param("rounds", String.valueOf(rounds))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .jvmArgsAppend(Stream.of(common, match.jvmFlags(), jvmFlags)
                        .flatMap(List::stream)
                        .toArray(String[]::new))
                .warmupIterations(0)
                .measurementIterations(rounds
                        * contests.stream()
                                .mapToInt(contest -> contest.contestants.size())
                                .sum())
                .measurementTime(TURN)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT)
                .build();
        // What the measured JVM prints must not end up in the table.
        return new Runner(options, OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT))
                .runSingle()
                .getBenchmarkResults()
                .iterator()
                .next()
                .getIterationResults()
                .iterator();
    }

    private List<Score> weigh(Contest contest) {
        var resources = new Resources();
        List<Score> scores = contest.contestants.stream()
                .map(c -> new Score(
                        c.name(),
                        Collections.nCopies(
                                rounds, (double) c.setUp().apply(resources).run() / c.units()),
                        List.of(0.0)))
                .toList();
        resources.close();
        return scores;
    }

    private List<Score> score(Contest contest, Iterator<IterationResult> turns) {
        List<Score> scores = contest.contestants.stream()
                .map(c -> new Score(c.name(), new ArrayList<>(), new ArrayList<>()))
                .toList();
        for (int turn = 0; turn < rounds * scores.size(); turn++) {
            IterationResult result = turns.next();
            Contestant contestant = contest.contestants.get(turn % scores.size());
            Score score = scores.get(turn % scores.size());
            score.costs().add(result.getPrimaryResult().getScore() / contestant.units());
            score.bytes()
                    .add(Objects.requireNonNull(result.getSecondaryResults().get("bytes"))
                            .getScore());
        }
        return scores;
    }

    private void print(Match match, Contest contest, Goal goal, List<Score> scores) {
        Score ours = scores.stream()
                .filter(score -> score.name().equals(goal.ours()))
                .findFirst()
                .orElseThrow();
        Score rival = scores.stream()
                .filter(score -> score != ours && goal.rivals().stream().anyMatch(score.name()::startsWith))
                .min(Comparator.comparingDouble(score -> median(score.costs())))
                .orElseThrow();
        double ratio = median(IntStream.range(0, rounds)
                .mapToObj(round -> rival.costs().get(round) / ours.costs().get(round))
                .toList());
        String target = goal.target() == 0
                ? ""
                : String.format(Locale.ROOT, "%.2f%s", goal.target(), ratio < goal.target() ? " missed" : "");
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %s | %s | %.0f | %s | %s | %.2f | %s |%n",
                match.name(),
                contest.operation,
                ours.name(),
                cost(contest, median(ours.costs())),
                median(ours.bytes()),
                rival.name(),
                cost(contest, median(rival.costs())),
                ratio,
                target);
    }

    private static double median(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }

    private static String cost(Contest contest, double amount) {
        return contest.isOfSizes ? String.format(Locale.ROOT, "%,.0f B", amount) : time(amount);
    }

    private static String time(double nanos) {
        double scaled = nanos >= 1e6 ? nanos / 1e6 : nanos >= 1e4 ? nanos / 1e3 : nanos;
        String unit = nanos >= 1e6 ? "ms" : nanos >= 1e4 ? "us" : "ns";
        return String.format(Locale.ROOT, scaled >= 100 ? "%.0f %s" : "%.3g %s", scaled, unit);
    }
}
