package dev.windrow.samples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationIT {
    @ParameterizedTest
    @ValueSource(strings = {"-Dplain", "-XX:MaxVectorSize=16", "-XX:UseAVX=0", "-Dwindrow.scalar=true"})
    void warmFramesAllocateNothingOnAnyThread(String flag) throws Exception {
        String classPath = Jvm.JAR + File.pathSeparator + "target/test-classes";
        Jvm frames = Jvm.run(
                Jvm.VECTORS, "-XX:+IgnoreUnrecognizedVMOptions", flag, "-cp", classPath, QuietFrames.class.getName());
        assertThat(frames.exitCode()).as("%s", frames).isZero();
    }
}
