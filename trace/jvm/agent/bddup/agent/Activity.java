package bddup.agent;

import bddup.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Collects what production code does: its public calls and its branches. */
final class Activity {
    /** Set if public calls are only counted, for a comparison that does not read them. */
    static final boolean COUNTS = Stream.setting("BDDUP_COUNT") != null;
    /** Marks the blocks taken since the last event. As a constant, it costs compiled code one look at a byte. */
    static final boolean[] SEEN = new boolean[1 << 22];

    private static final int MAX_CALLS = 4_000_000;

    /** What the probe knows of a thread. */
    static final class Worker {
        /** The scenario during which the thread was started. */
        final Scenario startedIn;
        int depth;
        int muted;
        /** How many blocks were first taken on this thread. */
        int hits;
        /** Set if the scenario's title or tags are about to be asked for, only to be logged. */
        boolean logs;
        /** Set if a listener has acted on the test that comes next. */
        boolean listens;
        /** Set while the agent, or Cucumber's matching of steps, asks about the scenario. */
        boolean routine;
        Frame frame;

        Worker(Scenario startedIn) {
            this.startedIn = startedIn;
        }
    }

    static final InheritableThreadLocal<Worker> WORKER = new InheritableThreadLocal<Worker>() {
        @Override
        protected Worker initialValue() {
            return new Worker(null);
        }

        @Override
        protected Worker childValue(Worker parent) {
            return new Worker(Scenario.current);
        }
    };

    /** The places of the blocks, which are stretches of production code with one probe each. */
    private static final List<String> BLOCKS = new ArrayList<>();
    /** The id of each one's method. */
    private static final List<Integer> METHODS = new ArrayList<>();
    private static final BitSet DECLARED = new BitSet();
    private static final List<Function> FUNCTIONS = new ArrayList<>();
    private static final List<Integer> HIT = new ArrayList<>();
    /**
     * The thread of the current scenario, unless that is muted. It need not be volatile: only the thread
     * that sets it can find itself there.
     */
    private static Thread counting;
    /** The public calls that it has counted. */
    private static long calls;

    /** Has the calling thread count its calls for the scenario that it starts. */
    static Worker startRunning() {
        Worker runner = WORKER.get();
        counting = runner.muted == 0 ? Thread.currentThread() : null;
        calls = 0;
        return runner;
    }

    static void stopRunning() {
        counting = null;
    }

    static long callsOfRunner() {
        return calls;
    }

    /** Counts the initialisers that the calling thread is in. What it does in one counts for no scenario's events. */
    static void mute(int change) {
        Worker worker = WORKER.get();
        worker.muted += change;
        Scenario scenario = Scenario.current;
        if (scenario != null && scenario.runner == worker) {
            counting = worker.muted == 0 ? Thread.currentThread() : null;
        }
        Usage.initialise(change);
    }

    static synchronized int block(String at, int method) {
        if (BLOCKS.size() == SEEN.length) {
            throw new IllegalStateException("the project has over " + SEEN.length + " branches");
        }
        BLOCKS.add(at);
        METHODS.add(method);
        return BLOCKS.size() - 1;
    }

    static synchronized Integer methodOf(int block) {
        return METHODS.get(block);
    }

    static synchronized int function(Function function) {
        FUNCTIONS.add(function);
        return FUNCTIONS.size() - 1;
    }

    /**
     * Whether what a thread does now belongs to the scenario. Pools outlive scenarios, so the
     * thread of an earlier one counts, but only while glue waits for production.
     */
    private static boolean charged(Scenario scenario, Worker worker) {
        if (scenario == null || worker.muted > 0) {
            return false;
        }
        boolean isOlder = worker.startedIn != null && worker.startedIn != scenario;
        if (!isOlder || worker == scenario.runner || scenario.waiting) {
            if (worker != scenario.runner && !scenario.segment.concurrent) {
                scenario.segment.concurrent = true;
            }
            return true;
        }
        scenario.stray = worker.startedIn.place;
        return false;
    }

    /** It is short enough for the JVM's quick compiler to inline. */
    static void count() {
        if (counting == Thread.currentThread()) {
            calls++;
        } else {
            countBeside();
        }
    }

    private static void countBeside() {
        Scenario scenario = Scenario.current;
        if (scenario != null && charged(scenario, WORKER.get())) {
            scenario.calls.increment();
        }
    }

    static void call(int id) {
        Scenario scenario = Scenario.current;
        Worker worker = scenario == null ? null : WORKER.get();
        if (!charged(scenario, worker)) {
            return;
        }
        Function function;
        synchronized (Activity.class) {
            function = FUNCTIONS.get(id);
        }
        // Describing it reads class files, which must not happen under the lock.
        Object description = function.declared ? null : function.describe();
        synchronized (Activity.class) {
            if (!function.declared) {
                function.declared = true;
                Stream.emit("ev", "function", "id", id, "function", description);
            }
            scenario.calls.increment();
            if (scenario.calls.sum() > MAX_CALLS) {
                scenario.segment.widen(Gap.CUT, "its trace was cut after 4,000,000 calls");
            } else {
                scenario.segment.calls.append(id).append(':').append(worker.depth).append(' ');
            }
        }
    }

    static void hit(int id) {
        Usage.note(id);
        Scenario scenario = Scenario.current;
        Worker worker = WORKER.get();
        if (scenario != null && !charged(scenario, worker)) {
            return;
        }
        synchronized (Activity.class) {
            worker.hits++;
            if (!SEEN[id]) {
                SEEN[id] = true;
                HIT.add(id);
            }
        }
    }

    /** Has the blocks that were taken tell so again. */
    static synchronized void watchAgain() {
        for (int id : HIT) {
            SEEN[id] = false;
        }
        if (Scenario.current == null) {
            HIT.clear();
        }
    }

    /** Gives the branches since the last time to an event, or drops them. */
    static synchronized void collect(Event event) {
        for (int id : HIT) {
            SEEN[id] = false;
            if (event != null && event.blocks.add(id) && !DECLARED.get(id)) {
                DECLARED.set(id);
                Stream.emit("ev", "block", "id", id, "block", Json.object("at", BLOCKS.get(id)));
            }
        }
        HIT.clear();
    }
}
