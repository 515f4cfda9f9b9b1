package bddup.agent;

import bddup.agent.Term.Op;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps the terms of what glue's own objects hold. All other memory, static fields included, is
 * shared state: a write to it is an event, and a read gives its value in the state after the events so far.
 */
final class Heap {
    /** What is known of an object. */
    static final class Shadow {
        Term term;
        /** Its name once it has been handed to other code. */
        Term alias;
        /** Set once other code has all of it. */
        boolean shared;
        /** Set if Cucumber made it, for steps or for what they share. */
        boolean managed;
        /** Set once glue has held it as a type that is not glue's, so that nothing tells where it goes. */
        boolean untyped;
        final Map<Field, Term> fields = new HashMap<>();
        /** The fields that a callback may use, and may write. */
        final Set<String> exposed = new HashSet<>();
        final Set<String> overwritten = new HashSet<>();
        /** The terms of a container's symbolic members, by their values. */
        final Map<Object, Term> members = new IdentityHashMap<>();
        /** The container of which it is a view. */
        Object base;
        /** What a builder, a matcher or an assertion holds. */
        Term state;
        Lambda lambda;
    }

    /** The classes of the objects that other code has got, and that hold more of the steps than their code uses. */
    final Set<Class<?>> closures = new HashSet<>();
    /** The literals, and the other constants that events have been handed so far, by reference. */
    final Set<Object> reused = Collections.newSetFromMap(new IdentityHashMap<>());
    /** The arrays in which compiled code looks up the case for an enum's ordinal. */
    final Set<Object> switchTables = new HashSet<>();

    private final Follower follower;
    private final Map<Object, Shadow> shadows = new IdentityHashMap<>();
    private final Map<String, Integer> ranks = new HashMap<>();
    private final Set<Field> usedStatics = new HashSet<>();

    Heap(Follower follower) {
        this.follower = follower;
    }

    Shadow shadow(Object object) {
        return shadows.computeIfAbsent(object, key -> new Shadow());
    }

    /** The shadow of an object that glue owns, or null. */
    Shadow find(Object object) {
        Shadow shadow = shadows.get(object);
        return shadow != null && shadow.term != null && shadow.term.is(Op.OWN) ? shadow : null;
    }

    /** The term of a value that glue made or has met, or that comes from the scenario's text. */
    Term termOf(Object value) {
        Term term = Term.concrete(value);
        if (!term.is(Op.OWN)) {
            return term;
        }
        Shadow shadow = shadow(value);
        return shadow.term = shadow.term == null ? term : shadow.term;
    }

    /** The term of a value that a framework has given to glue at the named place. */
    Term injected(String place, Object value) {
        if (value == null) {
            return Term.of(Op.OLDER, place);
        } else if (shadows.containsKey(value) && shadow(value).term != null) {
            return termOf(value);
        }
        String name = Roles.plainName(value.getClass()) + " " + place;
        boolean isObject = Values.text(value) == null;
        Term rank = Term.concrete(isObject ? ranks.merge(name, 1, Integer::sum) : 0);
        // Another suite may configure it otherwise.
        Term term = Term.of(Op.OLDER, name, rank, Term.concrete(follower.scenario.suite)).with(value, "");
        if (isObject) {
            shadow(value).term = term;
        }
        return term;
    }

    /** Notes the type by which glue holds a value. */
    void heldAs(Term term, String type, ClassLoader loader) {
        if (term.is(Op.OWN) && shadow(term.value).managed) {
            shadow(term.value).untyped |= Roles.of(type, loader) != Roles.Role.GLUE;
        }
    }

    /** Whether only followed glue can see or change an object. */
    boolean isPrivate(Term term) {
        return term.is(Op.OWN) && !root(term.value).shared && !shadow(term.value).shared;
    }

    /** The shadow of the container behind a view. */
    Shadow root(Object object) {
        return shadow(object).base == null ? shadow(object) : root(shadow(object).base);
    }

    Term load(Term holder, Field field, Object value) {
        if (!holder.is(Op.OWN)) {
            return read(Term.of(Op.FIELD, field.getName(), holder));
        }
        Shadow shadow = shadow(holder.value);
        return shadow.overwritten.contains(field.getName())
            ? read(Term.of(Op.FIELD, field.getName(), shadow.alias)) : held(shadow, field, value);
    }

    /** The term of a field that only followed glue writes, or a framework. */
    Term held(Shadow shadow, Field field, Object value) {
        Term term = shadow.fields.get(field);
        if (term != null && (term.symbolic || Values.isSame(term.value, value))) {
            return term;
        }
        boolean unset = term == null && (value == null || field.getType().isPrimitive() && Values.isZero(value));
        if (shadow.managed && (!unset || field.getAnnotations().length > 0)) {
            String annotations = Arrays.toString(field.getAnnotations());
            term = injected(field.getGenericType() + annotations + " " + field.getName(), value);
        } else if (term == null) {
            term = termOf(value);
        } else {
            throw new Gap.Unfollowed("the field " + field.getName() + " changed out of bddup's sight");
        }
        shadow.fields.put(field, term);
        return term;
    }

    void store(Term holder, Field field, Term term) {
        Shadow shadow = holder.is(Op.OWN) ? shadow(holder.value) : null;
        if (shadow != null) {
            shadow.fields.put(field, term);
        }
        if (shadow == null || shadow.exposed.contains(field.getName())) {
            set(field.getName(), Arrays.asList(shadow == null ? holder : shadow.alias, term));
        }
    }

    Term loadStatic(Field field, Object value) {
        Roles.Role role = Roles.of(field.getDeclaringClass());
        boolean isFinal = Modifier.isFinal(field.getModifiers());
        if (field.isEnumConstant() || isFinal && role == Roles.Role.LIBRARY && Values.text(value) != null) {
            reused.add(value);
            return termOf(value);
        } else if (isFinal && field.isSynthetic() && field.getName().startsWith("$") && role == Roles.Role.GLUE) {
            switchTables.add(value);
            return termOf(value);
        }
        Term place = Term.of(Op.OLDER, nameOf(field));
        if (usedStatics.add(field) && !isFinal) {
            follower.path.found(place, value);
        }
        if (!isFinal) {
            return read(place);
        }
        return value != null && Initialisers.facts(field.getDeclaringClass()).isEmpty() ? place.notNull() : place;
    }

    void storeStatic(Field field, Term term) {
        usedStatics.add(field);
        set(nameOf(field), Collections.singletonList(term));
    }

    private static String nameOf(Field field) {
        return field.getDeclaringClass().getName() + "." + field.getName();
    }

    private Term read(Term place) {
        return Term.of(Op.READ, "", place, follower.path.state());
    }

    /** Records a write to shared state. */
    void set(String name, List<Term> operands) {
        follower.act("set", name, "", operands);
    }

    /** A term that says which object it is, without what it holds. */
    Term reference(Term term) {
        if (!term.is(Op.OWN)) {
            return term;
        } else if (!shadow(term.value).shared) {
            set("shared", Collections.singletonList(term));
        }
        return shadow(term.value).alias;
    }

    /** The term of something that was taken from a container. */
    Term member(Object container, Object value) {
        Term term = root(container).members.get(value);
        return term != null ? term : termOf(value);
    }
}
