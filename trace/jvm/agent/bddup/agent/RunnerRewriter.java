package bddup.agent;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Hooks Cucumber itself. A plugin would not do: projects override the plugin setting, and plugins
 * hear of steps late in parallel runs.
 */
final class RunnerRewriter implements Opcodes {
    /** The classes by which glue learns of the running scenario. */
    static final List<String> SCENARIOS =
        Arrays.asList("io/cucumber/java/Scenario", "io/cucumber/java8/Scenario", "cucumber/runtime/ScenarioImpl");

    /** Spring starts a context in the first scenario that needs it. Like a static initialiser, that counts for none. */
    private static final String SPRING =
        "org/springframework/test/context/cache/DefaultCacheAwareContextLoaderDelegate";
    private static final String ARGUMENTS = "([Ljava/lang/Object;)";

    /** Class, method and hook: for Cucumber 5 to 8, for 1.2, and for the versions between. */
    private static final String[][] POINTS = {
        {"io/cucumber/core/runner/Runner", "runPickle", "scenario"},
        {"io/cucumber/core/runner/PickleStepDefinitionMatch", "runStep", "step"},
        {"io/cucumber/core/runner/HookDefinitionMatch", "runStep", "hook"},
        {"io/cucumber/plugin/event/TestCaseFinished", "<init>", "result"},
        {"io/cucumber/core/runner/Runner", "runAfterAllHooks", "suiteEnd"},
        {"io/cucumber/plugin/event/TestRunFinished", "<init>", "suiteEnd"},
        {"io/cucumber/core/runtime/TestCaseResultObserver", "assertTestCasePassed", "verdict"},
        {"cucumber/runtime/Runtime", "printSummary", "suiteEnd"},
        {"cucumber/runtime/model/CucumberScenario", "run", "scenario"},
        {"cucumber/runtime/StepDefinitionMatch", "runStep", "step"},
        {"cucumber/runtime/java/JavaHookDefinition", "execute", "hook"},
        {"cucumber/runtime/ScenarioImpl", "add", "result"},
        {"cucumber/runner/Runner", "", ""},
    };

    private RunnerRewriter() {}

    static boolean wants(String name) {
        for (int i = 0; i < POINTS.length && name.contains("cucumber/"); i++) {
            if (POINTS[i][0].equals(name)) {
                return true;
            }
        }
        return SCENARIOS.contains(name) || name.equals(SPRING);
    }

    static void rewrite(ClassNode node) {
        for (MethodNode method : node.methods) {
            if (SCENARIOS.contains(node.name) && method.name.matches("get(Name|Id|Uri|Lines?|SourceTagNames)")) {
                hook(node, method, method.name.equals("getSourceTagNames") ? "tags" : "title");
            } else if (node.name.equals(SPRING) && method.name.equals("loadContext")) {
                Bytecode.mute(node, method);
            }
        }
        for (String[] point : POINTS) {
            // Not every version has every point, and Cucumber 2 has a class of 1.2's name that is not called.
            boolean needed = point[0].equals(node.name) && !node.name.startsWith("cucumber/runtime/")
                && !point[2].matches("suiteEnd|verdict");
            for (MethodNode method : node.methods) {
                if (point[0].equals(node.name) && point[1].equals(method.name)
                    && method.desc.endsWith(")V") && !Bytecode.isUntouchable(method)) {
                    hook(node, method, point[2]);
                    needed = false;
                }
            }
            if (needed) {
                Stream.problem("cannot attach to this version of Cucumber; it knows 1.2 and 5 to 8. "
                    + "Use one of those, upgrade bddup, or use --mode static");
            }
        }
    }

    private static void hook(ClassNode owner, MethodNode method, String hook) {
        InsnList code = Bytecode.arguments(method);
        LabelNode start = new LabelNode();
        if (hook.equals("scenario") || hook.equals("verdict")) {
            code.add(Bytecode.list(Bytecode.hook(hook, ARGUMENTS + "Z"), new JumpInsnNode(IFNE, start),
                Bytecode.op(RETURN), start));
            if ((owner.version & 0xFFFF) >= V1_6) {
                code.add(new FrameNode(F_SAME, 0, null, 0, null));
            }
            code.add(Bytecode.op(NOP)); // the method may start with a frame of its own
        } else {
            code.add(Bytecode.list(Bytecode.hook(hook, ARGUMENTS + "V"), start));
        }
        method.instructions.insert(code);
        if (hook.matches("scenario|step|hook")) {
            Bytecode.always(owner, method, start, hook + "End");
        }
    }
}
