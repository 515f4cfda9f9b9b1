package bddup.agent;

import static bddup.agent.Bytecode.hook;
import static bddup.agent.Bytecode.list;
import static bddup.agent.Bytecode.op;
import static bddup.agent.Bytecode.push;

import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Makes a production method report its calls and its branches. */
final class ProductionRewriter implements Opcodes {
    private static final Pattern READS_FIELD = Pattern.compile("java/lang/reflect/Field.get\\w*\\(Ljava/lang/Object;");

    private final ClassNode owner;
    private final MethodNode method;
    private final ClassLoader loader;
    private final String file;
    private final int methodId;
    private int line;
    private int rank;

    ProductionRewriter(ClassNode owner, MethodNode method, ClassLoader loader) {
        this.owner = owner;
        this.method = method;
        this.loader = loader;
        this.file = Outlines.file(owner);
        this.methodId = Outlines.id(owner, method);
    }

    void rewrite() {
        if ((method.access & ACC_BRIDGE) != 0) { // Kotlin's may hold a check
            method.instructions.insert(Bytecode.ran(owner, method));
            return;
        }
        Set<AbstractInsnNode> leaders = Bytecode.leaders(method);
        int first = -1;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof LineNumberNode) {
                line = ((LineNumberNode) node).line;
            } else if (node.getOpcode() >= 0) {
                if (first < 0) {
                    first = newBlock("");
                }
                if (leaders.contains(node)) {
                    Bytecode.atStart(method, node, list(push(newBlock("")), hook("hit", "(I)V")));
                }
                watch(node);
            }
        }
        method.instructions.insert(list(push(first), hook("hit", "(I)V")));
        boolean isApi = (method.access & (ACC_PUBLIC | ACC_SYNTHETIC)) == ACC_PUBLIC && Roles.isApi(owner.name);
        if (isApi && Activity.COUNTS) {
            method.instructions.insert(hook("count", "()V"));
        } else if (isApi) {
            recordCalls();
        }
    }

    private int newBlock(String suffix) {
        return Activity.block(file + ":" + line + " (" + method.name + " " + ++rank + ")" + suffix, methodId);
    }

    private void recordCalls() {
        int id = Activity.function(new Function(owner, method, loader));
        Bytecode.surround(owner, method, list(hook("descend", "()V")), "ascend");
        method.instructions.insert(list(push(id), hook("call", "(I)V")));
    }

    private void watch(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode >= IF_ICMPLT && opcode <= IF_ICMPLE) {
            boundary(node, list(op(DUP2)), opcode - IF_ICMPLT);
        } else if (opcode >= IFLT && opcode <= IFLE) {
            // After a comparison of longs or floats, only 0 says that they were close.
            boolean compared = node.getPrevious().getOpcode() >= LCMP && node.getPrevious().getOpcode() <= DCMPG;
            boundary(node, list(op(DUP), op(ICONST_0)), compared ? -1 : opcode - IFLT);
        } else if (opcode == INVOKEVIRTUAL && READS_FIELD.matcher(Bytecode.operand(node)).lookingAt()) {
            method.instructions.insertBefore(node, list(op(DUP), hook("reflect", "(Ljava/lang/Object;)V")));
        }
    }

    /** The order is that of the opcodes: less, at least, more, at most. */
    private void boundary(AbstractInsnNode node, InsnList operands, int order) {
        int neighbour = order < 0 ? 0 : order < 2 ? -1 : 1;
        operands.add(list(push(neighbour), push(newBlock("=")), hook("compare", "(IIII)V")));
        method.instructions.insertBefore(node, operands);
    }
}
