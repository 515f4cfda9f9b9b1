package bddup.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** A call that glue is making. */
final class Call {
    final Frame frame;
    final MethodInsnNode node;
    /** The receiver, if there is one, and the arguments; and their contents before the call. */
    final List<Term> operands;
    final List<Term> inputs = new ArrayList<>();
    /** What the lambdas that a library called gave back or threw. */
    final Map<String, Term> answers = new LinkedHashMap<>();
    Term thrown;
    Event event;

    private final Follower follower;
    private final Memory memory;
    private final boolean constructs;
    private Roles.Role role;
    private Library.Kind kind = Library.Kind.UNKNOWN;
    private Memory.Walk walk;
    private boolean structural;
    private int hits;
    /** Set once a glue method has taken the call, and its result when it returns. */
    private boolean bound;
    private Term result;

    Call(Frame frame, MethodInsnNode node, List<Term> operands) {
        this.frame = frame;
        this.node = node;
        this.operands = operands;
        this.follower = frame.follower;
        this.memory = follower.memory;
        this.constructs = node.name.equals("<init>");
    }

    Object receiver() {
        return node.getOpcode() == Opcodes.INVOKESTATIC || constructs ? null : operands.get(0).value;
    }

    void prepare() {
        Object receiver = receiver();
        boolean dispatched = receiver != null && node.getOpcode() != Opcodes.INVOKESPECIAL;
        role = Roles.of(node.owner, frame.code.loader);
        if (dispatched && Roles.of(receiver.getClass()) != Roles.Role.LIBRARY && !(receiver instanceof Enum && node.name.matches("name|ordinal"))) {
            role = Roles.of(receiver.getClass());
        }
        if (role == Roles.Role.LIBRARY) {
            kind = Library.classify(node.owner, node.name);
        }
        if (receiver != null && receiver.getClass().getName().contains("$MockitoMock")) {
            kind = Library.Kind.EFFECT;
        }
        if (kind != Library.Kind.SILENT && follower.open == null) {
            Activity.collect(follower.last);
        }
        hits = frame.worker.hits;
        structural = role == Roles.Role.LIBRARY && receiver != null && Containers.isStructural(memory, node.name, operands);
        if (kind == Library.Kind.SILENT || structural || role == Roles.Role.GLUE && Code.get(node.owner, node.name, node.desc) != null) {
            return;
        }
        boolean computes = role == Roles.Role.LIBRARY && !kind.isEvent();
        walk = memory.new Walk(computes);
        for (int i = constructs ? 1 : 0; i < operands.size(); i++) {
            Term operand = operands.get(i);
            boolean glueReceiver = i == 0 && role == Roles.Role.GLUE && receiver != null;
            inputs.add(glueReceiver ? memory.glimpse(operand) : Idioms.isCucumbers(operand) ? operand : walk.content(operand, 0));
        }
        if (receiver instanceof ProcessBuilder && node.name.equals("start")) {
            Idioms.hideAgent((ProcessBuilder) receiver);
        }
        if (kind.isEvent() && (role == Roles.Role.LIBRARY || kind == Library.Kind.EFFECT)) {
            act();
        } else if (role == Roles.Role.PRODUCTION && !(receiver != null && node.desc.startsWith("()")) && !namesConstant()) {
            act(); // a method without arguments may turn out to be a getter
        }
    }

    /** Whether it has the form of an enum's valueOf, for a name that is known. */
    private boolean namesConstant() {
        return node.name.equals("valueOf") && node.desc.equals("(Ljava/lang/String;)L" + node.owner + ";") && !operands.get(0).is(Term.SYMBOLIC);
    }

    boolean ranProduction() {
        return event != null || frame.worker.hits != hits;
    }

    /** Whether a glue method that has just started is the one that is called. */
    boolean reaches(Code code) {
        if (!bound && !ranProduction()) {
            bound = code.method.name.equals(node.name) && code.method.desc.equals(node.desc) && (role == Roles.Role.GLUE || receiver() != null)
                || receiver() != null && operands.get(0).body == code;
            return bound;
        }
        return false;
    }

    /** The operands as the called method gets them: a lambda's come after what it holds. */
    List<Term> parameters(Code code, int count) {
        List<Term> parameters = new ArrayList<>(operands);
        if (receiver() != null && operands.get(0).body == code) {
            parameters.remove(0);
            parameters.addAll(0, operands.get(0).captured);
            parameters.addAll(0, Collections.nCopies(Math.max(0, count - parameters.size()), Term.NULL));
        }
        return parameters;
    }

    /** The term of a value that a library hands to a lambda. */
    Term element(int parameter, Object value) {
        for (Term operand : operands) {
            if (Memory.isObject(operand.value) && !operand.is(Term.SYMBOLIC) && memory.shadow(operand.value).members.containsKey(value)) {
                return memory.member(operand, value);
            }
        }
        List<Term> sources = new ArrayList<>(inputs);
        sources.removeIf(input -> input.isOp("lambda"));
        Term each = Term.named("each", Integer.toString(parameter - lambdaOffset()), sources);
        return each.is(Term.SYMBOLIC) ? memory.learn(each.plus(Term.LIVE), value) : memory.discover(value, true);
    }

    private int lambdaOffset() {
        return operands.isEmpty() ? 0 : operands.get(operands.size() - 1).captured.size();
    }

    void returned(Frame callee, Term term, int ownHits) {
        if (callee.caller == Frame.Caller.GLUE) {
            result = term;
            return;
        }
        hits += ownHits;
        if (term != null) {
            result = term;
            Term content = memory.reading(term);
            if (content.is(Term.SYMBOLIC) && answers.size() < 256) {
                answers.put(content.identity(), content);
            }
        }
    }

    void left(Frame callee, Term exception, int ownHits) {
        thrown = exception;
        if (callee.caller == Frame.Caller.LIBRARY) {
            hits += ownHits;
        }
    }

    /** Whether the library takes an exception from a lambda and goes on. */
    boolean catches(List<Term> facts) {
        boolean catches = node.name.matches("catch.*|.*Catching|assertThatCode|assertThatThrownBy|assertThrows.*|isThrownBy");
        for (int i = 0; catches && i < facts.size(); i++) {
            answers.put(facts.get(i).identity(), facts.get(i));
        }
        return catches;
    }

    /** Makes an event of the call, if it is not one yet. */
    Event act() {
        if (event != null) {
            return event;
        }
        Object receiver = receiver();
        boolean plain = receiver != null && Roles.of(receiver.getClass()) == Roles.Role.PRODUCTION && !Roles.isGenerated(receiver.getClass().getName());
        String name = (plain ? receiver.getClass().getName() : node.owner.replace('/', '.')) + "." + node.name;
        List<Term> sent = new ArrayList<>(inputs);
        if (role != Roles.Role.LIBRARY || !kind.isEvent()) {
            sent.add(0, new Term(Term.OVERLOAD, node.desc.substring(0, node.desc.indexOf(')')), 0));
            event = new Event(kind == Library.Kind.EFFECT ? "library" : "call", name, kind == Library.Kind.EFFECT ? "unknown" : "derive");
        } else if (kind == Library.Kind.REQUEST) {
            event = Idioms.request(this, name, sent);
        } else {
            if (kind == Library.Kind.UNKNOWN) {
                follower.untraced("glue calls " + name.substring(node.owner.lastIndexOf('/') + 1));
            }
            String type = kind == Library.Kind.PROCESS ? "process" : kind == Library.Kind.DATABASE ? "sql" : kind.name().endsWith("FILE") ? "file" : "library";
            boolean reads = kind == Library.Kind.READS_FILE || kind == Library.Kind.DATABASE && node.name.matches("executeQuery|query.*") && isSelect(Term.of("", sent), 0);
            event = new Event(type, name, reads ? "reads" : "unknown");
        }
        return follower.begin(event, sent);
    }

    private static boolean isSelect(Term term, int depth) {
        boolean select = term.value instanceof String && ((String) term.value).trim().toUpperCase(Locale.ROOT).startsWith("SELECT");
        for (int i = 0; !select && depth < 12 && i < term.kids.size(); i++) {
            select = isSelect(term.kid(i), depth + 1);
        }
        return select;
    }

    /** Ends a call that threw, and returns the term of the exception. */
    Term threw(Object exception) {
        if (bound || thrown != null && !ranProduction()) {
            return thrown;
        }
        if (!ranProduction() && role != Roles.Role.PRODUCTION) {
            return Term.named("thrown", node.name, inputs);
        }
        follower.finish(act());
        event.outputs.put("thrown", "1");
        if (Follower.VALUES) {
            event.text += " \u2192 throws";
        }
        return event.output("thrown");
    }

    /** Ends a call that returned, and returns the term of its result. */
    Term conclude(Object value) {
        if (bound || kind == Library.Kind.SILENT) {
            return result == null ? Term.constant(value) : result;
        }
        Activity.Block only = frame.worker.hits == hits + 1 ? frame.worker.last : null;
        if (event == null && role == Roles.Role.PRODUCTION && only != null && only.getter != null && !inputs.isEmpty()) {
            if (follower.open == null) {
                Activity.collect(null); // the read is in the term, and belongs to no event
            }
            Term field = Memory.field(inputs.get(0), node.name);
            return field.is(Term.SYMBOLIC) ? memory.peek(field, only.getter.equals("final"), value) : Term.constant(value);
        }
        if (event == null && value instanceof Enum && namesConstant()) {
            if (follower.open == null) {
                Activity.collect(null);
            }
            return Term.constant(value);
        }
        if (structural && !ranProduction()) {
            return structural(value);
        }
        if (kind == Library.Kind.ASSERTION) {
            return Assertions.conclude(this, ranProduction() ? happened(value) : null, value);
        }
        if (ranProduction()) {
            return happened(value);
        }
        if (role == Roles.Role.PRODUCTION && !(receiver() instanceof Throwable || receiver() instanceof Enum) && !node.name.matches("getClass|hashCode|equals|toString|values|valueOf")) {
            return happened(value);
        }
        return compute(value);
    }

    private Term structural(Object value) {
        if (node.name.equals("computeIfAbsent") && result != null) {
            memory.add(operands.get(0), result);
        } else if (Library.changes(node.owner, node.name)) {
            Containers.change(frame, node.name, operands);
        }
        return Containers.take(memory, operands.get(0), node.name, value);
    }

    private Term happened(Object value) {
        if (walk == null) {
            for (Term operand : operands) {
                inputs.add(memory.glimpse(operand));
            }
        }
        follower.finish(act());
        boolean hasResult = constructs || Type.getReturnType(node.desc).getSize() > 0;
        if (hasResult) {
            follower.observe(event, "0", value);
        }
        if (walk != null && (role != Roles.Role.LIBRARY || kind == Library.Kind.EFFECT || kind == Library.Kind.UNKNOWN)) {
            memory.share(walk.reached, event);
        }
        Term output = event.output("0");
        if (!constructs || !operands.get(0).name.equals(frame.code.owner)) {
            frame.decisions.demand(Collections.singletonList(Term.of("returns", output)));
        }
        if (!answers.isEmpty()) {
            output = Term.of("with", output, Term.of("answers", new ArrayList<>(answers.values())));
        }
        boolean reply = kind == Library.Kind.REQUEST || kind == Library.Kind.READS_FILE || kind == Library.Kind.DATABASE && !node.name.equals("getConnection");
        return reply ? output : output.plus(Term.LIVE);
    }

    private Term compute(Object value) {
        Term idiom = Idioms.result(this, value);
        if (idiom != null) {
            return idiom;
        }
        List<Term> all = new ArrayList<>(inputs);
        all.addAll(answers.values());
        String name = Idioms.canonical(this);
        if (kind == Library.Kind.CHANCE || constructs && node.desc.equals("()V") && node.owner.matches("java/util/(Date|GregorianCalendar)")) {
            // A clock says when it was read.
            Term when = name.matches(".*(now|Time.*|Date.*|instant|millis|Calendar.*)") ? follower.state() : Term.NULL;
            return follower.source(name, Term.of("inputs", Term.of("operands", all), when), value, true);
        }
        Term term = Term.of(name, all);
        boolean isStatic = node.getOpcode() == Opcodes.INVOKESTATIC;
        if (!constructs && !operands.isEmpty() && Memory.isObject(operands.get(0).value)) {
            boolean builds = !isStatic && value == operands.get(0).value;
            boolean consumes = !isStatic && node.name.matches("next[A-Z]\\w*|read(Line|NBytes)?|skip") || node.owner.equals("java/sql/ResultSet") && node.name.equals("next");
            if (Library.changes(node.owner, node.name) && !builds && !node.name.startsWith("writeValueAs")) {
                Containers.change(frame, node.name, node.name.equals("arraycopy") ? java.util.Arrays.asList(operands.get(2), inputs.get(0), operands.get(1), operands.get(3), operands.get(4)) : operands);
            } else if (builds && (operands.get(0).is(Term.LIVE) || inputs.get(0).isOp(Term.PEEK))) {
                Containers.change(frame, node.name, operands);
            } else if (builds || consumes) {
                Containers.become(frame, operands.get(0), frame.decisions.chosen(term));
            }
        }
        if (Memory.isObject(value) && (constructs || node.name.matches("getOutputStream|environment|command|get\\w*Headers"))) {
            for (Term operand : operands) {
                if (operand.value instanceof java.io.OutputStream || operand.value instanceof Appendable || !constructs && operand == operands.get(0)) {
                    memory.shadow(value).target = operand;
                    memory.shadow(value).state = term;
                }
            }
        }
        boolean live = false;
        for (Term operand : operands) {
            live |= operand.is(Term.LIVE);
        }
        return live ? term.plus(Term.LIVE) : term;
    }
}
