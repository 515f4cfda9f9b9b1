package bddup.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/**
 * What the rewriters share. Probes add no branch and no lasting variable, so a method's stack map
 * frames stay as the compiler wrote them, and no class has to be loaded to compute new ones.
 */
final class Bytecode implements Opcodes {
    static final String OBJECT = "Ljava/lang/Object;";
    static final Type REFERENCE = Type.getType(OBJECT);

    static InsnList list(AbstractInsnNode... nodes) {
        InsnList list = new InsnList();
        Arrays.stream(nodes).forEach(list::add);
        return list;
    }

    static AbstractInsnNode op(int opcode) {
        return new InsnNode(opcode);
    }

    static AbstractInsnNode push(int value) {
        return new LdcInsnNode(value);
    }

    static AbstractInsnNode hook(String name, String descriptor) {
        return hook(Hooks.class, name, descriptor);
    }

    static AbstractInsnNode hook(Class<?> owner, String name, String descriptor) {
        return new MethodInsnNode(INVOKESTATIC, Classes.name(owner), name, descriptor, false);
    }

    /** Boxes the top of the stack. All that the JVM computes with as an int becomes an Integer. */
    static InsnList box(Type type) {
        if (type.getSort() >= Type.ARRAY) {
            return list();
        }
        int kind = "JFD".indexOf(type.getDescriptor()) + 1;
        String box = "java/lang/" + new String[] {"Integer", "Long", "Float", "Double"}[kind];
        String descriptor = "(" + "IJFD".charAt(kind) + ")L" + box + ";";
        return list(new MethodInsnNode(INVOKESTATIC, box, "valueOf", descriptor, false));
    }

    /** The types of the receiver and the arguments. */
    static List<Type> parameters(MethodNode method) {
        List<Type> types = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(method.desc)));
        if ((method.access & ACC_STATIC) == 0) {
            types.add(0, REFERENCE);
        }
        return types;
    }

    /** Pushes an array of the receiver and the arguments. A constructor's receiver is not ready, and is left null. */
    static InsnList arguments(MethodNode method) {
        List<Type> types = parameters(method);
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

    static boolean isSwitch(AbstractInsnNode node) {
        return node.getOpcode() == TABLESWITCH || node.getOpcode() == LOOKUPSWITCH;
    }

    /** The variables that a method's debug information names. */
    static List<LocalVariableNode> variables(MethodNode method) {
        return method.localVariables == null ? new ArrayList<>() : method.localVariables;
    }

    static boolean makesLambda(InvokeDynamicInsnNode node) {
        return node.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
    }

    static boolean concatenates(InvokeDynamicInsnNode node) {
        return node.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory");
    }

    /** Spells all of an instruction but its opcode, its variable and its targets. */
    static String operand(AbstractInsnNode node) {
        if (node instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) node;
            return call.owner + "." + call.name + call.desc;
        } else if (node instanceof FieldInsnNode) {
            return ((FieldInsnNode) node).owner + "." + ((FieldInsnNode) node).name;
        } else if (node instanceof InvokeDynamicInsnNode) {
            InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) node;
            return call.name + call.desc + call.bsm + Arrays.toString(call.bsmArgs);
        } else if (node instanceof LdcInsnNode) {
            return ((LdcInsnNode) node).cst.getClass().getName() + " " + ((LdcInsnNode) node).cst;
        } else if (node instanceof IntInsnNode) {
            return Integer.toString(((IntInsnNode) node).operand);
        } else if (node instanceof IincInsnNode) {
            return Integer.toString(((IincInsnNode) node).incr);
        } else if (node instanceof TypeInsnNode) {
            return ((TypeInsnNode) node).desc;
        } else if (node instanceof MultiANewArrayInsnNode) {
            return ((MultiANewArrayInsnNode) node).desc + ((MultiANewArrayInsnNode) node).dims;
        } else if (node instanceof LookupSwitchInsnNode) {
            return ((LookupSwitchInsnNode) node).keys.toString();
        }
        return node instanceof TableSwitchInsnNode ? Integer.toString(((TableSwitchInsnNode) node).min) : "";
    }

    /** The first real instruction at or after a node. */
    private static AbstractInsnNode real(AbstractInsnNode node) {
        return node != null && node.getOpcode() < 0 ? real(node.getNext()) : node;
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
            targets(node).forEach(target -> leaders.add(real(target)));
            if (node instanceof JumpInsnNode && node.getOpcode() != GOTO) {
                leaders.add(real(node.getNext()));
            }
        }
        method.tryCatchBlocks.forEach(handler -> leaders.add(real(handler.handler)));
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
    static void always(ClassNode owner, MethodNode method, LabelNode from, AbstractInsnNode hook) {
        boolean started = false;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            started |= node == from;
            if (started && isReturn(node.getOpcode())) {
                method.instructions.insertBefore(node, hook.clone(null));
            }
        }
        LabelNode handler = new LabelNode();
        method.instructions.add(handler);
        if ((owner.version & 0xFFFF) >= V1_6) {
            method.instructions.add(new FrameNode(F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
        }
        method.instructions.add(list(hook.clone(null), op(ATHROW)));
        method.tryCatchBlocks.add(new TryCatchBlockNode(from, handler, handler, null));
    }

    /** Makes all that a static initialiser does count for no scenario, since only the first would show it. */
    static void mute(ClassNode owner, MethodNode method) {
        surround(owner, method, list(hook("mute", "()V")), "unmute");
    }

    /**
     * Starts a method with some code, and has it call a hook however it ends. No handler may cover the call of a
     * superclass's constructor, so the code follows that. It returns false if there are several, and does nothing.
     */
    static boolean surround(ClassNode owner, MethodNode method, InsnList first, String last) {
        LabelNode start = new LabelNode();
        first.add(start);
        if (!method.name.equals("<init>")) {
            method.instructions.insert(first);
        } else if (superCalls(method).size() == 1) {
            method.instructions.insert(superCalls(method).get(0), first);
        } else {
            return false;
        }
        always(owner, method, start, hook(last, "()V"));
        return true;
    }

    /** Tells that a method without probes for its branches runs. */
    static InsnList ran(ClassNode owner, MethodNode method) {
        return list(push(Activity.block(method.name, Outlines.id(owner, method))), hook("ran", "(I)V"));
    }

    /** Makes an object of a class of the agent's. The JDK cannot link to those, so it finds it by name. */
    static InsnList newByName(Class<?> type) {
        String loader = "java/lang/ClassLoader";
        return list(new LdcInsnNode(type.getName()), op(ICONST_1),
            new MethodInsnNode(INVOKESTATIC, loader, "getSystemClassLoader", "()L" + loader + ";"),
            new MethodInsnNode(INVOKESTATIC, "java/lang/Class", "forName",
                "(Ljava/lang/String;ZL" + loader + ";)Ljava/lang/Class;"),
            new MethodInsnNode(INVOKEVIRTUAL, "java/lang/Class", "newInstance", "()" + OBJECT));
    }

    static boolean isUntouchable(MethodNode method) {
        return method.instructions.size() == 0 || method.name.startsWith("$jacoco");
    }
}
