package dev.windrow.runtime.internal;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LabelTarget;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LocalVariable;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.DynamicCallSiteDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The part of {@link JitHints} that tells C2's parser the exact class of each vector.
 *
 * <p>The parser does not know it for a vector that was just loaded or converted, nor for a variable that a loop or a branch
 * assigns. Then {@code add} or {@code min} goes by profiles inside the JDK, which all species in the JVM share, users' too.
 * Once those have seen two species, C2 may keep a virtual call for the other one, and the vectors become objects. So each such
 * vector passes through a {@link Pin}, which needs no profile and compiles to nothing. A method must keep to its species.
 */
final class VectorPins {
    private static final DirectMethodHandleDesc LINK =
            ConstantDescs.ofCallsiteBootstrap(ClassDesc.of(Pin.class.getName()), "link", ConstantDescs.CD_CallSite);

    private VectorPins() {}

    static boolean areMissing(CodeModel body) {
        return body.elementStream().noneMatch(VectorPins::isPin)
                && body.elementStream().anyMatch(VectorPins::makesVector);
    }

    static void copyWithPins(CodeModel body, CodeBuilder code) {
        List<CodeElement> steps = body.elementList();
        Map<Integer, ClassDesc> reads = new HashMap<>();
        for (CodeElement step : steps) {
            if (step instanceof LocalVariable variable && isVector(variable.typeSymbol())) {
                readsIfReassigned(variable, steps).forEach(index -> reads.put(index, variable.typeSymbol()));
            }
        }
        for (int i = 0; i < steps.size(); i++) {
            CodeElement step = steps.get(i);
            code.with(step);
            ClassDesc type =
                    makesVector(step) ? ((InvokeInstruction) step).typeSymbol().returnType() : reads.get(i);
            if (type != null) {
                code.invokedynamic(DynamicCallSiteDesc.of(LINK, "pin", MethodTypeDesc.of(type, type)));
            }
        }
    }

    /** Returns where the variable is read. Its scope starts after its first assignment. */
    private static Set<Integer> readsIfReassigned(LocalVariable variable, List<CodeElement> steps) {
        Set<Integer> reads = new HashSet<>();
        boolean inScope = false;
        boolean reassigned = false;
        for (int i = 0; i < steps.size(); i++) {
            switch (steps.get(i)) {
                case LabelTarget target when target.label().equals(variable.endScope()) -> inScope = false;
                case LabelTarget target when target.label().equals(variable.startScope()) -> inScope = true;
                case StoreInstruction store when store.slot() == variable.slot() -> reassigned |= inScope;
                case LoadInstruction load
                when load.slot() == variable.slot() -> {
                    if (inScope) {
                        reads.add(i);
                    }
                }
                default -> {}
            }
        }
        return reassigned ? reads : Set.of();
    }

    /** The other operations return the class of their receiver. */
    private static boolean makesVector(CodeElement step) {
        return step instanceof InvokeInstruction call
                && isVector(call.typeSymbol().returnType())
                && (call.opcode() == Opcode.INVOKESTATIC
                        || call.name().stringValue().matches("(reinterpret|convert|cast|toVector).*"));
    }

    private static boolean isVector(ClassDesc type) {
        return type.descriptorString().matches("Ljdk/incubator/vector/.*Vector;");
    }

    private static boolean isPin(CodeElement step) {
        return step instanceof InvokeDynamicInstruction call
                && call.bootstrapMethod().equals(LINK);
    }
}
