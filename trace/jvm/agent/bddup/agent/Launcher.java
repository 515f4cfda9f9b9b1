package bddup.agent;

import bddup.Json;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Runs the test classes that Replay has noted, in place of Surefire or Gradle's worker. It writes no report. */
public final class Launcher {
    private static final String PLATFORM = "org.junit.platform.";

    /** Set if this JVM was started so. */
    static boolean running;

    private Launcher() {}

    /** Takes the file that Replay has written. */
    @SuppressWarnings("PMD.DoNotTerminateVM") // the suite may leave threads running
    public static void main(String[] arguments) {
        int status = 0;
        try {
            launch(Json.map(Json.read(Stream.read(arguments[0]))));
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
            System.err.println("bddup cannot run the suite without its build: " + e);
            status = 1;
        }
        System.exit(status);
    }

    private static void launch(Map<String, Object> replay) throws IOException, ReflectiveOperationException {
        running = true;
        Json.map(replay.get("properties")).forEach((name, value) -> System.setProperty(name, value.toString()));
        ClassLoader.getSystemClassLoader().setDefaultAssertionStatus((Boolean) replay.get("assertions"));
        new Preloader(Json.list(replay.get("loaded"))).start();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            // The build would copy its resources again. A mutant has a copy of the project to itself.
            if (!Mutants.BUILT_IN && new File(entry).isDirectory()) {
                requireUnchanged(new File(entry), (Long) replay.get("started"));
            }
        }
        for (Object each : Json.list(replay.get("runs"))) {
            Map<String, Object> run = Json.map(each);
            if (run.containsKey("classes")) {
                runPlatform(Json.list(run.get("classes")), Json.map(run.get("parameters")));
            } else if (run.containsKey("suites")) {
                runTestNg(Json.list(run.get("suites")));
            } else {
                runJUnit((String) run.get("class"));
            }
        }
    }

    private static void requireUnchanged(File file, long since) throws IOException {
        if (file.lastModified() > since) {
            throw new IOException("it has changed " + file);
        }
        File[] children = file.listFiles();
        for (File child : children == null ? new File[0] : children) {
            requireUnchanged(child, since);
        }
    }

    private static void runPlatform(List<Object> classes, Map<String, Object> parameters)
        throws ReflectiveOperationException {
        List<Object> selectors = new ArrayList<>();
        for (Object name : classes) {
            if (!UnitTests.leavesOut(name.toString().replace('.', '/'))) {
                selectors.add(Class.forName(PLATFORM + "engine.discovery.DiscoverySelectors")
                    .getMethod("selectClass", String.class).invoke(null, name));
            }
        }
        Class<?> builders = Class.forName(PLATFORM + "launcher.core.LauncherDiscoveryRequestBuilder");
        Object builder = builders.getMethod("request").invoke(null);
        builders.getMethod("selectors", List.class).invoke(builder, selectors);
        builders.getMethod("configurationParameters", Map.class).invoke(builder, parameters);
        Object launcher = Class.forName(PLATFORM + "launcher.core.LauncherFactory").getMethod("create").invoke(null);
        Object listeners = Array.newInstance(Class.forName(PLATFORM + "launcher.TestExecutionListener"), 0);
        Class.forName(PLATFORM + "launcher.Launcher")
            .getMethod("execute", Class.forName(PLATFORM + "launcher.LauncherDiscoveryRequest"), listeners.getClass())
            .invoke(launcher, builders.getMethod("build").invoke(builder), listeners);
    }

    private static void runJUnit(String name) throws ReflectiveOperationException {
        Class<?>[] classes = {Class.forName(name, false, ClassLoader.getSystemClassLoader())};
        Class.forName("org.junit.runner.JUnitCore").getMethod("runClasses", Class[].class)
            .invoke(null, (Object) classes);
    }

    private static void runTestNg(List<Object> suites) throws IOException, ReflectiveOperationException {
        List<String> arguments = new ArrayList<>(Arrays.asList("-usedefaultlisteners", "false"));
        for (Object suite : suites) {
            java.nio.file.Path file = Files.createTempFile(Paths.get(Stream.DIRECTORY), "suite-", ".xml");
            arguments.add(Files.write(file, suite.toString().getBytes(StandardCharsets.UTF_8)).toString());
        }
        Class.forName("org.testng.TestNG")
            .getMethod("privateMain", String[].class, Class.forName("org.testng.ITestListener"))
            .invoke(null, arguments.toArray(new String[0]), null);
    }
}
