package bddup.agent;

import bddup.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A public method or constructor of the production code. */
final class Function {
    private final String owner;
    private final String name;
    private final String descriptor;
    private final ClassLoader loader;
    boolean declared;

    Function(ClassNode type, MethodNode method, ClassLoader loader) {
        this.owner = type.name;
        this.name = method.name;
        this.descriptor = method.desc;
        this.loader = loader;
    }

    /** Describes it for the stream. It takes the types of the method that it overrides, if any. */
    Map<String, Object> describe() {
        Function root = name.equals("<init>") ? null : topmost(owner, descriptor);
        String types = root == null ? descriptor : root.descriptor;
        String parameters =
            Arrays.stream(Type.getArgumentTypes(types)).map(Type::getClassName).collect(Collectors.joining(", "));
        return Json.object("type", owner.replace('/', '.'), "name", name, "params", parameters,
            "results", Type.getReturnType(types).getClassName(),
            "overrides", root == null || root.owner.equals(owner) ? null : root.owner.replace('/', '.'));
    }

    /** The topmost declaration of the method in a class or above it, or null. */
    private Function topmost(String type, String wanted) {
        ClassNode node = Classes.node(type, loader);
        MethodNode found = Classes.method(node, name, wanted);
        if (found != null && (found.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) != 0) {
            return null;
        }
        List<String> supertypes = new ArrayList<>(node.interfaces);
        if (node.superName != null) {
            supertypes.add(0, node.superName);
        }
        for (String signature : new LinkedHashSet<>(Arrays.asList(wanted, bridgeOf(node, wanted)))) {
            for (String supertype : supertypes) {
                Function above = topmost(supertype, signature);
                if (above != null) {
                    return above;
                }
            }
        }
        return found == null ? null : new Function(node, found, loader);
    }

    /** The descriptor by which a method overrides a generic or wider one, or its own. */
    private String bridgeOf(ClassNode type, String own) {
        String call = type.name + "." + name + own;
        return type.methods.stream().filter(other -> (other.access & Opcodes.ACC_BRIDGE) != 0)
            .filter(other -> Arrays.stream(other.instructions.toArray()).map(Bytecode::operand).anyMatch(call::equals))
            .map(other -> other.desc).findFirst().orElse(own);
    }
}
