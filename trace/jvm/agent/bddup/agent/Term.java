package bddup.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Says how glue came by a value. A term that is not symbolic is replaced by its value wherever that is known. */
final class Term {
    static final String CONSTANT = "const";
    /** An object that glue built, or that it got from the scenario's text. */
    static final String OWNED = "owned";
    static final String OUTPUT = "output";
    static final String STATE = "state";
    static final String SOURCE = "source";
    static final String PEEK = "peek";
    static final String TEXT = "text";
    /** The parameter types of a call, since overloads are different methods. */
    static final String OVERLOAD = "overload";
    /** A null that would not be null unless its kids held. */
    static final String GUARD = "guard";

    /** Not known from the scenario's text alone. */
    static final int SYMBOLIC = 1;
    /** Comes from the system under test, a clock or chance. */
    static final int OBSERVED = 2;
    /** Comes from the scenario's title or place. */
    static final int TITLED = 4;
    /** May refer to an object that production can change. Unlike the others, results do not inherit it. */
    static final int LIVE = 8;

    static final Term NULL = new Term(CONSTANT, "null", 0);

    final String op;
    final String name;
    int traits;
    List<Term> kids = Collections.emptyList();
    String type = "";
    /** Its value in this run. */
    Object value;
    /** The event of an output or a source. */
    Event event;
    /** The number of events of a state, or the segment in which a field that cannot change was read. */
    int count = -1;
    /** Set for a long or a double on the stack, and for a boolean, which looks like an int there. */
    boolean wide;
    boolean condition;
    /** For a lambda: its code if that is glue, and what it holds. Its kids are only glimpses of that. */
    Code body;
    List<Term> captured = Collections.emptyList();
    private String shape;
    private String identity;

    Term(String op, String name, int traits) {
        this.op = op;
        this.name = name;
        this.traits = traits;
    }

    static Term of(String op, Term... kids) {
        return of(op, Arrays.asList(kids));
    }

    static Term of(String op, List<Term> kids) {
        return named(op, "", kids);
    }

    static Term named(String op, String name, List<Term> kids) {
        Term term = new Term(op, name, 0);
        term.kids = new ArrayList<>(kids);
        for (Term kid : kids) {
            term.traits |= kid.traits & ~LIVE;
        }
        return term;
    }

    /** The term of a value that glue built from known parts. */
    static Term constant(Object value) {
        if (value == null) {
            return NULL;
        }
        String text = Values.text(value);
        Term term = text == null ? new Term(OWNED, "", 0) : new Term(CONSTANT, text, 0);
        term.type = value instanceof Enum ? ((Enum<?>) value).getDeclaringClass().getName() : value.getClass().getName();
        term.value = value;
        return term;
    }

    static Term state(int events) {
        Term term = new Term(STATE, "", SYMBOLIC | OBSERVED);
        term.count = events;
        return term;
    }

    boolean is(int trait) {
        return (traits & trait) != 0;
    }

    boolean isOp(String other) {
        return op.equals(other);
    }

    boolean isNull() {
        return isOp(CONSTANT) && value == null;
    }

    Term kid(int i) {
        return kids.get(i);
    }

    Term with(Object newValue) {
        Term copy = new Term(op, name, traits);
        copy.kids = kids;
        copy.type = type;
        copy.event = event;
        copy.count = count;
        copy.wide = wide;
        copy.condition = condition;
        copy.body = body;
        copy.captured = captured;
        copy.shape = shape;
        copy.identity = identity;
        copy.value = newValue;
        return copy;
    }

    Term plus(int more) {
        Term copy = with(value);
        copy.traits |= more;
        return copy;
    }

    /** A digest in which every reference to an event is the same hole. */
    String shape() {
        if (shape == null) {
            shape = digest(false);
        }
        return shape;
    }

    /** A digest that tells references apart, good within one scenario. */
    String identity() {
        if (identity == null) {
            identity = is(SYMBOLIC) ? digest(true) : shape();
        }
        return identity;
    }

    private String digest(boolean references) {
        List<String> parts = new ArrayList<>(Arrays.asList(op, name, type));
        if (references) {
            parts.add(System.identityHashCode(event) + " " + (isOp(STATE) ? count : 0));
        }
        for (Term kid : kids) {
            parts.add(references ? kid.identity() : kid.shape());
        }
        return Values.digest(parts.toArray(new String[0]));
    }

    /** Drops the type of a number: 5 is 5 whatever it is compared with. */
    Term bare() {
        if (!isOp(CONSTANT) || !(value instanceof Number || value instanceof Boolean || value instanceof Character)) {
            return this;
        }
        Term term = new Term(CONSTANT, name, 0);
        term.value = value;
        return term;
    }

    static Term not(Term term) {
        return term.isOp("!") ? term.kid(0) : of("!", term);
    }

    /** Builds a == b in one spelling, whichever side is which. */
    static Term equal(Term first, Term second) {
        Term a = first.bare();
        Term b = second.bare();
        if (a.is(SYMBOLIC) == b.is(SYMBOLIC) ? a.shape().compareTo(b.shape()) > 0 : b.is(SYMBOLIC)) {
            return equal(b, a);
        }
        if (a.isOp(TEXT) && a.kids.size() == 1 && a.kid(0).value instanceof Number && b.name.equals(Values.text(a.kid(0).value))) {
            return equal(a.kid(0), constant(a.kid(0).value));
        }
        if (b.isOp(CONSTANT) && (a.isCondition() || a.value instanceof Boolean) && b.name.matches("[01]")) {
            return b.name.equals("1") ? a : not(a);
        }
        return of("==", a, b);
    }

    private boolean isCondition() {
        return condition || op.matches("==|!|<=|<|&&|instanceof");
    }

    /** Gives comparisons of integers one spelling: x < 4 is x <= 3, and x >= 4 is its denial. */
    static Term atMost(Term a, Term b) {
        if (a.isOp(CONSTANT) && (a.value instanceof Integer || a.value instanceof Long) && ((Number) a.value).longValue() > Long.MIN_VALUE) {
            return not(of("<=", b.bare(), constant(((Number) a.value).longValue() - 1).bare()));
        }
        return of("<=", a.bare(), b.bare());
    }

    static Term less(Term a, Term b) {
        return not(atMost(b, a));
    }

    /** Joins the text of terms, in one form however glue put it together. */
    static Term spell(List<Term> parts) {
        List<Term> kids = new ArrayList<>();
        for (Term whole : parts) {
            for (Term part : whole.isOp(TEXT) ? whole.kids : Collections.singletonList(whole)) {
                int last = kids.size() - 1;
                if (!part.isOp(CONSTANT)) {
                    kids.add(part);
                } else if (last >= 0 && kids.get(last).isOp(CONSTANT)) {
                    kids.set(last, constant(kids.get(last).name + part.spelling()));
                } else if (!part.spelling().isEmpty()) {
                    kids.add(constant(part.spelling()));
                }
            }
        }
        if (kids.size() == 1 && !(kids.get(0).value instanceof Number) && !(kids.get(0).value instanceof Boolean)) {
            return kids.get(0);
        }
        return kids.isEmpty() ? constant("") : of(TEXT, kids);
    }

    private String spelling() {
        return value instanceof Enum || value instanceof Class ? type + name : String.valueOf(value);
    }

    /** Splits "this had that outcome" into the plain facts that it implies. */
    List<Term> facts(boolean outcome) {
        List<Term> facts = new ArrayList<>();
        if (!is(SYMBOLIC)) {
            return facts;
        } else if (isOp("!")) {
            return kid(0).facts(!outcome);
        } else if (outcome && isOp("==") && kid(0).isOp(GUARD) && kid(1).isNull()) {
            return kid(0).facts(true);
        } else if (outcome && (isOp("&&") || isOp(GUARD))) {
            for (Term kid : kids) {
                facts.addAll(kid.facts(true));
            }
        } else {
            facts.add(outcome ? this : not(this));
        }
        return facts;
    }

    /** Spells it for people. Unless values is set, constants appear as "_". */
    String describe(boolean values) {
        StringBuilder b = new StringBuilder();
        describe(b, values);
        return Values.clip(b.toString());
    }

    private void describe(StringBuilder b, boolean values) {
        if (b.length() > 240) {
            return;
        } else if (isOp(CONSTANT)) {
            b.append(values || isNull() ? Values.show(value) : "_");
        } else if (isOp(OUTPUT)) {
            b.append(last(event.name)).append("()").append(name.equals("0") ? "" : "." + name);
        } else if (isOp(SOURCE) || isOp(STATE)) {
            b.append(isOp(STATE) ? "now" : last(name));
        } else if (op.matches("peek|dep|if|spied|with")) {
            kid(isOp("if") ? 1 : 0).describe(b, values);
        } else if (isOp("field")) {
            kid(0).describe(b, values);
            b.append('.').append(name);
        } else {
            boolean infix = kids.size() > 1 && op.matches("\\W+|text");
            b.append(infix || isOp("inputs") ? "" : (isOp("!") ? "not " : isOp("branch") ? "depends on " : last(op)) + "(");
            for (int i = isOp("branch") ? kids.size() - 1 : !kids.isEmpty() && kid(0).isOp(OVERLOAD) ? 1 : 0, first = i; i < kids.size(); i++) {
                kid(i).describe(b.append(i == first ? "" : infix ? " " + (isOp(TEXT) ? "+" : op) + " " : ", "), values);
            }
            b.append(infix || isOp("inputs") ? "" : ")");
        }
    }

    private static String last(String name) {
        String plain = name.replaceFirst("\\.<init>$", "");
        return plain.substring(Math.max(plain.lastIndexOf('.'), plain.lastIndexOf('/')) + 1);
    }
}
