package bddup.agent;

import bddup.agent.Term.Op;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.*;

/** Does on terms what the JVM does on values, for the instructions of a frame other than calls and jumps. */
final class Machine implements Opcodes {
    private static final Object[] CONSTANTS = {null, -1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d};
    private static final String[] ARITHMETIC = {"add", "subtract", "multiply", "divide", "remainder", "negate"};

    /** The condition that the next constant stands for. */
    Term nextBoolean;

    private final Frame frame;
    private final Heap heap;
    private final List<Term> stack;
    /** What the instruction that is running amounts to. */
    private Shortcut pending;

    Machine(Frame frame) {
        this.frame = frame;
        this.heap = frame.follower.heap;
        this.stack = frame.stack;
    }

    Term pop() {
        return stack.remove(stack.size() - 1);
    }

    List<Term> top(int count) {
        return new ArrayList<>(stack.subList(stack.size() - count, stack.size()));
    }

    List<Term> pop(int count) {
        List<Term> top = top(count);
        stack.subList(stack.size() - count, stack.size()).clear();
        return top;
    }

    /** Joins a term with its value and its type. */
    Term typed(Term term, Object value, Type type) {
        heap.heldAs(term, type.getInternalName(), frame.code.loader);
        if (term.is(Op.BLANK) || term.is(Op.OWN) || term.isNull()) {
            return term;
        }
        Heap.Shadow own = term.symbolic ? heap.find(value) : null;
        if (own != null && own.managed && !own.shared) {
            throw new Gap.Unfollowed("glue gets at its own state by a way that bddup does not follow");
        }
        boolean knowsMore = type.equals(Bytecode.REFERENCE) && term.type.length() > 1
            || type.equals(Type.INT_TYPE) && term.type.equals("Z");
        // A boxed long takes one place, so the type of a constant comes from the instruction too.
        return term.with(value, knowsMore ? term.type : type.getDescriptor());
    }

    /** Replays an instruction whose result is known without a signal. */
    void step(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (opcode >= ACONST_NULL && opcode <= LDC) {
            stack.add(nextBoolean == null ? literal(constant(node)) : nextBoolean);
            nextBoolean = null;
        } else if (node instanceof VarInsnNode) {
            move(opcode, ((VarInsnNode) node).var);
        } else if (opcode == IINC) {
            increment((IincInsnNode) node);
        } else if (opcode >= POP && opcode <= SWAP) {
            shuffle(opcode);
        } else if (opcode == NEW) {
            stack.add(Term.of(Op.BLANK, ((TypeInsnNode) node).desc));
        } else if (opcode == CHECKCAST) {
            cast(((TypeInsnNode) node).desc);
        } else if (opcode == MONITORENTER || opcode == MONITOREXIT) {
            Term lock = pop();
            if (!heap.isPrivate(lock)) {
                heap.set(opcode == MONITORENTER ? "lock" : "unlock", Collections.singletonList(lock));
            }
        } else if (opcode != NOP) {
            throw new IllegalStateException("a signal is missing before opcode " + opcode);
        }
    }

    private static Object constant(AbstractInsnNode node) {
        if (node instanceof LdcInsnNode) {
            return ((LdcInsnNode) node).cst;
        }
        return node instanceof IntInsnNode ? (Object) ((IntInsnNode) node).operand : CONSTANTS[node.getOpcode() - 1];
    }

    private void move(int opcode, int variable) {
        Term term = frame.locals[variable];
        if (opcode >= ISTORE) {
            frame.locals[variable] = pop();
        } else {
            stack.add(opcode == LLOAD || opcode == DLOAD ? term.with(term.value, opcode == LLOAD ? "J" : "D") : term);
        }
    }

    private Term literal(Object value) {
        Term term = Term.concrete(value instanceof String ? ((String) value).intern() : value);
        heap.reused.add(value instanceof String ? term.value : null);
        if (value == null || !frame.code.inlines()) {
            return term;
        }
        String type = value instanceof String ? Facts.STRING : term.type;
        String place = frame.code.name() + frame.position + ".constant";
        return Term.of(Op.OLDER, place, term).with(term.value, type).notNull();
    }

    private void increment(IincInsnNode node) {
        Term old = frame.locals[node.var];
        Term by = literal(node.incr);
        frame.locals[node.var] = old.symbolic || by.symbolic ? Term.apply("add I", old, by).with(null, "I")
            : Term.concrete((Integer) old.value + node.incr);
    }

    private Term castable(String type) {
        Term term = stack.get(stack.size() - 1);
        boolean tested = term.symbolic && frame.follower.path.holds(Facts.instance(term, type));
        return tested ? Facts.TRUE : Facts.castable(term, Type.getObjectType(type));
    }

    private void cast(String type) {
        frame.check(castable(type));
        Term term = pop();
        stack.add(term.symbolic ? term.with(term.value, Type.getObjectType(type).getDescriptor()) : term);
    }

    /** Takes terms off the stack that fill so many of the JVM's places. */
    private List<Term> places(int count) {
        List<Term> taken = new ArrayList<>();
        while (count > 0) {
            taken.add(0, pop());
            count -= taken.get(0).isWide() ? 2 : 1;
        }
        return taken;
    }

    private void shuffle(int opcode) {
        List<Term> top = places(opcode == POP2 || opcode >= DUP2 && opcode <= DUP2_X2 ? 2 : 1);
        if (opcode > POP2) {
            List<Term> below = places(opcode == SWAP ? 1 : (opcode - DUP) % 3);
            stack.addAll(top);
            stack.addAll(below);
            stack.addAll(opcode == SWAP ? Collections.emptyList() : top);
        }
    }

    /** The condition on which a branch jumps. The opcodes come in pairs, each the denial of the one before. */
    Term condition(int opcode, List<Term> operands) {
        Term a = operands.get(0);
        Term b = operands.size() == 2 ? operands.get(1) : Facts.FALSE;
        if (opcode == IFNULL || opcode == IFNONNULL) {
            return opcode == IFNULL ? Facts.not(Facts.notNull(a)) : Facts.notNull(a);
        } else if (a.is(Op.APPLY) && a.name.equals("compare J")) {
            return condition(opcode - IFEQ + IF_ICMPEQ, a.operands);
        }
        int order = (opcode - IFEQ) % 6;
        Term holds = opcode >= IF_ACMPEQ ? Facts.same(heap.reference(a), heap.reference(b))
            : order < 2 ? Facts.equalNumbers(a, b) : order < 4 ? Facts.less(a, b) : Facts.less(b, a);
        return order % 2 == 0 ? holds : Facts.not(holds);
    }

    private static int operandCount(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        if (node instanceof InvokeDynamicInsnNode) {
            return Type.getArgumentTypes(((InvokeDynamicInsnNode) node).desc).length;
        } else if (node instanceof MultiANewArrayInsnNode) {
            return ((MultiANewArrayInsnNode) node).dims;
        } else if (opcode >= IASTORE && opcode <= SASTORE) {
            return 3;
        }
        boolean binary = opcode >= IALOAD && opcode <= DREM || opcode >= ISHL && opcode <= LXOR
            || opcode >= LCMP && opcode <= DCMPG || opcode == PUTFIELD;
        return binary ? 2 : opcode == LDC || opcode == GETSTATIC ? 0 : 1;
    }

    /** Whether production can make an instruction throw. */
    boolean mayThrow(AbstractInsnNode node) {
        if (node.getOpcode() == CHECKCAST) {
            return !frame.follower.path.holds(castable(((TypeInsnNode) node).desc));
        }
        Shortcut shortcut = node.getOpcode() == ATHROW ? null : shortcut(node, top(operandCount(node)));
        return shortcut == null || !shortcut.facts.stream().allMatch(frame.follower.path::holds);
    }

    /** Starts an instruction that has a signal after it. Without a shortcut it is an event, as a call is. */
    void prepare(AbstractInsnNode node) {
        frame.follower.scenario.segment.stores |= node.getOpcode() == PUTFIELD;
        if (GlueRewriter.result(node) == null) {
            return;
        }
        List<Term> operands = pop(operandCount(node));
        pending = shortcut(node, operands);
        if (pending != null) {
            pending.facts.forEach(frame::check);
            return;
        }
        boolean dynamic = node instanceof InvokeDynamicInsnNode;
        String name = dynamic ? ((InvokeDynamicInsnNode) node).name : "array";
        String signature = node.getOpcode() + Bytecode.operand(node) + (frame.code.inlines() ? frame.code.name() : "");
        String kind = operands.size() == 3 && !dynamic ? "set" : "library";
        Event event = frame.follower.act(kind, name, signature, operands);
        pending = new Shortcut(value -> {
            frame.follower.finish(event, "0", value);
            return Term.output(event, "0");
        });
    }

    Term finish(AbstractInsnNode node, Object value) {
        if (pending == null) {
            prepare(node);
        }
        Term term = pending.result.apply(value);
        pending = null;
        return term;
    }

    private Shortcut shortcut(AbstractInsnNode node, List<Term> operands) {
        int opcode = node.getOpcode();
        if (node instanceof FieldInsnNode) {
            return field((FieldInsnNode) node, operands);
        } else if (node instanceof InvokeDynamicInsnNode) {
            return dynamic((InvokeDynamicInsnNode) node, operands);
        } else if (opcode >= IALOAD && opcode <= SASTORE) {
            return element(opcode, operands);
        } else if (operands.stream().noneMatch(operand -> operand.symbolic)) {
            return new Shortcut(heap::termOf);
        }
        Term first = operands.get(0);
        if (opcode == ARRAYLENGTH) {
            return Shortcut.giving(Term.apply("length", first)).demanding(Facts.notNull(first));
        } else if (opcode == INSTANCEOF) {
            return Shortcut.giving(Facts.instance(first, ((TypeInsnNode) node).desc));
        } else if (opcode > DCMPG) {
            return null; // an array of a length that production chose
        }
        String name = opcode <= DNEG ? ARITHMETIC[(opcode - IADD) / 4] + " " + GlueRewriter.result(node)
            : opcode == LCMP ? "compare J" : "opcode " + opcode;
        Shortcut shortcut = Shortcut.giving(opcode == I2L ? first : Term.of(Op.APPLY, name, operands));
        boolean divides = opcode == IDIV || opcode == LDIV || opcode == IREM || opcode == LREM;
        return divides ? shortcut.demanding(Facts.not(Facts.equalNumbers(operands.get(1), Facts.FALSE))) : shortcut;
    }

    private Shortcut element(int opcode, List<Term> operands) {
        Term index = operands.get(1);
        boolean isOrdinal = index.name.equals("java/lang/Enum.ordinal") && index.is(Op.APPLY);
        boolean inTable = opcode == IALOAD && heap.switchTables.contains(operands.get(0).value);
        if (inTable && isOrdinal && !index.operand(0).symbolic) {
            return new Shortcut(Term::concrete);
        }
        return new Containers(heap).element(operands, opcode == AALOAD || opcode == AASTORE);
    }

    private Shortcut field(FieldInsnNode node, List<Term> operands) {
        Field field = Classes.field(Classes.load(node.owner, frame.code.loader), node.name);
        Shortcut shortcut = new Shortcut(value -> {
            if (node.getOpcode() == GETSTATIC) {
                return heap.loadStatic(field, value);
            } else if (node.getOpcode() == GETFIELD) {
                return heap.load(operands.get(0), field, value);
            } else if (node.getOpcode() == PUTSTATIC) {
                heap.storeStatic(field, operands.get(0));
            } else {
                frame.store(operands.get(0), field, operands.get(1));
            }
            return null;
        });
        if (node.getOpcode() < GETFIELD) {
            shortcut.facts.addAll(Initialisers.facts(field.getDeclaringClass()));
        } else if (operands.get(0).symbolic) {
            shortcut.demanding(Facts.notNull(operands.get(0)));
        }
        return shortcut;
    }

    private Shortcut dynamic(InvokeDynamicInsnNode node, List<Term> operands) {
        if (Bytecode.makesLambda(node)) {
            return new Shortcut(value -> {
                Type[] held = Type.getArgumentTypes(node.desc);
                for (int i = 0; i < held.length; i++) {
                    operands.set(i, typed(operands.get(i), operands.get(i).value, held[i]));
                }
                Lambda lambda = new Lambda(frame.code, node, operands);
                frame.follower.entries.made(lambda);
                heap.shadow(value).lambda = lambda;
                return heap.termOf(value);
            });
        } else if (!Bytecode.concatenates(node) || node.bsmArgs.length != 1) {
            return null;
        }
        String[] literals = ((String) node.bsmArgs[0]).split("\u0001", -1);
        Type[] types = Type.getArgumentTypes(node.desc);
        List<Term> parts = new ArrayList<>(Collections.singletonList(literal(literals[0])));
        for (int i = 0; i < types.length; i++) {
            Collections.addAll(parts, Facts.box(operands.get(i), types[i]), literal(literals[i + 1]));
        }
        return parts.stream().allMatch(Facts::isPlain) ? Shortcut.giving(Facts.text(parts)) : null;
    }
}
