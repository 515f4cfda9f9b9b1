package bddup.agent;

import bddup.agent.Term.Op;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** One run of a glue method. It keeps to the path that the signals tell, and leaves the rest to its machine. */
final class Frame implements Opcodes {
    final Follower follower;
    final Activity.Worker worker;
    final Code code;
    final Frame parent;
    /** Null if the run is not followed. */
    Term[] locals;
    /** A long or a double takes one place here. */
    final List<Term> stack = new ArrayList<>();
    /** The next instruction to replay. */
    int position;
    /** The call that it is making, and the decision that it is in. */
    Call call;
    Decision decision;
    /** What a constructor has stored before the call of its superclass's. */
    private Map<Field, Term> early = new LinkedHashMap<>();
    private final Machine machine;

    Frame(Follower follower, Activity.Worker worker, Code code) {
        this.follower = follower;
        this.worker = worker;
        this.code = code;
        this.parent = worker.frame;
        this.machine = new Machine(this);
    }

    /** Starts to follow it. The call of a lambda casts its arguments. */
    void follow(List<Term> parameters, Object[] values) {
        locals = new Term[code.method.maxLocals + 1];
        List<Type> types = Bytecode.parameters(code.method);
        if ((code.method.access & ACC_STATIC) == 0) {
            types.set(0, Type.getObjectType(code.owner));
        }
        for (int i = 0, local = 0; i < values.length; local += types.get(i++).getSize()) {
            Term term = parameters.get(i);
            if (parent != null && code.isLambda() && types.get(i).getSort() >= Type.ARRAY) {
                check(Facts.castable(term, types.get(i)));
            }
            locals[local] = machine.typed(term, values[i], types.get(i));
        }
        if (parent != null && values.length > 0 && locals[0].is(Op.BLANK) && locals[0] == parent.locals[0]) {
            early = parent.early;
        }
        Initialisers.facts(Classes.load(code.owner, code.loader)).forEach(follower.path::check);
        if (code.inlines()) { // its constants may have taken code away
            List<Term> inputs = new ArrayList<>(parameters);
            inputs.removeIf(term -> term.is(Op.OWN) || term.is(Op.BLANK));
            follower.path.check(Term.of(Op.APPLY, "the constants in " + code.name(), inputs));
        }
    }

    /** Whether an assumption that does not hold here may fail the scenario, instead of skipping it. */
    boolean catchesSkips() {
        return code.flow().catchesSkips(position) || parent != null && parent.catchesSkips();
    }

    void check(Term fact) {
        if (fact.symbolic && !follower.path.holds(fact)) {
            refuseIfSwallowed();
            follower.path.check(fact);
        }
    }

    void refuseIfSwallowed() {
        if (code.flow().swallows(position)) {
            throw new Gap.Unfollowed("glue may catch an exception that bddup did not foresee");
        }
    }

    void handle(Follower.Signal signal, int instruction, Object value) {
        AbstractInsnNode node = code.instructions[instruction];
        boolean returns = signal == Follower.Signal.BEFORE && Bytecode.isReturn(node.getOpcode());
        if (locals == null || decision != null) {
            skip(signal, instruction, returns);
        } else if (signal == Follower.Signal.CAUGHT) {
            throw new Gap.Unfollowed("glue caught an exception that bddup did not foresee");
        } else if (signal == Follower.Signal.ARRIVE) {
            arrive(instruction);
        } else {
            replay(instruction);
            if (returns) {
                leave(node.getOpcode() == RETURN ? null : machine.pop());
            } else if (signal == Follower.Signal.BEFORE) {
                before(node);
            } else {
                after(node, value);
                position++;
            }
        }
    }

    private void skip(Follower.Signal signal, int instruction, boolean returns) {
        boolean arrives = signal == Follower.Signal.ARRIVE || signal == Follower.Signal.CAUGHT;
        if (decision != null && signal == Follower.Signal.CAUGHT) {
            decision.caught();
        }
        if (returns && decision == null) {
            worker.frame = parent;
        } else if (returns) {
            Term result = decision.result();
            leave(code.method.desc.endsWith(")V") ? null : result);
        } else if (decision != null && arrives && instruction == decision.join) {
            decision.end();
            decision = null;
            position = instruction;
        }
    }

    private void replay(int until) {
        for (; position < until; position++) {
            machine.step(code.instructions[position]);
        }
    }

    /** Replays up to the jump that led to an instruction, if one did. */
    private void arrive(int target) {
        while (position != target && Bytecode.targets(code.instructions[position]).isEmpty()) {
            replay(position + 1);
        }
        if (position != target && code.instructions[position].getOpcode() != GOTO) {
            branch(target);
        }
        if (decision == null) {
            position = target;
            List<Object> types = code.stacks.getOrDefault(target, Collections.emptyList());
            for (int i = 0; i < types.size(); i++) {
                if (types.get(i) instanceof String) {
                    follower.heap.heldAs(stack.get(i), (String) types.get(i), code.loader);
                }
            }
        } else {
            skip(Follower.Signal.ARRIVE, target, false);
        }
    }

    private void branch(int target) {
        int opcode = code.instructions[position].getOpcode();
        int count = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE ? 2 : 1;
        List<Term> operands = machine.top(count);
        boolean isSwitch = Bytecode.isSwitch(code.instructions[position]);
        boolean isOpen = isSwitch && code.inlines() || operands.stream().anyMatch(operand -> operand.symbolic);
        if (isOpen && (isSwitch || !resolve(machine.condition(opcode, operands), target))) {
            decision = new Decision(this, null, count);
        } else {
            machine.pop(count);
        }
    }

    /** Deals with a branch that needs no decision. It jumps if the condition holds. */
    private boolean resolve(Term condition, int target) {
        int[] sides = code.successors[position];
        Term held = target == sides[0] ? Facts.not(condition) : condition;
        int given = code.flow().booleanAt(position, target);
        if (sides[0] == sides[1] || follower.path.holds(held)) {
            return true;
        } else if (given >= 0) {
            machine.nextBoolean = given == 1 ? held : Facts.not(held);
            return true;
        } else if (code.flow().fails(sides[target == sides[0] ? 1 : 0]) && !code.flow().swallows(position)) {
            check(held);
            return true;
        }
        return false;
    }

    private void before(AbstractInsnNode node) {
        boolean swallowed = code.flow().swallows(position);
        if (node instanceof MethodInsnNode) {
            MethodInsnNode method = (MethodInsnNode) node;
            int count = Type.getArgumentTypes(method.desc).length + (node.getOpcode() == INVOKESTATIC ? 0 : 1);
            Call next = new Call(this, method, machine.top(count));
            if (swallowed && next.mayThrow()) {
                decision = new Decision(this, next, 0);
            } else {
                machine.pop(count);
                call = next;
                call.start();
            }
        } else if (swallowed && machine.mayThrow(node)) {
            decision = new Decision(this, null, 0);
        } else {
            machine.prepare(node);
        }
    }

    private void after(AbstractInsnNode node, Object value) {
        Call ended = call;
        Term term = ended == null ? machine.finish(node, value) : ended.finish(value);
        call = null;
        if (ended != null && ended.node.name.equals("<init>")) {
            Term blank = ended.operands.get(0);
            constructed(blank, term.is(Op.OWN) ? term : term.with(value, "L" + blank.name + ";"));
        } else if (GlueRewriter.result(node).getSize() > 0) {
            stack.add(machine.typed(term, value, GlueRewriter.result(node)));
        }
    }

    private void leave(Term result) {
        worker.frame = parent;
        if (parent != null) {
            parent.call.returned = result;
        } else {
            follower.entries.left(this, result);
        }
    }

    void store(Term holder, Field field, Term term) {
        if (holder.is(Op.BLANK)) {
            early.put(field, term);
        } else {
            follower.heap.store(holder, field, term);
        }
    }

    /** Records that an object of a glue class goes to a constructor of production's or a library's, with its code. */
    Event constructOutside(Call constructor, List<Term> arguments) {
        Class<?> type = Classes.load(constructor.operands.get(0).name, code.loader);
        List<Term> stored = new ArrayList<>(early.values());
        early.clear();
        String signature = type.getName() + constructor.node.desc;
        return follower.act(constructor.kind(), constructor.name(), signature, handover -> {
            List<Term> inputs = handover.give(arguments, null, true);
            inputs.addAll(handover.give(stored, Region.of(type), true));
            return inputs;
        });
    }

    private void constructed(Term blank, Term object) {
        if (locals[0] == blank) {
            Heap.Shadow shadow = follower.heap.shadow(object.value);
            shadow.term = object;
            shadow.managed |= parent == null;
            shadow.fields.putAll(early);
            early.clear();
        }
        stack.replaceAll(term -> term == blank ? object : term);
        Arrays.asList(locals).replaceAll(term -> term == blank ? object : term);
    }
}
