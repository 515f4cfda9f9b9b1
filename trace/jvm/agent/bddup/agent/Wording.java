package bddup.agent;

import bddup.agent.Term.Op;
import java.util.List;

/** Spells terms for people. */
final class Wording {
    private final StringBuilder text = new StringBuilder();
    private final List<Event> events;
    /** Unless it is set, constants appear as "_". */
    private final boolean values;

    Wording(List<Event> events, boolean values) {
        this.events = events;
        this.values = values;
    }

    String of(List<Term> terms) {
        join(terms, ", ");
        return Values.clip(text.toString());
    }

    private void join(List<Term> terms, String separator) {
        for (int i = 0; i < terms.size() && text.length() <= Values.MAX_SHOWN; i++) {
            text.append(i == 0 ? "" : separator);
            spell(terms.get(i));
        }
    }

    private void spell(Term term) {
        if (term.is(Op.CONSTANT)) {
            text.append(values || term.isNull() ? Values.show(term.value) : "_");
        } else if (term.is(Op.OUTPUT)) {
            text.append(term.event < events.size() ? last(events.get(term.event).name) + "()" : "this");
            text.append(term.name.equals("0") ? "" : "." + term.name);
        } else if (term.is(Op.READ) || term.is(Op.BOX)) {
            spell(term.operand(0));
        } else if (term.is(Op.FIELD)) {
            spell(term.operand(0));
            text.append('.').append(term.name);
        } else if (term.is(Op.OLDER)) {
            text.append(last(term.name));
        } else if (term.is(Op.APPLY) || term.is(Op.NOT)) {
            text.append(term.is(Op.NOT) ? "not " : term.name.replaceAll("[\\w$]+[./]", "")).append('(');
            join(term.operands, ", ");
            text.append(')');
        } else {
            join(term.operands, " " + term.name + " ");
        }
    }

    private static String last(String name) {
        String plain = name.replace(".<init>", "");
        return plain.substring(Math.max(plain.lastIndexOf('.'), plain.lastIndexOf('/')) + 1);
    }
}
