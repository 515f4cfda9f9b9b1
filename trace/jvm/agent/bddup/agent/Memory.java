package bddup.agent;

import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Keeps a term for what glue has put into fields, arrays and the objects of libraries. */
final class Memory {
    /** What is known of one object. */
    static final class Shadow {
        /** The term by which glue first had it. */
        Term term;
        /** Its rank among the objects of its class that this scenario made; 0 if it is older. */
        int born;
        final Map<String, Term> fields = new HashMap<>();
        final Map<String, Integer> stamps = new HashMap<>();
        /** The terms of a container's symbolic members. Its views and iterators share them. */
        Map<Object, Term> members = new IdentityHashMap<>();
        /** What it has become, if its members alone do not tell. */
        Term state;
        /** The object that it writes to, as a writer does to its stream. */
        Term target;
    }

    private final Follower follower;
    private final Map<Object, Shadow> shadows = new IdentityHashMap<>();
    private final Shadow statics = new Shadow();
    private final Map<String, Integer> ranks = new HashMap<>();
    /** The latest term stored in each field, in whatever object. */
    final Map<String, Term> latest = new HashMap<>();
    /** The branches whose other side might have written a field. */
    final Map<String, Branch> undecided = new HashMap<>();
    /** The fields that glue's callbacks write and read. */
    private final Set<String> spied = new HashSet<>();
    private final Set<String> heard = new HashSet<>();
    private final Map<String, Integer> stored = new HashMap<>();
    private final Map<Code, Term> lambdas = new IdentityHashMap<>();
    int clock;

    Memory(Follower follower) {
        this.follower = follower;
    }

    Shadow shadow(Object object) {
        return object == null ? statics : shadows.computeIfAbsent(object, o -> new Shadow());
    }

    private int rank(String kind) {
        return ranks.merge(kind, 1, Integer::sum);
    }

    void born(Object object) {
        if (shadow(object).born == 0) {
            shadow(object).born = rank(object.getClass().getName());
        }
    }

    static boolean isObject(Object value) {
        return value != null && Values.text(value) == null;
    }

    /** Joins a term with the value that it turned out to have. */
    Term learn(Term term, Object value) {
        if (term.is(Term.SYMBOLIC)) {
            Term known = term.with(value);
            if (!isObject(value) || value instanceof Throwable) {
                known.traits &= ~Term.LIVE;
            } else if (shadow(value).term == null) {
                shadow(value).term = known;
            }
            return known;
        }
        if (!isObject(value)) {
            return Term.constant(value);
        }
        Shadow shadow = shadow(value);
        if (shadow.term == null) {
            // An object that cannot be read goes by the calls that made it.
            boolean readable = Roles.of(value.getClass()) != Roles.Role.LIBRARY || isContainer(value);
            shadow.term = readable && !term.isOp("lambda") ? Term.constant(value) : term.with(value);
        }
        return shadow.term;
    }

    static boolean isContainer(Object value) {
        return value.getClass().isArray() || Values.isJdk(value) && (value instanceof java.util.Collection || value instanceof Map || value instanceof java.util.Optional);
    }

    /** The term of a value that Cucumber hands to glue: data of the scenario's, or an object that it manages. */
    Term discover(Object value, boolean data) {
        if (!isObject(value) || shadow(value).term != null) {
            return isObject(value) ? shadow(value).term : Term.constant(value);
        }
        if (data || value.getClass().getName().contains("cucumber.")) {
            return learn(Term.constant(value), value);
        }
        String name = value.getClass().getName().replaceFirst("\\$(\\$|Proxy|MockitoMock).*", "");
        return older(name, Term.constant(rank("older " + name)), value);
    }

    /** Names a value that was there before the scenario began. Its digest tells if two scenarios found different things. */
    private Term older(String name, Term where, Object value) {
        Term term = follower.source(name, where, value, false);
        boolean ours = !isObject(value) || Roles.of(value.getClass()) == Roles.Role.GLUE || Values.isJdk(value) && !(value instanceof java.lang.reflect.Proxy);
        return learn(ours ? term : term.plus(Term.LIVE), value);
    }

    private Term identity(Term holder) {
        if (holder == null) {
            return Term.NULL;
        }
        return holder.is(Term.SYMBOLIC) ? holder : Term.constant(holder.type + "#" + shadow(holder.value).born);
    }

    private static boolean same(Object a, Object b) {
        return a == b || a != null && b != null && !isObject(a) && !isObject(b) && Values.text(a).equals(Values.text(b));
    }

    private static final ClassValue<Boolean> MOCKS = new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            if (Roles.of(type) != Roles.Role.GLUE) {
                String name = type.getName();
                return !name.contains("cucumber.") && !name.matches("java\\.(lang\\.(Object|Record|Enum|Comparable|Cloneable|AutoCloseable)|io\\.Serializable)|kotlin\\..*|.*TestCase");
            }
            boolean mock = type.getSuperclass() != null && get(type.getSuperclass());
            for (Class<?> implemented : type.getInterfaces()) {
                mock |= get(implemented);
            }
            return mock;
        }
    };

    /** Whether production can call a glue object: it extends or implements something that is not glue's. */
    private static boolean isMock(Term holder) {
        return holder != null && holder.value != null && Roles.of(holder.value.getClass()) == Roles.Role.GLUE && MOCKS.get(holder.value.getClass());
    }

    Term peek(Term term, boolean fixed, Object value) {
        Term peek = Term.of(Term.PEEK, term, follower.state()).plus(Term.LIVE);
        peek.count = fixed ? follower.segments : -1;
        return learn(peek, value);
    }

    static Term field(Term holder, String name) {
        return Term.named("field", name, Collections.singletonList(holder));
    }

    /** Reads a field of glue's. The holder is null for a static one. */
    Term load(Term holder, String name, Object value, boolean constant) {
        Shadow shadow = shadow(holder == null ? null : holder.value);
        if ((spied.contains(name) || isMock(holder) && shadow.term != null && shadow.state != null) && !follower.inCallback()) {
            return Term.of("spied", field(identity(holder), name), follower.state()).plus(Term.LIVE).with(value);
        }
        Term term = shadow.fields.get(name);
        if (term != null && !same(term.value, value)) {
            term = term.is(Term.SYMBOLIC) ? learn(Term.of("changed", term, follower.state()), value) : discover(value, false);
        } else if (term == null && holder != null && holder.is(Term.OBSERVED)) {
            term = learn(field(holder, name).plus(holder.traits & Term.LIVE), value);
        } else if (term == null && (shadow.born > 0 || holder != null && !holder.is(Term.SYMBOLIC))) {
            // What nobody assigned is a default or, in an object that Cucumber manages, was injected.
            term = isObject(value) || !isInjected(value, shadow) ? discover(value, shadow.born == 0 || value != null && isContainer(value))
                : older(name, identity(holder), value);
            shadow.fields.put(name, term);
        } else if (term == null) {
            term = constant && !isObject(value) && !(value instanceof String) ? Term.constant(value)
                : isObject(value) && shadow(value).term != null ? shadow(value).term : older(name, identity(holder), value);
            shadow.fields.put(name, term);
        }
        if (holder != null && holder.is(Term.OBSERVED) && shadow.stamps.containsKey(name)) {
            term = depend(term, holder); // which object it is, is production's answer
        }
        Branch branch = undecided.get(name);
        return branch != null && branch.stamp > shadow.stamps.getOrDefault(name, 0) ? branch.leave(this, term) : term;
    }

    /** A port or an address that a framework has put into a step class is no constant of the scenario's. */
    private boolean isInjected(Object value, Shadow shadow) {
        return value != null && !Values.text(value).equals("0") && shadow.born > 0 && shadow.fields.containsKey(MANAGED);
    }

    /** Marks an object that Cucumber has made for its steps. */
    static final String MANAGED = " managed";

    void store(Term holder, String name, Term term, boolean constructing) {
        Shadow shadow = shadow(holder == null ? null : holder.value);
        if (follower.inCallback()) {
            spied.add(name);
            touch("glue " + name);
        } else if (!constructing && (heard.contains(name) || isMock(holder) && shadow.state != null)) {
            follower.record(new Event("set", name, "unknown"), Arrays.asList(identity(holder), passing(term)));
        }
        shadow.fields.put(name, term);
        shadow.stamps.put(name, ++clock);
        stored.put(name, clock);
        latest.put(name, term);
    }

    boolean storedSince(String name, int stamp) {
        return stored.getOrDefault(name, 0) > stamp;
    }

    /** Remembers a lambda, so that its body knows what it holds when a library calls it. */
    void lambda(Term term, Object value) {
        shadow(value).term = term.with(value);
        lambdas.put(term.body, term);
    }

    /** The terms of the first parameters of a method that is a lambda's body, if they are what it was last made with. */
    List<Term> capturedBy(Code body, Object[] values) {
        List<Term> captured = lambdas.containsKey(body) ? lambdas.get(body).captured : Collections.<Term>emptyList();
        for (int i = 0; i < captured.size(); i++) {
            if (i >= values.length || !same(captured.get(i).value, values[i])) {
                return Collections.emptyList();
            }
        }
        return captured;
    }

    void touch(String place) {
        if (follower.open != null) {
            follower.open.touches.add(Stream.object("place", place, "write", true));
        }
    }

    Term depend(Term term, Term key) {
        if (term.isOp(Term.OWNED) && Roles.of(term.value.getClass()) == Roles.Role.GLUE || term.isOp("dep") && term.kid(1) == key) {
            return term; // its fields have terms of their own
        }
        return Term.of("dep", passing(term), key).plus(term.traits & Term.LIVE).with(term.value);
    }

    /** The term of something that was taken from a container. */
    Term member(Term container, Object value) {
        Term term = shadow(container.value).members.get(value);
        return term != null ? term.with(value) : discover(value, true);
    }

    /** Notes a new member. It returns false if another term has the very same value, so that they cannot be told apart. */
    boolean add(Term container, Term member) {
        if (member.isOp(Term.OWNED)) {
            return true;
        }
        Term other = shadow(container.value).members.put(member.value, member);
        return other == null || other.identity().equals(member.identity());
    }

    /** The content of a value, for production. */
    Term passing(Term term) {
        return new Walk(false).content(term, 0);
    }

    /** The content of a value, for a comparison or a library. What production owns counts as read now. */
    Term reading(Term term) {
        return new Walk(true).content(term, 0);
    }

    /** The content of a value, for code that may or may not look at it. */
    Term glimpse(Term term) {
        if (!isObject(term.value) || Roles.of(term.value.getClass()) != Roles.Role.GLUE) {
            return passing(term);
        }
        String body = Code.ofKotlinLambda(term.value.getClass());
        return Term.constant(body == null ? term.value.getClass() : body);
    }

    /** Turns references into what they refer to. */
    final class Walk {
        /** The objects of glue's that were reached. */
        final List<Term> reached = new ArrayList<>();
        private final boolean reads;
        private final Map<Object, Integer> seen = new IdentityHashMap<>();
        private int nodes;

        Walk(boolean reads) {
            this.reads = reads;
        }

        Term content(Term term, int depth) {
            Object value = term.value;
            if (++nodes > Values.MAX_NODES || depth > Values.MAX_DEPTH) {
                follower.scenario.segment.incomplete = "an argument was too large to read";
                return Term.NULL;
            }
            if (!isObject(value)) {
                return term;
            }
            Term state = shadow(value).state;
            if (state != null && !(term.is(Term.OBSERVED) && state.isOp("argument"))) {
                term = term.is(Term.LIVE) && !state.is(Term.LIVE) ? Term.of("with", term, state).plus(Term.LIVE).with(value) : state.with(value);
            }
            if (term.is(Term.LIVE)) {
                return reads ? Term.of(Term.PEEK, term, follower.state()).with(value) : term;
            }
            if (seen.putIfAbsent(value, seen.size()) != null && term.isOp(Term.OWNED)) {
                return Term.of("again", Term.constant(seen.get(value)));
            }
            reached.add(term);
            if (term.isOp("lambda")) {
                for (Term captured : term.captured) {
                    if (isObject(captured.value) && isContainer(captured.value)) {
                        reached.add(captured);
                    }
                }
            }
            return term.isOp(Term.OWNED) ? owned(term, depth + 1).with(value) : term;
        }

        private Term owned(Term term, int depth) {
            Object value = term.value;
            if (value instanceof byte[]) {
                return Term.constant(new String((byte[]) value, StandardCharsets.ISO_8859_1));
            }
            List<Term> kids = new ArrayList<>();
            List<Object> members = membersOf(value);
            if (members != null) {
                for (Object member : members) {
                    kids.add(content(member(term, member), depth));
                }
                return value instanceof Map ? Term.of("map", pairs(kids, value)) : Term.of(value instanceof java.util.Set ? "set" : "list", ordered(kids, value));
            }
            if (Roles.of(value.getClass()) == Roles.Role.LIBRARY) {
                Object cells = value.getClass().getName().endsWith("DataTable") ? Cucumber.get(value, "raw") : null;
                if (cells != null) {
                    return content(discover(cells, true), depth);
                }
                if (Values.isJdk(value) || Roles.isGenerated(value.getClass().getName())) {
                    follower.scenario.segment.incomplete = "a value of " + value.getClass().getName().replaceFirst("\\$\\$.*", "") + " could not be read";
                    return Term.NULL;
                }
            }
            for (Field field : Values.fields(value.getClass())) {
                if (!field.isSynthetic() || !field.getName().startsWith("this$")) {
                    Term member = load(term, field.getName(), Values.read(field, value), false);
                    kids.add(Term.named("field", field.getName(), Collections.singletonList(content(member, depth))));
                }
            }
            return Term.named("object", value.getClass().getName(), kids);
        }

        /** Glue built these wrappers itself or got them from Cucumber, so reading them calls no code of production's. */
        private List<Object> membersOf(Object value) {
            List<Object> members = Values.members(value);
            if (members == null && Values.isJdk(value) && value instanceof Map) {
                return Values.members(new java.util.LinkedHashMap<>((Map<?, ?>) value));
            }
            return members == null && value instanceof java.util.Collection && (Values.isJdk(value) || value.getClass().getName().matches("(io\\.)?cucumber\\..*|kotlin\\..*"))
                ? new ArrayList<Object>((java.util.Collection<?>) value) : members;
        }

        private List<Term> pairs(List<Term> kids, Object map) {
            List<Term> pairs = new ArrayList<>();
            for (int i = 0; i < kids.size(); i += 2) {
                pairs.add(Term.of("=", kids.get(i), kids.get(i + 1)));
            }
            return ordered(pairs, map);
        }

        private List<Term> ordered(List<Term> kids, Object container) {
            if ((container instanceof Map || container instanceof java.util.Set) && !container.getClass().getName().contains("Linked")) {
                kids.sort(Comparator.comparing(Term::shape));
            }
            return kids;
        }
    }

    /** Records that production now has the objects that a walk reached. */
    void share(List<Term> reached, Event event) {
        for (int i = 0; i < reached.size(); i++) {
            Term term = reached.get(i);
            Code.Summary callback = Code.callbacks(term);
            spied.addAll(callback.writes);
            heard.addAll(callback.reads);
            Roles.Role role = Roles.of(term.value.getClass());
            if (role != Roles.Role.LIBRARY || isContainer(term.value) || term.value instanceof java.io.OutputStream || term.value instanceof Appendable
                || term.value.getClass().getName().matches(".*(atomic|Mock).*")) {
                shadow(term.value).state = Term.of("argument", event.output("arguments"), Term.constant(i)).plus(Term.LIVE);
            }
        }
    }

    /** Takes note of a test double that is older than the scenario, and so may be in production's hands. */
    void suspect(Term term) {
        if (isMock(term) && shadow(term.value).born == 0 && term.is(Term.SYMBOLIC) && shadow(term.value).state == null) {
            shadow(term.value).state = term.plus(Term.LIVE);
        }
    }
}
