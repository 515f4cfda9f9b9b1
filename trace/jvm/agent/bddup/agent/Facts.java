package bddup.agent;

import bddup.agent.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * Builds conditions, boxes and texts, in one spelling for those that are exactly equal. A condition
 * is 1 or 0, as in the JVM, and is a constant if its operands are concrete.
 */
final class Facts {
    static final String STRING = "Ljava/lang/String;";
    static final Term TRUE = Term.concrete(1);
    static final Term FALSE = Term.concrete(0);

    private static final String PRIMITIVES = "ZCBSIJFD";
    private static final String[] BOXES =
        {"Boolean", "Character", "Byte", "Short", "Integer", "Long", "Float", "Double"};

    private static Term truth(boolean holds) {
        return holds ? TRUE : FALSE;
    }

    private static Term condition(Op op, String name, Term... operands) {
        return Term.of(op, name, operands).with(null, "Z");
    }

    static Term not(Term fact) {
        if (!fact.symbolic) {
            return truth(fact.value.equals(0));
        }
        return fact.is(Op.NOT) ? fact.operand(0) : condition(Op.NOT, "", fact);
    }

    /** An integer's width does not count in a comparison. */
    private static Term widened(Term number) {
        return number.symbolic ? number : Term.concrete(((Number) number.value).longValue());
    }

    private static Term unordered(String name, Term a, Term b) {
        boolean swap = !a.symbolic || b.symbolic && sortKey(a).compareTo(sortKey(b)) > 0;
        return swap ? condition(Op.EQUAL, name, b, a) : condition(Op.EQUAL, name, a, b);
    }

    /** Unlike an identity, it sorts two terms alike in scenarios that number their events differently. */
    private static String sortKey(Term term) {
        StringBuilder key = new StringBuilder();
        for (; !term.operands.isEmpty(); term = term.operand(0)) {
            key.append(term.op).append(term.name);
        }
        return key + term.name + (1_000_000 + term.event);
    }

    /** Compares integers, chars or booleans. */
    static Term equalNumbers(Term first, Term second) {
        Term a = widened(first.symbolic ? first : second);
        Term b = widened(first.symbolic ? second : first);
        if (!a.symbolic) {
            return truth(a.value.equals(b.value));
        } else if (a.type.equals("Z") && !b.symbolic && (b.value.equals(0L) || b.value.equals(1L))) {
            return b.value.equals(1L) ? a : not(a);
        }
        return unordered("==", a, b);
    }

    static Term less(Term a, Term b) {
        if (!a.symbolic && !b.symbolic) {
            return truth(((Number) a.value).longValue() < ((Number) b.value).longValue());
        }
        return condition(Op.LESS, "<", widened(a), widened(b));
    }

    static Term notNull(Term term) {
        return not(same(term, Term.NULL));
    }

    /** Compares references. */
    static Term same(Term a, Term b) {
        if (!a.symbolic && !b.symbolic) {
            return truth(a.value == b.value);
        }
        return a.neverNull && b.isNull() || b.neverNull && a.isNull() ? FALSE : unordered("is", a, b);
    }

    static Term instance(Term term, String type) {
        return Term.apply("instanceof " + type, term).with(null, "Z");
    }

    /** What a cast demands. */
    static Term castable(Term term, Type type) {
        boolean sure = !term.symbolic || term.type.equals(type.getDescriptor()) || type.equals(Bytecode.REFERENCE);
        return sure ? TRUE : Term.apply("cast to " + type.getInternalName(), term).with(null, "Z");
    }

    /** What Objects.equals(a, b) gives, or null if that may run code other than the JDK's. */
    static Term equalObjects(Term a, Term b) {
        if (a.isNull() || a.is(Op.CONSTANT) && a.value instanceof Enum) {
            return b.is(Op.OWN) ? FALSE : same(a, b);
        } else if (!isPlain(a) || b.is(Op.OWN)) {
            return null;
        } else if (!a.symbolic && !b.symbolic) {
            return truth(a.value.equals(b.value));
        } else if (b.isNull()) {
            return same(a, b);
        }
        String kind = primitiveIn(a);
        // The equals of a float is not its ==.
        if (kind.isEmpty() || "FD".contains(kind) || !kind.equals(primitiveIn(b)) || mayBeNull(a) && mayBeNull(b)) {
            return unordered("equals", a, b);
        }
        Term equal = equalNumbers(unbox(a), unbox(b));
        Term present = notNull(mayBeNull(a) ? a : b);
        return present.symbolic ? condition(Op.AND, "&&", present, equal) : equal;
    }

    private static boolean mayBeNull(Term term) {
        return term.symbolic && !term.neverNull;
    }

    /** Whether it cannot change, and its equals and toString are the JDK's. */
    static boolean isPlain(Term term) {
        if (term.symbolic) {
            return term.type.equals(STRING) || term.type.length() == 1 || !primitiveIn(term).isEmpty();
        }
        return term.isNull() || term.is(Op.CONSTANT) && Values.isJdk(term.value);
    }

    private static String boxOf(String primitive) {
        return "Ljava/lang/" + BOXES[PRIMITIVES.indexOf(primitive)] + ";";
    }

    /** The descriptor of what a box holds, or "" for anything else. */
    private static String primitiveIn(Term term) {
        String type = term.symbolic || term.isNull() ? term.type : Type.getDescriptor(term.value.getClass());
        return Arrays.stream(PRIMITIVES.split("")).filter(kind -> boxOf(kind).equals(type)).findFirst().orElse("");
    }

    /** Makes an object of a value of the given type, unless it is one. */
    static Term box(Term term, Type type) {
        if (type.getSort() >= Type.ARRAY) {
            return term;
        }
        Object boxed = Values.boxed(term.value, type);
        String kind = type.getDescriptor();
        return term.symbolic ? Term.of(Op.BOX, kind, term).with(boxed, boxOf(kind)).notNull() : Term.concrete(boxed);
    }

    static Term unbox(Term box) {
        if (!box.symbolic) {
            return Term.concrete(Values.onStack(box.value));
        }
        return box.is(Op.BOX) ? box.operand(0) : Term.of(Op.BOX, "unbox", box).with(null, primitiveIn(box));
    }

    /** Joins the texts of plain objects. */
    static Term text(List<Term> wholes) {
        List<Term> parts = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        for (Term whole : wholes) {
            for (Term part : whole.is(Op.TEXT) ? whole.operands : Collections.singletonList(whole)) {
                if (part.symbolic) {
                    Collections.addAll(parts, Term.concrete(literal.toString()), part);
                    literal.setLength(0);
                } else {
                    literal.append(part.value);
                }
            }
        }
        parts.add(Term.concrete(literal.toString()));
        return parts.size() == 1 ? parts.get(0) : Term.of(Op.TEXT, "+", parts).with(null, STRING).notNull();
    }
}
