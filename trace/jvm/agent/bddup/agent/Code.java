package bddup.agent;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** A glue method as its compiler wrote it, without JaCoCo's probes. Its instructions are known by their numbers. */
final class Code implements Opcodes {
    /** A longer method would outgrow the JVM's limit with its probes. */
    private static final int MAX_INSTRUCTIONS = 2_500;
    private static final AtomicInteger IDS = new AtomicInteger();
    private static final Map<Integer, Code> BY_ID = new ConcurrentHashMap<>();
    private static final Map<String, Map<String, Code>> BY_CLASS = new ConcurrentHashMap<>();

    /** An entry of the table of exception handlers. The type is null for a finally block. */
    static final class Handler {
        int start;
        int end;
        int target;
        String type;
    }

    final int id = IDS.getAndIncrement();
    final String owner;
    final String sourceFile;
    final MethodNode method;
    final ClassLoader loader;
    final AbstractInsnNode[] instructions;
    final int[][] successors;
    final List<Handler> handlers = new ArrayList<>();
    /** The instructions that a jump leads to, or falls through to. */
    final BitSet leaders = new BitSet();
    /** The types on the stack wherever paths meet. */
    final Map<Integer, List<Object>> stacks = new HashMap<>();
    final BitSet lines = new BitSet();
    boolean followed;
    private Flow flow;
    private Region region;
    private Set<Constants.Copied> copied;
    private Set<String> leaks;

    Code(ClassNode type, MethodNode method, ClassLoader loader) {
        this.owner = type.name;
        this.sourceFile = type.sourceFile;
        this.method = method;
        this.loader = loader;
        Map<AbstractInsnNode, Integer> index = new IdentityHashMap<>();
        instructions = number(index);
        successors = new int[instructions.length][];
        followed = instructions.length <= MAX_INSTRUCTIONS;
        for (int i = 0; i < instructions.length; i++) {
            link(i, index);
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            Handler handler = new Handler();
            handler.start = index.get(block.start);
            handler.end = index.get(block.end);
            handler.target = index.get(block.handler);
            handler.type = block.type;
            handlers.add(handler);
        }
        BY_ID.put(id, this);
        BY_CLASS.computeIfAbsent(owner, key -> new ConcurrentHashMap<>()).put(method.name + method.desc, this);
    }

    private AbstractInsnNode[] number(Map<AbstractInsnNode, Integer> index) {
        List<AbstractInsnNode> real = new ArrayList<>();
        int probes = -1;
        boolean inProbe = false;
        for (AbstractInsnNode node : method.instructions) {
            index.put(node, real.size());
            if (node instanceof FrameNode) {
                List<Object> stack = ((FrameNode) node).stack;
                stacks.put(real.size(), stack == null ? Collections.emptyList() : stack);
            } else if (node instanceof LineNumberNode) {
                lines.set(((LineNumberNode) node).line);
            } else if (inProbe) {
                probes = node.getOpcode() == ASTORE ? ((VarInsnNode) node).var : probes;
                inProbe = node.getOpcode() != ASTORE && node.getOpcode() != BASTORE;
            } else if (getsProbes(node) || node.getOpcode() == ALOAD && ((VarInsnNode) node).var == probes) {
                inProbe = true;
            } else if (node.getOpcode() >= 0) {
                real.add(node);
            }
        }
        return real.toArray(new AbstractInsnNode[0]);
    }

    private static boolean getsProbes(AbstractInsnNode node) {
        Object constant = node instanceof LdcInsnNode ? ((LdcInsnNode) node).cst : null;
        return node instanceof MethodInsnNode && ((MethodInsnNode) node).name.equals("$jacocoInit")
            || constant instanceof ConstantDynamic && ((ConstantDynamic) constant).getName().equals("$jacocoData");
    }

    private void link(int i, Map<AbstractInsnNode, Integer> index) {
        AbstractInsnNode node = instructions[i];
        int opcode = node.getOpcode();
        List<Integer> next = new ArrayList<>();
        Bytecode.targets(node).forEach(target -> next.add(index.get(target)));
        boolean jumps = !next.isEmpty();
        if (jumps ? node instanceof JumpInsnNode && opcode != GOTO : !Bytecode.isReturn(opcode) && opcode != ATHROW) {
            next.add(0, i + 1);
        }
        successors[i] = next.stream().mapToInt(Integer::intValue).toArray();
        if (jumps) {
            next.forEach(leaders::set);
        }
        followed &= opcode != JSR && (opcode != NEW || instructions[i + 1].getOpcode() == DUP);
    }

    static Code get(int id) {
        return BY_ID.get(id);
    }

    /** The methods that a loaded glue class declares, by name and descriptor. */
    static Map<String, Code> declaredBy(Class<?> type) {
        return BY_CLASS.getOrDefault(Classes.name(type), Collections.emptyMap());
    }

    /** The glue method that a call on a class runs, or null if a library's or production's may. */
    static Code resolve(Class<?> type, String name, String descriptor) {
        for (Class<?> above : Classes.lineage(type)) {
            Code code = declaredBy(above).get(name + descriptor);
            if (code != null || !Classes.isGlue(above) && above != Object.class) {
                return code;
            }
        }
        return null;
    }

    /** The glue methods that a call on a type may run, as far as their classes have loaded. */
    static List<Code> candidates(Class<?> type, String name, String descriptor) {
        List<Code> found = new ArrayList<>(Collections.singletonList(resolve(type, name, descriptor)));
        for (Map<String, Code> methods : BY_CLASS.values()) {
            Code code = name.equals("<init>") ? null : methods.get(name + descriptor);
            if (code != null && code != found.get(0) && type.isAssignableFrom(Classes.load(code.owner, code.loader))) {
                found.add(code);
            }
        }
        found.remove(null);
        return found;
    }

    String name() {
        return owner + "." + method.name + method.desc;
    }

    boolean isLambda() {
        return method.name.startsWith("lambda$") || method.name.contains("$lambda");
    }

    /** The handlers that cover an instruction, in the order in which they are tried. */
    List<Handler> covering(int instruction) {
        List<Handler> covering = new ArrayList<>(handlers);
        covering.removeIf(handler -> instruction < handler.start || instruction >= handler.end);
        return covering;
    }

    synchronized Flow flow() {
        return flow = flow == null ? new Flow(this) : flow;
    }

    /** All of it, as code that runs unseen. */
    Region region() {
        return region = region == null ? new Region(this) : region;
    }

    Set<String> leaks() {
        return leaks = leaks == null ? Leaks.of(this) : leaks;
    }

    /** Whether its literals may be copies of production's constants. It refuses code that production decides. */
    boolean inlines() {
        copied = copied == null ? Constants.in(this) : copied;
        if (copied.contains(Constants.Copied.CODE)) {
            throw new Gap.Unfollowed("glue uses a boolean constant or an inline function (" + method.name + ")");
        }
        return !copied.isEmpty();
    }
}
