package bddup.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** One run of a glue method, replayed on terms. A long or a double takes one place on this stack. */
final class Frame implements Opcodes {
    enum Caller { RUNNER, GLUE, LIBRARY, PRODUCTION, NOBODY }

    private static final String[] OPERATORS = {"+", "-", "*", "/", "%", "neg"};
    private static final String[] BITWISE = {"<<", ">>", ">>>", "&", "|", "^"};

    final Follower follower;
    final Activity.Worker worker;
    final Code code;
    final Frame parent;
    final Term[] locals;
    final List<Term> stack = new ArrayList<>();
    final Decisions decisions;
    Caller caller;
    /** The call that it is making. */
    Call call;
    /** The next instruction to replay. */
    int position;
    /** What it has thrown, or what has passed through it. */
    Term thrown;
    private final Memory memory;
    private final int hits;
    /** Stores into an object whose constructor has not called its superclass's yet. */
    private final List<Object[]> early = new ArrayList<>();

    Frame(Follower follower, Activity.Worker worker, Code code) {
        this.follower = follower;
        this.memory = follower.memory;
        this.worker = worker;
        this.code = code;
        this.parent = worker.frame;
        this.locals = new Term[code.method.maxLocals + 1];
        this.decisions = new Decisions(this);
        this.hits = worker.hits;
    }

    void enter(Object[] values) {
        Call from = parent == null ? null : parent.call;
        caller = whoCalls(from);
        if (!code.followed && caller != Caller.NOBODY) {
            follower.untraced("glue has a method that bddup cannot follow (" + code.method.name + ")");
            follower.readTags = true;
            worker.frame = parent;
            return;
        }
        if (caller == Caller.NOBODY) {
            return;
        }
        boolean instance = (code.method.access & ACC_STATIC) == 0;
        List<Term> given = caller == Caller.GLUE ? from.parameters(code, values.length) : memory.capturedBy(code, values);
        Type[] types = Type.getArgumentTypes(code.method.desc);
        Term callback = caller == Caller.PRODUCTION ? Term.of("callback", follower.open.output("callbacks"), Term.constant(++follower.open.callbacks)) : null;
        for (int i = 0, local = 0; i < values.length; i++) {
            boolean receiver = instance && i == 0;
            if (receiver && code.method.name.equals("<init>")) {
                locals[0] = new Term("new", code.owner, 0);
            } else if (i < given.size()) {
                locals[local] = memory.learn(given.get(i), values[i]);
            } else {
                locals[local] = parameter(i, values[i], receiver, from, callback);
            }
            local += receiver ? 1 : types[i - (instance ? 1 : 0)].getSize();
        }
    }

    private Caller whoCalls(Call from) {
        if (parent != null && parent.caller == Caller.NOBODY) {
            return Caller.NOBODY;
        } else if (parent == null && worker == follower.scenario.runner) {
            follower.entered = true;
            if (follower.scenario.segment.definition == null && isHook()) {
                follower.hooks.add(code.owner + "." + code.method.name);
            }
            return Caller.RUNNER;
        } else if (from == null) {
            if (follower.open == null && follower.scenario.segment.definition != null) {
                follower.untraced("glue ran on a thread of its own");
            }
            return follower.open == null ? Caller.NOBODY : Caller.PRODUCTION;
        } else if (from.reaches(code)) {
            return Caller.GLUE;
        } else if (from.ranProduction()) {
            from.act();
            return Caller.PRODUCTION;
        }
        return Caller.LIBRARY;
    }

    private boolean isHook() {
        return code.method.name.contains("lambda") || code.method.visibleAnnotations != null
            && code.method.visibleAnnotations.stream().anyMatch(a -> a.desc.matches(".*cucumber.*/(Before|After)(Step)?;"));
    }

    private Term parameter(int i, Object value, boolean receiver, Call from, Term callback) {
        Term term;
        if (receiver || caller == Caller.RUNNER && code.method.name.equals("<init>")) {
            term = memory.discover(value, false);
        } else if (caller == Caller.PRODUCTION) {
            term = memory.learn(Term.of("argument", callback, Term.constant(i)).plus(Term.LIVE), value);
        } else if (caller == Caller.LIBRARY) {
            term = from.element(i, value);
        } else {
            term = memory.discover(value, true);
        }
        memory.suspect(term);
        return term;
    }

    /** Ends a frame that an exception has left. */
    void abandon(Object exception) {
        if (caller == Caller.NOBODY) {
            return;
        }
        if (call != null) {
            thrown = call.threw(exception);
        }
        if (parent != null && parent.call != null) {
            parent.call.left(this, thrown, worker.hits - hits);
        }
        call = null;
    }

    void hear(Follower.Signal signal, int instruction, Object value) {
        if (caller == Caller.NOBODY) {
            if (signal == Follower.Signal.BEFORE && Bytecode.isReturn(code.instructions[instruction].getOpcode())) {
                worker.frame = parent;
            }
            return;
        }
        switch (signal) {
            case ARRIVE:
                arrive(instruction);
                break;
            case CAUGHT:
                caught(instruction, value);
                break;
            case BEFORE:
                replay(instruction);
                before(code.instructions[instruction]);
                break;
            default:
                replay(instruction);
                after(code.instructions[instruction], value);
                position++;
        }
    }

    private void caught(int handler, Object exception) {
        Term term = call != null ? call.threw(exception) : thrown;
        if (term == null) {
            // The JVM threw it, for a null or a bad cast among the values at hand.
            term = Term.of("fault", stack.isEmpty() ? Term.NULL : memory.glimpse(stack.get(stack.size() - 1)), follower.state());
        }
        call = null;
        thrown = null;
        stack.clear();
        stack.add(memory.learn(term, exception));
        decisions.caught(handler, term);
        position = handler;
    }

    /** Replays up to the jump that led to an instruction, if one did. */
    private void arrive(int target) {
        while (position != target && code.successors(position).length == 1 && code.instructions[position].getOpcode() != GOTO
            && Bytecode.targets(code.instructions[position]).isEmpty()) {
            step(code.instructions[position++]);
        }
        if (position != target && code.instructions[position].getOpcode() != GOTO) {
            jump(code.instructions[position].getOpcode(), target);
        }
        position = target;
        decisions.meet(target, false);
    }

    private void replay(int until) {
        while (position < until) {
            step(code.instructions[position++]);
        }
    }

    Term pop() {
        return stack.remove(stack.size() - 1);
    }

    List<Term> pop(int count) {
        List<Term> top = stack.subList(stack.size() - count, stack.size());
        List<Term> copy = new ArrayList<>(top);
        top.clear();
        return copy;
    }

    private void jump(int opcode, int target) {
        Term b = pop();
        Term holds;
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            decisions.decide(position, target, Term.of("case", b, Term.constant(code.region(position, position + 1).shape + (target - position))));
            return;
        } else if (opcode == IFNULL || opcode == IFNONNULL) {
            if (b.isOp(Term.OUTPUT) && b.event.name.endsWith(".<init>") && b.value != null && !(b.value instanceof Throwable)) {
                return; // "new" gives no null, so lazy set-up asks only which steps have run
            }
            holds = opcode == IFNULL ? Term.equal(b, Term.NULL) : Term.not(Term.equal(b, Term.NULL));
        } else if (opcode >= IF_ICMPEQ) {
            holds = compare(opcode >= IF_ACMPEQ ? opcode - IF_ACMPEQ : opcode - IF_ICMPEQ, pop(), b);
        } else {
            holds = b.isOp("compare") ? compare(opcode - IFEQ, b.kid(0), b.kid(1)) : compare(opcode - IFEQ, b, Term.constant(0));
        }
        decisions.decide(position, target, target == position + 1 ? Term.not(holds) : holds);
    }

    /** The order is that of the opcodes: equal, unequal, less, at least, more, at most. */
    private static Term compare(int order, Term a, Term b) {
        Term holds = order < 2 ? Term.equal(a, b) : order < 4 ? Term.less(a, b) : Term.less(b, a);
        return order % 2 == 0 ? holds : Term.not(holds);
    }

    /** What a stretch of code may read, as it stands now. */
    List<Term> inputs(Code.Summary region) {
        List<Term> inputs = new ArrayList<>();
        for (int local : region.loads) {
            if (locals[local] != null && !region.scratch.contains(local)) {
                inputs.add(memory.glimpse(locals[local]));
            }
        }
        for (String field : region.reads) {
            if (memory.latest.containsKey(field)) {
                inputs.add(memory.glimpse(memory.latest.get(field)));
            }
        }
        return inputs;
    }

    /** Replays an instruction whose result is known without a signal. */
    private void step(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode >= ACONST_NULL && opcode <= DCONST_1) {
            Object[] constants = {null, -1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d};
            push(constants[opcode - ACONST_NULL]);
        } else if (opcode == BIPUSH || opcode == SIPUSH || opcode == LDC) {
            push(opcode == LDC ? ((LdcInsnNode) node).cst : (Object) ((IntInsnNode) node).operand);
        } else if (opcode >= ILOAD && opcode <= ALOAD) {
            stack.add(sized(locals[((VarInsnNode) node).var], opcode == LLOAD || opcode == DLOAD));
        } else if (opcode >= ISTORE && opcode <= ASTORE) {
            locals[((VarInsnNode) node).var] = pop();
        } else if (opcode == IINC) {
            IincInsnNode increment = (IincInsnNode) node;
            Term old = locals[increment.var];
            locals[increment.var] = memory.learn(Term.of("+", old.bare(), Term.constant(increment.incr).bare()), (Integer) old.value + increment.incr);
        } else if (opcode >= POP && opcode <= SWAP) {
            shuffle(opcode);
        } else if (opcode == NEW) {
            stack.add(new Term("new", ((TypeInsnNode) node).desc, 0));
        } else if (opcode == MONITORENTER || opcode == MONITOREXIT) {
            pop();
        } else if (opcode != NOP && opcode != CHECKCAST) {
            throw new IllegalStateException("a signal is missing before opcode " + opcode);
        }
    }

    private void push(Object constant) {
        stack.add(sized(Term.constant(constant), constant instanceof Long || constant instanceof Double));
    }

    private static Term sized(Term term, boolean wide) {
        if (term.wide == wide) {
            return term;
        }
        Term copy = term.with(term.value);
        copy.wide = wide;
        return copy;
    }

    /** Takes terms off the stack that fill so many of the JVM's places. */
    private List<Term> places(int count) {
        List<Term> taken = new ArrayList<>();
        while (count > 0) {
            taken.add(0, pop());
            count -= taken.get(0).wide ? 2 : 1;
        }
        return taken;
    }

    private void shuffle(int opcode) {
        List<Term> top = places(opcode == POP2 || opcode >= DUP2 && opcode <= DUP2_X2 ? 2 : 1);
        if (opcode > POP2) {
            List<Term> below = places(opcode == SWAP ? 1 : (opcode - DUP) % 3);
            stack.addAll(top);
            stack.addAll(below);
            stack.addAll(opcode == SWAP ? Collections.<Term>emptyList() : top);
        }
    }

    private void before(AbstractInsnNode node) {
        if (node instanceof MethodInsnNode) {
            MethodInsnNode method = (MethodInsnNode) node;
            call = new Call(this, method, pop(Type.getArgumentTypes(method.desc).length + (node.getOpcode() == INVOKESTATIC ? 0 : 1)));
            call.prepare();
        } else if (node.getOpcode() == ATHROW) {
            thrown = decisions.chosen(pop());
        } else {
            leave(node.getOpcode() != RETURN);
        }
    }

    private void leave(boolean hasResult) {
        if (!hasResult) {
            stack.clear();
        }
        decisions.meet(position, true);
        Term result = hasResult ? pop() : null;
        worker.frame = parent;
        if (caller == Caller.PRODUCTION && hasResult && follower.open != null) {
            follower.record(new Event("callback", code.method.name.replaceFirst("lambda.*", "lambda"), "part"), Collections.singletonList(memory.passing(result)));
        } else if (caller == Caller.GLUE || caller == Caller.LIBRARY) {
            parent.call.returned(this, result, worker.hits - hits);
        }
    }

    private void after(AbstractInsnNode node, Object value) {
        Term term;
        if (node instanceof MethodInsnNode) {
            Call ended = call;
            term = ended.conclude(value);
            call = null;
            if (((MethodInsnNode) node).name.equals("<init>")) {
                constructed(ended.operands.get(0), memory.learn(term, value));
                return;
            }
        } else if (node instanceof FieldInsnNode) {
            term = field((FieldInsnNode) node, value);
        } else if (node instanceof InvokeDynamicInsnNode) {
            term = dynamic((InvokeDynamicInsnNode) node, value);
        } else {
            term = operate(node, value);
        }
        Type type = GlueRewriter.result(node);
        if (type.getSize() > 0) {
            term = memory.learn(term, value);
            term.condition |= term.is(Term.SYMBOLIC) && type.getSort() == Type.BOOLEAN;
            memory.suspect(term);
            stack.add(sized(term, type.getSize() == 2));
        }
    }

    private void constructed(Term blank, Term object) {
        if (locals[0] == blank) {
            object = memory.learn(Term.constant(object.value), object.value);
            memory.born(object.value);
            if (caller == Caller.RUNNER) {
                memory.shadow(object.value).fields.put(Memory.MANAGED, Term.NULL);
            }
            for (Object[] store : early) {
                memory.store(object, (String) store[0], (Term) store[1], true);
            }
        }
        Term made = object;
        stack.replaceAll(term -> term == blank ? made : term);
        Arrays.asList(locals).replaceAll(term -> term == blank ? made : term);
    }

    private Term field(FieldInsnNode node, Object value) {
        boolean writes = node.getOpcode() == PUTFIELD || node.getOpcode() == PUTSTATIC;
        Term stored = writes ? decisions.chosen(pop()) : null;
        Term holder = node.getOpcode() >= GETFIELD ? pop() : null;
        // Kotlin keeps a variable that lambdas share in one of these.
        Roles.Role role = node.owner.startsWith("kotlin/jvm/internal/Ref$") ? Roles.Role.GLUE : Roles.of(node.owner, code.loader);
        String name = holder == null && role != Roles.Role.GLUE ? node.owner + "." + node.name : node.name;
        if (node.name.startsWith("$") || holder == null && !writes && (role == Roles.Role.LIBRARY || value instanceof Enum && ((Enum<?>) value).name().equals(node.name))) {
            return new Term("static", name, 0); // a constant, or the compiler's own
        }
        if (role != Roles.Role.GLUE) {
            Term place = Memory.field(holder == null ? Term.NULL : memory.passing(holder), name);
            if (writes) {
                follower.record(new Event("set", node.name, "unknown"), Arrays.asList(place, memory.passing(stored)));
            }
            return writes || holder != null && !place.is(Term.SYMBOLIC) ? place : memory.peek(place, holder == null && node.name.matches("[A-Z_\\d]+|Companion"), value);
        }
        if (!writes) {
            return memory.load(holder, name, value, Code.isConstant(node));
        } else if (holder != null && holder.isOp("new")) {
            early.add(new Object[] {name, stored});
        } else {
            memory.store(holder, name, stored, code.method.name.equals("<init>"));
        }
        return null;
    }

    private Term dynamic(InvokeDynamicInsnNode node, Object value) {
        Type[] types = Type.getArgumentTypes(node.desc);
        List<Term> operands = pop(types.length);
        if (node.bsm.getOwner().endsWith("LambdaMetafactory")) {
            Handle target = (Handle) node.bsmArgs[1];
            Code body = Code.get(target.getOwner(), target.getName(), target.getDesc());
            List<Term> glimpses = new ArrayList<>();
            for (Term operand : operands) {
                glimpses.add(memory.glimpse(operand));
            }
            Term lambda = Term.named("lambda", body == null ? target.toString() : body.region(0, -1).shape, glimpses);
            lambda.body = body;
            lambda.captured = operands;
            memory.lambda(lambda, value);
            return lambda;
        }
        List<Term> parts = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            parts.add(Idioms.asText(memory.reading(operands.get(i)), types[i]));
        }
        if (!node.name.equals("makeConcatWithConstants") || node.bsmArgs.length > 1) {
            return Term.named(node.name, Arrays.toString(node.bsmArgs), parts);
        }
        String[] literals = ((String) node.bsmArgs[0]).split("\u0001", -1);
        for (int i = literals.length - 1; i >= 0; i--) {
            parts.add(i, Term.constant(literals[i]));
        }
        return Term.spell(parts);
    }

    private Term operate(AbstractInsnNode node, Object value) {
        int opcode = node.getOpcode();
        if (opcode >= IALOAD && opcode <= SALOAD) {
            Term index = pop();
            Term array = pop();
            Term content = array.is(Term.SYMBOLIC) || index.is(Term.SYMBOLIC) || memory.shadow(array.value).state != null ? memory.reading(array) : null;
            return content == null ? memory.member(array, value) : Term.of("get", content, index.bare()).plus(array.traits & Term.LIVE);
        } else if (opcode >= IASTORE && opcode <= SASTORE) {
            List<Term> operands = pop(3);
            Containers.change(this, "set", operands);
            return null;
        } else if (opcode >= IADD && opcode <= LXOR) {
            String name = opcode <= DNEG ? OPERATORS[(opcode - IADD) / 4] : BITWISE[(opcode - ISHL) / 2];
            List<Term> operands = pop(name.equals("neg") ? 1 : 2);
            operands.replaceAll(Term::bare);
            return Term.of(name, operands);
        } else if (opcode >= I2L && opcode <= I2S) {
            return opcode == I2L || opcode == I2D || opcode == F2D ? pop() : Term.of("convert" + opcode, pop());
        } else if (opcode >= LCMP && opcode <= DCMPG) {
            return Term.of("compare", pop(2));
        } else if (opcode == ARRAYLENGTH) {
            return Term.of("size", pop());
        } else if (opcode == INSTANCEOF) {
            return Term.of("instanceof", pop(), Term.constant(((TypeInsnNode) node).desc.replace('/', '.')));
        }
        pop(opcode == MULTIANEWARRAY ? ((MultiANewArrayInsnNode) node).dims : opcode == LDC ? 0 : 1);
        return Term.constant(value);
    }
}
