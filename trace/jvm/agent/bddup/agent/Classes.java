package bddup.agent;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Looks at classes without initialising them. */
final class Classes {
    private static final ClassValue<List<Class<?>>> LINEAGES = new ClassValue<List<Class<?>>>() {
        @Override
        protected List<Class<?>> computeValue(Class<?> type) {
            Set<Class<?>> all = new LinkedHashSet<>();
            for (Class<?> above = type; above != null; above = above.getSuperclass()) {
                all.add(above);
            }
            for (Class<?> each : new ArrayList<>(all)) {
                for (Class<?> implemented : each.getInterfaces()) {
                    all.addAll(get(implemented));
                }
            }
            return new ArrayList<>(all);
        }
    };

    private static final Map<String, ClassNode> NODES = new ConcurrentHashMap<>();

    static String name(Class<?> type) {
        return type.getName().replace('.', '/');
    }

    static Class<?> load(String name, ClassLoader loader) {
        try {
            return Class.forName(name.replace('/', '.'), false, loader);
        } catch (ClassNotFoundException e) {
            throw new Gap.Unfollowed("glue names " + name + ", which is missing");
        }
    }

    static ClassReader read(String name, ClassLoader loader) {
        try (InputStream file = loader.getResourceAsStream(name + ".class")) {
            return new ClassReader(file);
        } catch (IOException | IllegalArgumentException e) {
            throw new Gap.Unfollowed("the class file of " + name + " cannot be read");
        }
    }

    /** A class as its file has it. One that cannot be read has no name and declares nothing. */
    static ClassNode node(String name, ClassLoader loader) {
        return NODES.computeIfAbsent(name, key -> {
            try {
                ClassNode node = new ClassNode();
                read(name, loader).accept(node, ClassReader.EXPAND_FRAMES);
                return node;
            } catch (Gap.Unfollowed e) {
                return new ClassNode();
            }
        });
    }

    /** A method that a class declares, or null. */
    static MethodNode method(ClassNode type, String name, String descriptor) {
        return type.methods.stream().filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
            .findFirst().orElse(null);
    }

    /** A class, its superclasses and then its interfaces. */
    static List<Class<?>> lineage(Class<?> type) {
        return type == null ? Collections.emptyList() : LINEAGES.get(type);
    }

    static boolean inherits(Class<?> type, String ancestor) {
        return lineage(type).stream().anyMatch(above -> name(above).equals(ancestor));
    }

    static boolean isJdk(Class<?> type) {
        return type.getClassLoader() == null || type.getName().startsWith("java.");
    }

    static boolean isGlue(Class<?> type) {
        return Roles.of(type) == Roles.Role.GLUE && !Roles.isGenerated(type.getName());
    }

    /** Whether a type is one of those with which Cucumber's lambda style defines steps. */
    static boolean definesSteps(Class<?> type) {
        return type.isInterface() && !isGlue(type)
            && (inherits(type, "io/cucumber/java8/LambdaGlue") || inherits(type, "cucumber/api/java8/GlueBase")
                || inherits(type, "cucumber/runtime/java8/LambdaGlueBase"));
    }

    /** Whether code that does not know a glue class can call its methods, by a supertype. */
    static boolean isTestDouble(Class<?> type) {
        return lineage(type).stream().anyMatch(above -> above != Object.class && !isGlue(above)
            && !definesSteps(above));
    }

    static Field field(Class<?> owner, String name) {
        return Closures.unwatched(() -> {
            for (Class<?> type : lineage(owner)) {
                try {
                    return type.getDeclaredField(name);
                } catch (NoSuchFieldException e) {
                    continue;
                }
            }
            throw new Gap.Unfollowed("glue uses the field " + name + ", which is hidden from bddup");
        });
    }
}
