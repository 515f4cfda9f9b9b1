package bddup.agent;

import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A public method or constructor of the production code. */
final class Function {
    private final String owner;
    private final String name;
    private final String descriptor;
    /** The descriptor by which it overrides a generic or wider method, or its own. */
    private final String bridge;
    private final List<String> supertypes;
    private final ClassLoader loader;
    boolean declared;

    Function(ClassNode type, MethodNode method, ClassLoader loader) {
        this.owner = type.name;
        this.name = method.name;
        this.descriptor = method.desc;
        this.bridge = bridgeOf(type, method);
        this.loader = loader;
        boolean overrides = (method.access & Opcodes.ACC_STATIC) == 0 && !name.equals("<init>");
        this.supertypes = overrides ? supertypes(type) : new ArrayList<String>();
    }

    private static List<String> supertypes(ClassNode type) {
        List<String> all = new ArrayList<>(type.interfaces);
        if (type.superName != null) {
            all.add(0, type.superName);
        }
        return all;
    }

    private static String bridgeOf(ClassNode type, MethodNode method) {
        for (MethodNode other : type.methods) {
            if ((other.access & Opcodes.ACC_BRIDGE) != 0 && other.name.equals(method.name)) {
                for (AbstractInsnNode node : other.instructions) {
                    if (node instanceof MethodInsnNode && ((MethodInsnNode) node).name.equals(method.name)
                        && ((MethodInsnNode) node).desc.equals(method.desc)) {
                        return other.desc;
                    }
                }
            }
        }
        return method.desc;
    }

    /** Describes it for the stream. It takes the types of the method that it overrides, if any. */
    Map<String, Object> describe() {
        String[] root = root(supertypes, descriptor);
        if (root == null && !bridge.equals(descriptor)) {
            root = root(supertypes, bridge);
        }
        String types = root == null ? descriptor : root[1];
        List<String> parameters = new ArrayList<>();
        for (Type type : Type.getArgumentTypes(types)) {
            parameters.add(type.getClassName());
        }
        return Stream.object("type", owner.replace('/', '.'), "name", name, "params", String.join(", ", parameters),
            "results", Type.getReturnType(types).getClassName(),
            "overrides", root == null ? null : root[0].replace('/', '.'));
    }

    /** The topmost declaration of the method among the given types, as its class and descriptor. */
    private String[] root(List<String> types, String wanted) {
        for (String type : types) {
            ClassNode node = read(type);
            MethodNode found = null;
            for (MethodNode method : node.methods) {
                if (method.name.equals(name) && method.desc.equals(wanted)
                    && (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC)) == 0) {
                    found = method;
                }
            }
            String[] above = root(supertypes(node), wanted);
            if (above == null && found != null) {
                above = root(supertypes(node), bridgeOf(node, found));
            }
            if (above != null || found != null) {
                return above != null ? above : new String[] {type, wanted};
            }
        }
        return null;
    }

    private static final Map<String, ClassNode> READ = new java.util.concurrent.ConcurrentHashMap<>();

    /** Reads a class without loading it. One that cannot be read declares nothing. */
    private ClassNode read(String type) {
        ClassNode node = READ.get(type);
        if (node == null) {
            node = new ClassNode();
            URL url = loader.getResource(type + ".class");
            try {
                if (url != null) {
                    int skipped = type.startsWith("java/") ? ClassReader.SKIP_CODE : ClassReader.SKIP_DEBUG;
                    new ClassReader(Roles.read(url)).accept(node, skipped);
                }
            } catch (IOException | IllegalArgumentException e) {
                node = new ClassNode();
            }
            READ.put(type, node);
        }
        return node;
    }
}
