package bddup.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Follows values into and out of the arrays, collections and builders that glue owns. */
final class Containers {
    /** The methods whose results depend on which members there are, and not on their values. */
    private static final Pattern STRUCTURAL = Pattern.compile("get|getOrDefault|size|isEmpty|containsKey|iterator|hasNext|next|keySet|values|entrySet|getKey|getValue"
        + "|getFirst|getLast|peek\\w*|poll\\w*|pop|remove(First|Last)?|clear|forEach|put|putIfAbsent|add(First|Last)?|push|offer|set|computeIfAbsent");

    private Containers() {}

    /** Whether a call only finds its way in a container of glue's, by keys that are known. */
    static boolean isStructural(Memory memory, String name, List<Term> operands) {
        Term container = operands.get(0);
        Object value = container.value;
        if (!Memory.isObject(value) || !Values.isJdk(value) || container.is(Term.SYMBOLIC) || memory.shadow(value).state != null || !STRUCTURAL.matcher(name).matches()) {
            return false;
        }
        boolean keyed = name.matches("get|getOrDefault|containsKey|put|putIfAbsent|remove|computeIfAbsent") || operands.size() == 3 || value instanceof java.util.Set && name.equals("add");
        boolean kind = value instanceof java.util.Collection || value instanceof java.util.Map || value instanceof java.util.Iterator || value instanceof java.util.Map.Entry;
        return kind && !(keyed && operands.size() > 1 && operands.get(1).is(Term.SYMBOLIC));
    }

    /** The result of such a call. A view of the container knows the same members. */
    static Term take(Memory memory, Term container, String name, Object value) {
        if (name.matches("size|isEmpty|containsKey|hasNext|add|offer")) {
            return Term.constant(value);
        }
        if (Memory.isObject(value) && (name.matches("iterator|keySet|values|entrySet") || value instanceof java.util.Map.Entry)) {
            memory.shadow(value).members = memory.shadow(container.value).members;
            return Term.constant(value);
        }
        return memory.member(container, value);
    }

    /** If a call only gathers values that glue has into a new collection, it notes them as members and returns true. */
    static boolean gathers(Call call, Object collection) {
        Memory memory = call.frame.follower.memory;
        boolean factory = call.node.name.matches("of|asList|copyOf|singleton(List|Map)?|unmodifiable\\w+|<init>|(mutable)?[lL]istOf");
        if (!factory || !(collection instanceof java.util.Collection || collection instanceof java.util.Map) || !call.node.owner.matches("java/util/.*|kotlin/collections/.*")) {
            return false;
        }
        Term made = Term.constant(collection);
        for (Term operand : call.operands.subList(call.node.name.equals("<init>") ? 1 : 0, call.operands.size())) {
            boolean container = Memory.isObject(operand.value) && Memory.isContainer(operand.value);
            if (container && (operand.is(Term.SYMBOLIC) || memory.shadow(operand.value).state != null)) {
                return false;
            }
            for (Term member : container ? new ArrayList<>(memory.shadow(operand.value).members.values()) : java.util.Collections.singletonList(operand)) {
                // In a set or as a key, a symbolic value decides what the collection holds.
                if (!memory.add(made, member) || member.is(Term.SYMBOLIC) && !(collection instanceof List) && !Memory.isObject(member.value)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Records that glue changes its first operand by the others. */
    static void change(Frame frame, String name, List<Term> operands) {
        Follower follower = frame.follower;
        Memory memory = follower.memory;
        Term container = operands.get(0);
        Memory.Shadow shadow = memory.shadow(container.value);
        List<Term> inputs = new ArrayList<>();
        if (follower.inCallback()) {
            memory.touch("glue object " + Activity.instance(container.value));
        }
        boolean live = container.is(Term.LIVE) || shadow.state != null && shadow.state.is(Term.LIVE);
        boolean plain = !live && !container.is(Term.SYMBOLIC) && shadow.state == null && container.isOp(Term.OWNED) && !frame.decisions.any()
            && (operands.size() < 3 || !operands.get(1).is(Term.SYMBOLIC)) && STRUCTURAL.matcher(name).matches();
        for (int i = 1; plain && i < operands.size(); i++) {
            plain = memory.add(container, operands.get(i)) || i < operands.size() - 1 && !operands.get(i).is(Term.SYMBOLIC);
        }
        if (plain) {
            return;
        }
        for (Term operand : operands) {
            inputs.add(memory.passing(operand));
        }
        if (live && !name.matches("sort|reverse")) {
            follower.record(new Event("set", name, "unknown"), inputs);
            return;
        }
        become(frame, container, frame.decisions.chosen(Term.of(name, inputs)));
    }

    /** Gives an object a new state, and passes the change on to the object that it writes to. */
    static void become(Frame frame, Term object, Term state) {
        Memory memory = frame.follower.memory;
        Memory.Shadow shadow = memory.shadow(object.value);
        // A collection that is known through and through is read as it is.
        if (state.is(Term.SYMBOLIC) || !object.isOp(Term.OWNED)) {
            shadow.state = state;
        }
        Term target = shadow.target;
        if (target != null && target.value != object.value) {
            shadow.target = null; // objects may hold each other
            change(frame, "write", java.util.Arrays.asList(target, state));
            shadow.target = target;
        }
    }
}
