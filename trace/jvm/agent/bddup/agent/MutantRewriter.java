package bddup.agent;

import static bddup.agent.Bytecode.hook;

import java.io.IOException;
import java.lang.instrument.ClassFileTransformer;
import java.net.URL;
import java.security.ProtectionDomain;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Gives production classes their mutants as they load, in place of probes. It also makes the project's loops count as
 * hits, since a loop that a mutant makes endless may be in glue, or may ask no switch.
 */
final class MutantRewriter implements ClassFileTransformer, Opcodes {
    private static final String STARTS_PROGRAM = "java/lang/ProcessBuilder.start()Ljava/lang/Process;";

    @Override
    public byte[] transform(ClassLoader loader, String name, Class<?> redefined, ProtectionDomain domain,
        byte[] bytes) {
        URL location = domain == null || domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
        if (loader == null || name == null || name.startsWith("bddup/") || !Roles.mayBeOwn(name, location)) {
            return null;
        }
        Roles.Role role = Roles.define(name, location, bytes);
        try {
            if (role == Roles.Role.LIBRARY) {
                return null;
            } else if (Class.forName(Mutants.class.getName(), false, loader) != Mutants.class) {
                throw new ClassNotFoundException(Mutants.class.getName());
            }
            boolean isGlue = role == Roles.Role.GLUE;
            return watch(isGlue ? bytes : Mutator.mutate(name, bytes, Roles.pathOf(location), loader), isGlue);
        } catch (ClassNotFoundException e) {
            Mutator.warn(name.replace('/', '.') + " has no mutants: its class loader cannot see the agent");
        } catch (IOException | RuntimeException e) { // other processes may have its mutants, and would disagree
            Stream.problem("cannot give mutants to " + name.replace('/', '.') + ": " + e);
        }
        return null;
    }

    private static byte[] watch(byte[] bytes, boolean isGlue) {
        try {
            ClassNode node = new ClassNode();
            new ClassReader(bytes).accept(node, 0);
            if (isGlue) {
                UnitTests.disable(node);
            }
            for (MethodNode method : node.methods) {
                watch(method);
            }
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            return writer.toByteArray();
        } catch (RuntimeException e) {
            return bytes; // it has no room for more, so the limit on time has to end its loops
        }
    }

    private static void watch(MethodNode method) {
        Set<AbstractInsnNode> passed = new HashSet<>();
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof LabelNode) {
                passed.add(node);
            } else if (!Collections.disjoint(passed, Bytecode.targets(node))) {
                method.instructions.insertBefore(node, hook(Mutants.class, "hit", "()V"));
            } else if (node.getOpcode() == INVOKEVIRTUAL && Bytecode.operand(node).equals(STARTS_PROGRAM)) {
                // A program would keep the mutant that was on when this process started.
                method.instructions.insertBefore(node,
                    Bytecode.list(Bytecode.op(DUP), hook("start", "(Ljava/lang/ProcessBuilder;)V")));
            }
        }
    }
}
