package bddup.agent;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Collects which methods each scenario enters, on any thread, and which run outside the scenarios. An initialiser
 * counts as both. A unit test counts as neither, unless it may leave something in a variable that a scenario uses.
 * Activity's lock guards all of it.
 */
final class Usage {
    /** Marks the blocks in TAKEN, which have run since the last change of who is at work. */
    private static final boolean[] NOTED = new boolean[Activity.SEEN.length];
    private static final List<Integer> TAKEN = new ArrayList<>();

    private static final Set<Integer> OF_SCENARIO = new TreeSet<>();
    private static final Set<Integer> BETWEEN = new TreeSet<>();
    private static final Set<Integer> OF_TESTS = new HashSet<>();
    private static final Set<String> LEFT_BY_TESTS = new HashSet<>();
    /** The classes that have loaded since the last scenario ended. */
    private static final List<String> LOADED = new ArrayList<>();

    /** Null in a rerun, since the run before it has sent them. */
    private static Outlines outlines;
    private static boolean inScenario;
    private static boolean hasOwnCode;
    private static int initialisers;
    private static int tests;

    static void note(int block) {
        if (!NOTED[block]) {
            synchronized (Activity.class) {
                NOTED[block] = true;
                TAKEN.add(block);
            }
        }
    }

    static void loaded(String name) {
        synchronized (Activity.class) {
            hasOwnCode = true;
            LOADED.add(name);
        }
    }

    /** Gives the blocks so far to those who are at work. */
    private static void settle() {
        for (int block : TAKEN) {
            NOTED[block] = false;
            Integer method = Activity.methodOf(block);
            if (inScenario) {
                OF_SCENARIO.add(method);
            }
            if (initialisers > 0 || !inScenario) {
                (initialisers > 0 || tests == 0 ? BETWEEN : OF_TESTS).add(method);
            }
        }
        TAKEN.clear();
        Activity.watchAgain();
    }

    /** Counts the initialisers that are running. */
    static void initialise(int change) {
        synchronized (Activity.class) {
            if (initialisers == 0 || initialisers + change == 0) {
                settle();
            }
            initialisers += change;
        }
    }

    /** Counts the methods of unit tests that are running. */
    static void test(int change) {
        synchronized (Activity.class) {
            if (!inScenario && (tests == 0 || tests + change == 0)) {
                settle();
            }
            tests += change;
        }
    }

    /** Whether the suite is at work, rather than the build tool or a unit test. */
    static boolean isSuiteAtWork() {
        synchronized (Activity.class) {
            return hasOwnCode && (inScenario || initialisers > 0 || tests == 0);
        }
    }

    /** Sends the outlines when Cucumber comes to its first scenario. */
    static void outline() {
        if (outlines == null && Plan.isEmpty() && !Mutants.BUILT_IN) {
            outlines = new Outlines();
            Stream.emit("ev", "outlines", "outlines", outlines.read(Thread.currentThread().getContextClassLoader()));
        }
    }

    static void begin() {
        synchronized (Activity.class) {
            settle();
            inScenario = true;
            Unseen.noteIf(tests > 0); // a test that starts Cucumber may have set anything up
            if (outlines == null) {
                BETWEEN.addAll(OF_TESTS);
            } else {
                OF_TESTS.forEach(method -> LEFT_BY_TESTS.addAll(outlines.changedBy(method)));
            }
            OF_TESTS.clear();
        }
    }

    /** Sends what has run outside the scenarios, and returns what this one has entered. */
    static List<Integer> end() {
        synchronized (Activity.class) {
            settle();
            inScenario = false;
            Unseen.noteIf(!Stream.UNPROBED.isEmpty() || outlines != null
                && (!outlines.hasAll(LOADED) || outlines.namesAny(OF_SCENARIO, LEFT_BY_TESTS)));
            Stream.emit("ev", "between", "entered", BETWEEN, "opaque", Unseen.happened());
            List<Integer> entered = new ArrayList<>(OF_SCENARIO);
            OF_SCENARIO.clear();
            BETWEEN.clear();
            LOADED.clear();
            return entered;
        }
    }
}
