package bddup.agent;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells production classes, glue and libraries apart, by where they were loaded from. */
final class Roles {
    enum Role { PRODUCTION, GLUE, LIBRARY }

    /** What a folder or jar holds. */
    private enum Origin { MAIN, TEST, MIXED, FOREIGN }

    // bddup passes the user's patterns as regular expressions.
    private static final Pattern API = pattern("BDDUP_API");
    private static final Pattern GLUE = pattern("BDDUP_GLUE");
    private static final String ROOT = Stream.setting("BDDUP_ROOT");

    /** Kotlin's "$$inlined" and Scala's "$$anon" classes hold the project's own code. */
    private static final Pattern GENERATED = Pattern.compile("\\$\\$(?!inlined|anon|serializer)|\\$Proxy\\d+$"
        + "|\\$(MockitoMock|ByteBuddy|HibernateProxy|auxiliary)(\\$|$)");

    private static final Map<String, Origin> ORIGINS = new ConcurrentHashMap<>();
    private static final Map<String, Role> ROLES = new ConcurrentHashMap<>();

    private static Pattern pattern(String variable) {
        String text = Stream.setting(variable);
        return text == null ? null : Pattern.compile(text);
    }

    private static boolean matches(Pattern pattern, String name) {
        return pattern != null && pattern.matcher(name.replace('/', '.')).matches();
    }

    /** A path as it is in any checkout. */
    static String fromRoot(String path) {
        return ROOT != null && path.startsWith(ROOT) ? path.substring(ROOT.length()) : path;
    }

    static boolean isApi(String name) {
        return API == null || matches(API, name);
    }

    /** Is cheap, since it runs for each class of each JVM that the build starts. */
    static boolean mayBeOwn(String name, URL location) {
        return location != null && (origin(location) != Origin.FOREIGN || matches(API, name) || matches(GLUE, name))
            && !isGenerated(name);
    }

    /** Proxies take the place of the class that they stand for. */
    static boolean isGenerated(String name) {
        return name.indexOf('$') >= 0 && GENERATED.matcher(name).find();
    }

    /** The name of a class, without the part of a proxy's that changes from run to run. */
    static String plainName(Class<?> type) {
        return type.getName().replaceFirst("\\$(\\$|Proxy|MockitoMock).*", "");
    }

    private static Origin origin(URL location) {
        Origin origin = ORIGINS.get(location.getPath());
        if (origin == null) { // computeIfAbsent would hold a lock while classes load
            origin = classify(pathOf(location));
            ORIGINS.put(location.getPath(), origin);
        }
        return origin;
    }

    static String pathOf(URL location) {
        String path;
        try {
            path = location.toURI().getSchemeSpecificPart();
        } catch (URISyntaxException e) {
            path = location.getPath();
        }
        return path.replaceFirst("^file:", "").replace("!/", "");
    }

    private static Origin classify(String path) {
        File file = new File(path);
        String parent = file.getParentFile() == null ? "" : file.getParentFile().getName();
        if (path.endsWith(".jar")) {
            // Failsafe and Gradle put a module's own jar on the class path.
            boolean built = parent.equals("target") || parent.equals("libs") && path.contains("/build/libs/");
            if (!built || ROOT == null || !file.getAbsolutePath().startsWith(ROOT)
                || file.getName().startsWith("surefire")) {
                return Origin.FOREIGN;
            }
            return path.endsWith("-tests.jar") || path.endsWith("-test-fixtures.jar") ? Origin.TEST : Origin.MAIN;
        }
        if (!file.isDirectory() || path.contains("/.gradle/") || path.contains("/buildSrc/")) {
            return Origin.FOREIGN;
        }
        String name = file.getName();
        if (name.equals("main") || name.equals("classes") && parent.equals("target")) {
            return Origin.MAIN;
        }
        return name.toLowerCase(Locale.ROOT).contains("test") || path.contains("/build/classes/")
            ? Origin.TEST : Origin.MIXED;
    }

    static Role define(String name, URL location, byte[] bytes) {
        Role role = decide(name, origin(location), bytes);
        ROLES.put(name, role);
        return role;
    }

    private static Role decide(String name, Origin origin, byte[] bytes) {
        if (matches(GLUE, name)) {
            return Role.GLUE;
        }
        if (origin == Origin.FOREIGN) {
            return matches(API, name) ? Role.PRODUCTION : Role.LIBRARY;
        }
        String constants = new String(bytes, StandardCharsets.ISO_8859_1);
        if (constants.contains("io/cucumber/java") || constants.contains("cucumber/api/java")) {
            return Role.GLUE;
        }
        if (matches(API, name)) {
            return Role.PRODUCTION;
        }
        int nested = name.indexOf('$');
        if (nested > 0 && ROLES.get(name.substring(0, nested)) == Role.GLUE) {
            return Role.GLUE;
        }
        boolean asserts = constants.contains("org/junit/") || constants.contains("org/assertj/")
            || constants.contains("org/testng/");
        return origin == Origin.TEST || origin == Origin.MIXED && asserts ? Role.GLUE : Role.PRODUCTION;
    }

    /** The role of a class that may not have loaded yet. */
    static Role of(String name, ClassLoader loader) {
        Role role = ROLES.get(name);
        if (role != null) {
            return role;
        }
        URL url = name.startsWith("java/") || name.startsWith("[") || loader == null
            ? null : loader.getResource(name + ".class");
        try {
            URL location = url == null ? null : location(url, name);
            role = mayBeOwn(name, location) ? decide(name, origin(location), read(url)) : Role.LIBRARY;
        } catch (IOException | IllegalArgumentException e) {
            role = Role.LIBRARY; // a location of a kind that no build tool makes
        }
        ROLES.put(name, role);
        return role;
    }

    /** The role that a class of the project will get, given where its file was found. */
    static Role of(String name, URL file, byte[] bytes) throws IOException {
        return decide(name, origin(location(file, name)), bytes);
    }

    /** The folder or jar in which a resource was found. */
    private static URL location(URL resource, String name) throws IOException {
        String nameParts = "[^/]*(/[^/]*){" + (name.split("/").length - 1) + "}$";
        return URI.create(resource.toString().replaceFirst(nameParts, "")).toURL();
    }

    /** The names of the project's classes that a loader can find, whether they have loaded or not. */
    static List<String> ownClasses(ClassLoader loader) {
        List<String> names = new ArrayList<>();
        try {
            for (String marker : new String[] {"", JarFile.MANIFEST_NAME}) {
                for (URL found : Collections.list(loader.getResources(marker))) {
                    URL location = location(found, marker);
                    if (API != null || origin(location) != Origin.FOREIGN) {
                        files(pathOf(location)).stream().filter(file -> file.endsWith(".class"))
                            .map(file -> file.replaceFirst(".class$", "")).filter(name -> mayBeOwn(name, location))
                            .forEach(names::add);
                    }
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new Gap.Unfollowed("the project's classes cannot be listed (" + e + ")");
        }
        return names;
    }

    /** The files in a folder or a jar. */
    private static List<String> files(String path) throws IOException {
        File root = new File(path);
        if (root.isFile()) {
            try (JarFile jar = new JarFile(root)) {
                return jar.stream().map(JarEntry::getName).collect(Collectors.toList());
            }
        }
        try (java.util.stream.Stream<java.nio.file.Path> files = Files.walk(root.toPath())) {
            return files.map(file -> root.toURI().relativize(file.toFile().toURI()).getPath())
                .collect(Collectors.toList());
        }
    }

    /** Whether a class that has loaded is the project's. */
    static boolean isOwn(String className) {
        return ROLES.getOrDefault(className.replace('.', '/'), Role.LIBRARY) != Role.LIBRARY;
    }

    /** The role of an object's class. A proxy has that of the class that it extends. */
    static Role of(Class<?> type) {
        while (type != null && isGenerated(type.getName())) {
            type = type.getSuperclass();
        }
        return type == null ? Role.LIBRARY : ROLES.getOrDefault(Classes.name(type), Role.LIBRARY);
    }

    static byte[] read(URL url) throws IOException {
        try (InputStream in = url.openStream()) {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            byte[] buffer = new byte[8192];
            for (int n; (n = in.read(buffer)) > 0;) {
                out.write(buffer, 0, n);
            }
            return out.toByteArray();
        }
    }
}
