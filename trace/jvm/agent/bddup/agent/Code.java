package bddup.agent;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** A glue method as its compiler wrote it, and what its stretches of code may do. */
final class Code implements Opcodes {
    /** What some instructions may do, whichever way their branches go. */
    static final class Summary {
        final Set<String> reads = new LinkedHashSet<>();
        final Set<String> writes = new LinkedHashSet<>();
        final Set<Integer> loads = new LinkedHashSet<>();
        final Set<Integer> stores = new LinkedHashSet<>();
        /** The variables that they write before they read them. */
        final Set<Integer> scratch = new HashSet<>();
        /** Set if they may fail the scenario or act on the system. */
        boolean acts;
        boolean changesObjects;
        /** A digest of the instructions, without the numbers of their variables. */
        String shape;
    }

    private static final AtomicInteger IDS = new AtomicInteger();
    private static final Map<Integer, Code> BY_ID = new ConcurrentHashMap<>();
    private static final Map<String, Code> BY_NAME = new ConcurrentHashMap<>();
    private static final Set<String> CONSTANTS = ConcurrentHashMap.newKeySet();

    final int id = IDS.getAndIncrement();
    final String owner;
    final MethodNode method;
    final ClassLoader loader;
    final AbstractInsnNode[] instructions;
    boolean followed = true;
    /** For each try block: its start, its end and its handler. A finally block is none, since it throws again. */
    final List<int[]> catches = new ArrayList<>();
    private final int[][] successors;
    private final BitSet handlers = new BitSet();
    private final Map<Integer, Summary> regions = new HashMap<>();
    private final Map<Integer, String> caughtTypes = new HashMap<>();
    private BitSet[] postDominators;

    private Code(ClassNode type, MethodNode method, ClassLoader loader) {
        this.owner = type.name;
        this.method = method;
        this.loader = loader;
        List<AbstractInsnNode> real = new ArrayList<>();
        Map<AbstractInsnNode, Integer> index = new IdentityHashMap<>();
        for (AbstractInsnNode node : method.instructions) {
            index.put(node, real.size());
            if (node.getOpcode() >= 0) {
                real.add(node);
            }
        }
        instructions = real.toArray(new AbstractInsnNode[0]);
        successors = new int[instructions.length][];
        for (int i = 0; i < instructions.length; i++) {
            AbstractInsnNode node = instructions[i];
            List<Integer> next = new ArrayList<>();
            boolean ends = Bytecode.isReturn(node.getOpcode()) || node.getOpcode() == ATHROW || node.getOpcode() == GOTO;
            if (!ends && (node instanceof JumpInsnNode || Bytecode.targets(node).isEmpty())) {
                next.add(i + 1);
            }
            for (LabelNode target : Bytecode.targets(node)) {
                next.add(index.get(target));
            }
            successors[i] = next.stream().mapToInt(Integer::intValue).toArray();
            followed &= node.getOpcode() != JSR && (node.getOpcode() != NEW || instructions[i + 1].getOpcode() == DUP);
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            handlers.set(index.get(block.handler));
            if (block.type != null) {
                caughtTypes.merge(index.get(block.handler), block.type, String::concat);
                catches.add(new int[] {index.get(block.start), index.get(block.end), index.get(block.handler)});
            }
        }
    }

    static Code define(ClassNode type, MethodNode method, ClassLoader loader) {
        Code code = new Code(type, method, loader);
        BY_ID.put(code.id, code);
        BY_NAME.put(type.name + "." + method.name + method.desc, code);
        for (FieldNode field : type.fields) {
            if ((field.access & (ACC_STATIC | ACC_FINAL)) == (ACC_STATIC | ACC_FINAL)) {
                CONSTANTS.add(type.name + "." + field.name);
            }
        }
        return code;
    }

    static Code get(int id) {
        return BY_ID.get(id);
    }

    static Code get(String owner, String name, String descriptor) {
        return BY_NAME.get(owner + "." + name + descriptor);
    }

    static boolean isConstant(FieldInsnNode field) {
        return CONSTANTS.contains(field.owner + "." + field.name);
    }

    boolean isHandler(int instruction) {
        return handlers.get(instruction);
    }

    /** The types that a handler catches. */
    String caughtType(int handler) {
        return caughtTypes.getOrDefault(handler, "");
    }

    int[] successors(int instruction) {
        return successors[instruction];
    }

    /** Whether the code from an instruction on can only throw. */
    boolean fails(int from) {
        return fails(from, new BitSet());
    }

    private boolean fails(int from, BitSet seen) {
        for (int i = from; !seen.get(i); i = successors[i][0]) {
            seen.set(i);
            AbstractInsnNode node = instructions[i];
            if (node.getOpcode() == ATHROW || node instanceof MethodInsnNode && ((MethodInsnNode) node).name.matches("fail|throw.*Exception")) {
                return true;
            }
            if (successors[i].length != 1) {
                boolean all = successors[i].length > 0 && seen.cardinality() < 60;
                for (int next : successors[i]) {
                    all = all && next > i && fails(next, (BitSet) seen.clone());
                }
                return all;
            }
        }
        return false;
    }

    /** The boolean that the code at an instruction gives and no more, or -1. */
    int givesAtOnce(int i, int join) {
        int opcode = instructions[i].getOpcode();
        if (opcode != ICONST_0 && opcode != ICONST_1) {
            return -1;
        }
        int next = instructions[i + 1].getOpcode() == GOTO && i + 1 != join ? successors[i + 1][0] : i + 1;
        return next == join || instructions[next].getOpcode() == IRETURN ? opcode - ICONST_0 : -1;
    }

    /** The first instruction that runs whichever way a branch goes without failing; the method's length if none does. */
    synchronized int join(int branch) {
        int n = instructions.length;
        if (postDominators == null) {
            postDominators = new BitSet[n];
            for (int i = 0; i < n; i++) {
                postDominators[i] = new BitSet();
                postDominators[i].set(0, n);
            }
            for (boolean changed = true; changed;) {
                changed = false;
                for (int i = n - 1; i >= 0; i--) {
                    BitSet common = new BitSet();
                    common.set(0, Bytecode.isReturn(instructions[i].getOpcode()) ? 0 : n);
                    for (int next : successors[i]) {
                        common.and(postDominators[next]);
                    }
                    common.set(i);
                    changed |= !common.equals(postDominators[i]);
                    postDominators[i] = common;
                }
            }
        }
        BitSet after = postDominators[branch];
        for (int i = after.nextSetBit(0); i >= 0; i = after.nextSetBit(i + 1)) {
            if (i != branch && postDominators[i].cardinality() == after.cardinality() - 1) {
                return i;
            }
        }
        return n;
    }

    /** Sums up the code from an instruction up to a join. */
    synchronized Summary region(int from, int join) {
        return regions.computeIfAbsent(from * (instructions.length + 1) + join, key -> {
            Summary summary = new Summary();
            StringBuilder shape = new StringBuilder();
            summarise(reach(from, join), summary, shape, new HashSet<>(Collections.singleton(this)));
            summary.shape = Values.digest(shape.toString());
            return summary;
        });
    }

    private BitSet reach(int from, int join) {
        BitSet reached = new BitSet();
        Deque<Integer> work = new ArrayDeque<>(Collections.singleton(from));
        while (!work.isEmpty()) {
            int i = work.pop();
            if (i != join && !reached.get(i)) {
                reached.set(i);
                // How a failure is worded does not matter.
                for (int next : i != from && isBranchTarget(i) && fails(i) ? new int[0] : successors[i]) {
                    work.push(next);
                }
            }
        }
        return reached;
    }

    private boolean isBranchTarget(int i) {
        return i == 0 || successors[i - 1].length != 1 || successors[i - 1][0] != i;
    }

    private void summarise(BitSet region, Summary summary, StringBuilder shape, Set<Code> seen) {
        Map<Integer, Integer> locals = new LinkedHashMap<>();
        boolean top = seen.size() == 1;
        for (int i = region.nextSetBit(0); i >= 0; i = region.nextSetBit(i + 1)) {
            AbstractInsnNode node = instructions[i];
            if (isBranchTarget(i) && fails(i)) {
                summary.acts = true;
                shape.append("fail;");
                continue;
            }
            shape.append(node.getOpcode()).append(' ');
            if (node instanceof VarInsnNode || node instanceof IincInsnNode) {
                int local = node instanceof VarInsnNode ? ((VarInsnNode) node).var : ((IincInsnNode) node).var;
                locals.putIfAbsent(local, locals.size());
                shape.append(locals.get(local)).append(node instanceof IincInsnNode ? "+" + ((IincInsnNode) node).incr : "");
                if (top) {
                    if (node.getOpcode() >= ISTORE && node.getOpcode() <= ASTORE && !summary.loads.contains(local)) {
                        summary.scratch.add(local);
                    }
                    (node.getOpcode() >= ISTORE ? summary.stores : summary.loads).add(local);
                }
            } else if (node instanceof FieldInsnNode) {
                String name = ((FieldInsnNode) node).name;
                (node.getOpcode() == PUTFIELD || node.getOpcode() == PUTSTATIC ? summary.writes : summary.reads).add(name);
                shape.append(name);
            } else if (node instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) node;
                call(call.owner, call.name, call.desc, summary, shape, seen);
            } else if (node instanceof InvokeDynamicInsnNode) {
                for (Object argument : ((InvokeDynamicInsnNode) node).bsmArgs) {
                    if (argument instanceof Handle) {
                        call(((Handle) argument).getOwner(), ((Handle) argument).getName(), ((Handle) argument).getDesc(), summary, shape, seen);
                    } else {
                        shape.append(argument);
                    }
                }
            } else {
                shape.append(operand(node));
                summary.acts |= node.getOpcode() == ATHROW;
                summary.changesObjects |= node.getOpcode() >= IASTORE && node.getOpcode() <= SASTORE;
            }
            for (int next : successors[i].length > 1 || node.getOpcode() == GOTO ? successors[i] : new int[0]) {
                shape.append('>').append(region.get(next) ? region.get(0, next).cardinality() : -1);
            }
            shape.append(';');
        }
        if (summary.changesObjects) {
            summary.writes.addAll(summary.reads);
        }
    }

    private static Object operand(AbstractInsnNode node) {
        if (node instanceof LdcInsnNode) {
            return ((LdcInsnNode) node).cst;
        } else if (node instanceof IntInsnNode) {
            return ((IntInsnNode) node).operand;
        } else if (node instanceof TypeInsnNode) {
            return ((TypeInsnNode) node).desc;
        } else if (node instanceof LookupSwitchInsnNode) {
            return ((LookupSwitchInsnNode) node).keys;
        }
        return node instanceof TableSwitchInsnNode ? (Object) ((TableSwitchInsnNode) node).min : "";
    }

    private void call(String type, String name, String descriptor, Summary summary, StringBuilder shape, Set<Code> seen) {
        Code callee = get(type, name, descriptor);
        shape.append(name.contains("lambda") ? "lambda" : type + "." + name + descriptor);
        if (callee == null) {
            Library.Kind kind = Library.classify(type, name);
            summary.acts |= kind.compareTo(Library.Kind.ASSERTION) >= 0 && !name.matches("(get|is)[A-Z].*") || kind == Library.Kind.ASSERTION;
            summary.changesObjects |= kind == Library.Kind.PURE && Library.changes(type, name) && !type.contains("StringBu");
        } else if (seen.add(callee)) {
            // Only a lambda's body is part of the code that names it.
            callee.summarise(callee.reach(0, -1), summary, name.contains("lambda") ? shape : new StringBuilder(), seen);
        }
    }

    /** Kotlin makes a class of each lambda. Its code says which one it is, as that of Java's does; for any other class this is null. */
    static String ofKotlinLambda(Class<?> type) {
        if (type.getSuperclass() == null || !type.getSuperclass().getName().equals("kotlin.jvm.internal.Lambda")) {
            return null;
        }
        List<String> shapes = new ArrayList<>();
        for (java.lang.reflect.Method method : type.getDeclaredMethods()) {
            Code code = get(type.getName().replace('.', '/'), method.getName(), org.objectweb.asm.Type.getMethodDescriptor(method));
            if (code != null && !method.isBridge()) {
                shapes.add(code.region(0, -1).shape);
            }
        }
        Collections.sort(shapes);
        return shapes.isEmpty() ? null : "lambda " + shapes;
    }

    /** What the glue that production can reach through an object may do. */
    static Summary callbacks(Term term) {
        Summary all = new Summary();
                String type = term.value.getClass().getName().replace('.', '/');
        boolean glue = Roles.of(term.value.getClass()) == Roles.Role.GLUE;
        for (Code code : glue ? BY_ID.values() : Collections.singleton(term.body)) {
            if (code != null && (!glue || code.owner.equals(type) && type.contains("$") && !code.method.name.equals("<init>"))) {
                all.reads.addAll(code.region(0, -1).reads);
                all.writes.addAll(code.region(0, -1).writes);
            }
        }
        return all;
    }
}
