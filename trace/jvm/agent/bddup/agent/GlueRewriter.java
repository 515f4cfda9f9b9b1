package bddup.agent;

import static bddup.agent.Bytecode.OBJECT;
import static bddup.agent.Bytecode.REFERENCE;
import static bddup.agent.Bytecode.hook;
import static bddup.agent.Bytecode.list;
import static bddup.agent.Bytecode.op;
import static bddup.agent.Bytecode.push;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * Makes a glue method tell the agent which blocks it enters and what its instructions give. The
 * agent replays the instructions between those signals on terms.
 */
final class GlueRewriter implements Opcodes {
    /** By opcode, the type of the result where the opcode alone tells it. */
    private static final Type[] RESULTS = new Type[IFNONNULL + 1];

    static {
        results(IALOAD, "IJFDLIII");
        results(IASTORE, "VVVVVVVV");
        results(IADD, "IJFDIJFDIJFDIJFDIJFDIJFD");
        results(ISHL, "IJIJIJIJIJIJ");
        results(I2L, "JFDIFDIJDIJFIII");
        results(LCMP, "IIIII");
        results(NEWARRAY, "LLI");
        results(INSTANCEOF, "Z");
        results(MULTIANEWARRAY, "L");
    }

    private static void results(int first, String types) {
        for (int i = 0; i < types.length(); i++) {
            RESULTS[first + i] = types.charAt(i) == 'L' ? REFERENCE : Type.getType(types.substring(i, i + 1));
        }
    }

    static void rewrite(ClassNode owner, MethodNode method, ClassLoader loader) {
        Code code = new Code(owner, method, loader);
        if (code.followed) {
            rewrite(method, code);
        }
        InsnList enter = Bytecode.arguments(method);
        enter.add(list(push(code.id), hook("enter", "([" + OBJECT + "I)V")));
        method.instructions.insert(enter);
    }

    private static void rewrite(MethodNode method, Code code) {
        List<AbstractInsnNode> superCalls = Bytecode.superCalls(method);
        for (int i = 0; i < code.instructions.length; i++) {
            AbstractInsnNode node = code.instructions[i];
            int at = i;
            if (code.handlers.stream().anyMatch(handler -> handler.target == at)) {
                Bytecode.atStart(method, node, signal(null, "caught", code, i));
            } else if (code.leaders.get(i)) {
                Bytecode.atStart(method, node, signal(null, "arrive", code, i));
            }
            method.instructions.insertBefore(node, before(node, code, i));
            Type result = result(node);
            if (superCalls.contains(node)) {
                method.instructions.insert(node, signal(list(new VarInsnNode(ALOAD, 0)), "after", code, i));
            } else if (result != null) {
                InsnList copy = list(op(result.getSize() == 0 ? ACONST_NULL : result.getSize() == 1 ? DUP : DUP2));
                if (result.getSize() > 0) {
                    copy.add(Bytecode.box(result));
                }
                method.instructions.insert(node, signal(copy, "after", code, i));
            }
        }
    }

    private static InsnList before(AbstractInsnNode node, Code code, int i) {
        int opcode = node.getOpcode();
        boolean calls = node instanceof MethodInsnNode || node instanceof InvokeDynamicInsnNode;
        boolean mayThrow = result(node) != null || opcode == CHECKCAST || opcode == ATHROW;
        // An array that is handed over must be read before the store changes it.
        boolean announced = calls || Bytecode.isReturn(opcode) || opcode >= IASTORE && opcode <= SASTORE
            || mayThrow && !code.covering(i).isEmpty();
        InsnList probes = announced ? signal(null, "before", code, i) : list();
        if (Titles.onlyLogs(code, i)) {
            probes.add(hook("logs", "()V"));
        } else if (Listeners.actsOnTest(code, i)) {
            probes.add(hook(Scenario.class, "listens", "()V"));
        } else if (Bytecode.operand(node).equals("java/lang/ProcessBuilder.start()Ljava/lang/Process;")) {
            probes.add(list(op(DUP), hook("start", "(Ljava/lang/ProcessBuilder;)V")));
        }
        return probes;
    }

    private static InsnList signal(InsnList value, String name, Code code, int instruction) {
        InsnList list = value == null ? new InsnList() : value;
        list.add(list(push(code.id), push(instruction), hook(name, "(" + (value == null ? "" : OBJECT) + "II)V")));
        return list;
    }

    /** The type of what an instruction gives, if the agent has to be told its value or that it has run. */
    static Type result(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (node instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) node;
            return call.name.equals("<init>") ? REFERENCE : Type.getReturnType(call.desc);
        } else if (node instanceof InvokeDynamicInsnNode) {
            return Type.getReturnType(((InvokeDynamicInsnNode) node).desc);
        } else if (node instanceof FieldInsnNode) {
            boolean reads = opcode == GETFIELD || opcode == GETSTATIC;
            return reads ? Type.getType(((FieldInsnNode) node).desc) : Type.VOID_TYPE;
        } else if (opcode == LDC) {
            Object constant = ((LdcInsnNode) node).cst;
            return constant instanceof String || constant instanceof Number ? null : REFERENCE;
        }
        return RESULTS[opcode];
    }
}
