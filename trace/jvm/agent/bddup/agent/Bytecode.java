package bddup.agent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * What the rewriters share. Probes add no branch and no lasting variable, so a method's stack map
 * frames stay as the compiler wrote them, and no class has to be loaded to compute new ones.
 */
final class Bytecode implements Opcodes {
    private static final String HOOKS = "bddup/agent/Hooks";
    static final String OBJECT = "Ljava/lang/Object;";

    private Bytecode() {}

    static InsnList list(AbstractInsnNode... nodes) {
        InsnList list = new InsnList();
        for (AbstractInsnNode node : nodes) {
            list.add(node);
        }
        return list;
    }

    static AbstractInsnNode op(int opcode) {
        return new InsnNode(opcode);
    }

    static AbstractInsnNode push(int value) {
        return new LdcInsnNode(value);
    }

    static AbstractInsnNode hook(String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, HOOKS, name, descriptor, false);
    }

    /** Boxes the top of the stack. All that the JVM computes with as an int becomes an Integer. */
    static InsnList box(Type type) {
        String kind = type.getSort() == Type.LONG ? "Long" : type.getSort() == Type.FLOAT ? "Float" : type.getSort() == Type.DOUBLE ? "Double" : "Integer";
        if (type.getSort() >= Type.ARRAY) {
            return list();
        }
        String from = kind.equals("Integer") ? "I" : type.getDescriptor();
        return list(new MethodInsnNode(INVOKESTATIC, "java/lang/" + kind, "valueOf", "(" + from + ")Ljava/lang/" + kind + ";", false));
    }

    /** Pushes an array of the receiver and the arguments. A constructor's receiver is not ready, and is left null. */
    static InsnList arguments(MethodNode method) {
        List<Type> types = new ArrayList<>();
        if ((method.access & ACC_STATIC) == 0) {
            types.add(Type.getType(OBJECT));
        }
        java.util.Collections.addAll(types, Type.getArgumentTypes(method.desc));
        InsnList code = list(push(types.size()), new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
        for (int i = 0, local = 0; i < types.size(); local += types.get(i++).getSize()) {
            if (i > 0 || !method.name.equals("<init>")) {
                code.add(list(op(DUP), push(i), new VarInsnNode(types.get(i).getOpcode(ILOAD), local)));
                code.add(box(types.get(i)));
                code.add(op(AASTORE));
            }
        }
        return code;
    }

    static boolean isReturn(int opcode) {
        return opcode >= IRETURN && opcode <= RETURN;
    }

    /** The first real instruction at or after a node. */
    static AbstractInsnNode real(AbstractInsnNode node) {
        while (node != null && node.getOpcode() < 0) {
            node = node.getNext();
        }
        return node;
    }

    static List<LabelNode> targets(AbstractInsnNode node) {
        List<LabelNode> targets = new ArrayList<>();
        if (node instanceof JumpInsnNode) {
            targets.add(((JumpInsnNode) node).label);
        } else if (node instanceof TableSwitchInsnNode) {
            targets.addAll(((TableSwitchInsnNode) node).labels);
            targets.add(((TableSwitchInsnNode) node).dflt);
        } else if (node instanceof LookupSwitchInsnNode) {
            targets.addAll(((LookupSwitchInsnNode) node).labels);
            targets.add(((LookupSwitchInsnNode) node).dflt);
        }
        return targets;
    }

    /** The instructions that control can reach other than from the one before. */
    static Set<AbstractInsnNode> leaders(MethodNode method) {
        Set<AbstractInsnNode> leaders = new HashSet<>();
        for (AbstractInsnNode node : method.instructions) {
            for (LabelNode target : targets(node)) {
                leaders.add(real(target));
            }
            if (node instanceof JumpInsnNode && node.getOpcode() != GOTO) {
                leaders.add(real(node.getNext()));
            }
        }
        for (TryCatchBlockNode handler : method.tryCatchBlocks) {
            leaders.add(real(handler.handler));
        }
        return leaders;
    }

    /** Puts code at the start of a block. A frame names a NEW by its label, so nothing may come between those. */
    static void atStart(MethodNode method, AbstractInsnNode leader, InsnList code) {
        if (leader.getOpcode() == NEW) {
            method.instructions.insert(leader, code);
        } else {
            method.instructions.insertBefore(leader, code);
        }
    }

    /** The calls of super(…) or this(…) in a constructor. */
    static List<AbstractInsnNode> superCalls(MethodNode method) {
        List<AbstractInsnNode> calls = new ArrayList<>();
        int made = 0;
        for (AbstractInsnNode node : method.instructions) {
            if (node.getOpcode() == NEW) {
                made++;
            } else if (node.getOpcode() == INVOKESPECIAL && ((MethodInsnNode) node).name.equals("<init>")) {
                if (made == 0) {
                    calls.add(node);
                } else {
                    made--;
                }
            }
        }
        return calls;
    }

    /** Makes a method call a hook however it ends, once it has passed the given label. */
    static void always(ClassNode owner, MethodNode method, LabelNode from, String hook) {
        boolean started = false;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            started |= node == from;
            if (started && isReturn(node.getOpcode())) {
                method.instructions.insertBefore(node, hook(hook, "()V"));
            }
        }
        LabelNode handler = new LabelNode();
        method.instructions.add(handler);
        if ((owner.version & 0xFFFF) >= V1_6) {
            method.instructions.add(new FrameNode(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(list(hook(hook, "()V"), op(ATHROW)));
        method.tryCatchBlocks.add(new TryCatchBlockNode(from, handler, handler, null));
    }

    /** Makes all that a static initialiser does count for no scenario, since only the first would show it. */
    static void mute(ClassNode owner, MethodNode method) {
        LabelNode start = new LabelNode();
        method.instructions.insert(list(hook("mute", "()V"), start));
        always(owner, method, start, "unmute");
    }

    static boolean isUntouchable(MethodNode method) {
        return method.instructions.size() == 0 || method.name.startsWith("$jacoco");
    }
}
