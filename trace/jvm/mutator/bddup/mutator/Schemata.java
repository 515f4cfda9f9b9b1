package bddup.mutator;

import bddup.Json;
import bddup.mutator.Sources.Source;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.MethodMutatorFactory;

/** Builds one class that holds all mutants of a class, each behind a switch. What does not fit is left out. */
final class Schemata {
    private static final String KOTLIN_CHECKS = "kotlin/jvm/internal/Intrinsics";
    /** The JVM allows 65,535 bytes. The rest is for the agent, which counts the turns of loops. */
    private static final int LARGEST_METHOD = 60_000;

    private final byte[] original;
    private final String name;
    private final ClassByteArraySource classFiles;
    private final Consumer<String> warn;

    Schemata(String name, byte[] original, ClassByteArraySource others, Consumer<String> warn) {
        this.original = original;
        this.name = name;
        this.classFiles = wanted -> wanted.replace('/', '.').equals(name) ? Optional.of(original)
            : others.getBytes(wanted);
        this.warn = warn;
    }

    /** Returns the new class file, or the original if it gets no mutants. */
    byte[] build(Sources sources, String location) {
        try {
            ClassNode type = read();
            if (type.sourceFile == null && (type.access & Opcodes.ACC_SYNTHETIC) == 0) {
                return leaveOut("it was compiled without the name of its source");
            }
            Source source = sources.of(type, location);
            Collection<MutationDetails> mutants = source == null ? List.of() : Pitest.mutants(name, classFiles);
            if (mutants.isEmpty()) {
                return original;
            }
            byte[] woven = weave(type, mutants, source);
            return Verifier.accepts(name, woven, classFiles) ? woven : leaveOut("the JVM would refuse it with them");
        } catch (ClassTooLargeException e) {
            return leaveOut("it is too large");
        } catch (AnalyzerException | IOException | RuntimeException | StackOverflowError e) {
            return leaveOut(e.toString());
        }
    }

    private byte[] leaveOut(String cause) {
        warn.accept(name + " has no mutants: " + cause);
        return original;
    }

    private ClassNode read() {
        ClassNode type = new ClassNode();
        new ClassReader(original).accept(type, ClassReader.EXPAND_FRAMES);
        return type;
    }

    private byte[] weave(ClassNode type, Collection<MutationDetails> mutants, Source source) throws AnalyzerException {
        List<MethodNode> plain = read().methods;
        for (int i = 0; i < plain.size(); i++) {
            MethodNode method = type.methods.get(i);
            List<MutationDetails> own = mutants.stream().filter(mutant -> mutant.getMethod().equals(method.name)
                && mutant.getId().getLocation().getMethodDesc().equals(method.desc)).collect(Collectors.toList());
            if (own.isEmpty()) {
                continue;
            }
            weave(type, method, own, source);
            // ASM's writer may never return from a method that is far too large, so it is measured first.
            CodeSizeEvaluator size = new CodeSizeEvaluator(null);
            method.instructions.accept(size);
            if (size.getMaxSize() > LARGEST_METHOD) {
                type.methods.set(i, plain.get(i));
                warn.accept(name + "." + method.name + " has no mutants: it is too large");
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        return writer.toByteArray();
    }

    private static void weave(ClassNode type, MethodNode method, List<MutationDetails> mutants, Source source)
        throws AnalyzerException {
        Decompiler decompiler = new Decompiler(type, method);
        Weaver weaver = new Weaver(type, method);
        Map<Object, Integer> alike = new HashMap<>();
        for (MutationDetails mutant : mutants) {
            MethodMutatorFactory mutator = Pitest.mutator(mutant);
            // Pitest counts from 1. A mutant of a finally block is in each copy of the block.
            List<AbstractInsnNode> copies = mutant.getId().getIndexes().stream().sorted()
                .map(index -> method.instructions.get(index - 1)).collect(Collectors.toList());
            AbstractInsnNode first = copies.get(0);
            int line = mutant.getLineNumber();
            // Kotlin numbers the lines that it has inlined from the end of the file on.
            if (line > source.lines.size() || isKotlinCheck(first)) {
                continue;
            }
            Change change = new Change(first, Replacement.of(first, mutator, type, method), decompiler,
                line > 0 ? source.lines.get(line - 1) : "");
            int serial = alike.merge(List.of(line, change.before, change.after), 1, Integer::sum);
            String name = Json.write(Json.object("n", serial, "file", source.file, "line", line, "column", 0,
                "kind", change.kind.label(), "before", change.before, "after", change.after));
            copies.forEach(copy -> weaver.add(copy, name, change.kind, Replacement.of(copy, mutator, type, method)));
        }
        weaver.weave();
    }

    /** Whether an instruction belongs to a check for null that Kotlin's compiler has added. */
    private static boolean isKotlinCheck(AbstractInsnNode instruction) {
        AbstractInsnNode node = instruction;
        if (node.getOpcode() == Opcodes.IFNONNULL) {
            do {
                node = node.getNext();
            } while (node.getOpcode() < 0 || node.getOpcode() == Opcodes.POP || node.getOpcode() == Opcodes.LDC);
        }
        return node instanceof MethodInsnNode && ((MethodInsnNode) node).owner.equals(KOTLIN_CHECKS);
    }
}
