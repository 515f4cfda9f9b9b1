package bddup.mutator;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.*;

/**
 * Turns an instruction of a method into: if (a mutant is on) its replacement, else the instruction. The frames for the
 * new branches follow from the compiler's own, so no class has to be loaded to compute them.
 */
final class Weaver implements Opcodes {
    private static final String SWITCH = "bddup/agent/Mutants";
    private static final String[] RESULTS = {"I", "J", "F", "D", "Ljava/lang/Object;"};

    /** The code that asks for a mutant, and the code that runs if it is on. */
    private static final class Alternative {
        final InsnList question;
        final InsnList replacement;

        Alternative(InsnList question, InsnList replacement) {
            this.question = question;
            this.replacement = replacement;
        }
    }

    private final MethodNode method;
    private final Map<AbstractInsnNode, List<Alternative>> alternatives = new HashMap<>();
    private final Map<Label, LabelNode> labels = new HashMap<>();
    /** Knows the types of the variables and the stack. It is null in class files that are too old for frames. */
    private final AnalyzerAdapter types;

    Weaver(ClassNode owner, MethodNode method) {
        this.method = method;
        this.types = (owner.version & 0xFFFF) < V1_6 ? null
            : new AnalyzerAdapter(owner.name, method.access, method.name, method.desc, null);
    }

    void add(AbstractInsnNode instruction, String name, Change.Kind kind, InsnList replacement) {
        InsnList question = new InsnList();
        String asks = "isOn(";
        if (kind == Change.Kind.BOUNDARY) {
            boolean withZero = instruction.getOpcode() <= IFLE;
            question.add(new InsnNode(withZero ? DUP : DUP2));
            question.add(new InsnNode(withZero ? ICONST_0 : NOP));
            asks = "isOnIfEqual(II";
        } else if (kind == Change.Kind.RESULT) {
            // The replacement drops the result, makes another and returns that.
            question.add(new InsnNode(Type.getReturnType(method.desc).getSize() == 2 ? DUP2 : DUP));
            for (int i = 1; i < replacement.size() - 1; i++) {
                question.add(replacement.get(i).clone(null));
            }
            asks = "isOnIfOther(" + RESULTS[instruction.getOpcode() - IRETURN].repeat(2);
        }
        int parameters = asks.indexOf('(');
        question.add(new LdcInsnNode(name));
        question.add(new MethodInsnNode(INVOKESTATIC, SWITCH, asks.substring(0, parameters),
            asks.substring(parameters) + "Ljava/lang/String;)Z", false));
        alternatives.computeIfAbsent(instruction, key -> new ArrayList<>()).add(new Alternative(question, replacement));
    }

    void weave() {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node.getOpcode() == NEW) { // a frame names an object that is not yet constructed by a label there
                method.instructions.insertBefore(node, new LabelNode());
                follow(node.getPrevious());
            }
            if (alternatives.containsKey(node)) {
                branch(node);
            } else {
                follow(node);
            }
        }
    }

    private void follow(AbstractInsnNode node) {
        if (node instanceof LabelNode) {
            labels.put(((LabelNode) node).getLabel(), (LabelNode) node);
        }
        if (types != null) {
            node.accept(types);
        }
    }

    private void branch(AbstractInsnNode instruction) {
        boolean returns = instruction.getOpcode() >= IRETURN && instruction.getOpcode() <= ARETURN;
        LabelNode end = new LabelNode();
        InsnList code = new InsnList();
        for (Alternative alternative : alternatives.get(instruction)) {
            LabelNode off = new LabelNode();
            code.add(alternative.question);
            code.add(new JumpInsnNode(IFEQ, off));
            code.add(alternative.replacement);
            if (!returns) {
                code.add(new JumpInsnNode(GOTO, end));
            }
            code.add(target(off));
        }
        method.instructions.insertBefore(instruction, code);
        follow(instruction);
        if (!returns) {
            InsnList after = target(end);
            after.add(new InsnNode(NOP)); // the next instruction may have a frame of its own
            method.instructions.insert(instruction, after);
        }
    }

    /** A label, with a frame of the present types. */
    private InsnList target(LabelNode label) {
        InsnList code = new InsnList();
        code.add(label);
        if (types != null && types.locals != null) {
            Object[] locals = inFrame(types.locals);
            Object[] stack = inFrame(types.stack);
            code.add(new FrameNode(F_NEW, locals.length, locals, stack.length, stack));
        }
        return code;
    }

    /** A frame has one entry for a long or a double, which fills two slots. */
    private Object[] inFrame(List<Object> slots) {
        List<Object> entries = new ArrayList<>();
        for (int i = 0; i < slots.size(); i++) {
            Object type = slots.get(i);
            entries.add(type instanceof Label ? labels.get(type) : type);
            if (LONG.equals(type) || DOUBLE.equals(type)) {
                i++;
            }
        }
        return entries.toArray();
    }
}
