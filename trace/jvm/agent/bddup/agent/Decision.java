package bddup.agent;

import bddup.agent.Term.Op;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;

/**
 * A stretch of glue whose course depends on production: from a branch on a symbolic value, or from
 * something that may throw into a handler, to where all paths meet again. A run shows one path of many,
 * so the stretch is not followed. It is one event, of its code and all that this could read, and whatever
 * it could write is an output of that event.
 */
final class Decision implements Opcodes {
    final Region region;
    final int join;
    private final Frame frame;
    private final Event event;
    /** How much of the stack it leaves alone. */
    private final int kept;
    private boolean caught;

    /** Starts at the frame's position, where the given call or a branch with so many operands comes next. */
    Decision(Frame frame, Call call, int operands) {
        this.frame = frame;
        Flow flow = frame.code.flow();
        join = flow.join(frame.position);
        region = new Region(frame.code, frame.position, join);
        int below = frame.stack.size() - operands;
        boolean leavesStack = !flow.swallows(frame.position) && join < frame.code.instructions.length
            && frame.code.stacks.get(join).size() >= below;
        // Kotlin's "?." replaces what lies below its condition. Only an object of glue's own must stay as it is.
        while (below > 0 && !frame.stack.get(below - 1).is(Op.OWN) && !frame.stack.get(below - 1).is(Op.BLANK)) {
            below--;
        }
        kept = leavesStack ? below : 0;
        boolean callsOut = call != null && call.shortcut == null;
        String name = callsOut ? call.name() : "a branch in " + frame.code.method.name.replaceAll("\\$\\d+", "");
        List<Term> inputs = inputs();
        event = frame.follower.act(callsOut ? call.kind() : "decision", name, region.shape + frame.catchesSkips(),
            handover -> handover.give(inputs, region, region.escapes));
    }

    private List<Term> inputs() {
        List<Term> inputs = new ArrayList<>(frame.stack.subList(kept, frame.stack.size()));
        for (int variable : region.variables) {
            if (frame.code.flow().isLive(variable, frame.position)) {
                inputs.add(frame.locals[variable]);
            }
        }
        if (frame.locals[0] != null && frame.locals[0].is(Op.BLANK) && inputs.contains(frame.locals[0])) {
            throw new Gap.Unfollowed("glue branches before a constructor's call of its superclass's");
        }
        if (region.usesState) { // so that after a longer scenario, a hook's decision is another
            inputs.add(frame.follower.path.state());
        }
        return inputs;
    }

    void caught() {
        caught = true;
    }

    /** Ends it with a return, and gives the term of the result. */
    Term result() {
        frame.follower.finish(event, "status", caught);
        return Term.output(event, "result");
    }

    /** Ends it at its join. */
    void end() {
        result();
        for (int i = 0; i < region.variables.size(); i++) {
            if (region.stores.get(region.variables.get(i))) {
                frame.locals[region.variables.get(i)] = Term.output(event, "variable" + i);
            }
        }
        List<Object> types = frame.code.stacks.get(join);
        frame.stack.subList(kept, frame.stack.size()).clear();
        for (int i = kept; i < types.size(); i++) {
            Object type = types.get(i);
            if (!(type instanceof String || type instanceof Integer) || UNINITIALIZED_THIS.equals(type)) {
                throw new Gap.Unfollowed("glue catches an exception among a constructor's arguments");
            }
            String descriptor = LONG.equals(type) ? "J" : DOUBLE.equals(type) ? "D" : "";
            frame.stack.add(Term.output(event, "operand" + (i - kept)).with(null, descriptor));
        }
    }
}
