package dev.windrow.runtime.internal;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.TypeKind;
import java.lang.classfile.attribute.RuntimeInvisibleAnnotationsAttribute;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.ConstantDescs;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A build step that steers HotSpot's inlining, for which there are no annotations outside the JDK. It changes no
 * behaviour, so classes that an IDE compiled without it are right, only slower.
 *
 * <p>Besides {@link VectorPins}, two hints work round one limit. C2 stops inlining once it has parsed 18,000 nodes, dead ones
 * included, and one off-heap access alone parses 600.
 *
 * <ul>
 *   <li><b>Methods that use the Vector API are never inlined.</b> If a caller ran out of nodes halfway through one, its
 *       vectors would become objects. They are padded with no-ops past the 325 bytes that HotSpot inlines at most.
 *       Where a call costs too much, {@link Inlinable} moves that line up to an {@link OutOfLine} caller.
 *   <li><b>{@link InlinedLate} accessors are inlined after parsing</b>, when only live nodes count. Otherwise a kernel with
 *       19 accesses keeps a call in its loop, which stops every guard check from being hoisted. The body moves behind a
 *       method handle that C2 finds to be constant only once it optimises.
 * </ul>
 */
public final class JitHints {
    private static final int LARGEST_INLINED_BYTES = 325;

    private JitHints() {}

    /** Takes a folder of class files, and rewrites those that need it. Running it again changes nothing. */
    public static void main(String[] arguments) throws IOException {
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassModel model = ClassFile.of().parse(file);
                if (model.methods().stream()
                        .anyMatch(method ->
                                needsPadding(method) || needsPins(method) || has(method, InlinedLate.class))) {
                    byte[] hinted = hinted(model);
                    ClassFile.of().parse(hinted).methods().forEach(JitHints::checkSize);
                    Files.write(file, hinted);
                }
            }
        }
    }

    private static byte[] hinted(ClassModel model) {
        return ClassFile.of().transformClass(model, (type, element) -> {
            switch (element) {
                case MethodModel method when needsPadding(method) || needsPins(method) -> padAndPin(type, method);
                case MethodModel method
                when has(method, InlinedLate.class) ->
                    defer(type, model.thisClass().asSymbol(), method);
                default -> type.with(element);
            }
        });
    }

    private static void checkSize(MethodModel method) {
        if (has(method, Inlinable.class)
                && method.findAttribute(Attributes.code()).orElseThrow().codeLength() > LARGEST_INLINED_BYTES) {
            throw new IllegalStateException(
                    method.methodName() + " is marked @Inlinable, but with its pins it is too long to inline");
        }
    }

    private static boolean needsPadding(MethodModel method) {
        return method.findAttribute(Attributes.code())
                .filter(code -> code.codeLength() <= LARGEST_INLINED_BYTES)
                .filter(code -> has(method, OutOfLine.class)
                        || (code.elementStream().anyMatch(JitHints::callsVectorApi) && !has(method, Inlinable.class)))
                .isPresent();
    }

    private static boolean needsPins(MethodModel method) {
        return method.code().filter(VectorPins::areMissing).isPresent();
    }

    private static boolean callsVectorApi(CodeElement element) {
        return element instanceof InvokeInstruction call
                && call.owner().asInternalName().startsWith("jdk/incubator/vector/");
    }

    private static boolean has(MethodModel method, Class<?> mark) {
        return method.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(annotation -> annotation.className().equalsString(mark.descriptorString()));
    }

    private static void padAndPin(ClassBuilder type, MethodModel method) {
        int padding = needsPadding(method) ? LARGEST_INLINED_BYTES : 0;
        type.transformMethod(method, (padded, element) -> {
            if (element instanceof CodeModel body) {
                padded.withCode(code -> {
                    for (int i = 0; i < padding; i++) {
                        code.nop();
                    }
                    VectorPins.copyWithPins(body, code);
                });
            } else {
                padded.with(element);
            }
        });
    }

    private static void defer(ClassBuilder type, ClassDesc owner, MethodModel method) {
        String bodyName = method.methodName().stringValue() + "$body";
        type.withMethod(
                bodyName,
                method.methodTypeSymbol(),
                ClassFile.ACC_PRIVATE | ClassFile.ACC_SYNTHETIC,
                body -> body.with(method.code().orElseThrow()));
        var handle = MethodHandleDesc.ofMethod(
                DirectMethodHandleDesc.Kind.SPECIAL, owner, bodyName, method.methodTypeSymbol());
        type.transformMethod(method, (facade, element) -> {
            if (element instanceof CodeModel) {
                facade.withCode(code -> callThrough(code, handle));
            } else if (!(element instanceof RuntimeInvisibleAnnotationsAttribute)) {
                facade.with(element);
            }
        });
    }

    /**
     * Writes {@code for (h = BODY; ; ) { if (h == null) h = BODY; r = h.invokeExact(this, ...); if (h != null) return r; }}.
     * The loop never repeats, but to the parser it makes {@code h} a variable. The first test keeps the parser from
     * peeling the call out of the loop.
     */
    private static void callThrough(CodeBuilder code, DirectMethodHandleDesc body) {
        int handle = code.allocateLocal(TypeKind.REFERENCE);
        TypeKind result = TypeKind.from(body.invocationType().returnType());
        Label loop = code.newLabel();
        Label call = code.newLabel();
        Label again = code.newLabel();
        code.ldc(body).astore(handle);
        code.labelBinding(loop).aload(handle).ifnonnull(call).ldc(body).astore(handle);
        code.labelBinding(call).aload(handle);
        int slot = 0;
        for (ClassDesc parameter : body.invocationType().parameterList()) {
            code.loadLocal(TypeKind.from(parameter), slot);
            slot += TypeKind.from(parameter).slotSize();
        }
        code.invokevirtual(ConstantDescs.CD_MethodHandle, "invokeExact", body.invocationType());
        code.aload(handle).ifnull(again).return_(result);
        code.labelBinding(again);
        if (result.slotSize() == 2) {
            code.pop2();
        } else if (result.slotSize() == 1) {
            code.pop();
        }
        code.goto_(loop);
    }
}
