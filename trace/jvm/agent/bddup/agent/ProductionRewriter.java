package bddup.agent;

import static bddup.agent.Bytecode.OBJECT;
import static bddup.agent.Bytecode.hook;
import static bddup.agent.Bytecode.list;
import static bddup.agent.Bytecode.op;
import static bddup.agent.Bytecode.push;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes a production method report its calls, its branches and the memory that it touches. */
final class ProductionRewriter implements Opcodes {
    private final ClassNode owner;
    private final MethodNode method;
    private final ClassLoader loader;
    private final List<AbstractInsnNode> superCalls;
    private Activity.Block first;
    private Activity.Block block;
    private int line;
    private int rank;
    private boolean makesCollection;
    private boolean changesCollection;

    private ProductionRewriter(ClassNode owner, MethodNode method, ClassLoader loader) {
        this.owner = owner;
        this.method = method;
        this.loader = loader;
        this.superCalls = Bytecode.superCalls(method);
    }

    static void rewrite(ClassNode node, ClassLoader loader) {
        for (MethodNode method : node.methods) {
            if (Bytecode.isUntouchable(method) || (method.access & ACC_BRIDGE) != 0) {
                continue;
            }
            if (method.name.equals("<clinit>")) {
                Bytecode.mute(node, method);
            } else {
                new ProductionRewriter(node, method, loader).rewrite();
            }
        }
    }

    private void rewrite() {
        Set<AbstractInsnNode> leaders = Bytecode.leaders(method);
        String getter = getterOf();
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof LineNumberNode) {
                line = ((LineNumberNode) node).line;
            } else if (node.getOpcode() >= 0) {
                if (first == null) {
                    first = block = newBlock("");
                }
                if (leaders.contains(node)) {
                    block = newBlock("");
                    Bytecode.atStart(method, node, list(push(block.id), hook("hit", "(I)V")));
                }
                watch(node);
            }
        }
        first.getter = getter;
        first.mayWrite |= changesCollection && !makesCollection;
        method.instructions.insert(list(push(first.id), hook("hit", "(I)V")));
        if ((method.access & (ACC_PUBLIC | ACC_SYNTHETIC)) == ACC_PUBLIC && Roles.isApi(owner.name)) {
            recordCalls();
        }
    }

    private Activity.Block newBlock(String suffix) {
        String folder = owner.name.substring(0, owner.name.lastIndexOf('/') + 1);
        String file = owner.sourceFile == null ? owner.name : folder + owner.sourceFile;
        return Activity.block(file + ":" + line + " (" + method.name + " " + ++rank + ")" + suffix);
    }

    /** Says "final" or "plain" of a method that only returns a field. */
    private String getterOf() {
        List<AbstractInsnNode> code = new ArrayList<>();
        for (AbstractInsnNode node : method.instructions) {
            if (node.getOpcode() >= 0) {
                code.add(node);
            }
        }
        if (code.size() != 3 || code.get(1).getOpcode() != GETFIELD || !method.desc.startsWith("()")) {
            return null;
        }
        return isFinal((FieldInsnNode) code.get(1)) ? "final" : "plain";
    }

    private boolean isFinal(FieldInsnNode access) {
        for (FieldNode field : owner.fields) {
            if (access.owner.equals(owner.name) && field.name.equals(access.name)) {
                return (field.access & ACC_FINAL) != 0;
            }
        }
        return false;
    }

    private void recordCalls() {
        int id = Activity.function(new Function(owner, method, loader));
        LabelNode start = new LabelNode();
        if (!method.name.equals("<init>")) {
            method.instructions.insert(list(push(id), hook("call", "(I)V"), hook("descend", "()V"), start));
        } else {
            method.instructions.insert(list(push(id), hook("call", "(I)V")));
            if (superCalls.size() != 1) {
                return;
            }
            // No handler may cover the call of the superclass's constructor.
            method.instructions.insert(superCalls.get(0), list(hook("descend", "()V"), start));
        }
        Bytecode.always(owner, method, start, "ascend");
    }

    private void watch(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (node instanceof FieldInsnNode) {
            field((FieldInsnNode) node);
        } else if (node instanceof MethodInsnNode) {
            call((MethodInsnNode) node);
        } else if (opcode >= IF_ICMPLT && opcode <= IF_ICMPLE) {
            boundary(node, list(op(DUP2)), opcode - IF_ICMPLT);
        } else if (opcode >= IFLT && opcode <= IFLE) {
            // After a comparison of longs or floats, only 0 says that they were close.
            boolean compared = node.getPrevious().getOpcode() >= LCMP && node.getPrevious().getOpcode() <= DCMPG;
            boundary(node, list(op(DUP), op(ICONST_0)), compared ? -1 : opcode - IFLT);
        } else if (opcode >= IALOAD && opcode <= SALOAD) {
            method.instructions.insertBefore(node, list(op(DUP2), op(POP), op(ACONST_NULL), push(0), hook("element", "(" + OBJECT + OBJECT + "Z)V")));
        } else if (opcode >= IASTORE && opcode <= SASTORE) {
            Type value = opcode == LASTORE ? Type.LONG_TYPE : opcode == FASTORE ? Type.FLOAT_TYPE : opcode == DASTORE ? Type.DOUBLE_TYPE
                : opcode == AASTORE ? Type.getType(OBJECT) : Type.INT_TYPE;
            beneath(node, new Type[] {Type.INT_TYPE, value}, list(op(ACONST_NULL), push(1), hook("element", "(" + OBJECT + OBJECT + "Z)V")));
        } else if (opcode == NEWARRAY || opcode == ANEWARRAY) {
            made(node);
        }
    }

    /** The order is that of the opcodes: less, at least, more, at most. */
    private void boundary(AbstractInsnNode node, InsnList operands, int order) {
        int neighbour = order < 0 ? 0 : order < 2 ? -1 : 1;
        operands.add(list(push(neighbour), push(newBlock("=").id), hook("compare", "(IIII)V")));
        method.instructions.insertBefore(node, operands);
    }

    private void made(AbstractInsnNode node) {
        method.instructions.insert(node, list(op(DUP), hook("made", "(" + OBJECT + ")V")));
    }

    /** Hands a probe a copy of the operand that lies beneath the given ones. */
    private void beneath(AbstractInsnNode node, Type[] above, InsnList probe) {
        InsnList code = new InsnList();
        InsnList restore = new InsnList();
        int local = method.maxLocals;
        for (Type type : above) {
            code.insert(new VarInsnNode(type.getOpcode(ISTORE), local));
            restore.add(new VarInsnNode(type.getOpcode(ILOAD), local));
            local += type.getSize();
        }
        code.add(op(DUP));
        code.add(probe);
        code.add(restore);
        method.instructions.insertBefore(node, code);
    }

    private void field(FieldInsnNode node) {
        boolean write = node.getOpcode() == PUTFIELD || node.getOpcode() == PUTSTATIC;
        // An object under construction is nobody else's, and may not be handed to a probe yet.
        if (isFinal(node) || node.name.startsWith("$") || node.owner.startsWith("java/")
            || node.getOpcode() == PUTFIELD && method.name.equals("<init>") && node.owner.equals(owner.name)) {
            return;
        }
        first.mayWrite |= write;
        InsnList probe = list(new LdcInsnNode(node.name), push(write ? 1 : 0), hook("field", "(" + OBJECT + "Ljava/lang/String;Z)V"));
        if (node.getOpcode() == GETSTATIC || node.getOpcode() == PUTSTATIC) {
            probe.insert(op(ACONST_NULL));
            method.instructions.insertBefore(node, probe);
        } else {
            beneath(node, write ? new Type[] {Type.getType(node.desc)} : new Type[0], probe);
        }
    }

    private void call(MethodInsnNode node) {
        Type[] arguments = Type.getArgumentTypes(node.desc);
        boolean constructor = node.name.equals("<init>");
        if (constructor && !superCalls.contains(node) && isKept(node)) {
            made(node);
            makesCollection |= node.owner.startsWith("java/util/");
        }
        if (node.name.startsWith("$jacoco")) {
            return;
        }
        Library.Kind kind = Library.classify(node.owner, node.name);
        if (kind == Library.Kind.UNKNOWN) {
            // Whether it is the project's own shows only when it runs.
            if (node.getOpcode() == INVOKEINTERFACE) {
                beneath(node, arguments, list(hook("dispatch", "(" + OBJECT + ")V")));
            }
            block.callees.add(node.owner);
            block.loader = loader;
        } else if (kind == Library.Kind.READS_FILE || kind == Library.Kind.WRITES_FILE) {
            (kind == Library.Kind.READS_FILE ? block.reads : block.writes).add("file");
        } else if (kind == Library.Kind.DATABASE) {
            block.writes.add("sql");
        } else if (kind.isEvent()) {
            block.opaque |= !Library.isHarmless(node.owner, node.name);
        } else if (Library.isContainer(node.owner) && !constructor) {
            container(node, arguments);
        }
    }

    /** Whether the new object is on the stack after its constructor, as compilers have it. */
    private boolean isKept(MethodInsnNode constructor) {
        int depth = 0;
        for (AbstractInsnNode node = constructor.getPrevious(); node != null; node = node.getPrevious()) {
            if (node.getOpcode() == INVOKESPECIAL && ((MethodInsnNode) node).name.equals("<init>")) {
                depth++;
            } else if (node.getOpcode() == NEW && depth-- == 0) {
                AbstractInsnNode next = Bytecode.real(node.getNext());
                // The probe of a block that starts with NEW comes after it.
                return next.getOpcode() == DUP || next.getOpcode() == LDC && next.getNext().getNext().getOpcode() == DUP;
            }
        }
        return false;
    }

    private void container(MethodInsnNode node, Type[] arguments) {
        boolean write = Library.changes(node.owner, node.name);
        if (node.getOpcode() == INVOKESTATIC) {
            if (arguments.length > 0 && arguments[0].getSort() >= Type.ARRAY) {
                beneath(node, java.util.Arrays.copyOfRange(arguments, 1, arguments.length),
                    list(op(ACONST_NULL), push(write ? 1 : 0), hook("element", "(" + OBJECT + OBJECT + "Z)V")));
            }
            if (Type.getReturnType(node.desc).getSort() >= Type.ARRAY && node.name.matches("synchronized.*|of|copyOf.*")) {
                made(node);
            }
            return;
        }
        AbstractInsnNode before = node.getPrevious();
        if (node.owner.contains("/atomic/") && arguments.length == 0 && node.name.contains("ncrement") && before.getOpcode() == GETSTATIC) {
            return; // a counter of the whole process is no scenario's state
        }
        changesCollection |= write;
        boolean keyed = arguments.length > 0 && arguments[0].getSort() == Type.OBJECT && Library.isKeyed(node.owner, node.name);
        beneath(node, arguments, list(keyed ? new VarInsnNode(ALOAD, method.maxLocals) : op(ACONST_NULL), push(write ? 1 : 0),
            hook("element", "(" + OBJECT + OBJECT + "Z)V")));
    }
}
