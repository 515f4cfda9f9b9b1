package bddup.agent;

/** The methods that rewritten code calls. None of them throws. */
public final class Hooks {
    private Hooks() {}

    // Cucumber

    /** Starts a scenario, and tells whether Cucumber is to run it now. */
    public static boolean scenario(Object[] arguments) {
        return Scenario.begin(arguments);
    }

    /** Ends a scenario. */
    public static void scenarioEnd() {
        Scenario.end();
    }

    /** Starts a step definition. */
    public static void step(Object[] arguments) {
        Scenario.beginStep(arguments[0]);
    }

    /** Ends a step definition. */
    public static void stepEnd() {
        Scenario.endStep();
    }

    /** Starts a hook. */
    public static void hook(Object[] arguments) {
        Scenario.beginHook(arguments[0]);
    }

    /** Ends a hook. */
    public static void hookEnd() {
        Scenario.endHook();
    }

    /** Tells that some code asks for the scenario's title or place. */
    public static void title(Object[] arguments) {
        Scenario.asked(Identity.Rule.TITLE);
    }

    /** Tells that some code asks for the scenario's tags. */
    public static void tags(Object[] arguments) {
        Scenario.asked(Identity.Rule.TAGS);
    }

    /** Tells how a step or a scenario went. */
    public static void result(Object[] arguments) {
        Scenario.result(arguments);
    }

    /** Tells whether Cucumber is to judge this thread's latest scenario, which it cannot if it was left out. */
    public static boolean verdict(Object[] arguments) {
        return !Scenario.LEFT_OUT.get();
    }

    /** Tells that Cucumber has no more scenarios. */
    public static void suiteEnd(Object[] arguments) {
        Scenario.endSuite();
    }

    // Production code

    /** Enters a class that could not be given its probes. */
    public static void unprobed(String className) {
        Scenario scenario = Scenario.current;
        if (scenario != null) {
            scenario.segment.missed(className);
        }
    }

    /** Records a call of a public method. */
    public static void call(int function) {
        Activity.call(function);
    }

    /** Enters a public method. */
    public static void descend() {
        Activity.WORKER.get().depth++;
    }

    /** Leaves a public method. */
    public static void ascend() {
        Activity.WORKER.get().depth--;
    }

    /** Enters a static initialiser. */
    public static void mute() {
        Activity.WORKER.get().muted++;
    }

    /** Leaves a static initialiser. */
    public static void unmute() {
        Activity.WORKER.get().muted--;
    }

    /** Records a branch. */
    public static void hit(int block) {
        if (!Activity.seen[block]) {
            Activity.hit(block);
        }
    }

    /** Records a comparison whose operands are next to the point where its outcome changes. */
    public static void compare(int a, int b, int neighbour, int block) {
        if (a == b || a == b + neighbour) {
            hit(block);
        }
    }

    // Glue

    /** Tells that glue is about to ask for the scenario's title, place or tags, only to log them. */
    public static void logs() {
        Activity.WORKER.get().logs = true;
    }

    /** Keeps the agent out of a program that glue starts, where the JVM would announce it on standard error. */
    public static void start(ProcessBuilder builder) {
        String own = Stream.setting("BDDUP_JAVA_OPTIONS");
        if (own != null && builder != null) {
            builder.environment().computeIfPresent("JAVA_TOOL_OPTIONS", (name, options) -> {
                String rest = options.replace(own, "").trim();
                return rest.isEmpty() ? null : rest;
            });
        }
    }

    /** Starts a glue method. */
    public static void enter(Object[] arguments, int method) {
        Follower.hear(Follower.Signal.ENTER, method, 0, arguments);
    }

    /** Tells that control has come to the start of a block. */
    public static void arrive(int method, int instruction) {
        Follower.hear(Follower.Signal.ARRIVE, method, instruction, null);
    }

    /** Tells that a handler has caught an exception. */
    public static void caught(int method, int instruction) {
        Follower.hear(Follower.Signal.CAUGHT, method, instruction, null);
    }

    /** Tells that a call, a return or something that may throw comes next. */
    public static void before(int method, int instruction) {
        Follower.hear(Follower.Signal.BEFORE, method, instruction, null);
    }

    /** Tells what an instruction gave. */
    public static void after(Object value, int method, int instruction) {
        Follower.hear(Follower.Signal.AFTER, method, instruction, value);
    }
}
