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
    private static final Set<Integer> OF_EARLIER_TESTS = new HashSet<>();
    private static final Set<Integer> OF_ALL_SCENARIOS = new HashSet<>();
    private static final List<String> LOADED = new ArrayList<>();

    /** Null in a rerun, since the run before it has sent them. */
    private static Outlines outlines;
    private static boolean inScenario;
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
            return !LOADED.isEmpty() && (inScenario || initialisers > 0 || tests == 0);
        }
    }

    /** Starts to outline the classes on another core, when Cucumber comes to its first scenario. */
    static void startOutlines() {
        if (outlines == null && Plan.isEmpty() && !Mutants.BUILT_IN) {
            outlines = new Outlines(Thread.currentThread().getContextClassLoader());
            outlines.start();
        }
    }

    static void begin() {
        synchronized (Activity.class) {
            settle();
            inScenario = true;
            Unseen.noteIf(tests > 0); // a test that starts Cucumber may have set anything up
            (outlines == null ? BETWEEN : OF_EARLIER_TESTS).addAll(OF_TESTS);
            OF_TESTS.clear();
        }
    }

    /** Sends what has run outside the scenarios, and returns what this one has entered. */
    static List<Integer> end() {
        synchronized (Activity.class) {
            settle();
            inScenario = false;
            sendBetween();
            List<Integer> entered = new ArrayList<>(OF_SCENARIO);
            OF_ALL_SCENARIOS.addAll(entered);
            OF_SCENARIO.clear();
            return entered;
        }
    }

    private static void sendBetween() {
        Stream.emit("ev", "between", "entered", BETWEEN, "opaque", Unseen.happened() || !Stream.UNPROBED.isEmpty());
        BETWEEN.clear();
    }

    /** Sends the outlines, and what only they can tell. */
    static void endSuite() {
        if (outlines == null || !outlines.finish()) {
            return;
        }
        synchronized (Activity.class) {
            Unseen.noteIf(!outlines.hasAll(LOADED) || outlines.passState(OF_EARLIER_TESTS, OF_ALL_SCENARIOS));
            if (!OF_ALL_SCENARIOS.isEmpty()) {
                sendBetween();
            }
            outlines.send();
        }
    }
}
