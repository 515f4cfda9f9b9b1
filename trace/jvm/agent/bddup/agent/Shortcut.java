package bddup.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What a call amounts to if it is no event. Nothing changes until its result is asked for. */
final class Shortcut {
    /** The conditions without which it throws. */
    final List<Term> facts = new ArrayList<>();
    /** Gives the term of the value that it returned. */
    final Function<Object, Term> result;
    /** The glue method that it runs, if any, and the terms of that method's parameters. */
    Code callee;
    Function<Object[], List<Term>> parameters;

    Shortcut(Function<Object, Term> result) {
        this.result = result;
    }

    static Shortcut giving(Term term) {
        return term == null ? null : new Shortcut(value -> term);
    }

    Shortcut demanding(Term fact) {
        facts.add(fact);
        return this;
    }
}
