package bddup.agent;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Finds where the project's own listeners of JUnit or TestNG may act on the title of the scenario that is next. */
final class Listeners implements Opcodes {
    /** The methods by which those tell of a test before it runs. */
    private static final Pattern AHEAD = Pattern.compile(
        "(executionStarted|dynamicTestRegistered)\\(Lorg/junit/platform/launcher/TestIdentifier;.*"
            + "|testStarted\\(Lorg/junit/runner/Description;.*"
            + "|(onTestStart|beforeInvocation|beforeConfiguration|run)\\(.*Lorg/testng/ITestResult;.*");
    private static final List<String> KIND_OF_TEST = Arrays.asList("isTest", "isContainer", "isSuite", "isTestMethod");

    /** Whether an instruction takes up the account of the coming test, other than to log it or ask for its kind. */
    static boolean actsOnTest(Code code, int i) {
        AbstractInsnNode node = code.instructions[i];
        if (node.getOpcode() != ALOAD || !isParameter(code.method, ((VarInsnNode) node).var) || !isAhead(code.method)) {
            return false;
        }
        int last = i;
        while (isGetter(code.instructions[last + 1])) {
            last++;
        }
        boolean asksKind = last > i && KIND_OF_TEST.contains(((MethodInsnNode) code.instructions[last]).name);
        return !asksKind && !Titles.goesToLog(code, last);
    }

    private static boolean isParameter(MethodNode method, int variable) {
        return variable > 0 && variable < Bytecode.parameters(method).size();
    }

    private static boolean isAhead(MethodNode method) {
        return AHEAD.matcher(method.name + method.desc).matches() || method.visibleAnnotations != null
            && method.visibleAnnotations.stream().anyMatch(a -> a.desc.equals("Lorg/testng/annotations/BeforeMethod;"));
    }

    private static boolean isGetter(AbstractInsnNode node) {
        MethodInsnNode call = node instanceof MethodInsnNode ? (MethodInsnNode) node : null;
        return call != null && call.getOpcode() != INVOKESTATIC && call.desc.matches("\\(\\)[^V].*")
            && call.owner.matches("org/(junit|testng)/.*");
    }
}
