package bddup.agent;

import bddup.Json;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Tells bddup how to start a JVM like this one without the build tool: with its options, class path, environment and
 * properties, and with a Launcher in place of Surefire or Gradle's worker. The rewritten test frameworks call the
 * public methods. None of them throws.
 */
public final class Replay {
    static final boolean WANTED = Stream.setting("BDDUP_KEEP") != null;

    /** A JVM that ends sooner than this is faster without the optimising compiler and the concurrent collector. */
    private static final long SHORT_MILLIS = 20_000;
    private static final long STARTED = System.currentTimeMillis();
    private static final Map<Object, Object> FIRST_PROPERTIES = new HashMap<>(System.getProperties());
    /** The runs of a framework in which scenarios came, as Launcher reads them. */
    private static final Set<Object> RUNS = new LinkedHashSet<>();

    /** Those that the build tool has set. */
    private static volatile Map<Object, Object> properties;
    private static boolean assertions;
    private static Object builder;
    /** The outermost run that is going on, how deep it lies in others, and how deep those nest by now. */
    private static Object run;
    private static int runDepth;
    private static int depth;
    private static File file;

    private Replay() {}

    /** Notes them once, before any of the project's code or the test framework could change them. */
    static void noteProperties() {
        if (properties != null) {
            return;
        }
        Map<Object, Object> changed = new HashMap<>(System.getProperties());
        changed.entrySet().removeAll(FIRST_PROPERTIES.entrySet());
        changed.put("java.class.path", System.getProperty("java.class.path"));
        properties = changed;
    }

    public static synchronized void buildRequest(Object[] arguments) {
        builder = arguments[0];
    }

    public static synchronized void enterPlatform(Object[] arguments) {
        enter(() -> {
            List<Object> classes = new ArrayList<>();
            for (Object selector : (Collection<?>) Cucumber.get(builder, "selectors")) {
                if (!selector.getClass().getSimpleName().equals("ClassSelector")) {
                    return null;
                }
                classes.add(Cucumber.get(selector, "getClassName"));
            }
            return Json.object("classes", classes, "parameters", Cucumber.get(builder, "configurationParameters"));
        });
    }

    public static synchronized void enterJUnit(Object[] arguments) {
        enter(() -> {
            Class<?> type = (Class<?>) Cucumber.get(arguments[0], "getTestClass", "getJavaClass");
            return type == null ? null : Json.object("class", type.getName());
        });
    }

    public static synchronized void enterTestNg(Object[] arguments) {
        enter(() -> {
            List<Object> suites = new ArrayList<>();
            for (Object suite : (Collection<?>) Cucumber.get(arguments[0], "m_suites")) {
                suites.add(suite.getClass().getMethod("toXml").invoke(suite));
            }
            return Json.object("suites", suites);
        });
    }

    private interface Description {
        Object get() throws ReflectiveOperationException;
    }

    private static void enter(Description description) {
        depth++;
        noteProperties();
        try {
            if (run == null) {
                run = description.get();
                runDepth = depth;
            }
        } catch (ReflectiveOperationException | RuntimeException e) {
            run = null; // bddup runs the build for the scenarios that a Launcher misses
        }
    }

    /** Notes that Cucumber has come to a scenario. */
    static synchronized void scenario(Class<?> runner) {
        if (run != null && runner.getClassLoader() == ClassLoader.getSystemClassLoader()) {
            RUNS.add(run);
            assertions = Replay.class.desiredAssertionStatus(); // Surefire turns them on for the whole loader
        }
    }

    public static synchronized void leave() {
        if (depth-- != runDepth || run == null) {
            return;
        }
        boolean hadScenarios = RUNS.contains(run);
        run = null;
        try {
            if (hadScenarios && System.getProperty("jdk.module.path") == null) {
                announce();
            }
        } catch (IOException | RuntimeException | LinkageError e) {
            return; // without a replay line, bddup runs the build again
        }
    }

    private static void announce() throws IOException {
        if (file == null) {
            file = File.createTempFile("replay-", ".json", new File(Stream.DIRECTORY));
        }
        Map<String, Object> content = Json.object("runs", RUNS, "properties", properties, "assertions", assertions,
            "started", STARTED, "loaded", Preloader.noted());
        Files.write(file.toPath(), Json.write(content).getBytes(StandardCharsets.US_ASCII));
        List<String> command = options();
        command.add(0, new File(System.getProperty("java.home"), "bin/java").getPath());
        Collections.addAll(command, "-cp", writeClassPath(), Launcher.class.getName(), file.getPath());
        List<String> environment = new ArrayList<>();
        System.getenv().forEach((name, value) -> environment.add(name + "=" + value));
        environment.removeIf(entry -> entry.contains("\uFFFD")); // it is inherited as it was before Java decoded it
        Stream.emit("ev", "replay", "command", command, "env", environment);
        Stream.flush();
    }

    private static List<String> options() {
        List<String> options = new ArrayList<>(ManagementFactory.getRuntimeMXBean().getInputArguments());
        // The variables will attach their agents again, and Gradle's security manager waits for input from Gradle.
        String inherited = System.getenv("JAVA_TOOL_OPTIONS") + System.getenv("JDK_JAVA_OPTIONS")
            + System.getenv("_JAVA_OPTIONS");
        options.removeIf(option -> option.matches("-(javaagent|agentlib|agentpath):.*") && inherited.contains(option)
            || option.startsWith("-Djava.security.manager=") && option.contains("org.gradle."));
        // Nobody reads the coverage of a mutant, and JaCoCo rewrites each class of each library.
        options.removeIf(option -> Mutants.BUILT_IN && option.matches("-javaagent:[^=]*jacoco[^=/]*\\.jar(=.*)?"));
        if (System.currentTimeMillis() - STARTED < SHORT_MILLIS) {
            options.add(0, "-XX:TieredStopAtLevel=1");
            if (options.stream().noneMatch(option -> option.matches("-XX:(.Use\\w+GC|Flags=.*)"))) {
                options.add(0, "-XX:+UseSerialGC"); // a JVM that is given two collectors does not start
            }
        }
        return options;
    }

    /** Puts the class path into a jar, since it may be too long for a command. */
    private static String writeClassPath() throws IOException {
        Set<String> entries = new LinkedHashSet<>();
        for (Object path : new Object[] {FIRST_PROPERTIES.get("java.class.path"), properties.get("java.class.path")}) {
            for (String entry : path.toString().split(File.pathSeparator)) {
                entries.addAll(urls(new File(entry)));
            }
        }
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", entries));
        File jar = new File(file + ".jar");
        new JarOutputStream(Files.newOutputStream(jar.toPath()), manifest).close();
        return jar.getPath();
    }

    /** Surefire's own jar only lists others, and is gone after the build. */
    private static List<String> urls(File entry) throws IOException {
        if (!entry.getName().startsWith("surefirebooter")) {
            return Collections.singletonList(entry.toURI().toASCIIString());
        }
        List<String> urls = new ArrayList<>();
        try (JarFile jar = new JarFile(entry)) {
            for (String url : jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH).split(" +")) {
                urls.add(entry.toURI().resolve(url).toASCIIString());
            }
        }
        return urls;
    }
}
