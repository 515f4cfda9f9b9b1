package bddup.agent;

import bddup.agent.Identity.Rule;
import bddup.agent.Term.Op;
import bddup.agent.asm.Type;
import io.cucumber.datatable.DataTable;
import io.cucumber.datatable.DataTableTypeRegistry;
import io.cucumber.datatable.DataTableTypeRegistryTableConverter;
import io.cucumber.docstring.DocString;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.*;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.assertj.core.api.Assertions;
import org.hamcrest.Matchers;

/**
 * Tries each row of identities.tsv against the real method. Where a rule gives a term, the operands are
 * made symbolic, and what the agent makes of them is evaluated and compared with what the method does.
 * Of a logging, Cucumber's and an event's row it only checks that the method exists.
 */
public class IdentitiesCheck {
    private static final Object THREW = new Object();
    private static final List<String> PROBLEMS = new ArrayList<>();
    private static final Set<Rule> UNTRIED =
        EnumSet.of(Rule.LOG, Rule.PRINT, Rule.TITLE, Rule.TAGS, Rule.OUTCOME, Rule.CLEANUP, Rule.STATUS, Rule.NOTHING);
    private static final URI ADDRESS = URI.create("http://localhost/");
    private static final DataTable.TableConverter TABLES =
        new DataTableTypeRegistryTableConverter(new DataTableTypeRegistry(Locale.ENGLISH));

    /** The values that part near-equals. Each call makes them afresh, and a type takes all that fit it. */
    private static List<Object> samples() {
        return Arrays.asList(null, "", "i", "I", new String("i"), "1", " 1,5", "%s-%s", "%s-%d", "2020-01-31",
            0, 1, -1, 1000, Integer.MIN_VALUE, 0L, 1L, 1L << 32, 0.0, -0.0, Double.NaN, 0f, -0f, Float.NaN,
            true, false, 'i', (byte) 1, (short) 1, new BigDecimal("1.0"), new BigDecimal("1.00"),
            Thread.State.NEW, String.class, Locale.ROOT, StandardCharsets.UTF_8, LocalDate.of(2020, 1, 31),
            ADDRESS, new Error(), new ArrayList<>(), new ArrayList<>(Arrays.asList("i", null)),
            new HashSet<>(Set.of("I")),
            new HashMap<>(Map.of("i", 1)), Map.entry("i", 1), List.of("i").iterator(), new Object[] {"i", 1},
            new StringBuilder("i"), (Supplier<String>) () -> "", (Consumer<Object>) it -> {},
            (BiConsumer<Object, Object>) (key, value) -> {}, DocString.create("i"),
            DataTable.create(List.of(List.of("i", "1"), List.of("I", "")), TABLES),
            HttpRequest.newBuilder(ADDRESS).header("B", "1").PUT(HttpRequest.BodyPublishers.noBody()),
            HttpRequest.BodyPublishers.ofString("i"));
    }

    public static void main(String[] arguments) throws Exception {
        for (Identity row : Identity.ALL) {
            try {
                Class<?> owner = Class.forName(row.owner.replace('/', '.'));
                MethodHandle method = find(owner, row);
                if (!UNTRIED.contains(row.rule) && tryAll(row, method, new ArrayList<>()) == 0) {
                    PROBLEMS.add(name(row) + " was never tried");
                }
            } catch (ReflectiveOperationException e) {
                PROBLEMS.add(name(row) + " is no method: " + e);
            }
        }
        PROBLEMS.stream().limit(30).forEach(System.out::println);
        System.exit(PROBLEMS.isEmpty() ? 0 : 1);
    }

    private static String name(Identity row) {
        return row.owner + "." + row.name + row.descriptor;
    }

    private static MethodHandle find(Class<?> owner, Identity row) throws ReflectiveOperationException {
        MethodType type = MethodType.fromMethodDescriptorString(row.descriptor, ClassLoader.getSystemClassLoader());
        if (row.name.equals("<init>")) {
            var constructor = owner.getDeclaredConstructor(type.parameterArray());
            return row.rule == Rule.NOTHING ? null : MethodHandles.lookup().unreflectConstructor(constructor);
        }
        try {
            return MethodHandles.lookup().findVirtual(owner, row.name, type).asFixedArity();
        } catch (IllegalAccessException e) {
            return MethodHandles.lookup().findStatic(owner, row.name, type).asFixedArity();
        }
    }

    /** Tries the combinations of samples, by their indexes, and returns how many the rule applied to. */
    private static int tryAll(Identity row, MethodHandle method, List<Integer> chosen) {
        int at = chosen.size();
        if (at == method.type().parameterCount()) {
            return tryOne(row, method, chosen) ? 1 : 0;
        }
        int tried = 0;
        int taken = 0;
        int most = method.type().parameterCount() > 3 ? 4 : isMessage(row, at) ? 2 : Integer.MAX_VALUE;
        Class<?> type = row.operands.contains("*" + at) ? Object.class : method.type().parameterType(at);
        List<Object> samples = samples();
        for (int i = 0; i < samples.size() && taken < most; i++) {
            Object sample = samples.get(i);
            boolean fits = sample == null
                ? !type.isPrimitive() : MethodType.methodType(type).wrap().returnType().isInstance(sample);
            boolean holdsItself = row.rule == Rule.PUT && chosen.contains(i);
            if (fits && !holdsItself || row.rule == Rule.DESCRIBE && at == 0) {
                List<Integer> more = new ArrayList<>(chosen);
                more.add(i);
                tried += tryAll(row, method, more);
                taken++;
            }
        }
        return tried;
    }

    private static boolean isMessage(Identity row, int operand) {
        boolean asserts = row.rule == Rule.EQUAL || row.rule == Rule.UNEQUAL;
        return asserts && !row.operands.contains("" + operand) && !row.operands.contains("*" + operand);
    }

    private static List<Object> values(List<Integer> chosen) {
        List<Object> samples = samples();
        return new ArrayList<>(chosen.stream().map(samples::get).toList());
    }

    private static Object call(MethodHandle method, List<Object> values) {
        try {
            return method.invokeWithArguments(values);
        } catch (Throwable e) {
            return THREW;
        }
    }

    private static void require(boolean holds, Identity row, List<Object> values) {
        if (!holds) {
            PROBLEMS.add(name(row) + " is no " + row.rule + " for " + values);
        }
    }

    private static boolean tryOne(Identity row, MethodHandle method, List<Integer> chosen) {
        List<Object> values = values(chosen);
        switch (row.rule) {
            case FAIL -> require(call(method, values) == THREW, row, values);
            case CLASS -> require(values.get(0) == null
                || call(method, values) == values.get(0).getClass(), row, values);
            case PURE -> {
                return isPure(row, method, chosen);
            }
            case TERM -> {
                Object result = call(method, values);
                boolean hasReceiver = values.size() > Type.getArgumentTypes(row.descriptor).length;
                boolean refused = hasReceiver && values.get(0) == null
                    || row.operands.stream().anyMatch(i -> values.get(Integer.parseInt(i)) == null);
                require(result != null && result == THREW == refused, row, values);
                return isPure(row, method, chosen);
            }
            case MAKE, COPY, VIEW, TAKE, PUT, EACH -> {
                return keepsMembers(row, method, values);
            }
            case WRAP, DESCRIBE -> {
                return wraps(row, method, values);
            }
            case REQUEST -> {
                return setsOnlyItsParts(row, method, values);
            }
            default -> {
                return matchesTerm(row, method, values, false) | matchesTerm(row, method, values, true);
            }
        }
        return true;
    }

    private static String show(Object value) {
        return Arrays.deepToString(new Object[] {value instanceof Iterator ? "" : value});
    }

    /** The result depends on neither the locale nor the zone, and the operands stay as they were. */
    private static boolean isPure(Identity row, MethodHandle method, List<Integer> chosen) {
        Set<String> results = new HashSet<>();
        for (String[] place : new String[][] {{"tr", "Pacific/Auckland"}, {"ar-EG", "America/Adak"}, {"en", "UTC"}}) {
            Locale.setDefault(Locale.forLanguageTag(place[0]));
            TimeZone.setDefault(TimeZone.getTimeZone(place[1]));
            List<Object> values = values(chosen);
            String before = show(values.toArray());
            Object result = call(method, values);
            results.add(row.name.equals("getLogger") ? "" : show(result));
            require(before.equals(show(values.toArray())), row, values);
        }
        require(results.size() == 1, row, values(chosen));
        return true;
    }

    /** The values and their members. */
    private static Set<Object> held(Collection<Object> values) {
        Set<Object> all = Collections.newSetFromMap(new IdentityHashMap<>());
        all.addAll(values);
        values.stream().filter(Objects::nonNull).map(Containers::members).filter(Objects::nonNull).forEach(all::addAll);
        return all;
    }

    /** Members are found again by their references, so no call may make up or copy one. */
    private static boolean keepsMembers(Identity row, MethodHandle method, List<Object> values) {
        Set<Object> known = held(values);
        Collections.addAll(known, null, "i"); // what a map lacks, and what the iterator has
        Object result = call(method, values);
        boolean givesMember = method.type().returnType() == Object.class;
        if (result != THREW && (givesMember || row.rule == Rule.MAKE || row.rule == Rule.COPY)) {
            require(givesMember ? known.contains(result) : known.containsAll(Containers.members(result)), row, values);
        }
        require(known.containsAll(held(values)), row, values);
        if (row.rule == Rule.MAKE && values.contains(null)) {
            require(result == THREW, row, values);
        }
        return result != THREW;
    }

    private static Object wrapper(Class<?> type, Object value) {
        Object made = type == org.hamcrest.Matcher.class ? Matchers.equalTo(value)
            : value instanceof Integer number ? Assertions.assertThat(number)
            : value instanceof Long number ? Assertions.assertThat(number)
            : value instanceof Boolean truth ? Assertions.assertThat(truth)
            : value == null || value instanceof String ? Assertions.assertThat((String) value) : null;
        return type.isInstance(made) ? made : null;
    }

    /** What it gives accepts just the values that equal its operand. */
    private static boolean wraps(Identity row, MethodHandle method, List<Object> values) {
        Object held = values.get(0);
        boolean rewraps = row.rule == Rule.DESCRIBE || row.operands.contains("*0");
        if (rewraps) {
            values.set(0, wrapper(method.type().parameterType(0), held));
        }
        Object made = rewraps && values.get(0) == null || held instanceof Object[] ? THREW : call(method, values);
        for (Object other : made == THREW ? List.of() : samples()) {
            boolean accepts = true;
            try {
                if (made instanceof org.hamcrest.Matcher<?> matcher) {
                    accepts = matcher.matches(other);
                } else {
                    ((org.assertj.core.api.AbstractAssert<?, ?>) made).isEqualTo(other);
                }
            } catch (AssertionError e) {
                accepts = false;
            }
            require(accepts == Objects.equals(other, held), row, Arrays.asList(held, other));
        }
        return made != THREW;
    }

    private static boolean setsOnlyItsParts(Identity row, MethodHandle method, List<Object> values) {
        boolean continues = !row.name.equals("newBuilder");
        if (continues && values.get(0) == null) {
            return false;
        }
        HttpRequest old = (continues ? (HttpRequest.Builder) values.get(0) : HttpRequest.newBuilder(ADDRESS)).build();
        Object made = call(method, values);
        if (made == THREW) {
            return false;
        }
        HttpRequest now = made instanceof HttpRequest built ? built : ((HttpRequest.Builder) made).uri(ADDRESS).build();
        Object last = row.operands.isEmpty() || values.size() < 2 ? null : values.get(values.size() - 1);
        String verb = row.operands.contains("method") ? (String) values.get(1)
            : row.operands.contains("body") ? row.operands.get(1) : old.method();
        require(now.method().equals(verb), row, values);
        Object body = row.operands.contains("body") ? last : old.bodyPublisher().orElse(null);
        require(now.bodyPublisher().orElse(null) == body, row, values);
        require(now.headers().equals(old.headers()) != row.operands.contains("name"), row, values);
        return true;
    }

    /** The first operand is symbolic, and the others too unless they are to be constants; and the other way round. */
    private static boolean matchesTerm(Identity row, MethodHandle method, List<Object> samples, boolean firstIsKnown) {
        Heap heap = new Heap(null);
        List<Term> operands = new ArrayList<>();
        List<Object> values = new ArrayList<>(samples);
        for (int i = 0; i < values.size(); i++) {
            Class<?> type = method.type().parameterType(i);
            Object value = values.get(i);
            boolean wrapped = row.operands.contains("*" + i);
            Class<?> declared = type.isPrimitive() || value == null ? type : value.getClass();
            Object onStack = type.isPrimitive() ? Values.onStack(value) : value;
            boolean known = firstIsKnown && i <= (row.operands.contains("0") || row.operands.isEmpty() ? 0 : 1);
            Term term = known || value instanceof Object[] && row.rule == Rule.FORMAT ? heap.termOf(onStack)
                : Term.of(Op.OLDER, "operand" + i).with(onStack, Type.getDescriptor(declared));
            if (wrapped || value instanceof StringBuilder && i == 0 && row.owner.endsWith("Builder")) {
                values.set(i, wrapped ? wrapper(type, value) : new StringBuilder("i"));
                if (values.get(i) == null) {
                    return false;
                }
                heap.shadow(values.get(i)).state = wrapped ? Term.apply("wrapped by ", term) : Term.concrete("i");
                term = heap.termOf(values.get(i));
            }
            operands.add(term);
        }
        boolean hasReceiver = values.size() > Type.getArgumentTypes(row.descriptor).length;
        Shortcut shortcut = hasReceiver && values.get(0) == null ? null : new Shortcuts(heap, row, operands).find();
        if (shortcut != null) {
            compare(row, heap, shortcut, call(method, values), samples);
        }
        return shortcut != null;
    }

    private static void compare(Identity row, Heap heap, Shortcut shortcut, Object result, List<Object> samples) {
        boolean holds = shortcut.facts.stream().allMatch(fact -> evaluate(fact).equals(1));
        boolean refusesNull = row.rule == Rule.BUILDER && samples.contains(null); // a constant: it always throws
        require(holds == (result != THREW) || refusesNull, row, samples);
        if (result != THREW && shortcut.facts.isEmpty()) {
            Term term = shortcut.result.apply(result);
            Object got = evaluate(term.is(Op.OWN) ? heap.shadow(result).state : term);
            Object want = term.is(Op.OWN) ? result.toString() : row.rule == Rule.BOX ? result : Values.onStack(result);
            require(Objects.equals(got, want), row, samples);
        }
    }

    private static Object evaluate(Term term) {
        if (term.is(Op.AND)) {
            return term.operands.stream().allMatch(operand -> evaluate(operand).equals(1)) ? 1 : 0;
        }
        List<Object> in = term.operands.stream().map(IdentitiesCheck::evaluate).toList();
        return switch (term.op) {
            case NOT -> in.get(0).equals(0) ? 1 : 0;
            case TEXT -> String.join("", in.stream().map(String::valueOf).toList());
            case BOX -> term.name.equals("unbox")
                ? Values.onStack(in.get(0)) : Values.boxed(in.get(0), Type.getType(term.name));
            case EQUAL -> (term.name.equals("is") ? in.get(0) == in.get(1)
                : term.name.equals("equals") ? Objects.equals(in.get(0), in.get(1))
                : ((Number) in.get(0)).longValue() == ((Number) in.get(1)).longValue()) ? 1 : 0;
            default -> term.value;
        };
    }
}
