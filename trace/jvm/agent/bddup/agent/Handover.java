package bddup.agent;

import bddup.agent.Heap.Shadow;
import bddup.agent.Identity.Rule;
import bddup.agent.Term.Op;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns the objects that glue hands to an event into terms of all that the event could see of them, and
 * makes them shared state. Glue code that is handed over, such as a lambda, is not followed when it
 * is called back: its instructions and all that it could read are in the event.
 */
final class Handover {
    private final Follower follower;
    private final Heap heap;
    private final Event event;
    private final Map<Object, Integer> numbers = new IdentityHashMap<>();
    private final Map<String, Integer> ranks = new HashMap<>();
    private final Set<String> seen = new HashSet<>();
    /** The changes to the heap, which wait until all has been read. */
    private final List<Runnable> changes = new ArrayList<>();
    private int nodes;
    private int depth;
    /** Counts the objects that were given only in part. */
    private int partial;

    Handover(Follower follower, Event event) {
        this.follower = follower;
        this.heap = follower.heap;
        this.event = event;
    }

    /** The contents of operands, for a call or, if one is given, for a region of glue. */
    List<Term> give(List<Term> operands, Region region, boolean lasting) {
        List<Term> contents = contents(operands, region, lasting);
        changes.forEach(Runnable::run);
        return contents;
    }

    private List<Term> contents(List<Term> terms, Region region, boolean lasting) {
        List<Term> contents = new ArrayList<>();
        terms.forEach(term -> contents.add(content(term, region, lasting)));
        return contents;
    }

    private Term content(Term term, Region region, boolean lasting) {
        if (!term.is(Op.OWN)) {
            noteCopy(term);
            return term;
        } else if (++nodes > Values.MAX_NODES || depth > Values.MAX_DEPTH) {
            return unread("an argument was too large to read");
        }
        Object value = term.value;
        Shadow shadow = heap.shadow(value);
        if (shadow.shared) {
            return shadow.alias;
        } else if (Titles.isScenario(value)) {
            return scenario(region);
        }
        numbers.putIfAbsent(value, numbers.size());
        Term name = shadow.alias != null ? shadow.alias : Term.output(event, "object" + numbers.get(value)).notNull();
        boolean inPart = shadow.managed && region != null && !shadow.untyped && !region.leaks(value);
        partial += inPart ? 1 : 0;
        if (!seen.add(numbers.get(value) + (inPart ? region.shape + lasting : ""))) {
            return name;
        }
        depth++;
        int before = partial;
        Term content = inPart ? part(value, name, region, lasting) : whole(value, name);
        depth--;
        if (!inPart && partial > before) {
            heap.closures.add(value.getClass());
        }
        return shadow.alias == null ? content : Term.apply("shared", name, content);
    }

    /**
     * Production that compares with == by mistake passes for a literal, or for one object given twice, and fails for
     * an equal copy. So wherever a scenario hands over a copy, its keeper must too.
     */
    private void noteCopy(Term term) {
        boolean isPrimitive = term.type.length() <= 1 && !(term.value instanceof String);
        if (!isPrimitive && !term.isNull() && (term.is(Op.CONSTANT) || term.is(Op.TEXT) || term.is(Op.BOX))) {
            Term rank = Term.concrete(ranks.merge(term.identity(), 1, Integer::sum));
            // The JVM shares small boxes, but production may give a large number next time.
            boolean isNew = heap.reused.add(term.symbolic ? term.operands : term.value);
            if (isNew && !(term.value instanceof Enum || term.value instanceof Class)) {
                follower.path.extra(Term.apply("a new object", Term.output(event, "0"), term, rank));
            }
        }
    }

    private Term unread(String detail) {
        follower.scenario.segment.widen(Gap.UNREAD, detail);
        return Term.NULL;
    }

    private Term scenario(Region region) {
        List<Term> parts = new ArrayList<>();
        for (Rule asked : Arrays.asList(Rule.TITLE, Rule.TAGS)) {
            if (region == null || region.asks.contains(asked)) {
                parts.add(Term.concrete(follower.scenario.read(asked)));
            }
        }
        return Term.of(Op.APPLY, "scenario", parts);
    }

    /** Steps share most of their state through the objects that Cucumber makes. Glue code sees only some of it. */
    private Term part(Object value, Term name, Region region, boolean lasting) {
        Shadow shadow = heap.shadow(value);
        List<Term> parts = new ArrayList<>();
        List<Field> fields = Values.fields(value.getClass());
        fields.removeIf(field -> !region.fields.contains(field.getName()));
        fields.sort(Comparator.comparing(Field::getName));
        for (Field field : fields) {
            parts.add(field(value, field, region, lasting));
            boolean writes = region.writes.contains(field.getName()) && !Modifier.isFinal(field.getModifiers());
            Shadow inner = writes ? heap.find(Values.read(field, value)) : null;
            if (inner != null && inner.managed) {
                throw new Gap.Unfollowed("glue may replace the steps' state (" + field.getName() + ")");
            } else if (lasting) {
                changes.add(() -> expose(shadow, name, field, writes));
            } else if (writes) {
                Term written = Term.output(event, numbers.get(value) + "." + field.getName());
                changes.add(() -> shadow.fields.put(field, written));
            }
        }
        boolean hides = fields.stream().map(Field::getName).distinct().count() < fields.size();
        return Term.of(Op.APPLY, region.dispatches || hides ? value.getClass().getName() : "glue", parts);
    }

    private static void expose(Shadow shadow, Term name, Field field, boolean writes) {
        shadow.alias = name;
        shadow.exposed.add(field.getName());
        if (writes) {
            shadow.overwritten.add(field.getName());
        }
    }

    private Term field(Object holder, Field field, Region region, boolean lasting) {
        Shadow shadow = heap.shadow(holder);
        Region view = field.getType() == Object.class ? null : region;
        Term term = shadow.overwritten.contains(field.getName()) ? shadow.alias
            : content(heap.held(shadow, field, Values.read(field, holder)), view, lasting);
        return Term.apply(field.getName(), term);
    }

    private Term whole(Object value, Term name) {
        Shadow shadow = heap.shadow(value);
        changes.add(() -> {
            shadow.alias = name;
            shadow.shared = true;
        });
        String type = value.getClass().getName();
        if (shadow.lambda != null) {
            Region code = shadow.lambda.region();
            return Term.apply("lambda", Term.concrete(code.shape),
                Term.of(Op.APPLY, "with", contents(shadow.lambda.captured, code, true)));
        } else if (shadow.state != null) {
            return Term.apply(type, shadow.state);
        } else if (value instanceof byte[]) {
            return Term.apply(type, Term.concrete(new String((byte[]) value, StandardCharsets.ISO_8859_1)));
        } else if (Cucumber.partsOf(value) != null) {
            return Term.apply(type, Term.concrete(Cucumber.partsOf(value)));
        } else if (Containers.members(value) != null) {
            return container(value);
        } else if (value.getClass() != Object.class && (Values.isJdk(value) || Roles.isGenerated(type))) {
            return unread("a value of " + type.replaceFirst("\\$\\$.*", "") + " could not be read");
        }
        return object(value, name);
    }

    private Term container(Object value) {
        List<Term> members = new ArrayList<>();
        String type = value.getClass().isArray() && !(value instanceof Object[]) ? "" : Bytecode.OBJECT;
        for (Object member : Containers.members(value)) {
            members.add(content(heap.member(value, member).with(member, type), null, true));
        }
        if (value instanceof Map) {
            for (int i = 0; i < members.size(); i++) {
                members.set(i, Term.apply("entry", members.get(i), members.remove(i + 1)));
            }
        }
        // Set.of and Map.of have another order in each run.
        if (!(value instanceof List) && value.getClass().getName().startsWith("java.util.ImmutableCollections")) {
            members.sort(Comparator.comparing(member -> (value instanceof Map ? member.operand(0) : member).name));
        }
        Object base = heap.shadow(value).base;
        if (base != null) {
            members.add(Term.apply("view of", content(heap.termOf(base), null, true)));
        }
        return Term.of(Op.APPLY, value.getClass().getName(), members);
    }

    /** What an inner class holds of its surroundings, only its own code can see. */
    private Term object(Object value, Term name) {
        Shadow shadow = heap.shadow(value);
        List<Term> parts = new ArrayList<>();
        for (Field field : Values.fields(value.getClass())) {
            parts.add(field(value, field, field.isSynthetic() ? Region.of(value.getClass()) : null, true));
            changes.add(() -> expose(shadow, name, field, !Modifier.isFinal(field.getModifiers())));
        }
        return Term.of(Op.APPLY, value.getClass().getName(), parts);
    }
}
