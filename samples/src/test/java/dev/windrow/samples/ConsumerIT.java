package dev.windrow.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The examples of the README and the docs as a module of its own, against the library's jars. */
class ConsumerIT {
    private static final String NATIVE_ACCESS = "--enable-native-access=dev.windrow.runtime,com.github.luben.zstd_jni";
    private static final String LIBRARY = Arrays.stream(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(
                    ".*(windrow-(runtime|collections|voxel|kernels)|agrona|jspecify|zstd-jni)-[^/\\\\]*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));

    @TempDir
    Path folder;

    private static List<String> examplesIn(Path page) throws IOException {
        return Pattern.compile("```java\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(page))
                .results()
                .map(example -> example.group(1))
                .toList();
    }

    private String modulePath() {
        return LIBRARY + File.pathSeparator + folder.resolve("classes");
    }

    private String compile(String requires, String imports, String body) throws Exception {
        Path module = Files.writeString(
                folder.resolve("module-info.java"), "module game { requires dev.windrow.kernels; " + requires + " }");
        Path main = Files.writeString(folder.resolve("Main.java"), """
                package game;
                import module dev.windrow.kernels;
                %s
                public class Main {
                    public static void main(String[] arguments) throws Exception {
                        %s
                        System.out.println("backend: " + Windrow.backend());
                    }
                }
                """.formatted(imports, body));
        return javac(
                "-Xlint:-incubating",
                "-p",
                LIBRARY,
                "-d",
                folder.resolve("classes").toString(),
                module.toString(),
                main.toString());
    }

    private static String javac(String... arguments) {
        var messages = new StringWriter();
        var out = new PrintWriter(messages);
        ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments);
        return messages.toString();
    }

    @Test
    void theReadmeRunsOnEitherPathWithOrWithoutTheFlags() throws Exception {
        String frame = examplesIn(Jvm.ROOT.resolve("README.md")).getFirst();
        assertThat(compile("", "", frame)).isEmpty();
        String path = modulePath();

        Jvm modular = Jvm.run(Jvm.VECTORS, NATIVE_ACCESS, "-p", path, "-m", "game/game.Main");
        assertThat(modular.values().get("backend")).startsWith("simd");
        assertThat(modular.err()).allMatch(line -> line.contains("incubator"));
        assertThat(Jvm.run(Jvm.VECTORS, "-cp", path, "game.Main").out()).isEqualTo(modular.out());

        for (Jvm bare : List.of(Jvm.run("-p", path, "-m", "game/game.Main"), Jvm.run("-cp", path, "game.Main"))) {
            assertThat(bare.values()).containsEntry("backend", "scalar");
            assertThat(bare.err())
                    .filteredOn(line -> line.contains("--add-modules jdk.incubator.vector"))
                    .hasSize(1);
        }
    }

    @Test
    void theExamplesInTheDocsRun() throws Exception {
        var examples = new ArrayList<String>();
        try (var pages = Files.newDirectoryStream(Jvm.ROOT.resolve("docs"), "*.md")) {
            for (Path page : pages) {
                examples.addAll(examplesIn(page));
            }
        }
        assertThat(examples).isNotEmpty();
        String body = examples.stream()
                .map("try (var memory = Allocator.persistent(); var jobs = JobSystem.start()) {%n%s}"::formatted)
                .collect(Collectors.joining());
        String imports = "import module java.base; import module jdk.incubator.vector;";
        assertThat(compile("requires jdk.incubator.vector;", imports, body)).isEmpty();

        Jvm game = Jvm.run("-ea", "-Duser.dir=" + folder, NATIVE_ACCESS, "-p", modulePath(), "-m", "game/game.Main");
        assertThat(game.err()).allMatch(line -> line.contains("incubator"));
        assertThat(game.exitCode()).isZero();
    }

    /** They need a display, so they are only compiled. */
    @Test
    void theGameLoopsCompileAgainstTheirEngines() throws Exception {
        Path page = Jvm.ROOT.resolve("docs/game-loop.md");
        String particles = examplesIn(page).getFirst().split("\n// ", 2)[0];
        List<String> games = Pattern.compile("```java title=.*?\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(page))
                .results()
                .map(game -> game.group(1))
                .toList();
        assertThat(games).hasSize(2);
        Path source = Files.writeString(folder.resolve("Games.java"), """
        import module java.base;
        import static org.lwjgl.glfw.GLFW.*;
        import static org.lwjgl.opengl.GL15.*;
        import com.badlogic.gdx.*;
        import com.badlogic.gdx.graphics.GL20;
        import com.badlogic.gdx.graphics.glutils.ShaderProgram;
        import dev.windrow.collections.list.*;
        import dev.windrow.kernels.jobs.*;
        import dev.windrow.kernels.warmup.*;
        import dev.windrow.runtime.jobs.*;
        import dev.windrow.runtime.memory.*;
        import org.lwjgl.opengl.GL;
        """ + particles + String.join("", games));
        assertThat(javac("-cp", System.getProperty("java.class.path"), "-d", folder.toString(), source.toString()))
                .isEmpty();
    }

    @Test
    void internalPackagesAreOutOfReach() throws Exception {
        assertThat(compile("", "import dev.windrow.runtime.internal.Raw;", "")).contains("not visible");
    }
}
