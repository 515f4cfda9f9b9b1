package bddup.agent;

import bddup.Json;
import java.io.BufferedWriter;
import java.io.File;
import java.io.FileWriter;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;

/** Writes the event stream that docs/architecture.md describes. */
final class Stream {
    static final String DIRECTORY = setting("BDDUP_STREAM");
    static final String WORKING_DIRECTORY = new File("").getAbsolutePath();
    /** The classes that run without any probe, so that nothing tells which scenarios use them. */
    static final Set<String> UNPROBED = new ConcurrentSkipListSet<>();

    private static Writer out;
    private static boolean broken;

    static String setting(String name) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? null : value;
    }

    static String read(String file) throws IOException {
        return new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8);
    }

    static long now() {
        Instant now = Instant.now();
        return now.getEpochSecond() * 1_000_000_000L + now.getNano();
    }

    static void problem(String text) {
        emit("ev", "problem", "text", text);
        flush();
    }

    static synchronized void emit(Object... pairs) {
        try {
            if (out == null && !broken) {
                File file = File.createTempFile("jvm-", ".ndjson", new File(DIRECTORY));
                out = new BufferedWriter(new FileWriter(file));
                emit("ev", "start", "version", 2, "id", file.getName(), "pid", processId(),
                    "time", now(), "dir", WORKING_DIRECTORY);
            }
            if (!broken) {
                out.append(Json.write(Json.object(pairs))).append('\n');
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
}
