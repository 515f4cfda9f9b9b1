package bddup.agent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A decision that glue took on a symbolic value, and that does not simply fail the scenario if it goes the other way. */
final class Branch {
    /** Where it was taken, and where its sides meet again. */
    final int at;
    final int join;
    final Code.Summary region;
    /** Stands for the decision and for all that its other side might do. */
    Term key;
    /** What held on the side that was taken. */
    final List<Term> facts = new ArrayList<>();
    final Set<String> conditions = new HashSet<>();
    /** The boolean that the other side gives at once, or -1. */
    int otherwise = -1;
    /** The height of the stack at the decision. */
    int height;
    int stamp;
    /** Set if it is only about whether a call returned or threw. */
    boolean onException;

    Branch(int at, int join, Code.Summary region) {
        this.at = at;
        this.join = join;
        this.region = region;
    }

    /** The term of a value that the side that was taken left alone. */
    Term leave(Memory memory, Term term) {
        if (onException && (term.isNull() || term.isOp(Term.GUARD))) {
            List<Term> all = new ArrayList<>(term.kids);
            all.addAll(facts);
            return Term.of(Term.GUARD, all);
        }
        return memory.depend(term, key);
    }
}
