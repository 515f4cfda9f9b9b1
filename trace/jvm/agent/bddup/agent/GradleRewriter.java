package bddup.agent;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Gives Gradle bddup's init script, whatever starts it. No variable or property of Gradle's can do that. */
final class GradleRewriter implements Opcodes {
    private static final String SCRIPT = Stream.setting("BDDUP_GRADLE");

    static boolean wants(String name) {
        return SCRIPT != null && name.equals("org/gradle/launcher/GradleMain");
    }

    static void rewrite(ClassNode node) {
        for (MethodNode method : node.methods) {
            if (method.name.equals("main")) {
                // A cached configuration would hand the tests the environment of an earlier pass.
                method.instructions.insert(prepend("--init-script", SCRIPT, "-Dorg.gradle.configuration-cache=false"));
            }
        }
    }

    /** The code calls no hook, since the class loader of Gradle's wrapper cannot see the agent. */
    private static InsnList prepend(String... arguments) {
        InsnList code = Bytecode.list(new VarInsnNode(ALOAD, 0), Bytecode.op(ARRAYLENGTH),
            new LdcInsnNode(arguments.length), Bytecode.op(IADD), new TypeInsnNode(ANEWARRAY, "java/lang/String"));
        for (int i = 0; i < arguments.length; i++) {
            code.add(Bytecode.list(Bytecode.op(DUP), new LdcInsnNode(i), new LdcInsnNode(arguments[i]),
                Bytecode.op(AASTORE)));
        }
        code.add(Bytecode.list(new VarInsnNode(ASTORE, 1),
            new VarInsnNode(ALOAD, 0), Bytecode.op(ICONST_0),
            new VarInsnNode(ALOAD, 1), new LdcInsnNode(arguments.length),
            new VarInsnNode(ALOAD, 0), Bytecode.op(ARRAYLENGTH),
            new MethodInsnNode(INVOKESTATIC, "java/lang/System", "arraycopy",
                "(Ljava/lang/Object;ILjava/lang/Object;II)V", false),
            new VarInsnNode(ALOAD, 1), new VarInsnNode(ASTORE, 0)));
        return code;
    }
}
