package bddup.agent;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Says what a call into a library can do. */
final class Library {
    enum Kind {
        /** Computes from its operands, and changes nothing but them. */
        PURE,
        /** Logs or locks: no scenario is about it. */
        SILENT,
        /** Reads a clock, or makes up a name or a number. */
        CHANCE,
        ASSERTION,
        READS_FILE,
        WRITES_FILE,
        REQUEST,
        PROCESS,
        DATABASE,
        /** Changes something else, by its operands alone. */
        EFFECT,
        /** The project's own, or a way out that the probe cannot follow. */
        UNKNOWN;

        boolean isEvent() {
            return compareTo(READS_FILE) >= 0;
        }
    }

    private static final class Rule {
        final Kind kind;
        final Pattern pattern;

        Rule(Kind kind, String... alternatives) {
            this.kind = kind;
            this.pattern = Pattern.compile(String.join("|", alternatives));
        }
    }

    /** The first rule that matches "package/Class.method" decides. */
    private static final Rule[] RULES = {
        new Rule(Kind.SILENT, "org/slf4j/.*", "java/util/logging/.*", "org/apache/(logging|log4j|commons/logging)/.*", "java/io/PrintStream\\.(print.*|flush)",
            "java/util/concurrent/locks/.*", "kotlin/jvm/internal/Intrinsics\\.check.*", "io/cucumber/java8?/Scenario\\.(log|attach|write|embed)",
            "java/lang/Throwable\\.printStackTrace", "io/micrometer/.*", "java/lang/Object\\.<init>", "io/cucumber/java8/.*\\.[A-Z].*"),
        new Rule(Kind.CHANCE, "java/time/\\w+\\.now", "java/lang/System\\.(currentTimeMillis|nanoTime)", "java/util/UUID\\.randomUUID",
            "java/(util|security)/\\w*Random\\.next.*", "java/util/concurrent/ThreadLocalRandom\\.next.*", "java/lang/Math\\.random",
            "java/nio/file/Files\\.createTemp.*", "java/io/File\\.createTempFile", "java/time/Clock\\.(instant|millis)",
            "java/util/Calendar\\.getInstance", "org/apache/commons/lang3?/Random.*"),
        new Rule(Kind.ASSERTION, "(org/junit/(jupiter/api/)?|junit/framework/|org/testng/|kotlin/test/)(Assert|TestCase)\\w*\\..*",
            "org/hamcrest/MatcherAssert\\..*", "org/skyscreamer/jsonassert/JSONAssert\\..*",
            "(org/assertj|com/google/common/truth)/.*\\.(is|has|contains|does|starts|ends|matches|satisf|any(M|S)|all(M|S)|none|fail|should|are|have|exists|returns|with(Message|Cause)|assertAll).*",
            "io/restassured/response/Validatable.*\\.(status|body|header|content|cookie|time|spec).*", ".*/ResultActions\\.andExpect.*",
            "org/springframework/test/web/reactive/server/.*\\.(is|exists|value|json$|doesNot).*"),
        new Rule(Kind.READS_FILE, "java/nio/file/Files\\.(read.*|exists|notExists|is.*|size|list|lines|walk|find|get.*|newBufferedReader|newInputStream)",
            "java/io/File\\.(exists|is(File|Directory)|length|list.*|can.*|lastModified)", "java/io/File(InputStream|Reader)\\.<init>"),
        new Rule(Kind.WRITES_FILE, "java/nio/file/Files\\..*", "java/io/File\\.(delete.*|mkdirs?|create.*|rename.*|set.*)",
            "java/io/(File(OutputStream|Writer)|RandomAccessFile)\\..*"),
        new Rule(Kind.REQUEST, "java/net/http/HttpClient\\.send", "javax?/net/(ssl/)?\\w*URLConnection\\.(get(?!Output).*|connect)", "java/net/URL\\.openStream",
            "okhttp3/Call\\.execute", "org/apache/(hc|http)/.*Client\\.execute.*", ".*/MockMvc\\.perform",
            "org/springframework/.*(RestTemplate|RestOperations)\\.(exchange|execute|\\w+For\\w+|put|delete)",
            "org/springframework/.*(WebTestClient|RestClient).*\\.(exchange|retrieve)", "io/restassured/(RestAssured|specification/Request\\w+)\\.(get|post|put|patch|delete|head|options|request)"),
        new Rule(Kind.PROCESS, "java/lang/ProcessBuilder\\.start", "java/lang/Runtime\\.exec", "java/lang/Process\\.(waitFor|destroy.*|isAlive)"),
        new Rule(Kind.DATABASE, "java/sql/\\w*Statement\\.execute.*", "java/sql/Connection\\.(commit|rollback|set.*)", "java/sql/DriverManager\\..*",
            "javax/sql/DataSource\\.getConnection", "org/springframework/jdbc/core/.*Template\\.(query|update|execute|batch).*"),
        new Rule(Kind.EFFECT, "org/mockito/.*", "java/lang/Thread\\.sleep", "java/util/concurrent/TimeUnit\\.sleep", "java/lang/System\\.(setProperty|clearProperty|set(Out|Err|In)|exit)",
            "com/sun/net/httpserver/Http(s?Server|Context)\\.(?!getAddress).*", "com/sun/net/httpserver/HttpExchange\\.(send.*|close)",
            "reactor/test/.*\\.verify.*", "reactor/core/.*\\.(block.*|subscribe)", "java/lang/reflect/(Method\\.invoke|Constructor\\.newInstance|Field\\.[gs]et)",
            "java/util/concurrent/(\\w*Future\\.(get|join)|CountDownLatch\\..*)"),
        new Rule(Kind.UNKNOWN, "java/net/(Server|Datagram)?Socket\\..*", "java/nio/channels/.*", "java/lang/Thread\\.start", "java/util/Timer\\..*",
            "java/net/http/(HttpClient\\.sendAsync|WebSocket.*)", "okhttp3/Call\\.enqueue", "java/util/concurrent/(\\w*Executor\\w*\\..*|\\w+\\.\\w+Async)", "java/(rmi|awt)/.*"),
        new Rule(Kind.PURE, "\\[.*", "java/.*", "javax/(crypto|xml)/.*", "org/w3c/.*", "com/sun/net/httpserver/.*", "kotlin/(?!io/|concurrent/).*", "(io/)?cucumber/.*", "org/hamcrest/.*",
            "org/assertj/.*", "com/google/(common|gson)/.*", "com/fasterxml/jackson/.*", "tools/jackson/.*", "org/json/.*", "com/jayway/jsonpath/.*",
            "org/apache/commons/(lang3?|collections4?|text|codec)/.*", "okhttp3/.*", "org/apache/(hc|http)/.*", "io/restassured/.*", "reactor/.*", "org/yaml/.*",
            "org/springframework/(http|util|mock/web|test/web|web/client|web/util|boot/test/web)/.*"),
    };

    private static final Pattern CHANGES = Pattern.compile("(add|put|remove|clear|set|append|insert|delete|replace|compute|merge|retain|push|pop|poll|offer|take|drain"
        + "|sort|reverse|shuffle|fill|swap|rotate|increment|decrement|getAnd|compareAnd|update|accumulate|write|print|arraycopy|register|configure|enable|disable).*");
    private static final Pattern CONTAINER = Pattern.compile("java/util/(concurrent/(atomic/)?)?(\\w*(Map|List|Set|Queue|Deque|Collection|Iterator)|Collections|Arrays|Map\\$Entry"
        + "|Stack|Vector|Hashtable|Properties|Atomic\\w+|\\w+Adder)|java/lang/(Iterable|StringBu\\w+|ThreadLocal|System)");
    private static final Map<String, Kind> KINDS = new ConcurrentHashMap<>();

    private Library() {}

    static Kind classify(String owner, String name) {
        String key = owner + "." + name;
        Kind kind = KINDS.get(key);
        for (int i = 0; kind == null; i++) {
            if (i == RULES.length || RULES[i].pattern.matcher(key).matches()) {
                kind = i == RULES.length ? Kind.UNKNOWN : RULES[i].kind;
                KINDS.put(key, kind);
            }
        }
        return kind;
    }

    /** Whether an effect in production code leaves no state behind. */
    static boolean isHarmless(String owner, String name) {
        return name.equals("sleep") || owner.endsWith("/HttpExchange") || owner.endsWith("Future");
    }

    static boolean isContainer(String owner) {
        return owner.startsWith("java/") && CONTAINER.matcher(owner).matches();
    }

    /** Whether a method changes its receiver or, if it is static, its first argument. */
    static boolean changes(String owner, String name) {
        return CHANGES.matcher(name).matches() && !owner.equals("java/lang/String") && !owner.startsWith("java/math/");
    }

    /** Whether a method touches only the entry that its first argument names. */
    static boolean isKeyed(String owner, String name) {
        return owner.endsWith("Map") && name.matches("get|getOrDefault|containsKey|put|putIfAbsent|remove|replace|merge|compute.*")
            || owner.endsWith("Set") && name.matches("add|contains|remove");
    }
}
