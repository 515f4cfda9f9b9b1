package bddup.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows the values of one scenario through its glue, and records the events. */
final class Follower {
    enum Signal { ENTER, ARRIVE, CAUGHT, BEFORE, AFTER }

    static final boolean VALUES = Stream.setting("BDDUP_VALUES") != null;
    private static final int MAX_SIGNALS = 5_000_000;
    private static final int MAX_EVENTS = 50_000;

    final Scenario scenario;
    final Memory memory = new Memory(this);
    /** The event under way, and the latest that ended. */
    Event open;
    Event last;
    /** The frame whose signal is being handled. */
    Frame frame;
    int segments;
    boolean entered;
    boolean readTags;
    boolean readTitle;
    /** The hooks that ran; Cucumber chooses them by tags. */
    final Set<String> hooks = new java.util.TreeSet<>();

    private final List<Event> events = new ArrayList<>();
    private final Map<String, Term> pending = new LinkedHashMap<>();
    private final Map<Event, String> presences = new IdentityHashMap<>();
    private final Set<String> present = new HashSet<>();
    /** Counts signals, and the terms that they went through. */
    private int signals;
    private boolean stopped;

    Follower(Scenario scenario) {
        this.scenario = scenario;
    }

    /** Handles a signal from glue. A fault here costs the scenario its evidence, and the suite nothing. */
    static void hear(Signal signal, int method, int instruction, Object value) {
        Scenario scenario = Scenario.current;
        Follower follower = scenario == null ? null : scenario.follower;
        Activity.Worker worker = follower == null ? null : Activity.WORKER.get();
        if (worker == null || worker.muted > 0) {
            return;
        }
        synchronized (follower) {
            try {
                if (!follower.stopped && (++follower.signals > MAX_SIGNALS || follower.events.size() + follower.pending.size() > MAX_EVENTS)) {
                    follower.giveUp();
                }
                if (!follower.stopped) {
                    follower.dispatch(worker, signal, Code.get(method), instruction, value);
                }
            } catch (RuntimeException | LinkageError | StackOverflowError e) {
                follower.fail(e);
            }
        }
    }

    private void giveUp() {
        untraced("its glue ran more instructions than bddup follows");
        stopped = true;
    }

    private void fail(Throwable e) {
        StackTraceElement[] at = e.getStackTrace();
        scenario.segment.incomplete = "the agent could not follow a value (" + e.getClass().getSimpleName() + (at.length > 0 ? " at " + at[0] : "") + ")";
        stopped = true;
    }

    private void dispatch(Activity.Worker worker, Signal signal, Code code, int instruction, Object value) {
        if (worker.frame != null && worker.frame.follower != this) {
            worker.frame = null;
        }
        if (signal == Signal.ENTER) {
            frame = new Frame(this, worker, code);
            worker.frame = frame;
            frame.enter((Object[]) value);
            return;
        }
        // Frames that an exception has left are dropped only now.
        frame = worker.frame;
        while (frame != null && frame.code != code) {
            frame = frame.parent;
        }
        for (; frame != null && worker.frame != frame; worker.frame = worker.frame.parent) {
            worker.frame.abandon(value);
        }
        if (frame != null) {
            frame.hear(signal, instruction, value);
        }
    }

    synchronized void endSegment() {
        if (scenario.segment == null) {
            return;
        }
        try {
            for (Frame left = scenario.runner.frame; left != null && left.follower == this; left = left.parent) {
                left.abandon(null);
            }
            settle();
            if (stopped) { // or a later step or hook would seem to do nothing
                giveUp();
            } else if (scenario.segment.definition != null && !entered) {
                untraced("a step definition is not part of the glue");
            }
        } catch (RuntimeException | StackOverflowError e) {
            fail(e);
        }
        scenario.runner.frame = null;
        scenario.waiting = false;
        open = null;
        entered = false;
        segments++;
        Activity.collect(last);
    }

    synchronized void end() {
        endSegment();
        stopped = true;
        for (Map.Entry<Event, String> entry : presences.entrySet()) {
            if (present.contains(entry.getValue())) {
                entry.getKey().kind = "implied";
            }
        }
    }

    /** What decided the scenario's behaviour besides its steps. */
    String context(Cucumber cucumber) {
        return hooks + (readTags ? cucumber.tags().toString() : "") + (readTitle ? cucumber.name() : "");
    }

    Term state() {
        return Term.state(events.size());
    }

    boolean inCallback() {
        for (Frame f = frame; f != null; f = f.parent) {
            if (f.caller == Frame.Caller.PRODUCTION) {
                return true;
            }
        }
        return false;
    }

    void untraced(String reason) {
        if (scenario.segment.untraced == null) {
            scenario.segment.untraced = reason;
            if (open == null) {
                Activity.collect(last);
                last = record(new Event("library", "untraced", "unknown"), new ArrayList<Term>());
            }
        } else if (!reason.startsWith("glue calls ")) {
            scenario.segment.untraced = reason; // a library call must not hide that glue was lost from sight
        }
    }

    Event record(Event event, List<Term> inputs) {
        Term input = Term.of("inputs", inputs);
        event.input = new Encoder(event).visit(input);
        if (open != null && event.effect != null) {
            event.effect = "part";
            event.within = open.index;
        }
        if (VALUES) {
            event.text = input.describe(true);
        }
        event.index = events.size();
        events.add(event);
        scenario.segment.events.add(event);
        return event;
    }

    /** Records an event during which production may run. */
    Event begin(Event event, List<Term> inputs) {
        record(event, inputs);
        if (open == null) {
            open = event;
            scenario.waiting = true;
        }
        return event;
    }

    void finish(Event event) {
        if (open == event) {
            Activity.collect(event);
            open = null;
            last = event;
            scenario.waiting = false;
        }
    }

    void observe(Event event, String name, Object value) {
        Values values = new Values();
        event.outputs.put(name, values.summary(value));
        if (values.cut) {
            scenario.segment.incomplete = "a result of " + event.name + " was too large to read";
        }
        if (VALUES && event.effect != null) {
            event.text += " \u2192 " + Values.show(value);
        }
    }

    /** A value from outside the scenario. It becomes an event when it is first used. */
    Term source(String name, Term input, Object value, boolean observed) {
        Term term = Term.named(Term.SOURCE, name, java.util.Collections.singletonList(input)).plus(Term.SYMBOLIC | (observed ? Term.OBSERVED : 0));
        term.event = new Event("source", name, null);
        if (!observed) {
            term.event.outputs.put("0", new Values().summary(value));
        }
        term.value = value;
        return term;
    }

    /** Makes the sources in a term part of the evidence. */
    void use(Term term) {
        new Encoder(new Event("source", "", null)).visit(term);
    }

    void check(List<Term> facts) {
        for (Term fact : facts) {
            if (fact.is(Term.SYMBOLIC)) {
                pending.put(fact.identity(), fact);
            }
        }
    }

    /**
     * Turns the step's checks into events. That a call returns, or that a value is not null, is
     * implied once another check gives the value.
     */
    private void settle() {
        for (Term fact : pending.values()) {
            if (signals > MAX_SIGNALS) { // each check may go through the terms of all before it
                giveUp();
                break;
            }
            Event event = record(new Event("check", fact.describe(false), null), java.util.Collections.singletonList(fact));
            Term plain = fact.isOp("!") ? fact.kid(0) : fact;
            for (int i = 0; i < Math.min(2, plain.kids.size()) && !plain.isOp("branch"); i++) {
                if (plain.kid(i).is(Term.OBSERVED) && Values.text(plain.kid(i).value) != null) {
                    observe(event, Integer.toString(i), plain.kid(i).value);
                }
            }
            if (fact.isOp("returns") || plain != fact && plain.isOp("==") && plain.kid(1).isNull()) {
                presences.put(event, key(plain.kid(0)));
            } else if (fact.isOp("==") && fact.kid(1).isOp(Term.CONSTANT) && !fact.kid(1).name.matches("0|null|")) {
                for (Term t = fact.kid(0); t != null; t = t.kids.isEmpty() || t.op.matches("dep|if") ? null : t.kid(0)) {
                    present.add(key(t));
                }
            }
        }
        pending.clear();
    }

    private static String key(Term term) {
        return term.isOp(Term.OUTPUT) ? term.event.index + term.name : term.identity();
    }

    /** Digests a term for an event. References to other events become numbered holes. */
    private final class Encoder {
        private final Event event;
        private final Map<Term, String> done = new IdentityHashMap<>();
        private final Map<String, Integer> holes = new HashMap<>();

        Encoder(Event event) {
            this.event = event;
        }

        String visit(Term term) {
            if (!term.is(Term.SYMBOLIC)) {
                return term.shape();
            }
            String known = done.get(term);
            if (known != null) {
                return known;
            }
            signals++;
            List<String> parts = new ArrayList<>(java.util.Arrays.asList(term.op, term.name));
            List<Term> kids = term.kids;
            if (term.isOp(Term.SOURCE)) {
                if (term.event.index < 0) {
                    record(term.event, kids);
                }
                kids = new ArrayList<>();
            } else if (term.isOp(Term.PEEK) && term.count >= 0 && (!event.kind.equals("check") || term.count != segments)) {
                kids = kids.subList(0, 1); // it was the same whenever it was read
            }
            if (term.event != null || term.isOp(Term.STATE)) {
                String reference = term.event != null ? Integer.toString(term.event.index) : "@" + term.count;
                if (holes.putIfAbsent(reference, holes.size()) == null) {
                    event.from.add(reference);
                }
                parts.add(holes.get(reference).toString());
            }
            for (Term kid : kids) {
                parts.add(visit(kid));
            }
            done.put(term, Values.digest(parts.toArray(new String[0])));
            return done.get(term);
        }
    }
}
