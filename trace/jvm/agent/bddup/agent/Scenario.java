package bddup.agent;

import bddup.Json;
import bddup.agent.Identity.Rule;
import java.io.File;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The execution of a scenario. One runs at a time, however many threads Cucumber has. The rewritten Cucumber calls
 * the public methods, with the receiver and the arguments of its own. None of them throws.
 */
public final class Scenario {
    static volatile Scenario current;

    private static final ThreadLocal<Boolean> LEFT_OUT = ThreadLocal.withInitial(() -> false);
    private static final ReentrantLock ONE_AT_A_TIME = new ReentrantLock();
    private static final Map<Map<String, Object>, Integer> RUNS = new HashMap<>();
    /** Scenarios of a plan that wait for the rest of their suite, by suite and rank. */
    private static final Map<Object, TreeMap<Integer, Scenario>> WAITING = new HashMap<>();
    /** The scenario that is being run out of turn. */
    private static Scenario released;

    final Map<String, Object> place;
    /** A digest of its glue and its folder. */
    final String suite;
    /** The very object that Cucumber has as the title, by which it is known if a library's plugin passes it on. */
    final Object title;
    volatile Segment segment;
    /** Set while glue waits for production. */
    volatile boolean waiting;
    volatile Map<String, Object> stray;
    Activity.Worker runner;
    Follower follower;
    /** The public calls that its runner has not counted itself. */
    final LongAdder calls = new LongAdder();

    private final Cucumber cucumber;
    private final Map<String, Object> description;
    /** Set if a listener has acted on its title before it began. */
    private final boolean isAnnounced;
    private final List<Segment> segments = new ArrayList<>();
    /** What decided its behaviour besides its steps: the hooks that ran, and what glue asked about it. */
    private final Set<String> context = new ConcurrentSkipListSet<>();
    /** What a plugin from a jar could change to pass the title on, as it was when that plugin asked. */
    private List<Object> beforePlugin;
    /** The public calls that segments have been given as a count. */
    private long counted;
    private String hook;
    private long began;
    /** The hits of mutants' switches after which it counts as endless, or 0. */
    private long limit;
    private String status;
    /** Counts the scenarios of a suite that one of this one's steps runs. */
    private int nested;

    private Scenario(Cucumber cucumber) {
        this.cucumber = cucumber;
        String directory = Stream.WORKING_DIRECTORY;
        String glue = cucumber.suite();
        Map<String, Object> first = Plan.place(glue, directory, cucumber.uri(), cucumber.line());
        int run = RUNS.merge(first, 1, Integer::sum);
        this.suite = Values.digest(glue, Roles.fromRoot(directory));
        this.place = run == 1 ? first : Plan.place(glue + " #" + run, directory, cucumber.uri(), cucumber.line());
        this.title = cucumber.name().isEmpty() ? this : cucumber.name();
        this.description = new LinkedHashMap<>(place);
        description.putAll(Json.object("name", cucumber.name(), "tags", cucumber.tags(),
            "language", cucumber.language(), "content", cucumber.content()));
        Activity.Worker worker = Activity.WORKER.get();
        this.isAnnounced = worker.listens;
        worker.listens = false;
    }

    /** Makes another execution of a scenario. */
    private Scenario(Scenario other) {
        this.cucumber = other.cucumber;
        this.suite = other.suite;
        this.place = other.place;
        this.title = other.title;
        this.description = other.description;
        this.isAnnounced = other.isAnnounced;
    }

    /** Returns whether Cucumber is to run the scenario now. If so, end follows. */
    public static boolean begin(Object[] arguments) {
        ONE_AT_A_TIME.lock();
        LEFT_OUT.set(false);
        if (current != null) {
            current.nested++;
            return true;
        }
        try {
            Scenario scenario = released;
            if (scenario == null && !isInOtherModule()) {
                scenario = new Scenario(new Cucumber(arguments));
                Replay.scenario(arguments[0].getClass());
                Usage.startOutlines();
                Stream.emit("ev", "suite", "scenarios", Collections.singletonList(scenario.description));
            }
            if (scenario == null || scenario != released && Plan.GIVEN && !scenario.isDue()) {
                Stream.flush();
                LEFT_OUT.set(true);
                ONE_AT_A_TIME.unlock();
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
        Stream.problem("cannot read this version of Cucumber (" + e + "); " + Cucumber.ADVICE);
    }

    /** Cucumber cannot be told an order, so the last of a suite's planned scenarios to arrive runs them all. */
    private boolean isDue() {
        int rank = Plan.rank(place);
        if (rank < 0 || !Plan.REORDERS && !Jobs.GIVEN) {
            return rank >= 0;
        }
        TreeMap<Integer, Scenario> arrived = WAITING.computeIfAbsent(place.get("suite"), key -> new TreeMap<>());
        arrived.put(rank, this);
        if (arrived.size() < Plan.countInSuite(place)) {
            return false;
        }
        if (Jobs.GIVEN) {
            Jobs.serve((wanted, limit) -> {
                Scenario again = new Scenario(arrived.get(Plan.rank(wanted)));
                again.limit = limit;
                again.runWith(cucumber);
            });
        } else {
            release(arrived, cucumber);
        }
        return false;
    }

    /** Runs the scenarios that wait in vain, since the rest of their suite belongs to another fork or runner class. */
    public static void endSuite(Object[] arguments) {
        ONE_AT_A_TIME.lock();
        try {
            if (current == null && !Jobs.GIVEN) {
                WAITING.values().forEach(arrived -> release(arrived, null));
                Usage.endSuite();
            }
        } finally {
            ONE_AT_A_TIME.unlock();
        }
    }

    /** Runs scenarios with the given runner, or else each with its own. */
    private static void release(TreeMap<Integer, Scenario> arrived, Cucumber host) {
        while (!arrived.isEmpty()) {
            Scenario next = arrived.pollFirstEntry().getValue();
            next.runWith(host == null ? next.cucumber : host);
        }
    }

    private void runWith(Cucumber host) {
        released = this;
        try {
            cucumber.runWith(host);
        } catch (ReflectiveOperationException e) {
            return; // its status tells, if it started
        } finally {
            released = null;
        }
    }

    private void start() {
        Stream.emit("ev", "begin", "scenario", description);
        Stream.flush();
        began = System.nanoTime();
        if (Mutants.BUILT_IN) {
            Mutants.startScenario(limit);
            current = this;
            return;
        }
        Usage.begin();
        runner = Activity.startRunning();
        follower = new Follower(this);
        next(new Segment("hook"));
        current = this;
        Activity.collect(null);
        if (isAnnounced) {
            passedOn(Rule.TITLE);
        }
    }

    private List<Object> reachOfPlugins() {
        return Arrays.asList(callsSoFar(), System.getProperties().clone());
    }

    private long callsSoFar() {
        return calls.sum() + Activity.callsOfRunner();
    }

    private void endSegment() {
        follower.endSegment();
        if (Activity.COUNTS) {
            segment.count = callsSoFar() - counted;
            counted += segment.count;
        }
    }

    /** Makes the title an input if a plugin that asked for it has then called production or set a property. */
    private void settlePlugins() {
        if (beforePlugin != null && !beforePlugin.equals(reachOfPlugins())) {
            passedOn(Rule.TITLE);
        }
        beforePlugin = null;
    }

    private void next(Segment next) {
        if (segment != null) {
            endSegment();
        }
        segments.add(next);
        segment = next;
    }

    private static boolean isRunning() {
        return ONE_AT_A_TIME.isHeldByCurrentThread() && current != null && current.nested == 0;
    }

    /** Reads Cucumber's objects for the scenario of this thread, if one is running. */
    private static void whileRunning(Runnable action) {
        try {
            if (isRunning()) {
                action.run();
            }
        } catch (RuntimeException e) {
            unreadable(e);
        }
    }

    public static void beginStep(Object[] arguments) {
        whileRunning(() -> {
            current.settlePlugins();
            current.next(current.cucumber.step(arguments[0]));
        });
    }

    public static void endStep() {
        whileRunning(() -> current.next(new Segment("hook")));
    }

    public static void beginHook(Object[] arguments) {
        whileRunning(() -> {
            current.settlePlugins();
            current.hook = Cucumber.hook(arguments[0]);
            current.context.add(current.hook);
            current.follower.entries.reset();
        });
    }

    public static void endHook() {
        whileRunning(() -> current.follower.endHook(current.hook));
    }

    /** Whether Cucumber is to judge this thread's latest scenario, which it cannot if it was left out. */
    public static boolean hasRun(Object[] arguments) {
        return !LEFT_OUT.get();
    }

    public static void askTitle(Object[] arguments) {
        if (isAskedByProject(arguments[0])) {
            passedOn(Rule.TITLE);
        } else if (isRunning() && current.beforePlugin == null && !Titles.isScenario(arguments[0])
            && !Cucumber.callers().isEmpty()) {
            current.beforePlugin = current.reachOfPlugins();
        }
    }

    public static void askAhead(Object[] arguments) {
        if (isAskedByProject(arguments[0])) {
            listens();
        }
    }

    /** Tells that a listener may act on the title of this thread's scenario, which may be yet to begin. */
    public static void listens() {
        if (isRunning()) {
            passedOn(Rule.TITLE);
        } else {
            Activity.WORKER.get().listens = true;
        }
    }

    public static void askTags(Object[] arguments) {
        if (isAskedByProject(arguments[0])) {
            passedOn(Rule.TAGS);
        }
    }

    public static void askText(Object[] arguments) {
        Scenario scenario = current;
        if (isAskedByProject(arguments[0]) && scenario != null && scenario.status == null) {
            scenario.segment.widen(Gap.UNFOLLOWED, "a plugin reads the text of its steps");
        }
    }

    /** Whether an answer may be acted on. Of plugins, the project's own always count. */
    private static boolean isAskedByProject(Object receiver) {
        Activity.Worker worker = Activity.WORKER.get();
        boolean logs = worker.logs;
        worker.logs = false;
        return !logs && (Titles.isScenario(receiver) || Cucumber.callers().stream().anyMatch(Roles::isOwn));
    }

    /** Makes the title or the tags an input, on any thread, unless all steps and hooks have run. */
    static void passedOn(Rule what) {
        Scenario scenario = current;
        Follower follower = scenario == null ? null : scenario.follower;
        if (follower != null && (scenario.status == null || scenario.cucumber.old)) {
            follower.noteAsked(scenario.read(what));
        }
    }

    /** Makes the title and place, or the tags, part of the context, and returns them. */
    String read(Rule what) {
        String text = what == Rule.TAGS ? description.get("tags").toString()
            : description.get("name") + "\n" + place.get("uri") + ":" + place.get("line");
        context.add(what + text);
        return text;
    }

    public static void result(Object[] arguments) {
        whileRunning(() -> {
            if (current.status == null || current.status.equals("passed")) {
                current.status = Cucumber.status(arguments);
            }
        });
    }

    public static void end() {
        try {
            if (isRunning()) {
                current.finish();
            } else if (current != null) {
                current.nested--;
            }
        } finally {
            ONE_AT_A_TIME.unlock();
        }
    }

    private void finish() {
        Long hits = null;
        List<Integer> entered = null;
        Boolean sendsSql = null;
        if (Mutants.BUILT_IN) {
            current = null;
            status = Mutants.isEndless() ? "failed" : status;
            hits = Mutants.endScenario();
        } else {
            sendsSql = follower.path.events.stream().anyMatch(event -> event.kind.equals("sql"));
            emitSteps();
            entered = Usage.end();
        }
        String digest = Values.digest(suite, Values.digest(context));
        Stream.emit("ev", "end", "status", status == null ? "failed" : status, "context", digest,
            "time", Stream.now(), "nanoseconds", System.nanoTime() - began, "stray", stray, "hits", hits,
            "entered", entered, "opaque", sendsSql);
        Stream.flush();
    }

    private void emitSteps() {
        endSegment();
        current = null;
        Activity.stopRunning();
        Activity.collect(null);
        if (segments.size() > 1) {
            segment.role = "after";
        }
        if (!Stream.UNPROBED.isEmpty()) {
            segments.forEach(each -> each.missed(Stream.UNPROBED.iterator().next()));
        }
        segment = new Segment("hook");
        segments.add(segment);
        follower.path.addExtras();
        synchronized (Activity.class) {
            segments.removeIf(Segment::isEmpty);
            segments.forEach(each -> Stream.emit("ev", "step", "step", each.describe()));
        }
        segments.clear(); // threads that it started keep it
        follower = null;
    }
}
