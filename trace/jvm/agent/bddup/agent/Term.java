package bddup.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Says how glue came by a value. A concrete term is the same whatever production does: a constant,
 * or an object of glue's own. Any other is symbolic, and its value is only that of this run.
 */
final class Term {
    enum Op {
        CONSTANT,
        /** An object that glue made or that Cucumber gave it. The heap knows what it holds. */
        OWN,
        /** An object whose constructor has not run. */
        BLANK,
        /** What an event gave. */
        OUTPUT,
        /** The shared state after so many events. */
        STATE,
        /** Something that was there before the scenario, named by where glue found it. */
        OLDER,
        FIELD,
        /** The value of a field in a state. */
        READ,
        EQUAL, LESS, NOT, AND, BOX, TEXT,
        /** Any other function of its operands, which its name tells. */
        APPLY,
    }

    static final Term NULL = new Term(Op.CONSTANT, "null", Collections.emptyList());

    final Op op;
    final String name;
    final List<Term> operands;
    final boolean symbolic;
    /** Null for a symbolic term whose value the agent has not seen. */
    Object value;
    /** The descriptor of the type that the compiler vouches for, or "". */
    String type = "";
    boolean neverNull;
    /** The event of an output, or the number of events of a state. */
    int event = -1;
    private String identity;

    private Term(Op op, String name, List<Term> operands) {
        this.op = op;
        this.name = name;
        this.operands = operands;
        this.symbolic = op != Op.CONSTANT && op != Op.OWN && op != Op.BLANK;
    }

    static Term of(Op op, String name, Term... operands) {
        return new Term(op, name, Arrays.asList(operands));
    }

    static Term of(Op op, String name, List<Term> operands) {
        return new Term(op, name, new ArrayList<>(operands));
    }

    static Term apply(String name, Term... operands) {
        return of(Op.APPLY, name, operands);
    }

    /** The term of a value that does not depend on production. */
    static Term concrete(Object value) {
        if (value == null) {
            return NULL;
        }
        String text = Values.text(value);
        Term term = text == null ? of(Op.OWN, "") : of(Op.CONSTANT, value.getClass().getName() + " " + text);
        return term.with(value, value instanceof Long ? "J" : value instanceof Double ? "D" : "");
    }

    static Term output(Event event, String name) {
        Term term = of(Op.OUTPUT, name);
        term.event = event.index;
        return term;
    }

    static Term state(int events) {
        Term term = of(Op.STATE, "");
        term.event = events;
        return term;
    }

    boolean is(Op other) {
        return op == other;
    }

    boolean isNull() {
        return is(Op.CONSTANT) && value == null;
    }

    /** Whether it takes two places on the JVM's stack. */
    boolean isWide() {
        return type.equals("J") || type.equals("D");
    }

    Term operand(int i) {
        return operands.get(i);
    }

    /** The same term, with a value and a type. */
    Term with(Object newValue, String newType) {
        Term copy = new Term(op, name, operands);
        copy.value = newValue;
        copy.type = newType;
        copy.neverNull = neverNull;
        copy.event = event;
        copy.identity = identity;
        return copy;
    }

    Term notNull() {
        Term copy = with(value, type);
        copy.neverNull = true;
        return copy;
    }

    /** Tells it from the other terms of its scenario. */
    String identity() {
        if (identity == null) {
            List<String> parts = new ArrayList<>(Arrays.asList(op.name(), name, Integer.toString(event)));
            operands.forEach(operand -> parts.add(operand.identity()));
            identity = Values.abridge(parts);
        }
        return identity;
    }
}
