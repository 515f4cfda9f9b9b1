package bddup.agent;

import bddup.agent.asm.tree.ClassNode;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Objects;

/** Runs the public methods of the classes that it is given, and prints those that fail. */
public class Tests {
    public static void main(String[] classes) throws Exception {
        int failed = 0;
        for (String name : classes) {
            Class<?> type = Class.forName("bddup.agent." + name);
            for (Method test : type.getMethods()) {
                try {
                    if (test.getDeclaringClass() == type) {
                        test.invoke(type.getConstructor().newInstance());
                    }
                } catch (InvocationTargetException e) {
                    failed++;
                    System.out.println(name + "." + test.getName() + ": " + e.getCause());
                }
            }
        }
        System.exit(failed);
    }

    static void equal(Object want, Object got, Object about) {
        if (!Objects.equals(want, got)) {
            throw new AssertionError(about + ": want " + want + ", got " + got);
        }
    }

    /** Makes a class known as the agent does when it loads. */
    static ClassNode load(Class<?> type) {
        Roles.of(Classes.name(type), type.getClassLoader());
        ClassNode node = Classes.node(Classes.name(type), type.getClassLoader());
        if (Classes.isGlue(type) && Code.declaredBy(type).isEmpty()) {
            node.methods.forEach(method -> new Code(node, method, type.getClassLoader()));
        }
        return node;
    }

    static Code code(Class<?> type, String method) {
        load(type);
        return Code.declaredBy(type).values().stream().filter(code -> code.method.name.equals(method))
            .findFirst().get();
    }
}
