package bddup.agent;

import java.lang.reflect.Field;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Follows the values of one scenario through the glue that runs on its thread. */
final class Follower {
    enum Signal { ENTER, ARRIVE, CAUGHT, BEFORE, AFTER }

    private static final int MAX_WORK = 5_000_000;
    private static final int MAX_EVENTS = 50_000;

    final Scenario scenario;
    final Path path;
    final Heap heap = new Heap(this);
    final Entries entries;

    private final Set<String> askedTexts = new TreeSet<>();
    /** Why it has stopped, once it has. Glue that runs later has the same gap. */
    private Gap gap;
    private String detail;

    Follower(Scenario scenario) {
        this.scenario = scenario;
        this.path = new Path(scenario);
        this.entries = new Entries(heap, path);
    }

    /** Handles a signal from glue. A fault here costs the scenario its evidence, and the suite nothing. */
    static void handle(Signal signal, int method, int instruction, Object value) {
        Scenario scenario = Scenario.current;
        Follower follower = scenario == null ? null : scenario.follower;
        boolean isOfUse = follower != null
            && (follower.gap == null || signal == Signal.ENTER || value == scenario.title);
        Activity.Worker worker = isOfUse ? Activity.WORKER.get() : null;
        if (worker == null || worker.muted > 0) {
            return;
        } else if (value == scenario.title && !Titles.asksOrFormats(Code.get(method).instructions[instruction])) {
            Scenario.passedOn(Identity.Rule.TITLE);
        }
        if (worker != scenario.runner && signal != Signal.ENTER) {
            return;
        }
        synchronized (follower) {
            try {
                if (follower.gap == null) {
                    follower.dispatch(worker, signal, Code.get(method), instruction, value);
                } else if (signal == Signal.ENTER) {
                    scenario.segment.widen(follower.gap, follower.detail);
                }
            } catch (Gap.Unfollowed e) {
                follower.stop(Gap.UNFOLLOWED, e.getMessage());
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                StackTraceElement[] at = e.getStackTrace();
                String cause = e.getClass().getSimpleName() + (at.length > 0 ? " at " + at[0] : "");
                follower.stop(Gap.UNREAD, "the agent could not follow a value (" + cause + ")");
            }
        }
    }

    /** Production reads a field by reflection. Only an object that it was handed whole is in the events. */
    synchronized void reflectedOn(Object holder) {
        Heap.Shadow shadow = heap.find(holder);
        if (gap == null && shadow != null && !shadow.shared) {
            stop(Gap.UNFOLLOWED, "production reads the steps' state by reflection");
        }
    }

    private void stop(Gap reason, String why) {
        gap = reason;
        detail = why;
        scenario.segment.widen(gap, detail);
    }

    private void dispatch(Activity.Worker worker, Signal signal, Code code, int instruction, Object value) {
        if (worker != scenario.runner) {
            watchCallback(code, (Object[]) value);
        } else if (signal == Signal.ENTER) {
            enter(worker, code, (Object[]) value);
        } else {
            // Frames that an exception has left are dropped only now.
            Frame frame = worker.frame;
            while (frame != null && frame.code != code) {
                frame = frame.parent;
            }
            if (frame != null) {
                worker.frame = frame;
                count(frame);
                frame.handle(signal, instruction, value);
            }
        }
    }

    private void count(Frame frame) {
        path.work += frame.locals == null || frame.decision != null ? 0 : 1;
        if (path.work > MAX_WORK || path.events.size() > MAX_EVENTS) {
            throw new Gap.Unfollowed("its glue ran more instructions than bddup follows");
        }
    }

    private void enter(Activity.Worker worker, Code code, Object[] values) {
        Frame frame = new Frame(this, worker, code);
        Call call = frame.parent == null ? null : frame.parent.call;
        Shortcut way = call == null ? null : call.shortcut;
        boolean fromCucumber = frame.parent == null && !Entries.isPlugin(code);
        boolean fromGlue = way != null && way.callee == code;
        if (!code.followed && (fromCucumber || fromGlue)) {
            throw new Gap.Unfollowed("glue has a method that bddup cannot follow (" + code.method.name + ")");
        } else if (fromCucumber) {
            frame.follow(entries.parameters(code, values), values);
        } else if (fromGlue) {
            frame.follow(way.parameters.apply(values), values);
        } else {
            watchCallback(code, values);
            if (call != null) {
                call.calledBack = true;
            }
        }
        worker.frame = code.followed ? frame : frame.parent;
    }

    /** Glue that is not followed must keep to what an event was handed, or is about to be. */
    private void watchCallback(Code code, Object[] values) {
        Frame top = scenario.runner.frame;
        while (top != null && top.locals == null) {
            top = top.parent;
        }
        if (top != null && top.call != null && top.call.logs()) {
            return;
        }
        Decision decision = top == null ? null : top.decision;
        for (Object value : values) {
            Heap.Shadow shadow = heap.find(value);
            boolean watched = shadow != null && !shadow.shared && !Titles.isScenario(value);
            if (watched && !shadow.managed && code.isLambda() && entries.isRegistered(code, value)) {
                throw new Gap.Unfollowed("a library calls a transformer that keeps state");
            }
            for (Field field : watched ? Values.fields(value.getClass()) : Collections.<Field>emptyList()) {
                String name = field.getName();
                boolean handed = shadow.exposed.contains(name)
                    || decision != null && decision.region.fields.contains(name);
                if (!handed && code.region().fields.contains(name)) {
                    throw new Gap.Unfollowed("a library calls glue that uses the steps' state (" + name + ")");
                }
            }
        }
    }

    /** Notes that the title or the tags were asked for. Unless followed glue asked, they may have gone anywhere. */
    synchronized void noteAsked(String text) {
        Call call = scenario.runner.frame == null ? null : scenario.runner.frame.call;
        if (call == null || call.shortcut == null) {
            askedTexts.add(text);
        }
    }

    /** Records an action that is handed its operands whole. */
    Event act(String kind, String name, String signature, List<Term> operands) {
        return act(kind, name, signature, handover -> handover.give(operands, null, true));
    }

    Event act(String kind, String name, String signature, Function<Handover, List<Term>> inputs) {
        Event action = path.act(kind, name, signature, event -> inputs.apply(new Handover(this, event)));
        scenario.waiting = !kind.equals("set");
        return action;
    }

    void finish(Event event, String output, Object value) {
        scenario.waiting = false;
        path.collect();
        path.observe(event, output, value);
    }

    /** Ends a hook. One from a jar counts by its name. */
    synchronized void endHook(String name) {
        if (!entries.ranDefinition && gap == null) {
            act("library", name, "hook", Collections.emptyList());
        } else if (gap != null) {
            scenario.segment.widen(gap, detail);
        }
        entries.reset();
    }

    synchronized void endSegment() {
        askedTexts.forEach(text -> act("library", "Scenario", "", Collections.singletonList(Term.concrete(text))));
        askedTexts.clear();
        if (gap == null && scenario.runner.frame != null) {
            stop(Gap.UNFOLLOWED, "glue ended with an exception");
        } else if (gap == null && Closures.areOpened(heap.closures)) {
            stop(Gap.UNFOLLOWED, "other code can read the steps' state by reflection");
        } else if (scenario.segment.definition != null && gap != null) {
            scenario.segment.widen(gap, detail);
        } else if (scenario.segment.definition != null && !entries.ranDefinition) {
            scenario.segment.widen(Gap.UNFOLLOWED, "a step definition is not part of the glue");
        }
        Segment ended = scenario.segment;
        if (ended.definition != null && ended.stores && ended.events.isEmpty()) {
            path.keptValue();
        }
        scenario.runner.frame = null;
        scenario.waiting = false;
        entries.reset();
        path.collect();
    }
}
