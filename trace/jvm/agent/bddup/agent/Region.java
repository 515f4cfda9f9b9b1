package bddup.agent;

import bddup.agent.Identity.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Glue code that runs without being followed: what it is, and what it may touch whichever way its branches go. */
final class Region implements Opcodes {
    private static final ClassValue<Region> OF_CLASS = new ClassValue<Region>() {
        @Override
        protected Region computeValue(Class<?> type) {
            return new Region(type);
        }
    };

    /** A digest of its instructions, without the numbers of their variables or the wording of failures. */
    final String shape;
    /** Its variables, in the order of their first use. */
    final List<Integer> variables = new ArrayList<>();
    final BitSet stores = new BitSet();
    /** The names of the instance fields that it and the glue that it calls may use, and may write. */
    final Set<String> fields = new TreeSet<>();
    final Set<String> writes = new HashSet<>();
    /** Set if it may make a lambda or a glue object, whose code may run at any later time. */
    boolean escapes;
    /** Set if what it does may depend on the class of a glue object. */
    boolean dispatches;
    /** What it may read of the scenario, other than to log it. */
    final Set<Rule> asks = new HashSet<>();

    private final Set<Code> visited = new HashSet<>();

    Region(Code code, int from, int join) {
        shape = Values.digest(spell(code, from, join, variables));
        code.flow().reach(from, join).stream().forEach(i -> {
            AbstractInsnNode node = code.instructions[i];
            if (Flow.variable(node) >= 0 && node.getOpcode() >= ISTORE) {
                stores.set(Flow.variable(node));
            }
            note(code, i);
        });
    }

    private Region(Class<?> type) {
        shape = type.getName();
        include(type);
    }

    /** All the methods of a class. */
    static Region of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    private static List<String> spell(Code code, int from, int join, List<Integer> variables) {
        BitSet inside = code.flow().reach(from, join);
        java.util.function.IntFunction<String> place = i -> i == join ? "join" : "" + inside.get(0, i).cardinality();
        List<String> words = new ArrayList<>(Arrays.asList(place.apply(from), code.inlines() ? code.name() : ""));
        for (int i = inside.nextSetBit(0); i >= 0; i = inside.nextSetBit(i + 1)) {
            if (code.flow().fails(i)) {
                words.add("fail");
                continue;
            }
            words.add(code.instructions[i].getOpcode() + " " + operand(code, code.instructions[i], variables));
            Arrays.stream(code.successors[i]).forEach(next -> words.add(place.apply(next)));
            for (Code.Handler handler : code.covering(i)) {
                words.add(handler.type + " " + (code.flow().fails(handler) ? "fail" : place.apply(handler.target)));
            }
        }
        return words;
    }

    private static String operand(Code code, AbstractInsnNode node, List<Integer> variables) {
        int variable = Flow.variable(node);
        if (variable >= 0 && !variables.contains(variable)) {
            variables.add(variable);
        }
        if (node.getOpcode() == GETFIELD || node.getOpcode() == PUTFIELD) {
            FieldInsnNode field = (FieldInsnNode) node;
            if (Roles.of(field.owner, code.loader) == Roles.Role.GLUE) {
                return field.name + field.desc; // the inputs say what it holds
            }
        }
        Code body = node instanceof InvokeDynamicInsnNode ? lambdaBody(code, (InvokeDynamicInsnNode) node) : null;
        if (body != null) {
            InvokeDynamicInsnNode maker = (InvokeDynamicInsnNode) node;
            return maker.desc.substring(maker.desc.indexOf(')')) + maker.bsmArgs[2] + shapeOf(body);
        }
        return variables.indexOf(variable) + " " + Bytecode.operand(node);
    }

    /** A digest of a whole method. Its parameters keep their numbers. */
    static String shapeOf(Code body) {
        List<Integer> variables = new ArrayList<>();
        List<String> words = spell(body, 0, body.instructions.length, variables);
        words.add(variables.toString());
        return Values.digest(words);
    }

    /** The method that the compiler made of a lambda expression, or null for any other instruction. */
    static Code lambdaBody(Code code, InvokeDynamicInsnNode node) {
        Handle target = Bytecode.makesLambda(node) ? (Handle) node.bsmArgs[1] : null;
        if (target == null || !target.getOwner().equals(code.owner)) {
            return null;
        }
        Code body = Code.resolve(Classes.load(code.owner, code.loader), target.getName(), target.getDesc());
        return body != null && body.isLambda() ? body : null;
    }

    /** The code that a lambda or a method reference runs. */
    Region(Code maker, InvokeDynamicInsnNode node) {
        shape = operand(maker, node, variables);
        note(maker, node);
    }

    private void note(Code code, int i) {
        AbstractInsnNode node = code.instructions[i];
        if (Identity.is(node, Rule.TITLE, Rule.TAGS) && !Titles.onlyLogs(code, i)) {
            asks.add(Identity.of((MethodInsnNode) node, null).rule);
        } else if (node.getOpcode() == GETFIELD || node.getOpcode() == PUTFIELD) {
            fields.add(((FieldInsnNode) node).name);
            if (node.getOpcode() == PUTFIELD) {
                writes.add(((FieldInsnNode) node).name);
            }
        } else if (node instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) node;
            call(code, call.owner, call.name, call.desc);
        } else if (node instanceof InvokeDynamicInsnNode) {
            note(code, (InvokeDynamicInsnNode) node);
        }
    }

    private void note(Code code, InvokeDynamicInsnNode node) {
        escapes |= Bytecode.makesLambda(node);
        for (Object argument : node.bsmArgs) {
            if (argument instanceof Handle) {
                Handle target = (Handle) argument;
                call(code, target.getOwner(), target.getName(), target.getDesc());
            }
        }
    }

    private void call(Code caller, String owner, String name, String descriptor) {
        if (Roles.of(owner, caller.loader) != Roles.Role.GLUE) {
            return;
        }
        Class<?> type = Classes.load(owner, caller.loader);
        List<Code> candidates = Code.candidates(type, name, descriptor);
        dispatches |= candidates.size() != 1 || !candidates.get(0).owner.equals(owner);
        candidates.forEach(this::include);
        if (name.equals("<init>")) {
            escapes = true;
            include(type);
        }
    }

    private void include(Class<?> type) {
        Classes.lineage(type).forEach(above -> Code.declaredBy(above).values().forEach(this::include));
    }

    private void include(Code code) {
        for (int i = visited.add(code) ? 0 : code.instructions.length; i < code.instructions.length; i++) {
            note(code, i);
        }
    }
}
