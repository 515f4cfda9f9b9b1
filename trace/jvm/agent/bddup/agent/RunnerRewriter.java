package bddup.agent;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Hooks Cucumber itself. A plugin would not do: projects override the plugin setting, and plugins
 * hear of steps late in parallel runs.
 */
final class RunnerRewriter implements Opcodes {
    /** The classes by which glue learns of the running scenario. */
    static final List<String> SCENARIOS =
        Arrays.asList("io/cucumber/java/Scenario", "io/cucumber/java8/Scenario", "cucumber/runtime/ScenarioImpl");
    /** Those by which a plugin does. */
    private static final List<String> TEST_CASES =
        Arrays.asList("io/cucumber/core/runner/TestCase", "gherkin/formatter/model/BasicStatement");
    /** That by which a TestNG test does, before the scenario begins. */
    private static final String PICKLE = "io/cucumber/testng/Pickle";
    private static final String STEP = "io/cucumber/core/gherkin/messages/GherkinMessagesStep";

    /** Spring starts a context in the first scenario that needs it. Like a static initialiser, that counts for none. */
    private static final String SPRING =
        "org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate";
    private static final String PLUGINS = "io/cucumber/core/plugin/Plugins";
    /** It asks for a step's text once for each step definition. */
    private static final String MATCHER = "io/cucumber/core/stepexpression/ArgumentMatcher";
    private static final String ARGUMENTS = "([Ljava/lang/Object;)";

    /** Class, method and its hook in Scenario: for Cucumber 5 to 8, for 1.2, and for the versions between. */
    private static final String[][] POINTS = {
        {"io/cucumber/core/runner/Runner", "runPickle", "begin"},
        {"io/cucumber/core/runner/PickleStepDefinitionMatch", "runStep", "beginStep"},
        {"io/cucumber/core/runner/HookDefinitionMatch", "runStep", "beginHook"},
        {"io/cucumber/plugin/event/TestCaseFinished", "<init>", "result"},
        {"io/cucumber/core/runner/Runner", "runAfterAllHooks", "endSuite"},
        {"io/cucumber/plugin/event/TestRunFinished", "<init>", "endSuite"},
        {"io/cucumber/core/runtime/TestCaseResultObserver", "assertTestCasePassed", "hasRun"},
        {"cucumber/runtime/Runtime", "printSummary", "endSuite"},
        {"cucumber/runtime/model/CucumberScenario", "run", "begin"},
        {"cucumber/runtime/StepDefinitionMatch", "runStep", "beginStep"},
        {"cucumber/runtime/java/JavaHookDefinition", "execute", "beginHook"},
        {"cucumber/runtime/ScenarioImpl", "add", "result"},
        {"cucumber/runner/Runner", "", ""},
    };

    private static final Set<String> WANTED = new HashSet<>(Arrays.asList(PICKLE, STEP, SPRING, MATCHER));

    static {
        WANTED.addAll(SCENARIOS);
        WANTED.addAll(TEST_CASES);
        for (String[] point : POINTS) {
            WANTED.add(point[0]);
        }
    }

    static boolean wants(String name) {
        return WANTED.contains(name) || name.equals(PLUGINS) && (Launcher.running || Jobs.GIVEN);
    }

    static void rewrite(ClassNode node) {
        for (MethodNode method : node.methods) {
            if (SCENARIOS.contains(node.name) && method.name.matches("get(Name|Id|Uri|Lines?|SourceTagNames)")
                || TEST_CASES.contains(node.name) && method.name.matches("get(Name|Uri|L.*|Scenario.*|Tags)")) {
                hook(node, method, method.name.contains("Tag") ? "askTags" : "askTitle");
            } else if (node.name.equals(PICKLE) && method.name.matches("get(Name|Uri|.*Line)")) {
                hook(node, method, "askAhead");
            } else if (node.name.equals(STEP) && method.name.equals("getText")) {
                hook(node, method, "askText");
            } else if (node.name.equals(SPRING) && method.name.equals("loadContext")) {
                Bytecode.mute(node, method);
            } else if (node.name.equals(PLUGINS)) {
                dropReports(method);
            } else if (node.name.equals(MATCHER) && !Mutants.BUILT_IN) {
                markRoutine(method);
            }
        }
        Arrays.stream(POINTS).filter(point -> point[0].equals(node.name)).forEach(point -> {
            // Not every version has every point, and Cucumber 2 has a class of 1.2's name that is not called.
            boolean needed = !node.name.startsWith("cucumber/runtime/") && !point[2].matches("endSuite|hasRun");
            for (MethodNode method : node.methods) {
                if (point[1].equals(method.name) && method.desc.endsWith(")V") && !Bytecode.isUntouchable(method)) {
                    hook(node, method, point[2]);
                    needed = false;
                }
            }
            if (needed) {
                Stream.problem("cannot attach to this version of Cucumber; " + Cucumber.ADVICE);
            }
        });
    }

    private static void markRoutine(MethodNode method) {
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (Bytecode.operand(node).startsWith("io/cucumber/core/gherkin/Step.getText(")) {
                method.instructions.insertBefore(node, routine(ICONST_1));
                method.instructions.insert(node, routine(ICONST_0));
            }
        }
    }

    private static InsnList routine(int flag) {
        return Bytecode.list(Bytecode.op(flag), Bytecode.hook("routine", "(Z)V"));
    }

    private static void dropReports(MethodNode method) {
        String iterable = "Ljava/lang/Iterable;";
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (Bytecode.operand(node).equals("io/cucumber/core/plugin/Options.plugins()" + iterable)) {
                method.instructions.insert(node, Bytecode.hook("withoutReports", "(" + iterable + ")" + iterable));
            }
        }
    }

    private static void hook(ClassNode owner, MethodNode method, String hook) {
        if (Mutants.BUILT_IN && hook.matches("begin.+|ask.+")) {
            return; // only a scenario's status counts
        }
        InsnList code = Bytecode.arguments(method);
        LabelNode start = new LabelNode();
        if (hook.equals("begin") || hook.equals("hasRun")) {
            code.add(Bytecode.list(Bytecode.hook(Scenario.class, hook, ARGUMENTS + "Z"), new JumpInsnNode(IFNE, start),
                Bytecode.op(RETURN), start));
            if ((owner.version & 0xFFFF) >= V1_6) {
                code.add(new FrameNode(F_SAME, 0, null, 0, null));
            }
            code.add(Bytecode.op(NOP)); // the method may start with a frame of its own
        } else {
            code.add(Bytecode.list(Bytecode.hook(Scenario.class, hook, ARGUMENTS + "V"), start));
        }
        method.instructions.insert(code);
        if (hook.startsWith("begin")) {
            Bytecode.always(owner, method, start, Bytecode.hook(Scenario.class, hook.replace("begin", "end"), "()V"));
        }
    }
}
