package bddup.agent;

import bddup.agent.Identity.Rule;
import bddup.agent.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Type;

/** Applies a row of identities.tsv to the operands of a call. Where the row does not hold for them, it gives null. */
final class Shortcuts {
    static final List<String> CONSOLE = Arrays.asList("java.lang.System.out", "java.lang.System.err");

    private final Heap heap;
    private final Containers containers;
    private final Identity row;
    /** The receiver, unless it is being constructed, and the arguments. */
    private final List<Term> operands;
    private final Type[] types;

    Shortcuts(Heap heap, Identity row, List<Term> operands) {
        this.heap = heap;
        this.containers = new Containers(heap);
        this.row = row;
        this.operands = operands;
        this.types = Type.getArgumentTypes(row.descriptor);
    }

    Shortcut find() {
        Term first = operands.isEmpty() ? Term.NULL : operands.get(0);
        Term last = operands.isEmpty() ? Term.NULL : operands.get(operands.size() - 1);
        Type result = Type.getReturnType(row.descriptor);
        boolean constructs = row.name.equals("<init>");
        switch (row.rule) {
            case NOTHING:
                return concrete();
            case LOG: // what an event gave may be a mock that is being verified
                return first.is(Op.OUTPUT) ? null : concrete();
            case PRINT:
                boolean formats = last.value instanceof Object[] && types.length > 1;
                boolean prints = CONSOLE.contains(first.name) && (!formats || containers.plainMembers(last) != null);
                return prints ? concrete() : null;
            case CLASS:
            case TITLE:
            case TAGS:
            case OUTCOME:
                return first.symbolic ? null : concrete();
            case PURE:
                return operands.stream().allMatch(containers::isData) ? concrete() : null;
            case TERM:
                return term();
            case BOX:
                return Shortcut.giving(object(0));
            case UNBOX:
                return Shortcut.giving(Facts.unbox(first.with(first.value, "L" + row.owner + ";")));
            case EQUALS:
                return Shortcut.giving(Facts.equalObjects(receiverTyped(first), last));
            case EQUAL:
            case UNEQUAL:
                return assertion();
            case WRAP:
                return wrap();
            case DESCRIBE:
                boolean isText = operands.stream().skip(1).allMatch(containers::isData);
                return stateOf(first) != null && isText ? Shortcut.giving(first) : null;
            case TEXT:
                return Shortcut.giving(text(Term.concrete(""), 0));
            case FORMAT:
                return Shortcut.giving(format(first, containers.plainMembers(last)));
            case BUILDER:
                return holding(operands.isEmpty() ? Term.concrete("") : first.symbolic ? null : first);
            case APPEND:
                return stateOf(first) == null ? null : holding(text(stateOf(first), 1));
            case BUILT:
                return Shortcut.giving(stateOf(first));
            case MAKE:
                return containers.make(operands, constructs ? row.owner : result.getInternalName());
            case COPY:
                return containers.copy(first, constructs ? row.owner : result.getInternalName(), constructs);
            case VIEW:
                return containers.view(first);
            case TAKE:
            case PUT:
                return containers.access(operands, row.rule == Rule.PUT, result.getSort() == Type.OBJECT);
            case EACH:
                return containers.each(first, last);
            case REQUEST:
                return request();
            default:
                return null;
        }
    }

    private Shortcut concrete() {
        return new Shortcut(heap::termOf);
    }

    private boolean hasReceiver() {
        return operands.size() > types.length;
    }

    private Term receiverTyped(Term term) {
        return hasReceiver() && term.symbolic ? term.with(term.value, "L" + row.owner + ";").notNull() : term;
    }

    /** An operand as an object. */
    private Term object(int i) {
        int argument = hasReceiver() ? i - 1 : i;
        return argument < 0 ? operands.get(0) : Facts.box(operands.get(i), types[argument]);
    }

    private Shortcut term() {
        Type result = Type.getReturnType(row.descriptor);
        boolean givesData = result.getSort() != Type.OBJECT || result.getDescriptor().equals(Facts.STRING);
        if (operands.stream().anyMatch(operand -> operand.is(Op.OWN))) {
            return null;
        } else if (givesData && operands.stream().allMatch(containers::isData)) {
            return concrete();
        }
        Shortcut shortcut = Shortcut.giving(Term.of(Op.APPLY, row.owner + "." + row.name, operands).notNull());
        row.operands.forEach(i -> shortcut.demanding(Facts.notNull(operands.get(Integer.parseInt(i)))));
        return shortcut;
    }

    private Term stateOf(Term term) {
        return heap.isPrivate(term) ? heap.shadow(term.value).state : null;
    }

    /** The result is an object of glue's own, which stands for a term. */
    private Shortcut holding(Term state) {
        return state == null ? null : new Shortcut(value -> {
            heap.shadow(value).state = state;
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
        return Shortcut.giving(operands.get(0)).demanding(row.rule == Rule.EQUAL ? equal : Facts.not(equal));
    }

    /** A request of the JDK's client is its method, address, body and headers, whatever the order of the calls. */
    private Shortcut request() {
        Term old = hasReceiver()
            ? stateOf(operands.get(0)) : Term.apply("", Term.concrete("GET"), Term.NULL, Term.NULL);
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
