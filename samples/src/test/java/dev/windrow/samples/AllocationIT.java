package dev.windrow.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationIT {
    @ParameterizedTest
    @CsvSource({
        Jvm.VECTORS + ", -Dplain",
        // Early compiling fills the JDK's shared vector profiles with mixed species, as some runs do by chance.
        Jvm.VECTORS + ", -XX:CompileThresholdScaling=0.1",
        Jvm.VECTORS + ", -XX:MaxVectorSize=16",
        Jvm.VECTORS + ", -XX:UseAVX=0",
        "-Dwithout.the.vector.module, -Dplain"
    })
    void warmFramesAllocateNothingOnAnyThread(String modules, String flag) throws Exception {
        String classPath = Jvm.JAR + File.pathSeparator + "target/test-classes";
        Jvm frames = Jvm.run(
                modules, "-XX:+IgnoreUnrecognizedVMOptions", flag, "-cp", classPath, QuietFrames.class.getName());
        assertThat(frames.exitCode()).as("%s", frames).isZero();
    }
}
