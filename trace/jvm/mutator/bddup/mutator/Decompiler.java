package bddup.mutator;

import bddup.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Spells the expressions of a method roughly as its source does, for people. What it cannot tell is "…". */
final class Decompiler implements Opcodes {
    private static final String UNKNOWN = "…";
    private static final int DEEPEST = 8;
    private static final String[] RELATIONS = {"==", "!=", "<", ">=", ">", "<="};
    private static final String[] SMALL_CONSTANTS = "null -1 0 1 2 3 4 5 0L 1L 0.0f 1.0f 2.0f 0.0 1.0".split(" ");

    private final ClassNode owner;
    private final MethodNode method;
    private final Map<AbstractInsnNode, Frame<SourceValue>> frames = new HashMap<>();
    private int depth;

    /** The method must not change while this is in use. */
    Decompiler(ClassNode owner, MethodNode method) throws AnalyzerException {
        this.owner = owner;
        this.method = method;
        Frame<SourceValue>[] all = new Analyzer<>(new SourceInterpreter(ASM9) {
            @Override
            public SourceValue copyOperation(AbstractInsnNode node, SourceValue value) {
                return node instanceof VarInsnNode ? super.copyOperation(node, value) : value;
            }
        }).analyze(owner.name, method);
        for (int i = 0; i < all.length; i++) {
            frames.put(method.instructions.get(i), all[i]);
        }
    }

    /** The condition under which a jump would be taken, if it had the given opcode. */
    String condition(AbstractInsnNode jump, int opcode) {
        if (opcode >= IFNULL) {
            return term(jump, 0) + (opcode == IFNULL ? " == null" : " != null");
        }
        String relation = " " + RELATIONS[(opcode - IFEQ) % RELATIONS.length] + " ";
        AbstractInsnNode tested = producer(jump, 0);
        boolean compares = tested != null && tested.getOpcode() >= LCMP && tested.getOpcode() <= DCMPG;
        if (opcode >= IF_ICMPEQ || compares) {
            AbstractInsnNode comparison = opcode >= IF_ICMPEQ ? jump : tested;
            return operand(comparison, 1) + relation + operand(comparison, 0);
        } else if (opcode > IFNE || !isBoolean(tested)) {
            return operand(jump, 0) + relation + "0";
        }
        return opcode == IFNE ? operand(jump, 0) : "!" + term(jump, 0);
    }

    /** What an instruction would compute, if it were the given one. */
    String arithmetic(AbstractInsnNode node, AbstractInsnNode as) {
        int opcode = as.getOpcode();
        if (as instanceof IincInsnNode) {
            int step = ((IincInsnNode) as).incr;
            return name(node, ((IincInsnNode) as).var) + (step < 0 ? " -= " : " += ") + Math.abs(step);
        } else if (opcode == NOP || opcode >= INEG && opcode <= DNEG) {
            return (opcode == NOP ? "" : "-") + term(node, 0);
        }
        String operator = opcode < INEG ? "+ - * / %".split(" ")[(opcode - IADD) / 4]
            : "<< >> >>> & | ^".split(" ")[(opcode - ISHL) / 2];
        return term(node, 1) + " " + operator + " " + term(node, 0);
    }

    String result(AbstractInsnNode returns) {
        return operand(returns, 0);
    }

    /** The result that an instruction gives without operands, as the method's type has it. */
    String constantResult(AbstractInsnNode node) {
        String text = expression(node);
        if (method.desc.endsWith(")Z") || method.desc.endsWith(")Ljava/lang/Boolean;")) {
            return Boolean.toString(text.equals("1"));
        }
        return text;
    }

    String expression(AbstractInsnNode node) {
        if (node == null || depth == DEEPEST) {
            return UNKNOWN;
        }
        depth++;
        String text = node instanceof MethodInsnNode ? call((MethodInsnNode) node)
            : node instanceof FieldInsnNode ? field((FieldInsnNode) node)
            : node instanceof VarInsnNode ? name(node, ((VarInsnNode) node).var)
            : node.getOpcode() <= LDC ? constant(node) : operation(node);
        depth--;
        return text;
    }

    private static String constant(AbstractInsnNode node) {
        if (node instanceof LdcInsnNode) {
            Object value = ((LdcInsnNode) node).cst;
            return value instanceof String ? Json.write(value)
                : value instanceof Type ? simple(((Type) value).getInternalName()) + ".class" : value.toString();
        }
        return node instanceof IntInsnNode ? Integer.toString(((IntInsnNode) node).operand)
            : SMALL_CONSTANTS[node.getOpcode() - ACONST_NULL];
    }

    private String operation(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode >= IADD && opcode <= LXOR) {
            return arithmetic(node, node);
        } else if (opcode >= IALOAD && opcode <= SALOAD) {
            return term(node, 1) + "[" + operand(node, 0) + "]";
        } else if (isCast(node)) {
            return operand(node, 0);
        }
        switch (opcode) {
            case ARRAYLENGTH:
                return term(node, 0) + ".length";
            case INSTANCEOF:
                return term(node, 0) + " instanceof " + simple(((TypeInsnNode) node).desc);
            case NEW:
                return "new " + simple(((TypeInsnNode) node).desc) + "(" + UNKNOWN + ")";
            default:
                return UNKNOWN;
        }
    }

    private String field(FieldInsnNode node) {
        return qualifier(node, node.owner, node.getOpcode() == GETSTATIC ? -1 : 0) + node.name;
    }

    private String call(MethodInsnNode node) {
        if (isCast(node)) {
            return operand(node, 0);
        }
        int count = Type.getArgumentTypes(node.desc).length;
        List<String> arguments = new ArrayList<>();
        for (int i = count - 1; i >= 0; i--) {
            arguments.add(operand(node, i));
        }
        return qualifier(node, node.owner, node.getOpcode() == INVOKESTATIC ? -1 : count) + node.name
            + "(" + String.join(", ", arguments) + ")";
    }

    /** What stands before a member's name. The receiver's place on the stack is -1 if there is none. */
    private String qualifier(AbstractInsnNode node, String type, int receiver) {
        String text = receiver >= 0 ? term(node, receiver) : type.equals(owner.name) ? "this" : simple(type);
        return text.equals("this") ? "" : text + ".";
    }

    /** Whether an instruction only converts, boxes or unboxes a value. */
    private static boolean isCast(AbstractInsnNode node) {
        if (node instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) node;
            return call.owner.matches("java/lang/(Boolean|Byte|Character|Short|Integer|Long|Float|Double|Number)")
                && (call.name + call.desc).matches("valueOf\\(.\\).*|[a-z]+Value\\(\\).");
        }
        return node.getOpcode() == CHECKCAST || node.getOpcode() >= I2L && node.getOpcode() <= I2S;
    }

    private boolean isBoolean(AbstractInsnNode node) {
        if (node instanceof VarInsnNode) {
            LocalVariableNode variable = variable(node, ((VarInsnNode) node).var);
            return variable == null || variable.desc.equals("Z");
        }
        return node instanceof MethodInsnNode ? ((MethodInsnNode) node).desc.endsWith(")Z")
            : node instanceof FieldInsnNode ? ((FieldInsnNode) node).desc.equals("Z")
            : node == null || node.getOpcode() == INSTANCEOF;
    }

    private String name(AbstractInsnNode at, int slot) {
        LocalVariableNode variable = variable(at, slot);
        return variable == null ? UNKNOWN : variable.name;
    }

    private LocalVariableNode variable(AbstractInsnNode at, int slot) {
        InsnList code = method.instructions;
        return method.localVariables == null ? null : method.localVariables.stream()
            .filter(variable -> variable.index == slot && code.indexOf(variable.start) <= code.indexOf(at)
                && code.indexOf(at) < code.indexOf(variable.end)).findFirst().orElse(null);
    }

    private static String simple(String type) {
        return type.replaceFirst(".*[/$]", "");
    }

    /** An operand, counted from the top of the stack. */
    private String operand(AbstractInsnNode node, int fromTop) {
        return expression(producer(node, fromTop));
    }

    /** An operand, in brackets if it has an operator of its own. */
    private String term(AbstractInsnNode node, int fromTop) {
        AbstractInsnNode made = producer(node, fromTop);
        while (made != null && isCast(made)) {
            made = producer(made, 0);
        }
        int opcode = made == null ? NOP : made.getOpcode();
        return opcode >= IADD && opcode <= LXOR || opcode == INSTANCEOF ? "(" + expression(made) + ")"
            : expression(made);
    }

    /** The one instruction that gives an operand, or null. Dead code has none. */
    private AbstractInsnNode producer(AbstractInsnNode node, int fromTop) {
        Frame<SourceValue> frame = frames.get(node);
        SourceValue value = frame == null ? null : frame.getStack(frame.getStackSize() - 1 - fromTop);
        return value == null || value.insns.size() != 1 ? null : value.insns.iterator().next();
    }
}
