package bddup.agent;

import bddup.agent.Term.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The path condition of a scenario: its events, in order. */
final class Path {
    private static final boolean VALUES = Stream.setting("BDDUP_VALUES") != null;
    /** A digest takes about as long as so many instructions. */
    private static final int DIGEST_WORK = 10;

    final List<Event> events = new ArrayList<>();
    /** Counts the instructions and terms that the agent has gone through. */
    int work;

    private final Scenario scenario;
    /** The identities of the conditions that have been checked. */
    private final Set<String> known = new HashSet<>();
    private final List<Term> extras = new ArrayList<>();
    /** The latest action. It gets the branches that production takes until the next one. */
    private Event last;

    Path(Scenario scenario) {
        this.scenario = scenario;
    }

    Term state() {
        return Term.state(last == null ? 0 : last.index + 1);
    }

    /** Records an action. Its event comes first, since the objects that it is handed are named after it. */
    Event act(String kind, String name, String signature, java.util.function.Function<Event, List<Term>> inputs) {
        collect();
        Event event = new Event(kind, name, events.size());
        add(event, signature, inputs.apply(event));
        last = event;
        return event;
    }

    /** Gives the branches that production has taken to the latest action. */
    void collect() {
        Activity.collect(last);
    }

    boolean holds(Term fact) {
        return fact.symbolic ? known.contains(fact.identity()) : fact.value.equals(1);
    }

    void check(Term fact) {
        if (fact.is(Op.AND)) {
            fact.operands.forEach(this::check);
        } else if (fact.symbolic && known.add(fact.identity())) {
            addCondition("check", fact);
        }
    }

    /** Notes a condition that the keeper must have too, but at any time. */
    void extra(Term fact) {
        if (known.add(fact.identity())) {
            extras.add(fact);
        }
    }

    /** Records those at the end, where they have no place in the order of events. */
    void addExtras() {
        extras.forEach(fact -> addCondition("extra", fact));
    }

    private void addCondition(String kind, Term fact) {
        List<Term> inputs = Collections.singletonList(fact);
        add(new Event(kind, new Wording(events, false).of(inputs), events.size()), "", inputs);
    }

    /** Notes what glue found of older state, so that bddup sees if two scenarios found different things. */
    void found(Term place, Object value) {
        Event event = new Event("source", place.name, events.size());
        add(event, "", Collections.singletonList(place));
        observe(event, "0", value);
    }

    /** Shows that a step without other events is there to keep a value, and not for a check that went unseen. */
    void keptValue() {
        add(new Event("source", "a kept value", events.size()), "", Collections.emptyList());
    }

    void observe(Event event, String name, Object value) {
        Values values = new Values();
        event.outputs.put(name, values.summary(value));
        if (values.cut) {
            scenario.segment.widen(Gap.UNREAD, "a result of " + event.name + " was too large to read");
        }
        if (VALUES) {
            event.text += " \u2192 " + Values.show(value);
        }
    }

    private void add(Event event, String signature, List<Term> inputs) {
        event.input = Values.digest(new Encoder(event).parts(Term.of(Op.APPLY, signature, inputs)));
        if (VALUES) {
            event.text = new Wording(events, true).of(inputs);
        }
        events.add(event);
        scenario.segment.events.add(event);
    }

    /** Digests a term. References to events become numbered holes. */
    private final class Encoder {
        private final Event event;
        private final Map<Term, String> done = new IdentityHashMap<>(4);
        private final Map<String, Integer> holes = new HashMap<>();

        Encoder(Event event) {
            this.event = event;
        }

        List<String> parts(Term term) {
            if (term.is(Op.OWN)) {
                throw new IllegalStateException("an object was not handed over");
            }
            work += DIGEST_WORK;
            List<String> parts = new ArrayList<>(Arrays.asList(term.op.name(), term.name));
            if (term.event >= 0 && term.event != event.index || term.is(Op.STATE)) {
                parts.add(hole((term.is(Op.STATE) ? "@" : "") + term.event));
            }
            for (Term operand : term.operands) {
                if (!done.containsKey(operand)) {
                    done.put(operand, Values.abridge(parts(operand)));
                }
                parts.add(done.get(operand));
            }
            return parts;
        }

        private String hole(String reference) {
            if (holes.putIfAbsent(reference, holes.size()) == null) {
                event.from.add(reference);
            }
            return holes.get(reference).toString();
        }
    }
}
