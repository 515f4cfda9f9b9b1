package bddup.agent;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The switch that code with mutants asks, on any thread. A mutant's name is a constant of its class, so the JVM has
 * interned it, and a class needs no catalogue.
 */
public final class Mutants {
    /** The folder that bddup has prepared for the mutator, or null if it wants no mutants. */
    static final String FOLDER = Stream.setting("BDDUP_MUTATOR");
    static final boolean BUILT_IN = FOLDER != null;

    private static final String REACHED = Stream.setting("BDDUP_REACHED");

    /** Each scenario has its own, so that a thread which lags cannot write an old count over a new one. */
    private static final class Counter {
        final long limit;
        long hits;

        Counter(long limit) {
            this.limit = limit > 0 ? limit : Long.MAX_VALUE;
        }
    }

    private static volatile Counter counter = new Counter(0);
    private static volatile String active;
    /** Those that are in the file of reached mutants, or null if none are to be noted. */
    private static volatile Set<String> noted;

    static {
        startJob(Stream.setting("BDDUP_MUTANT"), true);
    }

    private Mutants() {}

    /** Switches one mutant on, or none. With reach, all that are reached from now on are noted anew. */
    static void startJob(String mutant, boolean reach) {
        active = mutant == null ? null : mutant.intern();
        noted = reach && REACHED != null ? ConcurrentHashMap.newKeySet() : null;
    }

    /** Starts to count hits. Past the limit, unless that is 0, each one throws. */
    static void startScenario(long limit) {
        counter = new Counter(limit);
    }

    /** Whether the scenario has passed its limit. It has then failed, even if something caught the error. */
    static boolean isEndless() {
        Counter now = counter;
        return now.hits > now.limit;
    }

    /** Lifts the limit, and returns the scenario's hits. */
    static long endScenario() {
        long hits = counter.hits;
        startScenario(0);
        return hits;
    }

    /** Counts a question to the switch, or a turn of a loop. */
    public static void hit() {
        Counter now = counter;
        if (++now.hits > now.limit) {
            throw new Error("bddup has ended what seems to be an endless loop");
        }
    }

    public static boolean isOn(String name) {
        return isOnIf(true, name);
    }

    /** Asks for a mutant that moves the boundary of a comparison. */
    public static boolean isOnIfEqual(int left, int right, String name) {
        return isOnIf(left == right, name);
    }

    /** Asks for a mutant that replaces a result. */
    public static boolean isOnIfOther(int result, int replacement, String name) {
        return isOnIf(result != replacement, name);
    }

    public static boolean isOnIfOther(long result, long replacement, String name) {
        return isOnIf(result != replacement, name);
    }

    public static boolean isOnIfOther(float result, float replacement, String name) {
        return isOnIf(Float.compare(result, replacement) != 0, name);
    }

    public static boolean isOnIfOther(double result, double replacement, String name) {
        return isOnIf(Double.compare(result, replacement) != 0, name);
    }

    public static boolean isOnIfOther(Object result, Object replacement, String name) {
        return isOnIf(result != replacement, name);
    }

    /** A mutant is reached only where it would change something, which spares the runs that could not kill it. */
    @SuppressWarnings("PMD.UseEqualsToCompareStrings") // both are interned, and this runs very often
    private static boolean isOnIf(boolean changes, String name) {
        hit();
        Set<String> known = noted;
        if (changes && known != null && !known.contains(name)) {
            note(known, name);
        }
        return changes && name == active;
    }

    private static synchronized void note(Set<String> known, String name) {
        try (OutputStream out = new FileOutputStream(REACHED, true)) {
            out.write((name + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            Stream.problem("the agent cannot note which mutants are reached: " + e);
        }
        known.add(name);
    }
}
