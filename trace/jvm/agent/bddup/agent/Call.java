package bddup.agent;

import bddup.agent.Identity.Rule;
import bddup.agent.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** A call that glue makes. It goes to other glue, has a shortcut, or else is an event. */
final class Call implements Opcodes {
    /** Packages and the kinds of their events. A kind is a label for people and for advice. */
    private static final String[][] KINDS = {
        {"java/net/http/", "http"}, {"io/restassured/", "http"}, {"okhttp3/", "http"},
        {"org/springframework/test/web/", "http"}, {"org/springframework/web/client/", "http"},
        {"java/sql/", "sql"}, {"org/springframework/jdbc/", "sql"}, {"java/nio/file/", "file"},
        {"java/io/File", "file"}, {"java/lang/Process", "process"},
    };

    final MethodInsnNode node;
    /** The receiver, if there is one, and the arguments. */
    final List<Term> operands;
    final Shortcut shortcut;
    /** What the glue method that it ran gave back. */
    Term returned;
    /** Set if glue that is not followed ran during it. */
    boolean calledBack;

    private final Frame frame;
    private final Follower follower;
    private final Term receiver;
    private final boolean constructs;
    private final Identity row;
    private Event event;
    private int hits;

    Call(Frame frame, MethodInsnNode node, List<Term> operands) {
        this.frame = frame;
        this.follower = frame.follower;
        this.node = node;
        this.operands = operands;
        this.constructs = node.name.equals("<init>");
        this.receiver = node.getOpcode() == INVOKESTATIC || constructs ? null : operands.get(0);
        boolean certain = receiver != null && !receiver.symbolic && !receiver.isNull();
        this.row = Identity.of(node, certain ? receiver.value.getClass() : null);
        this.shortcut = findShortcut();
    }

    private List<Term> inputs() {
        return constructs ? operands.subList(1, operands.size()) : operands;
    }

    /** Whether it is the call of a superclass's constructor. */
    private boolean continuesObject() {
        return constructs && !operands.get(0).name.equals(node.owner);
    }

    private Shortcut findShortcut() {
        Shortcut glue = receiver != null && receiver.isNull() ? null : intoGlue();
        if (glue != null) {
            return glue;
        } else if (row == null || continuesObject() && row.rule != Rule.NOTHING) {
            return !definesStep() ? null : new Shortcut(value -> {
                follower.entries.register(node.name, operands.get(operands.size() - 1));
                return null;
            });
        }
        return new Shortcuts(follower.heap, row, inputs()).find();
    }

    private Shortcut intoGlue() {
        boolean dispatched = node.getOpcode() == INVOKEVIRTUAL || node.getOpcode() == INVOKEINTERFACE;
        if (dispatched && receiver.symbolic) {
            return null; // production may choose another object
        }
        Lambda lambda = dispatched && receiver.is(Op.OWN) ? follower.heap.shadow(receiver.value).lambda : null;
        Shortcut shortcut = new Shortcut(value -> constructs ? follower.heap.termOf(value) : returned);
        if (lambda != null && lambda.isDirect() && lambda.node.name.equals(node.name)
            && lambda.node.bsmArgs[0].equals(Type.getType(node.desc))) {
            shortcut.callee = lambda.body;
            shortcut.parameters = values -> lambda.bind(operands.subList(1, operands.size()));
            return shortcut;
        }
        if (Roles.of(node.owner, frame.code.loader) == Roles.Role.GLUE) {
            shortcut.callee = Code.resolve(Classes.load(node.owner, frame.code.loader), node.name, node.desc);
        }
        if (dispatched && (shortcut.callee == null || (shortcut.callee.method.access & ACC_PRIVATE) == 0)) {
            shortcut.callee = Code.resolve(receiver.value.getClass(), node.name, node.desc);
        }
        shortcut.parameters = values -> operands;
        return shortcut.callee == null ? null : shortcut;
    }

    /** In Cucumber's lambda style, a call stands where an annotation would. */
    private boolean definesStep() {
        return receiver != null && receiver.is(Op.OWN) && Classes.lineage(receiver.value.getClass()).stream()
            .filter(Classes::definesSteps).flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .anyMatch(method -> method.getName().equals(node.name)
                && Type.getMethodDescriptor(method).equals(node.desc));
    }

    /** The conditions without which it throws, as far as they can be told. */
    List<Term> facts() {
        List<Term> facts = new ArrayList<>(shortcut == null ? new ArrayList<>() : shortcut.facts);
        if (receiver != null && receiver.symbolic) {
            facts.add(0, Facts.notNull(receiver));
        }
        return facts;
    }

    boolean mayThrow() {
        return shortcut == null || shortcut.callee != null || !facts().stream().allMatch(follower.path::holds);
    }

    boolean logs() {
        return shortcut != null && row != null && (row.rule == Rule.LOG || row.rule == Rule.PRINT);
    }

    void start() {
        facts().forEach(frame::check);
        if (shortcut == null) {
            act();
        } else if (shortcut.callee == null) {
            follower.path.collect(); // so that any branch of production's counts as a hit
        }
        hits = frame.worker.hits;
    }

    private boolean callsProduction() {
        boolean seen = receiver != null && receiver.value != null;
        return seen && Roles.of(receiver.value.getClass()) == Roles.Role.PRODUCTION
            || Roles.of(node.owner, frame.code.loader) == Roles.Role.PRODUCTION;
    }

    /** The name of its event. A method of production's goes by the receiver's class, whatever type glue names. */
    String name() {
        Class<?> type = receiver == null || receiver.value == null ? null : receiver.value.getClass();
        boolean plain = type != null && node.getOpcode() != INVOKESPECIAL && Roles.of(type) == Roles.Role.PRODUCTION
            && !Roles.isGenerated(type.getName());
        return (plain ? type.getName() : node.owner.replace('/', '.')) + "." + node.name;
    }

    String kind() {
        if (callsProduction()) {
            return "call";
        }
        return Arrays.stream(KINDS).filter(kind -> node.owner.startsWith(kind[0])).map(kind -> kind[1])
            .findFirst().orElse("library");
    }

    private void act() {
        if (continuesObject()) {
            event = frame.constructOutside(this, inputs());
            return;
        }
        boolean cleansUp = row != null && row.rule == Rule.CLEANUP && !callsProduction();
        String signature = (node.getOpcode() == INVOKESPECIAL ? "exactly " : "") + node.desc;
        signature += !callsProduction() && frame.catchesSkips() ? " under a handler" : "";
        event = follower.act(cleansUp ? "cleanup" : kind(), name(), signature, inputs());
    }

    /** A static method may be a stub if its class has been handed to a library, or if it gives null. */
    private boolean mayBeMocked(Object result) {
        return row != null && row.rule == Rule.PURE && receiver == null
            && (result == null || follower.heap.reused.contains(Classes.load(row.owner, frame.code.loader)));
    }

    /** Returns the term of the result. A shortcut during which other code than the library's ran is none. */
    Term finish(Object value) {
        boolean ranAlone = !calledBack && hits == frame.worker.hits;
        if (event == null && (shortcut.callee != null || ranAlone && !mayBeMocked(value))) {
            return shortcut.result.apply(value);
        } else if (event == null) {
            frame.refuseIfSwallowed();
            act();
        }
        follower.finish(event, row != null && row.rule == Rule.STATUS ? "status" : "0", value);
        return constructs ? Term.output(event, "0").notNull() : Term.output(event, "0");
    }
}
