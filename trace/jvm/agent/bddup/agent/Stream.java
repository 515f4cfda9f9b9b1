package bddup.agent;

import java.io.BufferedWriter;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Writes the event stream that docs/architecture.md describes. */
final class Stream {
    static final String DIRECTORY = setting("BDDUP_STREAM");
    static final String WORKING_DIRECTORY = new File("").getAbsolutePath();
    /** The classes that run without any probe, so that nothing tells which scenarios use them. */
    static final Set<String> BLIND = new ConcurrentSkipListSet<>();

    private static Writer out;
    private static boolean broken;

    private Stream() {}

    static String setting(String name) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? null : value;
    }

    static long now() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000_000L + now.getNano();
    }

    /** Builds a JSON object from names and values by turns, without the null values. */
    static Map<String, Object> object(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] != null) {
                map.put((String) pairs[i], pairs[i + 1]);
            }
        }
        return map;
    }

    static void problem(String text) {
        emit("ev", "problem", "text", text);
        flush();
    }

    static synchronized void emit(Object... pairs) {
        try {
            if (out == null && !broken) {
                File file = File.createTempFile("jvm-", ".ndjson", new File(DIRECTORY));
                out = new BufferedWriter(new OutputStreamWriter(new FileOutputStream(file), StandardCharsets.UTF_8));
                emit("ev", "start", "version", 2, "id", file.getName(), "pid", processId(),
                    "time", now(), "dir", WORKING_DIRECTORY);
            }
            if (!broken) {
                StringBuilder line = new StringBuilder();
                json(line, object(pairs));
                out.append(line).append('\n');
            }
        } catch (IOException e) {
            giveUp();
        }
    }

    static synchronized void flush() {
        try {
            if (out != null) {
                out.flush();
            }
        } catch (IOException e) {
            giveUp();
        }
    }

    /** Tells bddup that the stream is cut off by deleting a file, which works on a full disk. */
    private static void giveUp() {
        broken = true;
        new File(DIRECTORY, "whole").delete();
    }

    private static long processId() {
        try {
            Class<?> handle = Class.forName("java.lang.ProcessHandle");
            return (Long) handle.getMethod("pid").invoke(handle.getMethod("current").invoke(null));
        } catch (ReflectiveOperationException e) { // Java 8
            return Long.parseLong(java.lang.management.ManagementFactory.getRuntimeMXBean().getName().split("@")[0]);
        }
    }

    static void json(StringBuilder b, Object value) {
        if (value instanceof Map) {
            char separator = '{';
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                json(b.append(separator), entry.getKey());
                json(b.append(':'), entry.getValue());
                separator = ',';
            }
            b.append(separator == '{' ? "{}" : "}");
        } else if (value instanceof Iterable) {
            char separator = '[';
            for (Object item : (Iterable<?>) value) {
                json(b.append(separator), item);
                separator = ',';
            }
            b.append(separator == '[' ? "[]" : "]");
        } else if (value instanceof CharSequence) {
            quote(b, (CharSequence) value);
        } else {
            b.append(value);
        }
    }

    private static void quote(StringBuilder b, CharSequence text) {
        b.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\') {
                b.append("\\u00").append(Character.forDigit(c >> 4, 16)).append(Character.forDigit(c & 15, 16));
            } else {
                b.append(c);
            }
        }
        b.append('"');
    }
}
