package bddup.agent;

import bddup.agent.Identity.Rule;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.*;

/** Finds the glue types whose objects a method may give away, rather than use by their fields and methods. */
final class Leaks implements Opcodes {
    static Set<String> of(Code code) {
        MethodNode method = Classes.method(Classes.node(code.owner, code.loader), code.method.name, code.method.desc);
        if (method == null) {
            throw new Gap.Unfollowed("another agent has changed " + code.owner);
        }
        AnalyzerAdapter types = new AnalyzerAdapter(code.owner, method.access, method.name, method.desc, null);
        Set<String> leaked = new HashSet<>();
        for (AbstractInsnNode node : method.instructions) {
            List<Object> stack = types.stack;
            for (int i = stack == null ? 0 : Math.min(stack.size(), placesGivenAway(node, code)); i > 0; i--) {
                Object operand = stack.get(stack.size() - i);
                if (operand instanceof String && Roles.of((String) operand, code.loader) == Roles.Role.GLUE) {
                    leaked.add((String) operand);
                }
            }
            node.accept(types);
        }
        return leaked;
    }

    /** How many places from the top of the stack go where their type is lost. */
    private static int placesGivenAway(AbstractInsnNode node, Code code) {
        int opcode = node.getOpcode();
        if (node instanceof MethodInsnNode && !Identity.is(node, Rule.UNEQUAL, Rule.CLASS)) {
            MethodInsnNode call = (MethodInsnNode) node;
            boolean staysInGlue = Roles.of(call.owner, code.loader) == Roles.Role.GLUE
                && Code.resolve(Classes.load(call.owner, code.loader), call.name, call.desc) != null;
            int arguments = (Type.getArgumentsAndReturnSizes(call.desc) >> 2) - 1;
            if (staysInGlue) {
                return call.desc.matches(".*Ljava/lang/Object;.*\\).*") ? arguments : 0;
            }
            return opcode == INVOKESTATIC ? arguments : arguments + 1;
        } else if (node instanceof InvokeDynamicInsnNode) {
            InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) node;
            return Region.lambdaBody(code, call) != null ? 0 : (Type.getArgumentsAndReturnSizes(call.desc) >> 2) - 1;
        } else if (opcode == PUTFIELD) { // an inner class keeps its surroundings in such a field
            return ((FieldInsnNode) node).name.contains("$") ? 0 : 1;
        }
        boolean merges = opcode == GOTO || node.getType() == AbstractInsnNode.FRAME;
        return merges || opcode == PUTSTATIC || opcode == AASTORE || opcode == ARETURN || opcode == ASTORE ? 1 : 0;
    }
}
