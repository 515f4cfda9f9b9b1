package bddup.agent;

import bddup.agent.Term.Op;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows values through the arrays and collections that only glue has. A symbolic member is found again
 * by its reference, so a call that would give one reference two terms has no shortcut.
 */
final class Containers {
    private final Heap heap;

    Containers(Heap heap) {
        this.heap = heap;
    }

    /** The members of an array or of a library's collection, or null. A map gives keys and values by turns. */
    static List<Object> members(Object value) {
        List<Object> members = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                members.add(Array.get(value, i));
            }
        } else if (Roles.of(value.getClass()) != Roles.Role.LIBRARY) {
            return null;
        } else if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, item) -> Collections.addAll(members, key, item));
        } else if (value instanceof Map.Entry) {
            Collections.addAll(members, ((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue());
        } else if (value instanceof Collection) {
            members.addAll((Collection<?>) value);
        } else {
            return null;
        }
        return members;
    }

    private boolean isPrivate(Term container) {
        return heap.isPrivate(container) && Roles.of(container.value.getClass()) == Roles.Role.LIBRARY;
    }

    /** Whether a library can do nothing with a value that depends on production, or on glue's code. */
    boolean isData(Term term) {
        if (!term.is(Op.OWN)) {
            return !term.symbolic && Facts.isPlain(term);
        } else if (!heap.isPrivate(term)) {
            return false;
        }
        List<Object> members = members(term.value);
        return members == null ? Cucumber.partsOf(term.value) != null
            : members.stream().allMatch(member -> member != term.value && isData(heap.member(term.value, member)));
    }

    /** The members of an array, if production cannot choose their types; otherwise null. */
    List<Term> plainMembers(Term array) {
        return isPrivate(array) && termsIn(array).stream().allMatch(Facts::isPlain) ? termsIn(array) : null;
    }

    private List<Term> termsIn(Term container) {
        List<Term> terms = new ArrayList<>();
        members(container.value).forEach(member -> terms.add(heap.member(container.value, member)));
        return terms;
    }

    /** Whether terms can be told apart by their values. */
    private static boolean areDistinct(List<Term> terms) {
        Map<Object, Term> byValue = new IdentityHashMap<>();
        for (Term term : terms) {
            Term other = byValue.put(term.value, term);
            boolean clash = other != null && (term.symbolic || other.symbolic)
                && !other.identity().equals(term.identity());
            if (clash || term.symbolic && term.value == null) {
                return false;
            }
        }
        return true;
    }

    /** Whether terms can be put into a container, or be looked for in it. */
    private boolean admits(Term container, List<Term> terms) {
        List<Term> all = new ArrayList<>(terms);
        if (terms.stream().anyMatch(term -> term.symbolic)) {
            Object base = container.value;
            while (heap.shadow(base).base != null) {
                base = heap.shadow(base).base;
            }
            all.addAll(termsIn(heap.termOf(base)));
        }
        terms.forEach(term -> all.add(heap.root(container.value).members.getOrDefault(term.value, term)));
        return areDistinct(all);
    }

    private void note(Object container, List<Term> members) {
        members.stream().filter(term -> term.symbolic)
            .forEach(term -> heap.root(container).members.put(term.value, term));
    }

    private static boolean areConstants(List<Term> terms) {
        return terms.stream().allMatch(term -> term.is(Op.CONSTANT));
    }

    /** A new collection of the operands. Unless it is a list, they must be constants or a map's values. */
    Shortcut make(List<Term> operands, String type) {
        Shortcut shortcut = filledWith(operands);
        for (int i = 0; i < operands.size() && shortcut != null; i++) {
            boolean compared = !type.endsWith("List") && !(type.endsWith("Map") && i % 2 == 1);
            shortcut = compared && !operands.get(i).is(Op.CONSTANT) ? null : shortcut;
        }
        return shortcut == null ? null : refusingNull(shortcut, operands);
    }

    /** A new collection with the members of another, or of an array. */
    Shortcut copy(Term source, String type, boolean takesNull) {
        if (!isPrivate(source) || members(source.value) == null) {
            return null;
        }
        List<Term> members = termsIn(source);
        Shortcut shortcut = type.endsWith("Set") && !areConstants(members) ? null : filledWith(members);
        return shortcut == null || takesNull ? shortcut : refusingNull(shortcut, members);
    }

    private static Shortcut refusingNull(Shortcut shortcut, List<Term> members) {
        members.forEach(member -> shortcut.facts.add(Facts.notNull(member)));
        return shortcut;
    }

    private Shortcut filledWith(List<Term> members) {
        return !areDistinct(members) ? null : new Shortcut(made -> {
            note(made, members);
            return heap.termOf(made);
        });
    }

    Shortcut view(Term container) {
        return !isPrivate(container) ? null : new Shortcut(view -> {
            if (view != container.value) {
                heap.shadow(view).base = container.value;
            }
            return heap.termOf(view);
        });
    }

    /** A call that finds its way by constants, and may store its last operand. */
    Shortcut access(List<Term> operands, boolean stores, boolean givesMember) {
        Term container = operands.get(0);
        List<Term> arguments = operands.subList(1, operands.size());
        boolean anyValue = stores && !(container.value instanceof Set);
        if (!isPrivate(container) || !areConstants(arguments.subList(0, arguments.size() - (anyValue ? 1 : 0)))
            || !admits(container, arguments)) {
            return null;
        }
        return new Shortcut(value -> {
            Term result = givesMember ? member(container, value) : Term.concrete(value);
            note(container.value, arguments);
            return result;
        });
    }

    Term member(Term container, Object value) {
        boolean isEntry = value instanceof Map.Entry && heap.shadow(value).term == null;
        if (isEntry && !heap.root(container.value).members.containsKey(value)) {
            heap.shadow(value).base = container.value;
        }
        return heap.member(container.value, value);
    }

    /** A load from an array or a store into one. Only a reference can keep a symbolic term. */
    Shortcut element(List<Term> operands, boolean reference) {
        boolean stores = operands.size() == 3;
        if (!stores || !operands.get(2).symbolic) {
            return access(operands, stores, reference);
        }
        return reference ? access(operands, true, true) : null;
    }

    /** A call of forEach with a lambda that can be followed. */
    Shortcut each(Term container, Term action) {
        Lambda lambda = heap.isPrivate(action) ? heap.shadow(action.value).lambda : null;
        if (!isPrivate(container) || lambda == null || !lambda.isDirect()) {
            return null;
        }
        Shortcut shortcut = new Shortcut(value -> null);
        shortcut.callee = lambda.body;
        shortcut.parameters = values -> {
            List<Term> members = new ArrayList<>();
            Arrays.asList(values).subList(lambda.captured.size(), values.length)
                .forEach(value -> members.add(member(container, value)));
            return lambda.bind(members);
        };
        return shortcut;
    }
}
