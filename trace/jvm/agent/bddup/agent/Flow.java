package bddup.agent;

import bddup.agent.Identity.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Where control can go in a glue method: which code surely fails the scenario, and where paths meet again. */
final class Flow implements Opcodes {
    /** These end a scenario without failing the run. */
    private static final List<String> SKIPS = Arrays.asList("org/opentest4j/TestAbortedException",
        "org/junit/internal/AssumptionViolatedException", "org/testng/SkipException",
        "io/cucumber/java/PendingException", "io/cucumber/java8/PendingException", "cucumber/api/PendingException");

    private final Code code;
    private final int end;
    private final Map<Integer, Boolean> failing = new HashMap<>();
    private final Map<Integer, Boolean> rethrowing = new HashMap<>();
    private final Map<Integer, Boolean> failingHandlers = new HashMap<>();
    private BitSet[] postDominators;

    Flow(Code code) {
        this.code = code;
        this.end = code.instructions.length;
        code.handlers.forEach(this::fails);
    }

    /** Whether the code from an instruction on surely fails the scenario. */
    boolean fails(int from) {
        return fails(from, false);
    }

    /** A finally block may do anything before it throws again. */
    boolean fails(Code.Handler handler) {
        if (failingHandlers.putIfAbsent(handler.target, true) == null) { // a handler may cover itself
            boolean cleansUp = handler.type == null || handler.type.equals("java/lang/Throwable") && rethrows(handler);
            failingHandlers.put(handler.target, fails(handler.target, cleansUp));
        }
        return failingHandlers.get(handler.target);
    }

    /** Tells the handler of a try-with-resources from one that is written out. */
    private boolean rethrows(Code.Handler handler) {
        int i = handler.target;
        while (i < end - 1 && code.instructions[i].getOpcode() != ATHROW) {
            i++;
        }
        return variable(code.instructions[i - 1]) == variable(code.instructions[handler.target]);
    }

    /** Whether the scenario may go on after an instruction has thrown. */
    boolean swallows(int instruction) {
        return !code.handlers.isEmpty() && !code.covering(instruction).stream().allMatch(this::fails);
    }

    private boolean fails(int i, boolean cleansUp) {
        Map<Integer, Boolean> known = cleansUp ? rethrowing : failing;
        if (known.putIfAbsent(i, false) == null) { // a loop may not end
            boolean fails = throwsFailure(i) || code.successors[i].length > 0 && (cleansUp || !maySkip(i))
                && Arrays.stream(code.successors[i]).allMatch(next -> fails(next, cleansUp));
            known.put(i, fails && (!swallows(i) || cleansUp && !throwsFailure(i)));
        }
        return known.get(i);
    }

    private boolean throwsFailure(int i) {
        if (code.instructions[i].getOpcode() != ATHROW) {
            return Identity.is(code.instructions[i], Rule.FAIL);
        }
        AbstractInsnNode maker = code.instructions[i - (code.instructions[i - 1].getOpcode() == CHECKCAST ? 2 : 1)];
        if (maker.getOpcode() != INVOKESPECIAL || !((MethodInsnNode) maker).name.equals("<init>")) {
            return maker.getOpcode() == ALOAD && wasCaught(variable(maker), i);
        }
        return !isSkip(((MethodInsnNode) maker).owner);
    }

    private boolean isSkip(String exception) {
        return SKIPS.stream().anyMatch(skip -> Classes.inherits(Classes.load(exception, code.loader), skip));
    }

    /** Whether a handler of an instruction may turn a skip into a failure. */
    boolean catchesSkips(int instruction) {
        return code.covering(instruction).stream().map(handler -> handler.type).filter(Objects::nonNull)
            .anyMatch(type -> type.matches("java/lang/(Throwable|Exception|RuntimeException)") || isSkip(type));
    }

    /** Whether the last store into a variable before an instruction is that of a handler's exception. */
    private boolean wasCaught(int variable, int at) {
        int store = IntStream.range(0, at).filter(i -> code.instructions[i].getOpcode() == ASTORE)
            .filter(i -> variable(code.instructions[i]) == variable).max().orElse(-1);
        return code.handlers.stream().anyMatch(handler -> handler.target == store);
    }

    /** A call that is made for its effect may be an assumption. One for its result only builds the message. */
    private boolean maySkip(int i) {
        AbstractInsnNode node = code.instructions[i];
        if (!(node instanceof MethodInsnNode) || Identity.is(node, Rule.LOG, Rule.PRINT, Rule.APPEND)) {
            return false;
        }
        MethodInsnNode call = (MethodInsnNode) node;
        return !call.name.equals("<init>") && (call.desc.endsWith(")V") || code.instructions[i + 1].getOpcode() == POP);
    }

    /** The variable that an instruction uses, or -1. */
    static int variable(AbstractInsnNode node) {
        if (node instanceof IincInsnNode) {
            return ((IincInsnNode) node).var;
        }
        return node instanceof VarInsnNode ? ((VarInsnNode) node).var : -1;
    }

    /** Where control can go from an instruction without failing the scenario at once. */
    private List<Integer> next(int i) {
        List<Integer> next = new ArrayList<>();
        if (!fails(i)) {
            Arrays.stream(throwsFailure(i) ? new int[0] : code.successors[i]).forEach(next::add);
            code.covering(i).stream().filter(handler -> !fails(handler)).forEach(handler -> next.add(handler.target));
        }
        return next;
    }

    /** The instructions from one up to a join. */
    BitSet reach(int from, int join) {
        BitSet reached = new BitSet();
        Deque<Integer> work = new ArrayDeque<>(Collections.singleton(from));
        while (!work.isEmpty()) {
            int i = work.pop();
            if (i != join && !reached.get(i)) {
                reached.set(i);
                work.addAll(next(i));
            }
        }
        return reached;
    }

    /** Whether the value that a variable has at an instruction may be read. */
    boolean isLive(int variable, int at) {
        BitSet seen = new BitSet();
        Deque<Integer> work = new ArrayDeque<>(Collections.singleton(at));
        while (!work.isEmpty()) {
            int i = work.pop();
            int opcode = code.instructions[i].getOpcode();
            if (variable(code.instructions[i]) == variable) {
                if (opcode < ISTORE || opcode == IINC) {
                    return true;
                }
            } else if (!seen.get(i)) {
                seen.set(i);
                work.addAll(next(i));
            }
        }
        return false;
    }

    /** The first jump target that every path from an instruction comes to, unless it fails; or the method's end. */
    int join(int from) {
        if (postDominators == null) {
            findPostDominators();
        }
        BitSet after = postDominators[from];
        int join = end;
        for (int i = after.nextSetBit(0); i >= 0 && i < end && !after.get(end); i = after.nextSetBit(i + 1)) {
            boolean sooner = join == end || postDominators[i].get(join);
            join = i != from && code.stacks.containsKey(i) && sooner ? i : join;
        }
        return join;
    }

    /** An instruction from which no path returns keeps all bits, the one after the last included. */
    private void findPostDominators() {
        postDominators = new BitSet[end];
        BitSet all = new BitSet();
        all.set(0, end + 1);
        Arrays.fill(postDominators, all);
        for (boolean changed = true; changed;) {
            changed = false;
            for (int i = end - 1; i >= 0; i--) {
                boolean returns = Bytecode.isReturn(code.instructions[i].getOpcode());
                BitSet common = returns ? new BitSet() : (BitSet) all.clone();
                next(i).forEach(next -> common.and(postDominators[next]));
                common.set(i);
                changed |= !common.equals(postDominators[i]);
                postDominators[i] = common;
            }
        }
    }

    /** If a branch only turns its condition into a boolean, the one that the given side gives. Otherwise -1. */
    int booleanAt(int branch, int side) {
        int[] sides = code.successors[branch];
        int one = afterJumps(sides[0]);
        int other = afterJumps(sides[sides.length - 1]);
        int first = code.instructions[one].getOpcode();
        int second = code.instructions[other].getOpcode();
        if (sides.length != 2 || Math.min(first, second) != ICONST_0 || Math.max(first, second) != ICONST_1) {
            return -1;
        }
        boolean meet = afterJumps(one + 1) == afterJumps(other + 1)
            || code.instructions[one + 1].getOpcode() == IRETURN && code.instructions[other + 1].getOpcode() == IRETURN;
        return meet ? code.instructions[afterJumps(side)].getOpcode() - ICONST_0 : -1;
    }

    private int afterJumps(int i) {
        boolean jumpsAhead = code.instructions[i].getOpcode() == GOTO && code.successors[i][0] > i;
        return jumpsAhead ? afterJumps(code.successors[i][0]) : i;
    }
}
