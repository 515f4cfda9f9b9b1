package bddup.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The branches under which one run of a method stands. A condition is a check if its other side can
 * only throw. Any other decides between stretches of code, one of which the run never shows.
 */
final class Decisions {
    private final Frame frame;
    private final Follower follower;
    private final Code code;
    private final List<Branch> open = new ArrayList<>();

    Decisions(Frame frame) {
        this.frame = frame;
        this.follower = frame.follower;
        this.code = frame.code;
    }

    /** Records that the instruction at a position went on to another, where the given condition held. */
    void decide(int at, int to, Term held) {
        if (!held.is(Term.SYMBOLIC)) {
            return;
        }
        boolean othersFail = !code.fails(to);
        for (int other : code.successors(at)) {
            othersFail &= other == to || code.fails(other);
        }
        if (othersFail) {
            demand(held.facts(true));
        } else if (held.is(Term.OBSERVED)) {
            choose(at, to, held);
        } else {
            // Configuration: the same in every scenario, or its digest tells otherwise.
            follower.readTitle |= held.is(Term.TITLED);
            follower.use(held);
        }
    }

    private void choose(int at, int to, Term held) {
        int join = code.join(at);
        Term condition = held.isOp("!") ? held.kid(0) : held;
        Branch branch = null;
        for (Branch earlier : open) {
            branch = earlier.at == at ? earlier : branch;
        }
        if (branch == null) {
            branch = new Branch(at, join, code.region(at, join));
            branch.height = frame.stack.size();
            branch.facts.addAll(held.facts(true));
            int[] sides = code.successors(at);
            branch.otherwise = sides.length == 2 ? code.givesAtOnce(sides[0] == to ? sides[1] : sides[0], join) : -1;
            List<Term> inputs = frame.inputs(branch.region);
            inputs.add(condition);
            branch.key = Term.named("branch", branch.region.shape, inputs);
            branch.conditions.add(condition.identity());
            open.add(branch);
        } else if (branch.conditions.add(condition.identity())) {
            branch.key = Term.of("again", branch.key, condition);
        } else {
            return;
        }
        leaveUndecided(branch);
        if (branch.region.acts) {
            demand(Collections.singletonList(branch.key));
        }
    }

    private void leaveUndecided(Branch branch) {
        branch.stamp = ++follower.memory.clock;
        for (String field : branch.region.writes) {
            Branch earlier = follower.memory.undecided.put(field, branch);
            // A field that keeps any of several exceptions is null only if none was thrown.
            if (earlier != null && earlier.onException && branch.onException && earlier != branch && !follower.memory.storedSince(field, earlier.stamp)) {
                Branch both = new Branch(branch.at, branch.join, branch.region);
                both.facts.addAll(earlier.facts);
                both.facts.addAll(branch.facts);
                both.key = Term.of("branch", both.facts);
                both.onException = true;
                both.stamp = branch.stamp;
                follower.memory.undecided.put(field, both);
            }
        }
    }

    /** Records facts without which an exception is thrown. They are checks unless glue would catch it. */
    void demand(List<Term> facts) {
        if (facts.isEmpty()) {
            return;
        }
        List<Term> conditional = new ArrayList<>(facts);
        for (Frame f = frame; f != null; f = f.parent) {
            for (Branch branch : f.decisions.open) {
                // They do not stand in for the same facts demanded outright.
                if (!branch.onException) {
                    conditional.replaceAll(fact -> fact == branch.key ? fact : Term.of("if", branch.key, fact));
                }
            }
            if (f.decisions.catches(conditional) || f.caller == Frame.Caller.LIBRARY && f.parent.call.catches(conditional)) {
                return;
            }
        }
        follower.check(conditional);
    }

    /** If a handler would take the exception and go on, what it writes depends on the facts. */
    private boolean catches(List<Term> facts) {
        for (int[] block : code.catches) {
            if (block[0] <= frame.position && frame.position < block[1] && !code.fails(block[2])) {
                int join = block[1] < code.instructions.length ? meeting(block) : code.instructions.length;
                Branch branch = new Branch(-1, join, code.region(block[2], join));
                branch.onException = true;
                branch.height = frame.stack.size();
                branch.facts.addAll(facts);
                branch.key = Term.of("branch", facts);
                open.add(branch);
                leaveUndecided(branch);
                if (branch.region.acts) {
                    follower.check(Collections.singletonList(Term.named("branch", branch.region.shape, facts)));
                }
                return true;
            }
        }
        return false;
    }

    /** Compilers end a try block with a jump over its handlers, or with a return. */
    private int meeting(int[] block) {
        int[] next = code.successors(block[1]);
        return code.instructions[block[1]].getOpcode() == org.objectweb.asm.Opcodes.GOTO ? next[0] : code.instructions.length;
    }

    /** Records that a handler runs because of an exception. */
    void caught(int handler, Term exception) {
        for (int[] block : code.catches) {
            if (block[2] == handler && exception.is(Term.OBSERVED)) {
                int join = meeting(block);
                Code.Summary skipped = code.region(Math.min(Math.max(frame.position + 1, block[0]), block[1]), join);
                Branch branch = new Branch(-1, join, code.region(handler, join));
                branch.key = Term.of("branch", Term.of("threw", exception, Term.constant(code.caughtType(handler))));
                branch.onException = true;
                open.add(branch);
                // "try { act(); fail(); } catch …" demands the exception.
                if (skipped.acts) {
                    follower.check(Collections.singletonList(branch.key));
                }
                return;
            }
        }
    }

    /** The term of a value that is stored, or handed to a container, under the open branches. */
    Term chosen(Term term) {
        for (Frame f = frame; f != null; f = f.parent) {
            for (Branch branch : f.decisions.open) {
                if (!branch.onException || !term.is(Term.SYMBOLIC) && !term.isOp(Term.OWNED)) {
                    term = branch.leave(follower.memory, term);
                }
            }
        }
        return follower.inCallback() && follower.open != null ? follower.memory.depend(term, follower.open.output("callbacks")) : term;
    }

    boolean any() {
        for (Frame f = frame; f != null; f = f.parent) {
            for (Branch branch : f.decisions.open) {
                if (!branch.onException) {
                    return true;
                }
            }
        }
        return follower.inCallback();
    }

    /** Ends the branches whose sides meet at an instruction, or all at the method's end. */
    void meet(int at, boolean returning) {
        List<Branch> ending = new ArrayList<>();
        for (Branch branch : open) {
            if (returning || branch.join == at) {
                ending.add(branch);
            }
        }
        if (ending.isEmpty()) {
            return;
        }
        open.removeAll(ending);
        int top = frame.stack.size() - 1;
        if (top >= 0 && (returning || top >= ending.get(0).height && !ending.get(0).onException)) {
            Term result = result(frame.stack.get(top), ending);
            result.wide = frame.stack.get(top).wide;
            frame.stack.set(top, result);
        }
        for (Branch branch : ending) {
            for (int local = 0; local < frame.locals.length && !returning; local++) {
                Term term = frame.locals[local];
                boolean changed = branch.region.stores.contains(local) || branch.region.changesObjects && branch.region.loads.contains(local) && term != null && Memory.isObject(term.value);
                if (changed && term != null && !(branch.onException && term.is(Term.SYMBOLIC) && !term.isOp(Term.GUARD))) {
                    frame.locals[local] = branch.leave(follower.memory, term);
                }
            }
        }
    }

    /** A boolean that each branch would have turned round is just their conditions together. */
    private Term result(Term term, List<Branch> ending) {
        List<Term> facts = new ArrayList<>();
        boolean plain = term.isOp(Term.CONSTANT) && term.name.matches("[01]");
        for (Branch branch : ending) {
            plain = plain && branch.otherwise >= 0 && !term.name.equals(Integer.toString(branch.otherwise)) && branch.conditions.size() == 1;
            facts.addAll(branch.facts);
        }
        if (plain) {
            Term all = facts.size() == 1 ? facts.get(0) : Term.of("&&", facts);
            return (term.name.equals("1") ? all : Term.not(all)).with(term.value);
        }
        for (Branch branch : ending) {
            if (!branch.onException || !term.is(Term.SYMBOLIC)) {
                term = branch.leave(follower.memory, term);
            }
        }
        return term;
    }
}
