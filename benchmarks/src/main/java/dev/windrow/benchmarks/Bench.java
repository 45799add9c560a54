package dev.windrow.benchmarks;

import dev.windrow.benchmarks.harness.Match;
import dev.windrow.benchmarks.harness.Referee;
import dev.windrow.benchmarks.harness.Turns;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.RunnerException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times Windrow beside its peers, and prints a Markdown table. */
@Command(name = "windrow bench", description = "Time Windrow beside its peers.")
public final class Bench implements Callable<Integer> {
    private static final Pattern QUICK = Pattern.compile(
            "swarm.*|jobs|kdtree uniform 100k|map random 100k|arrays 100k|entities 10k|voxels terrain 32|world terrain 256");

    @Parameters(
            arity = "0..1",
            paramLabel = "AREA",
            description =
                    "swarm, jobs, kdtree, map, arrays, containers, entities, voxels, world, growth or threads, or a pattern for the names that --list shows.")
    String area = "";

    @Option(names = "--only", paramLabel = "PATTERN", description = "Only the operations that match.")
    String operations = "";

    @Option(
            names = "--rounds",
            paramLabel = "N",
            description = "Turns for each contestant (default: ${DEFAULT-VALUE}).")
    int rounds = 5;

    @Option(names = "--jvm", paramLabel = "FLAG", description = "A flag for the measured JVMs.")
    String[] flags = {};

    @Option(names = "--quick", description = "One input of each area, and two rounds.")
    boolean quick;

    @Option(names = "--fresh", description = "Measure in JVMs that have not run the other kernels first.")
    boolean fresh;

    @Option(names = "--chart", paramLabel = "TABLE", description = "Print a saved table as an SVG chart.")
    @Nullable
    Path table;

    @Option(names = "--list", description = "List the matches.")
    boolean list;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private Bench() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setParameterExceptionHandler((e, _) -> {
                    System.err.println("windrow: " + e.getMessage());
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws RunnerException, IOException {
        if (table != null) {
            System.out.println(Chart.of(Files.readAllLines(table)));
            return 0;
        }
        Pattern pattern = Pattern.compile(area);
        List<Match> chosen = Matches.all().stream()
                .filter(match -> pattern.matcher(match.name()).lookingAt())
                .filter(match -> !quick || QUICK.matcher(match.name()).matches())
                .toList();
        if (chosen.isEmpty()) {
            System.err.println("windrow: no benchmark matches '" + area + "'. Try --list");
            return 2;
        }
        if (list) {
            chosen.forEach(match -> System.out.println(match.name()));
        } else {
            List<String> jvmFlags = Stream.concat(
                            Stream.of("-D" + Turns.FRESH_PROPERTY + "=" + fresh), Stream.of(flags))
                    .toList();
            new Referee(quick ? Math.min(rounds, 2) : rounds, operations, jvmFlags).judge(chosen);
        }
        return 0;
    }
}
