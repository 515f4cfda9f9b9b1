package bddup.agent;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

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

    private Roles() {}

    private static Pattern pattern(String variable) {
        String text = Stream.setting(variable);
        return text == null ? null : Pattern.compile(text);
    }

    private static boolean matches(Pattern pattern, String name) {
        return pattern != null && pattern.matcher(name.replace('/', '.')).matches();
    }

    static boolean isApi(String name) {
        return API == null || matches(API, name);
    }

    private static URL location(ProtectionDomain domain) {
        return domain == null || domain.getCodeSource() == null ? null : domain.getCodeSource().getLocation();
    }

    /** Is cheap, since it runs for each class of each JVM that the build starts. */
    static boolean mayBeOwn(String name, ProtectionDomain domain) {
        URL location = location(domain);
        return location != null && !isGenerated(name)
            && (origin(location.getPath(), location) != Origin.FOREIGN || matches(API, name) || matches(GLUE, name));
    }

    /** Proxies take the place of the class that they stand for. */
    static boolean isGenerated(String name) {
        return name.indexOf('$') >= 0 && GENERATED.matcher(name).find();
    }

    private static Origin origin(String key, URL location) {
        Origin origin = ORIGINS.get(key);
        if (origin == null) {
            String path;
            try {
                path = location.toURI().getSchemeSpecificPart();
            } catch (URISyntaxException e) {
                path = location.getPath();
            }
            origin = classify(path.replaceFirst("^file:", "").replace("!/", ""));
            ORIGINS.put(key, origin);
        }
        return origin;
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
        return name.toLowerCase(java.util.Locale.ROOT).contains("test") || path.contains("/build/classes/")
            ? Origin.TEST : Origin.MIXED;
    }

    static Role define(String name, ProtectionDomain domain, byte[] bytes) {
        URL location = location(domain);
        Role role = decide(name, origin(location.getPath(), location), bytes);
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
        role = Role.LIBRARY;
        URL url = name.startsWith("java/") || name.startsWith("[") || loader == null
            ? null : loader.getResource(name + ".class");
        if (url != null) {
            try {
                String text = url.toString();
                URL location =
                    new java.net.URI(text.substring(0, Math.max(0, text.length() - encodedLength(text, name)))).toURL();
                Origin origin = origin(location.getPath(), location);
                if (origin != Origin.FOREIGN || matches(API, name) || matches(GLUE, name)) {
                    role = decide(name, origin, read(url));
                }
            } catch (IOException | URISyntaxException | IllegalArgumentException e) {
                role = Role.LIBRARY; // a location of a kind that no build tool makes
            }
        }
        ROLES.put(name, role);
        return role;
    }

    /** The length of the end of a URL that names a class within its folder or jar. */
    private static int encodedLength(String url, String name) {
        int at = url.length();
        for (int i = name.split("/").length; i > 0; i--) {
            at = url.lastIndexOf('/', at - 1);
        }
        return url.length() - at - 1;
    }

    /** The role of an object's class. A proxy has that of the class that it extends. */
    static Role of(Class<?> type) {
        while (type != null && isGenerated(type.getName())) {
            type = type.getSuperclass();
        }
        Role role = type == null ? null : ROLES.get(type.getName().replace('.', '/'));
        return role == null ? Role.LIBRARY : role;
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
