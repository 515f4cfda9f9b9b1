package bddup.agent;

import bddup.agent.Identity.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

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
    final Set<String> fields = new HashSet<>();
    final Set<String> writes = new HashSet<>();
    /** Set if it may make a lambda or a glue object, whose code may run at any later time. */
    boolean escapes;
    /** Set if what it does may depend on the class of a glue object. */
    boolean dispatches;
    /** Set if it may look at or change shared state, other than to log or to clean up. */
    boolean usesState;
    /** What it may read of the scenario, other than to log it. */
    final Set<Rule> asks = new HashSet<>();

    /** The methods that it runs in full or in part. */
    private final Set<Code> methods = new HashSet<>();
    private final Set<Code> visited = new HashSet<>();
    /** Set for a reference to a method of production's or a library's. */
    private boolean foreign;

    /** A stretch of a method that is being followed. An exception that leaves it fails the scenario. */
    Region(Code code, int from, int join) {
        BitSet inside = code.flow().reach(from, join);
        shape = spell(code, inside, from, code.flow()::fails, variables);
        inside.stream().forEach(i -> {
            AbstractInsnNode node = code.instructions[i];
            if (Flow.variable(node) >= 0 && node.getOpcode() >= ISTORE) {
                stores.set(Flow.variable(node));
            }
            note(code, i);
        });
    }

    /** A lambda or a method reference. */
    Region(Code maker, InvokeDynamicInsnNode node) {
        shape = Values.digest(operand(maker, node, variables));
        note(maker, node);
        foreign = visited.isEmpty();
    }

    Region(Code code) {
        shape = code.name();
        include(code);
    }

    private Region(Class<?> type) {
        shape = type.getName();
        include(type);
    }

    /** All the methods of a class. */
    static Region of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** Whether it may give an object to code that can see all of it. */
    boolean leaks(Object object) {
        return foreign || methods.stream().flatMap(code -> code.leaks().stream())
            .anyMatch(type -> Classes.inherits(object.getClass(), type));
    }

    private static String spell(Code code, BitSet inside, int from, IntPredicate fails, List<Integer> variables) {
        IntFunction<String> place =
            i -> fails.test(i) ? "fail" : inside.get(i) ? "" + inside.get(0, i).cardinality() : "join";
        List<String> words = new ArrayList<>(Arrays.asList(place.apply(from), code.inlines() ? code.name() : ""));
        inside.stream().filter(fails.negate()).forEach(i -> {
            words.add(code.instructions[i].getOpcode() + " " + operand(code, code.instructions[i], variables));
            Arrays.stream(code.successors[i]).forEach(next -> words.add(place.apply(next)));
            for (Code.Handler handler : code.covering(i)) {
                boolean rethrows = !inside.get(handler.target) && code.flow().fails(handler);
                words.add(handler.type + " " + (rethrows ? "fail" : place.apply(handler.target)));
            }
        });
        return Values.digest(words);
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
        if (body == null) {
            return variables.indexOf(variable) + " " + Bytecode.operand(node);
        }
        // Its caller may catch what it throws, so all of it counts. Its parameters keep their numbers.
        InvokeDynamicInsnNode maker = (InvokeDynamicInsnNode) node;
        BitSet all = new BitSet();
        all.set(0, body.instructions.length);
        List<Integer> own = new ArrayList<>();
        return maker.desc.substring(maker.desc.indexOf(')'))
            + Arrays.asList(maker.bsmArgs).subList(2, maker.bsmArgs.length)
            + spell(body, all, 0, i -> false, own) + own;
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

    private void note(Code code, int i) {
        AbstractInsnNode node = code.instructions[i];
        if (methods.add(code)) {
            code.inlines(); // it refuses a method that may lack some of its code
        }
        if (node instanceof FieldInsnNode) {
            FieldInsnNode field = (FieldInsnNode) node;
            usesState |= node.getOpcode() < GETFIELD || Roles.of(field.owner, code.loader) != Roles.Role.GLUE;
            if (node.getOpcode() >= GETFIELD) {
                fields.add(field.name);
            }
            if (node.getOpcode() == PUTFIELD) {
                writes.add(field.name);
            }
        } else if (node instanceof MethodInsnNode && !Titles.onlyLogs(code, i)) {
            note(code, (MethodInsnNode) node);
        } else if (node instanceof InvokeDynamicInsnNode) {
            note(code, (InvokeDynamicInsnNode) node);
        }
    }

    private void note(Code code, InvokeDynamicInsnNode node) {
        escapes |= Bytecode.makesLambda(node);
        Arrays.stream(node.bsmArgs).filter(Handle.class::isInstance).map(Handle.class::cast).forEach(target ->
            note(code, new MethodInsnNode(INVOKEVIRTUAL, target.getOwner(), target.getName(), target.getDesc())));
    }

    private void note(Code caller, MethodInsnNode call) {
        if (Identity.is(call, Rule.TITLE, Rule.TAGS)) {
            asks.add(Identity.of(call, null).rule);
        } else if (Roles.of(call.owner, caller.loader) == Roles.Role.GLUE) {
            Class<?> type = Classes.load(call.owner, caller.loader);
            List<Code> candidates = Code.candidates(type, call.name, call.desc);
            dispatches |= candidates.size() != 1 || !candidates.get(0).owner.equals(call.owner);
            candidates.forEach(this::include);
            usesState |= !candidates.contains(Code.resolve(type, call.name, call.desc));
            if (call.name.equals("<init>")) {
                escapes = true;
                include(type);
            }
        } else {
            usesState |= !Identity.is(call, Rule.LOG, Rule.CLEANUP, Rule.OUTCOME, Rule.TERM, Rule.BOX, Rule.FAIL);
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
