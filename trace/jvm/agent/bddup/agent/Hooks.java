package bddup.agent;

import java.util.ArrayList;
import java.util.List;

/** The methods that rewritten production code, Cucumber and glue call. None of them throws. */
public final class Hooks {
    private Hooks() {}

    // Production code

    /** Enters a class that could not be given its probes. */
    public static void unprobed(String className) {
        Unseen.noteIf(true);
        Scenario scenario = Scenario.current;
        if (scenario != null) {
            scenario.segment.missed(className);
        }
    }

    /** Enters an initialiser or a method of glue, which have no other blocks. */
    public static void ran(int block) {
        Usage.note(block);
    }

    /** Tells that a library's settings are about to change. */
    public static void unseen() {
        Unseen.noteIf(Usage.isSuiteAtWork());
    }

    public static void call(int function) {
        Activity.call(function);
    }

    /** Takes the place of call, descend and ascend if calls are only counted. */
    public static void count() {
        Activity.count();
    }

    /** Counts how deep the calls of public methods nest. */
    public static void descend() {
        Activity.WORKER.get().depth++;
    }

    public static void ascend() {
        Activity.WORKER.get().depth--;
    }

    /** Makes what the thread does count for no scenario, until it is unmuted. */
    public static void mute() {
        Activity.mute(1);
    }

    public static void unmute() {
        Activity.mute(-1);
    }

    public static void hit(int block) {
        if (!Activity.SEEN[block]) {
            Activity.hit(block);
        }
    }

    /** Records a comparison whose operands are next to the point where its outcome changes. */
    public static void compare(int a, int b, int neighbour, int block) {
        if (!Activity.SEEN[block] && (a == b || a == b + neighbour)) {
            Activity.hit(block);
        }
    }

    /** Tells that a field of an object is about to be read by reflection. */
    public static void reflect(Object holder) {
        Scenario scenario = Scenario.current;
        Follower follower = scenario == null ? null : scenario.follower;
        if (follower != null) {
            follower.reflectedOn(holder);
        }
    }

    // Cucumber

    /** Leaves out Cucumber's own plugins, which only write reports. The others may be needed. */
    public static Iterable<Object> withoutReports(Iterable<Object> plugins) {
        List<Object> kept = new ArrayList<>();
        for (Object plugin : plugins) {
            if (!String.valueOf(Cucumber.get(plugin, "pluginClass")).startsWith("class io.cucumber.core.plugin.")) {
                kept.add(plugin);
            }
        }
        return kept;
    }

    /** Tells whether the next questions about the scenario need no look at who asks, which is slow. */
    public static void routine(boolean on) {
        Activity.WORKER.get().routine = on;
    }

    // Glue

    public static void enterTest() {
        Usage.test(1);
    }

    public static void leaveTest() {
        Usage.test(-1);
    }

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

    public static void enter(Object[] arguments, int method) {
        Follower.handle(Follower.Signal.ENTER, method, 0, arguments);
    }

    /** Tells that control has come to the start of a block. */
    public static void arrive(int method, int instruction) {
        Follower.handle(Follower.Signal.ARRIVE, method, instruction, null);
    }

    /** Tells that a handler has caught an exception. */
    public static void caught(int method, int instruction) {
        Follower.handle(Follower.Signal.CAUGHT, method, instruction, null);
    }

    /** Tells that a call, a return or something that may throw comes next. */
    public static void before(int method, int instruction) {
        Follower.handle(Follower.Signal.BEFORE, method, instruction, null);
    }

    /** Tells what an instruction gave. */
    public static void after(Object value, int method, int instruction) {
        Follower.handle(Follower.Signal.AFTER, method, instruction, value);
    }
}
