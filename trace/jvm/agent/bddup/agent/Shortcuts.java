package bddup.agent;

import bddup.agent.Identity.Rule;
import bddup.agent.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.objectweb.asm.Type;

/** Applies a row of identities.tsv to the operands of a call. Where the row does not hold for them, it gives null. */
final class Shortcuts {
    static final List<String> CONSOLE = Arrays.asList("java.lang.System.out", "java.lang.System.err");

    private static final Term EMPTY = Term.concrete("");
    /** What each rule amounts to. Calls with any other rule are events. */
    private static final Map<Rule, Function<Shortcuts, Shortcut>> RULES = new EnumMap<>(Rule.class);

    static {
        rule(Shortcuts::concrete, Rule.NOTHING);
        // What an event gave may be a mock that is being verified.
        rule(call -> call.first.is(Op.OUTPUT) ? null : call.refusingNull(call.concrete()), Rule.LOG);
        rule(Shortcuts::print, Rule.PRINT);
        rule(call -> call.first.symbolic ? null : call.concrete(), Rule.CLASS, Rule.TITLE, Rule.TAGS, Rule.OUTCOME);
        rule(call -> call.areData(0) ? call.concrete() : null, Rule.PURE);
        rule(Shortcuts::term, Rule.TERM);
        rule(call -> Shortcut.giving(call.object(0)), Rule.BOX);
        rule(call -> Shortcut.giving(Facts.unbox(call.typedReceiver())), Rule.UNBOX);
        rule(call -> Shortcut.giving(Facts.equalObjects(call.typedReceiver(), call.last)), Rule.EQUALS);
        rule(Shortcuts::assertion, Rule.EQUAL, Rule.UNEQUAL);
        rule(Shortcuts::wrap, Rule.WRAP);
        rule(call -> call.state != null && call.areData(1) ? Shortcut.giving(call.first) : null, Rule.DESCRIBE);
        // For a text, valueOf gives the same object, where concatenation gives a copy.
        rule(call -> Shortcut.giving(call.first.type.equals(Facts.STRING) ? null : call.text(EMPTY, 0)), Rule.TEXT);
        rule(call -> Shortcut.giving(format(call.first, call.containers.plainMembers(call.last))), Rule.FORMAT);
        rule(call -> call.first.symbolic ? null : call.holding(call.first), Rule.BUILDER);
        rule(call -> call.state == null ? null : call.holding(call.text(call.state, 1)), Rule.APPEND);
        rule(call -> Shortcut.giving(call.state), Rule.BUILT);
        rule(call -> call.containers.make(call.operands, call.made()), Rule.MAKE);
        rule(call -> call.containers.copy(call.first, call.made(), call.row.name.equals("<init>")), Rule.COPY);
        rule(call -> call.containers.view(call.first), Rule.VIEW);
        rule(call -> call.containers.access(call.operands, false, call.result.getSort() == Type.OBJECT), Rule.TAKE);
        rule(call -> call.containers.access(call.operands, true, call.result.getSort() == Type.OBJECT), Rule.PUT);
        rule(call -> call.containers.each(call.first, call.last), Rule.EACH);
        rule(Shortcuts::request, Rule.REQUEST);
    }

    private final Heap heap;
    private final Containers containers;
    private final Identity row;
    /** The receiver, unless it is being constructed, and the arguments. */
    private final List<Term> operands;
    /** Without operands, these are the empty text. */
    private final Term first;
    private final Term last;
    /** What the first holds, if it is a builder or an assertion of glue's own. */
    private final Term state;
    private final Type[] types;
    private final Type result;

    Shortcuts(Heap heap, Identity row, List<Term> operands) {
        this.heap = heap;
        this.containers = new Containers(heap);
        this.row = row;
        this.operands = operands;
        this.first = operands.isEmpty() ? EMPTY : operands.get(0);
        this.last = operands.isEmpty() ? first : operands.get(operands.size() - 1);
        this.state = stateOf(first);
        this.types = Type.getArgumentTypes(row.descriptor);
        this.result = Type.getReturnType(row.descriptor);
    }

    Shortcut find() {
        return RULES.getOrDefault(row.rule, call -> null).apply(this);
    }

    private static void rule(Function<Shortcuts, Shortcut> meaning, Rule... rules) {
        Arrays.stream(rules).forEach(rule -> RULES.put(rule, meaning));
    }

    /** The class of the collection that it makes. */
    private String made() {
        return row.name.equals("<init>") ? row.owner : result.getInternalName();
    }

    private boolean areData(int from) {
        return operands.stream().skip(from).allMatch(containers::isData);
    }

    /** Adds that the operands which the row lists are not null. */
    private Shortcut refusingNull(Shortcut shortcut) {
        row.operands.forEach(i -> shortcut.demanding(Facts.notNull(operands.get(Integer.parseInt(i)))));
        return shortcut;
    }

    /** A pattern from production can be malformed, and the toString of any object can throw. */
    private Shortcut print() {
        boolean formats = types.length > 1;
        boolean cannotFail = formats ? !operands.get(1).symbolic && containers.plainMembers(last) != null
            : types.length == 0 || Facts.isPlain(last) || areData(1);
        return CONSOLE.contains(first.name) && cannotFail ? concrete() : null;
    }

    private Shortcut concrete() {
        return new Shortcut(heap::termOf);
    }

    private boolean hasReceiver() {
        return operands.size() > types.length;
    }

    private Term typedReceiver() {
        return hasReceiver() && first.symbolic ? first.with(first.value, "L" + row.owner + ";").notNull() : first;
    }

    /** An operand as an object. */
    private Term object(int i) {
        int argument = hasReceiver() ? i - 1 : i;
        return argument < 0 ? first : Facts.box(operands.get(i), types[argument]);
    }

    private Shortcut term() {
        boolean givesData = result.getSort() != Type.OBJECT || result.getDescriptor().equals(Facts.STRING);
        if (operands.stream().anyMatch(operand -> operand.is(Op.OWN))) {
            return null;
        } else if (givesData && areData(0)) {
            return concrete();
        }
        return refusingNull(Shortcut.giving(Term.of(Op.APPLY, row.owner + "." + row.name, operands).notNull()));
    }

    private Term stateOf(Term term) {
        return heap.isPrivate(term) ? heap.shadow(term.value).state : null;
    }

    /** The result is an object of glue's own, which stands for a term. */
    private Shortcut holding(Term held) {
        return held == null ? null : new Shortcut(value -> {
            heap.shadow(value).state = held;
            return heap.termOf(value);
        });
    }

    private Term text(Term start, int operand) {
        return Facts.isPlain(object(operand)) ? Facts.text(Arrays.asList(start, object(operand))) : null;
    }

    /** Only %s is the same in every locale. */
    private static Term format(Term pattern, List<Term> arguments) {
        String[] literals = pattern.symbolic || pattern.isNull() ? null : ((String) pattern.value).split("%s", -1);
        if (literals == null || arguments == null || literals.length != arguments.size() + 1
            || String.join("", literals).contains("%")) {
            return null;
        }
        List<Term> parts = new ArrayList<>(arguments);
        for (int i = 0; i < literals.length; i++) {
            parts.add(2 * i, Term.concrete(literals[i]));
        }
        return Facts.text(parts);
    }

    /** What a word in the last column of the table stands for, or null. */
    private Term chosen(String word) {
        if (word.equals("null")) {
            return Term.NULL;
        } else if (word.equals("true") || word.equals("false")) {
            return Term.concrete(Boolean.valueOf(word));
        } else if (!word.startsWith("*")) {
            return object(Integer.parseInt(word));
        }
        Term wrapper = stateOf(operands.get(Integer.parseInt(word.substring(1))));
        return wrapper != null && wrapper.name.startsWith("wrapped by ") ? wrapper.operand(0) : null;
    }

    private Shortcut wrap() {
        Term held = chosen(row.operands.get(0));
        String name = "wrapped by " + row.name + row.descriptor;
        return held == null || held.is(Op.OWN) ? null : holding(Term.apply(name, held));
    }

    private Shortcut assertion() {
        Term a = chosen(row.operands.get(0));
        Term b = chosen(row.operands.get(1));
        Term equal = a == null || b == null ? null : Facts.equalObjects(a, b);
        if (equal == null) {
            return null;
        }
        return Shortcut.giving(first).demanding(row.rule == Rule.EQUAL ? equal : Facts.not(equal));
    }

    /** A request of the JDK's client is its method, address, body and headers, whatever the order of the calls. */
    private Shortcut request() {
        Term old = hasReceiver() ? state : Term.apply("", Term.concrete("GET"), Term.NULL, Term.NULL);
        List<Term> arguments = operands.subList(hasReceiver() ? 1 : 0, operands.size());
        if (old == null || arguments.stream().anyMatch(argument -> argument.is(Op.OWN))) {
            return null;
        }
        List<Term> parts = new ArrayList<>(old.operands);
        List<Term> facts = new ArrayList<>();
        for (int i = 0; i < row.operands.size(); i++) {
            String word = row.operands.get(i);
            Term argument = i < arguments.size() ? arguments.get(i) : Term.NULL;
            if (word.equals("name") && argument.symbolic) {
                return null;
            } else if (argument.symbolic) {
                facts.add(Term.apply("is a valid " + word, argument));
            }
            setPart(parts, word, argument, arguments);
        }
        Shortcut shortcut = holding(Term.of(Op.APPLY, "request", parts));
        shortcut.facts.addAll(facts);
        return shortcut;
    }

    private static void setPart(List<Term> parts, String word, Term argument, List<Term> arguments) {
        int at = Arrays.asList("method", "uri", "body").indexOf(word);
        if (at >= 0) {
            parts.set(at, argument);
        } else if (word.equals("value")) {
            parts.add(Term.apply(String.valueOf(arguments.get(0).value), argument));
            Collections.sort(parts.subList(3, parts.size()), (a, b) -> a.name.compareToIgnoreCase(b.name));
        } else if (!word.equals("name")) {
            parts.set(0, Term.concrete(word));
        }
    }
}
