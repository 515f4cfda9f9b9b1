package bddup.agent;

import bddup.agent.Identity.Rule;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.locks.ReentrantLock;

/** The execution of a scenario. One runs at a time, however many threads Cucumber has. */
final class Scenario {
    static volatile Scenario current;
    static final ThreadLocal<Boolean> LEFT_OUT = ThreadLocal.withInitial(() -> false);

    private static final ReentrantLock TURN = new ReentrantLock();
    private static final Map<Map<String, Object>, Integer> RUNS = new HashMap<>();
    /** Scenarios of a plan that wait for the rest of their suite, by suite and rank. */
    private static final Map<Object, TreeMap<Integer, Scenario>> WAITING = new HashMap<>();
    /** The scenario that is being run out of turn. */
    private static Scenario released;

    final Map<String, Object> place;
    /** A digest of its glue and its folder. */
    final String suite;
    volatile Segment segment;
    /** Set while glue waits for production. */
    volatile boolean waiting;
    volatile Map<String, Object> stray;
    Activity.Worker runner;
    Follower follower;
    int calls;

    private final Cucumber cucumber;
    private final Map<String, Object> description;
    private final List<Segment> segments = new ArrayList<>();
    /** What decided its behaviour besides its steps: the hooks that ran, and what glue asked about it. */
    private final Set<String> context = new ConcurrentSkipListSet<>();
    private String hook;
    private long began;
    private String status;
    /** Counts the scenarios of a suite that one of this one's steps runs. */
    private int nested;

    private Scenario(Cucumber cucumber) {
        this.cucumber = cucumber;
        String directory = Stream.WORKING_DIRECTORY;
        int run = RUNS.merge(Plan.place(cucumber.suite(), directory, cucumber.uri(), cucumber.line()), 1, Integer::sum);
        this.suite = Values.digest(cucumber.suite(), directory.substring(commonRoot()));
        this.place = Plan.place(cucumber.suite() + (run == 1 ? "" : " #" + run), directory, cucumber.uri(),
            cucumber.line());
        this.description = new LinkedHashMap<>(place);
        description.putAll(Stream.object("name", cucumber.name(), "tags", cucumber.tags(),
            "language", cucumber.language(), "content", cucumber.content()));
    }

    /** Returns whether Cucumber is to run the scenario now. If so, end follows. */
    static boolean begin(Object[] arguments) {
        TURN.lock();
        LEFT_OUT.set(false);
        if (current != null) {
            current.nested++;
            return true;
        }
        try {
            Scenario scenario = released;
            if (scenario == null && !isInOtherModule()) {
                scenario = new Scenario(new Cucumber(arguments));
                Stream.emit("ev", "suite", "scenarios", Collections.singletonList(scenario.description));
            }
            if (scenario == null || scenario != released && Plan.GIVEN && !scenario.isDue()) {
                Stream.flush();
                LEFT_OUT.set(true);
                TURN.unlock();
                return false;
            }
            scenario.start();
        } catch (RuntimeException e) {
            unreadable(e);
        }
        return true;
    }

    /** Maven also tests the modules that the wanted one depends on. */
    private static boolean isInOtherModule() {
        String wanted = Stream.setting("BDDUP_MODULE");
        String module = System.getProperty("basedir");
        return wanted != null && module != null && !new File(module).toPath().startsWith(wanted);
    }

    private static void unreadable(RuntimeException e) {
        Stream.problem("cannot read this version of Cucumber (" + e + "); it knows 1.2 and 5 to 8. "
            + "Use one of those, upgrade bddup, or use --mode static");
    }

    /** Cucumber cannot be told an order, so the last of a suite's planned scenarios to arrive runs them all. */
    private boolean isDue() {
        int rank = Plan.rank(place);
        if (rank < 0 || !Plan.REORDERS) {
            return rank >= 0;
        }
        TreeMap<Integer, Scenario> arrived = WAITING.computeIfAbsent(place.get("suite"), key -> new TreeMap<>());
        arrived.put(rank, this);
        if (arrived.size() == Plan.companions(place)) {
            release(arrived, cucumber);
        }
        return false;
    }

    /** Runs the scenarios that wait in vain, since the rest of their suite belongs to another fork or runner class. */
    static void endSuite() {
        TURN.lock();
        try {
            if (current == null) {
                for (TreeMap<Integer, Scenario> arrived : WAITING.values()) {
                    release(arrived, null);
                }
            }
        } finally {
            TURN.unlock();
        }
    }

    /** Runs scenarios with the given runner, or else each with its own. */
    private static void release(TreeMap<Integer, Scenario> arrived, Cucumber host) {
        while (!arrived.isEmpty()) {
            released = arrived.pollFirstEntry().getValue();
            try {
                released.cucumber.runWith(host == null ? released.cucumber : host);
            } catch (ReflectiveOperationException e) {
                continue; // its status tells, if it started
            } finally {
                released = null;
            }
        }
    }

    private void start() {
        Stream.emit("ev", "begin", "scenario", description);
        Stream.flush();
        began = System.nanoTime();
        runner = Activity.WORKER.get();
        follower = new Follower(this);
        next(new Segment("hook"));
        current = this;
        Activity.collect(null);
    }

    private void next(Segment next) {
        if (segment != null) {
            follower.endSegment();
        }
        segments.add(next);
        segment = next;
    }

    private static Scenario running() {
        return TURN.isHeldByCurrentThread() && current != null && current.nested == 0 ? current : null;
    }

    static void beginStep(Object match) {
        try {
            if (running() != null) {
                current.next(current.cucumber.step(match));
            }
        } catch (RuntimeException e) {
            unreadable(e);
        }
    }

    static void endStep() {
        if (running() != null) {
            current.next(new Segment("hook"));
        }
    }

    static void beginHook(Object match) {
        try {
            if (running() != null) {
                current.hook = Cucumber.hook(match);
                current.context.add(current.hook);
                current.follower.entries.reset();
            }
        } catch (RuntimeException e) {
            unreadable(e);
        }
    }

    static void endHook() {
        if (running() != null) {
            current.follower.endHook(current.hook);
        }
    }

    /** Notes that glue or a library asks for the title or the tags, on any thread. */
    static void asked(Rule what) {
        Scenario scenario = current;
        Activity.Worker worker = Activity.WORKER.get();
        Follower follower = scenario == null ? null : scenario.follower;
        if (follower != null && !worker.logs) {
            follower.told(scenario.read(what));
        }
        worker.logs = false;
    }

    /** Makes the title and place, or the tags, part of the context, and returns them. */
    String read(Rule what) {
        String text = what == Rule.TAGS ? description.get("tags").toString()
            : description.get("name") + "\n" + place.get("uri") + ":" + place.get("line");
        context.add(what + text);
        return text;
    }

    static void result(Object[] arguments) {
        try {
            if (running() != null && (current.status == null || current.status.equals("passed"))) {
                current.status = Cucumber.status(arguments);
            }
        } catch (RuntimeException e) {
            unreadable(e);
        }
    }

    static void end() {
        try {
            if (running() != null) {
                current.finish();
            } else if (current != null) {
                current.nested--;
            }
        } finally {
            TURN.unlock();
        }
    }

    private void finish() {
        follower.endSegment();
        current = null;
        Activity.collect(null);
        if (segments.size() > 1) {
            segment.role = "after";
        }
        if (!Stream.BLIND.isEmpty()) {
            segments.forEach(each -> each.missed(Stream.BLIND.iterator().next()));
        }
        synchronized (Activity.class) {
            for (Segment each : segments) {
                if (!each.isEmpty()) {
                    Stream.emit("ev", "step", "step", each.describe());
                }
            }
        }
        String digest = Values.digest(suite, Values.digest(context));
        Stream.emit("ev", "end", "status", status == null ? "failed" : status, "context", digest,
            "time", Stream.now(), "nanoseconds", System.nanoTime() - began, "stray", stray);
        Stream.flush();
        segments.clear(); // threads that it started keep it
        follower = null;
    }

    private static int commonRoot() {
        String root = Stream.setting("BDDUP_ROOT");
        return root != null && Stream.WORKING_DIRECTORY.startsWith(root) ? root.length() : 0;
    }
}
