package bddup.agent;

import bddup.agent.Identity.Rule;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/** Tells glue that only logs a scenario's title, place or tags from glue that may act on them. */
final class Titles implements Opcodes {
    /** Whether an object is Cucumber's account of the running scenario. */
    static boolean isScenario(Object value) {
        return RunnerRewriter.SCENARIOS.contains(Classes.name(value.getClass()));
    }

    /** Whether an instruction asks for one of those, and the answer goes into a logging call and nowhere else. */
    static boolean onlyLogs(Code code, int call) {
        return Identity.is(code.instructions[call], Rule.TITLE, Rule.TAGS) && goesToLog(code, call);
    }

    /** Whether what an instruction gives goes into a logging call and nowhere else. */
    static boolean goesToLog(Code code, int call) {
        int i = call + 1;
        while (i + 1 < code.instructions.length && !code.leaders.get(i)
            && buildsMessage(code.instructions[i], code.instructions[i + 1])) {
            i++;
        }
        return !code.leaders.get(i) && (Identity.is(code.instructions[i], Rule.LOG)
            || Identity.is(code.instructions[i], Rule.PRINT) && goesToConsole(code, call));
    }

    /** Whether an instruction gives the title only if glue has asked for it, which is noted then. */
    static boolean asksOrFormats(AbstractInsnNode node) {
        return Identity.is(node, Rule.TITLE, Rule.TEXT, Rule.FORMAT, Rule.TERM);
    }

    private static boolean goesToConsole(Code code, int call) {
        int i = call;
        while (i > 0 && !code.leaders.get(i) && !Identity.is(code.instructions[i], Rule.PRINT)) {
            if (Shortcuts.CONSOLE.contains(Bytecode.operand(code.instructions[--i]).replace('/', '.'))) {
                return true;
            }
        }
        return false;
    }

    /** Whether an instruction does no more than put the arguments of a logging call together. */
    private static boolean buildsMessage(AbstractInsnNode node, AbstractInsnNode next) {
        int opcode = node.getOpcode();
        if (node instanceof MethodInsnNode) {
            return Identity.is(node, Rule.TITLE, Rule.TAGS, Rule.OUTCOME, Rule.BOX, Rule.TEXT, Rule.FORMAT, Rule.APPEND,
                Rule.BUILT, Rule.TERM);
        } else if (node instanceof InvokeDynamicInsnNode) {
            return Bytecode.concatenates((InvokeDynamicInsnNode) node);
        } else if (opcode == AASTORE) { // into the array of a call with variable arguments
            return next.getOpcode() == DUP || next instanceof MethodInsnNode;
        }
        return opcode <= ALOAD || opcode == DUP || opcode == GETFIELD || opcode == GETSTATIC || opcode == ANEWARRAY;
    }
}
