package bddup.agent;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Reads Cucumber's objects by reflection, since their types differ from version to version. */
final class Cucumber {
    static final String ADVICE = "it knows 1.2 and 5 to 8. Use one of those, upgrade bddup, or use --mode static";

    private static final Pattern PACKAGES = Pattern.compile("(io\\.)?cucumber\\.");
    private static final List<String> STATUSES =
        Arrays.asList("passed", "pending", "undefined", "ambiguous", "skipped");
    private static final Map<String, String> CONTENTS = new ConcurrentHashMap<>();
    private static final ClassValue<Map<String, Optional<AccessibleObject>>> MEMBERS =
        new ClassValue<Map<String, Optional<AccessibleObject>>>() {
            @Override
            protected Map<String, Optional<AccessibleObject>> computeValue(Class<?> type) {
                return new ConcurrentHashMap<>();
            }
        };

    private final Object[] arguments;
    /** Set for Cucumber 1.2, where the scenario runs itself. */
    final boolean old;
    private final Object scenario;

    /** Takes the receiver and the arguments of the method that runs a scenario. */
    Cucumber(Object[] arguments) {
        this.arguments = arguments;
        this.old = arguments.length > 2;
        this.scenario = old ? get(arguments[0], "getGherkinModel") : arguments[1];
    }

    /** Follows getters, or fields where the name has no "get". It gives null where one is missing. */
    static Object get(Object object, String... path) {
        for (int i = 0; i < path.length && object != null; i++) {
            object = member(object, path[i]);
        }
        return object;
    }

    private static Object member(Object object, String name) {
        Map<String, Optional<AccessibleObject>> known = MEMBERS.get(object.getClass());
        AccessibleObject member = known.computeIfAbsent(name, key -> find(object.getClass(), key)).orElse(null);
        Hooks.routine(true);
        try {
            return member instanceof Method ? ((Method) member).invoke(object)
                : member == null ? null : ((Field) member).get(object);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        } finally {
            Hooks.routine(false);
        }
    }

    private static Optional<AccessibleObject> find(Class<?> owner, String name) {
        boolean isMethod = name.startsWith("get") || name.equals("cells") || name.equals("pluginClass");
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            try {
                AccessibleObject member = isMethod ? type.getDeclaredMethod(name) : type.getDeclaredField(name);
                member.setAccessible(true);
                return Optional.of(member);
            } catch (NoSuchFieldException | NoSuchMethodException e) {
                continue;
            }
        }
        return Optional.empty();
    }

    private static Collection<?> list(Object value) {
        return value instanceof Collection ? (Collection<?>) value : Collections.emptyList();
    }

    /** The glue that serves it, which tells two suites in one JVM apart. */
    String suite() {
        Object options = old ? get(arguments[3], "runtimeOptions") : get(arguments[0], "runnerOptions");
        Object request = get(options, "getGlueDiscoveryRequest");
        if (request == null) {
            return get(options, "getGlue").toString();
        }
        List<Object> glue = new ArrayList<>();
        for (Object selector : (Collection<?>) get(request, "selectors")) {
            glue.add((get(selector, "uri") != null ? get(selector, "uri") : get(selector, "name")).toString());
        }
        for (Object filter : list(get(request, "filters"))) {
            glue.add(filter.getClass().getSimpleName() + get(filter, "patterns"));
        }
        return glue.toString();
    }

    private Object source() {
        return old ? get(arguments[0], "cucumberFeature", "getPath") : get(scenario, "getUri");
    }

    /** The SHA-256 sum of the feature file that ran, or null if it cannot be read. */
    String content() {
        return CONTENTS.computeIfAbsent(source().toString(), key -> {
            try {
                File file = new File(uri());
                URL url = key.startsWith("classpath:") || !file.isFile()
                    ? Thread.currentThread().getContextClassLoader().getResource(uri().replaceFirst("^/", ""))
                    : file.toURI().toURL();
                return url == null ? null : Values.sum(Roles.read(url));
            } catch (IOException e) {
                return null;
            }
        });
    }

    /** The classes on the stack between the method that has called a hook and Cucumber's own code. */
    static List<String> callers() {
        List<String> names = new ArrayList<>();
        if (Activity.WORKER.get().routine) {
            return names;
        }
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String name = frame.getClassName();
            if (!names.isEmpty() && PACKAGES.matcher(name).lookingAt() && !Roles.isOwn(name)) {
                break;
            } else if (!name.startsWith("bddup.")) {
                names.add(name);
            }
        }
        return names.subList(1, names.size());
    }

    /** Names the hook that is about to run. */
    static String hook(Object match) {
        Object method = get(match, "method");
        return (method != null ? method : get(match, "getCodeLocation")).toString();
    }

    /** A digest of a table or a doc string that Cucumber has given to a step, or null for any other object. */
    static String partsOf(Object value) {
        String type = value.getClass().getName();
        if (type.equals("io.cucumber.docstring.DocString")) {
            return Values.digest((String) get(value, "getContent"), String.valueOf(get(value, "getContentType")));
        }
        boolean isTable = type.equals("io.cucumber.datatable.DataTable") || type.equals("cucumber.api.DataTable");
        return isTable ? digest(list(get(value, "raw"))) : null;
    }

    private static String digest(Collection<?> rows) {
        List<String> cells = new ArrayList<>();
        for (Object row : rows) {
            list(row instanceof Collection ? row : get(row, "getCells"))
                .forEach(cell -> cells.add(cell == null ? "" : "|" + cell));
            cells.add("end of row");
        }
        return Values.digest(cells);
    }

    String uri() {
        Object uri = source();
        String path = uri instanceof URI ? ((URI) uri).getSchemeSpecificPart() : uri.toString();
        return uri instanceof URI && path.startsWith("///") ? path.substring(2) : path;
    }

    int line() {
        return (Integer) (old ? get(scenario, "getLine") : get(scenario, "getLocation", "getLine"));
    }

    String name() {
        return (String) get(scenario, "getName");
    }

    String language() {
        return (String) (old ? get(arguments[0], "cucumberFeature", "getI18n", "getIsoCode")
            : get(scenario, "getLanguage"));
    }

    List<Object> tags() {
        List<Object> tags = new ArrayList<>(list(get(arguments[0], "cucumberFeature", "getGherkinFeature", "getTags")));
        tags.addAll(list(get(scenario, "getTags")));
        tags.replaceAll(tag -> old ? get(tag, "getName") : tag);
        return tags;
    }

    /** Describes the step that a match of a step definition is about to run. */
    Segment step(Object match) {
        Object step = get(match, "step");
        int line = (Integer) get(step, "getLine");
        boolean background = old ? list(get(arguments[0], "cucumberBackground", "getSteps")).contains(step)
            : line < (Integer) get(scenario, "getScenarioLocation", "getLine");
        Segment segment = new Segment(background ? "background" : "own");
        Object keyword = get(step, "getKeyword");
        segment.line = line;
        segment.keyword = String.valueOf(keyword != null ? keyword : get(step, "getKeyWord")).trim();
        segment.text = (String) get(step, old ? "getName" : "getText");
        segment.argument = argument(step);
        segment.definition = Values.digest(String.valueOf(get(match, "stepDefinition", "getPattern")), segment.text,
            String.valueOf(segment.argument));
        return segment;
    }

    /** Cucumber 8 lets a step have both a table and a doc string. */
    private String argument(Object step) {
        Object all = get(step, "getArguments");
        List<String> parts = new ArrayList<>();
        Object one = get(step, old ? "getDocString" : "getArgument");
        for (Object each : all != null ? list(all) : Collections.singleton(one)) {
            Object content = get(each, old ? "getValue" : "getContent");
            Collection<?> rows = list(old ? get(step, "getRows") : get(each, "cells"));
            if (content != null) {
                Collections.addAll(parts, String.valueOf(get(each, "getContentType")), content.toString());
            } else if (!rows.isEmpty()) {
                parts.add(digest(rows));
            } else if (each != null) {
                throw new IllegalStateException("a step has an argument of " + each.getClass());
            }
        }
        return parts.isEmpty() ? null : Values.digest(parts);
    }

    /** The status in the arguments of a hook on results, in the stream's words. */
    static String status(Object[] arguments) {
        for (Object argument : arguments) {
            if (argument != null && argument.getClass().getSimpleName().equals("Result")) {
                String status = String.valueOf(get(argument, "getStatus")).toLowerCase(Locale.ROOT);
                return STATUSES.contains(status) ? status : "failed";
            }
        }
        return "failed";
    }

    /** Runs this scenario with the runner of another, which is the one that belongs to this thread. */
    void runWith(Cucumber other) throws ReflectiveOperationException {
        Object receiver = old ? arguments[0] : other.arguments[0];
        for (Class<?> type = receiver.getClass(); type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(old ? "run" : "runPickle")
                    && method.getParameterCount() == arguments.length - 1) {
                    // JUnit's reporter for Cucumber 1.2 insists on the order that it planned.
                    Class<?>[] types = method.getParameterTypes();
                    method.setAccessible(true);
                    method.invoke(receiver, !old ? new Object[] {scenario}
                        : new Object[] {ignoring(types[0]), ignoring(types[1]), other.arguments[3]});
                    return;
                }
            }
        }
    }

    private static Object ignoring(Class<?> listener) {
        return Proxy.newProxyInstance(listener.getClassLoader(), new Class<?>[] {listener},
            (proxy, method, values) -> null);
    }
}
