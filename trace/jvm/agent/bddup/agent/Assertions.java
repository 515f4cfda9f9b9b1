package bddup.agent;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;

/** Turns the assertions of JUnit, TestNG, AssertJ and Hamcrest into the facts that a plain "if" would give. */
final class Assertions {
    private Assertions() {}

    /** Records an assertion that passed. If production ran within it, ran is the result of that. */
    static Term conclude(Call call, Term ran, Object value) {
        List<Term> in = new ArrayList<>(call.inputs);
        List<Term> raw = new ArrayList<>(call.operands);
        String name = call.node.name;
        boolean fluent = call.receiver() != null;
        Term fact;
        if (name.matches("assertThrows.*|expectThrows|assertFailsWith") && call.thrown != null) {
            call.frame.decisions.demand(Term.named(name, "", java.util.Arrays.asList(call.thrown, typeIn(in))).facts(true));
            return call.thrown;
        } else if (fluent) {
            fact = fluent(name, in);
        } else {
            dropMessage(call, in, raw);
            fact = plain(name, in, raw);
        }
        List<Term> all = new ArrayList<>(in);
        all.addAll(call.answers.values());
        if (call.thrown != null) {
            all.add(call.thrown);
        }
        if (fact == null || all.size() > in.size()) {
            fact = Term.of(name, all);
        }
        call.frame.decisions.demand((ran == null ? fact : Term.of("&&", fact, ran)).facts(true));
        return fluent && value == call.receiver() ? call.operands.get(0) : fact;
    }

    private static Term typeIn(List<Term> in) {
        return in.stream().filter(term -> term.value instanceof Class).findFirst().orElse(Term.NULL);
    }

    private static void dropMessage(Call call, List<Term> in, List<Term> raw) {
        Type[] types = Type.getArgumentTypes(call.node.desc);
        int arity = call.node.name.matches("assert(True|False|Null|NotNull|DoesNotThrow)") ? 1 : 2;
        boolean first = call.node.owner.matches("org/junit/Assert|junit/.*|org/hamcrest/.*|.*AssertJUnit");
        int at = first ? 0 : types.length - 1;
        if (types.length > arity && types[at].getClassName().matches("java\\.lang\\.String|.*Supplier")) {
            in.remove(at);
            raw.remove(at);
        }
    }

    private static Term plain(String name, List<Term> in, List<Term> raw) {
        switch (in.size() + name) {
            case "2assertEquals":
                return Term.equal(in.get(0), in.get(1));
            case "2assertNotEquals":
                return Term.not(Term.equal(in.get(0), in.get(1)));
            case "1assertTrue":
                return in.get(0);
            case "1assertFalse":
                return Term.not(in.get(0));
            case "1assertNull":
                return Term.equal(raw.get(0), Term.NULL);
            case "1assertNotNull":
                return Term.not(Term.equal(raw.get(0), Term.NULL));
            case "2assertThat":
                return matcher(in.get(0), in.get(1));
            default:
                return null;
        }
    }

    private static Term matcher(Term subject, Term matcher) {
        String name = matcher.op.startsWith("org.hamcrest.") ? matcher.op.substring(matcher.op.lastIndexOf('.') + 1) : "";
        if (name.matches("is|not") && matcher.kids.size() == 1) {
            Term inner = matcher.kid(0).op.startsWith("org.hamcrest.") ? matcher(subject, matcher.kid(0)) : Term.equal(subject, matcher.kid(0));
            return inner == null || name.equals("is") ? inner : Term.not(inner);
        }
        List<Term> in = new ArrayList<>(matcher.kids);
        in.add(0, subject);
        return predicate(name, in);
    }

    private static Term fluent(String name, List<Term> in) {
        Term subject = in.get(0);
        while (subject.isOp(Term.PEEK) || subject.op.matches("org\\.assertj\\..*\\.(as|describedAs|withFailMessage|overridingErrorMessage)")) {
            subject = subject.kid(0);
        }
        if (!subject.op.matches("org\\.assertj\\..*Assertions\\w*\\.(assertThat|then)") || subject.kids.size() != 1) {
            return null;
        }
        List<Term> operands = new ArrayList<>(in);
        operands.set(0, subject.kid(0));
        Term fact = predicate(name, operands);
        return fact != null ? fact : Term.of(name, operands);
    }

    /** The fact for a predicate of AssertJ's or Hamcrest's, whose subject is the first operand. */
    private static Term predicate(String name, List<Term> in) {
        Term a = in.get(0);
        Term b = in.get(in.size() - 1);
        Term reference = a.isOp(Term.PEEK) && a.count < 0 && Memory.isObject(a.value) && a.kid(0).value == a.value ? a.kid(0) : a;
        boolean sized = a.value instanceof String || a.value instanceof java.util.Collection || a.value instanceof java.util.Map;
        switch (in.size() + name) {
            case "2isEqualTo":
            case "2equalTo":
                return Term.equal(a, b);
            case "2isNotEqualTo":
                return Term.not(Term.equal(a, b));
            case "1isTrue":
                return a;
            case "1isFalse":
                return Term.not(a);
            case "1isZero":
                return Term.equal(a, Term.constant(0));
            case "1isNull":
            case "1nullValue":
                return Term.equal(reference, Term.NULL);
            case "1isNotNull":
            case "1notNullValue":
                return Term.not(Term.equal(reference, Term.NULL));
            case "2hasSize":
                return sized && Values.text(b.value) != null ? Term.equal(Term.of("size", a), b) : null;
            case "1isEmpty":
                return sized ? Term.equal(Term.of("size", a), Term.constant(0)) : null;
            case "2isGreaterThan":
            case "2greaterThan":
                return Term.less(b, a);
            case "2isLessThan":
            case "2lessThan":
                return Term.less(a, b);
            case "2isGreaterThanOrEqualTo":
            case "2greaterThanOrEqualTo":
                return Term.not(Term.less(a, b));
            case "2isLessThanOrEqualTo":
            case "2lessThanOrEqualTo":
                return Term.not(Term.less(b, a));
            case "2hasMessage":
                return Term.equal(Term.of("getMessage", a), b);
            case "2contains":
                return b.isOp("list") && b.kids.size() == 1 && !(a.value instanceof java.util.Map) ? Term.of("contains", a, b.kid(0)) : null;
            case "2containsString":
                return Term.of("contains", a, b);
            default:
                return null;
        }
    }
}
