package dev.windrow.runtime.internal;

import jdk.incubator.vector.IntVector;

/** The choice between the Vector API and scalar code, made once. */
public final class Backend {
    public static final String SCALAR_PROPERTY = "windrow.scalar";

    /** 256 or 128, or 0 for scalar code. Nodes and bricks are eight wide, so wider vectors gain nothing. */
    public static final int VECTOR_BITS = choose();

    public static final boolean SIMD = VECTOR_BITS != 0;

    /**
     * Whether compress, mask-to-bits and per-lane shifts are sure to be instructions. Where they are not, the Vector
     * API runs them in Java and allocates.
     */
    public static final boolean MASK_INSTRUCTIONS = VECTOR_BITS == 256;

    /** Whether lanes can be compared, and stored to any segment. An x86 with 128-bit vectors may have SSE alone. */
    public static final boolean BEYOND_SSE =
            MASK_INSTRUCTIONS || (SIMD && "aarch64".equals(System.getProperty("os.arch")));

    private Backend() {}

    private static int choose() {
        if (Boolean.getBoolean(SCALAR_PROPERTY)) {
            return 0;
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return scalarBecause("start Java with --add-modules jdk.incubator.vector to turn it on");
        }
        String mode = System.getProperty("java.vm.info", "");
        if (mode.contains("emulated-client") || mode.contains("interpreted")) {
            return scalarBecause("it needs the optimising compiler, which -XX:TieredStopAtLevel or -Xint turned off");
        }
        int bits = Hardware.vectorBits();
        return bits >= 128 ? Math.min(bits, 256) : scalarBecause("this processor has no 128-bit vectors");
    }

    private static int scalarBecause(String reason) {
        System.getLogger("dev.windrow").log(System.Logger.Level.WARNING, "Windrow runs without SIMD: " + reason);
        return 0;
    }

    /** A class of its own, so that nothing links to the incubator module until it is known to be there. */
    private static final class Hardware {
        static int vectorBits() {
            return IntVector.SPECIES_PREFERRED.vectorBitSize();
        }
    }
}
