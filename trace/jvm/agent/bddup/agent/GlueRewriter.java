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
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Makes a glue method tell the agent which blocks it enters and what its instructions give. The
 * agent replays the instructions between those signals on terms.
 */
final class GlueRewriter implements Opcodes {
    private static final Type[] ARITHMETIC = {Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE};

    private GlueRewriter() {}

    static void rewrite(ClassNode owner, ClassLoader loader) {
        for (MethodNode method : owner.methods) {
            if (Bytecode.isUntouchable(method)) {
                continue;
            }
            if (method.name.equals("<clinit>")) {
                Bytecode.mute(owner, method);
                continue;
            }
            Code code = new Code(owner, method, loader);
            if (code.followed) {
                rewrite(method, code);
            }
            InsnList enter = Bytecode.arguments(method);
            enter.add(list(push(code.id), hook("enter", "([" + OBJECT + "I)V")));
            method.instructions.insert(enter);
        }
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
        } else if (opcode == GETFIELD || opcode == GETSTATIC) {
            return Type.getType(((FieldInsnNode) node).desc);
        } else if (opcode == PUTFIELD || opcode == PUTSTATIC || opcode >= IASTORE && opcode <= SASTORE) {
            return Type.VOID_TYPE;
        } else if (opcode >= IALOAD && opcode <= SALOAD) {
            return opcode == AALOAD ? REFERENCE : opcode <= DALOAD ? ARITHMETIC[opcode - IALOAD] : Type.INT_TYPE;
        } else if (opcode >= IADD && opcode <= DNEG) {
            return ARITHMETIC[(opcode - IADD) % 4];
        } else if (opcode >= ISHL && opcode <= LXOR) {
            return ARITHMETIC[(opcode - ISHL) % 2];
        } else if (opcode >= I2L && opcode <= I2S) {
            return Type.getType(String.valueOf("JFDIFDIJDIJFIII".charAt(opcode - I2L)));
        } else if (opcode >= LCMP && opcode <= DCMPG || opcode == ARRAYLENGTH || opcode == INSTANCEOF) {
            return opcode == INSTANCEOF ? Type.BOOLEAN_TYPE : Type.INT_TYPE;
        } else if (opcode == LDC) {
            Object constant = ((org.objectweb.asm.tree.LdcInsnNode) node).cst;
            return constant instanceof String || constant instanceof Number ? null : REFERENCE;
        }
        return opcode == NEWARRAY || opcode == ANEWARRAY || opcode == MULTIANEWARRAY ? REFERENCE : null;
    }
}
