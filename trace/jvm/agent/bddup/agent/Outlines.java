package bddup.agent;

import bddup.Json;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Parts the project's class files into methods and the rest, by source file. The rest is all that can act without being
 * entered: fields, supertypes, annotations, and the methods that may override or be found by reflection.
 */
final class Outlines extends Thread implements Opcodes {
    private static final List<String> SERIALISATION = Arrays.asList(
        "readObject", "readObjectNoData", "writeObject", "readResolve", "writeReplace", "serialVersionUID");

    private final ClassLoader loader;
    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Map<String, Source> sources = new TreeMap<>();
    /** By method, the static variables that it may change, and all that it uses. */
    private final Map<Integer, Set<String>> changed = new HashMap<>();
    private final Map<Integer, Set<String>> named = new HashMap<>();
    /** Null once it is sent, and if the classes cannot be read. Then bddup follows no edit. */
    private Map<String, Object> description;

    /** The classes of one source file. */
    private static final class Source {
        final List<ClassNode> classes = new ArrayList<>();
        /** Those of the class files of glue. */
        final List<String> digests = new ArrayList<>();
        boolean hasTests;
        boolean mayServeCucumber;

        boolean isGlue() {
            return !digests.isEmpty();
        }

        boolean isUnitTest() {
            return hasTests && !mayServeCucumber;
        }
    }

    Outlines(ClassLoader loader) {
        super("bddup outlines");
        this.loader = loader;
        setDaemon(true);
    }

    @Override
    public void run() {
        try {
            for (String name : new TreeSet<>(Roles.ownClasses(loader))) {
                if (!name.endsWith("module-info")) {
                    add(name, loader.getResource(name + ".class"));
                }
            }
            description = describe();
        } catch (IOException | RuntimeException e) {
            classes.clear();
        } finally {
            classes.replaceAll((name, node) -> null);
            sources.clear();
        }
    }

    /** Waits for them, and reports whether they are ready. A scenario may have left its thread interrupted. */
    boolean finish() {
        boolean wasInterrupted = interrupted();
        try {
            join();
        } catch (InterruptedException e) {
            wasInterrupted = true;
        }
        if (wasInterrupted) {
            currentThread().interrupt();
        }
        return !isAlive();
    }

    void send() {
        if (description != null) {
            Stream.emit("ev", "outlines", "outlines", description);
            description = null;
        }
        Stream.flush();
    }

    /** It outlasts any edit but that of the method's name and types. */
    static int id(ClassNode owner, MethodNode method) {
        return (owner.name + "." + method.name + method.desc).hashCode() & Integer.MAX_VALUE;
    }

    /** The path of a class's source from the root of the packages. */
    static String file(ClassNode type) {
        String folder = type.name.substring(0, type.name.lastIndexOf('/') + 1);
        return type.sourceFile == null ? type.name : folder + type.sourceFile;
    }

    private void add(String name, URL url) throws IOException {
        byte[] bytes = Roles.read(url);
        Roles.Role role = Roles.of(name, url, bytes);
        ClassNode node = new ClassNode();
        new ClassReader(bytes).accept(node, ClassReader.SKIP_FRAMES);
        classes.put(node.name, node);
        Source source = sources.computeIfAbsent(file(node), key -> new Source());
        source.classes.add(node);
        if (role == Roles.Role.GLUE) {
            source.digests.add(Values.sum(bytes));
            source.hasTests |= UnitTests.hasTests(bytes);
            source.mayServeCucumber |= UnitTests.mayServeCucumber(bytes);
        }
    }

    boolean hasAll(Collection<String> names) {
        return classes.keySet().containsAll(names);
    }

    /** Whether some methods may change a static variable that others use. */
    boolean passState(Collection<Integer> from, Collection<Integer> to) {
        Set<String> left = new HashSet<>();
        from.forEach(method -> left.addAll(changed.getOrDefault(method, Collections.emptySet())));
        return to.stream().map(named::get).anyMatch(names -> names != null && !Collections.disjoint(left, names));
    }

    /** The bodies come first, since a class is taken apart for its shape. */
    private Map<String, Object> describe() {
        Variables variables = new Variables(classes);
        Map<String, List<Object>> bodies = new HashMap<>();
        sources.forEach((file, source) -> bodies.put(file, bodies(source, variables)));
        Map<String, Object> all = new TreeMap<>();
        sources.forEach((file, source) -> all.put(file,
            Json.object("rest", rest(source), "glue", source.isGlue(), "bodies", bodies.get(file))));
        return all;
    }

    private List<Object> bodies(Source source, Variables variables) {
        List<Object> bodies = new ArrayList<>();
        for (ClassNode owner : source.classes) {
            for (MethodNode method : owner.methods) {
                if (!Bytecode.isUntouchable(method)) {
                    Map<String, Object> body = body(owner, method, variables.of(owner, method));
                    if (source.isGlue() && !source.isUnitTest() && builds(method)) {
                        body.put("builds", true);
                    }
                    bodies.add(body);
                }
            }
        }
        return bodies;
    }

    /** What an initialiser makes is kept in variables. Other glue may hand it to a library. */
    private static boolean builds(MethodNode method) {
        return !method.name.equals("<clinit>") && Arrays.stream(method.instructions.toArray())
            .anyMatch(node -> node.getOpcode() == NEW
                || node instanceof MethodInsnNode && !((MethodInsnNode) node).name.equals("<init>"));
    }

    private Map<String, Object> body(ClassNode owner, MethodNode method, Variables.Use use) {
        int id = id(owner, method);
        if (!use.isEmpty()) {
            changed.computeIfAbsent(id, key -> new HashSet<>()).addAll(use.changedStatics());
            named.computeIfAbsent(id, key -> new HashSet<>()).addAll(use.reads);
            named.get(id).addAll(use.changes);
        }
        int[] lines = countLinesFromFirst(method);
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V1_8, 0, owner.name, null, null, null);
        method.accept(writer);
        return Json.object("id", id, "from", lines[0], "to", lines[1], "digest", digest(writer),
            "reads", orNull(use.reads), "changes", orNull(use.changes), "resets", orNull(use.resets));
    }

    private static Object orNull(Set<String> names) {
        return names.isEmpty() ? null : names;
    }

    /** Returns the first and the last line that it had. An initialiser has no branches, and so needs none. */
    private static int[] countLinesFromFirst(MethodNode method) {
        List<LineNumberNode> lines = new ArrayList<>();
        int first = Integer.MAX_VALUE;
        int last = 0;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LineNumberNode) {
                LineNumberNode line = (LineNumberNode) node;
                line.line = method.name.equals("<clinit>") ? 0 : line.line;
                first = Math.min(first, line.line);
                last = Math.max(last, line.line);
                lines.add(line);
            }
        }
        for (LineNumberNode line : lines) {
            line.line -= first;
        }
        return new int[] {Math.min(first, last), last};
    }

    private static String digest(ClassWriter writer) {
        return Values.sum(writer.toByteArray()).substring(0, 24);
    }

    /** All of glue counts, since the agent also reads code of it that does not run. */
    private static String rest(Source source) {
        if (source.isUnitTest()) {
            return "";
        }
        List<String> parts = new ArrayList<>(source.digests);
        source.classes.forEach(node -> parts.add(shape(node)));
        return Values.digest(parts);
    }

    /** Digests a class without its code, and without what only its code can reach. */
    private static String shape(ClassNode node) {
        node.sourceDebug = null;
        node.innerClasses.removeIf(inner -> !inner.name.equals(node.name));
        node.methods.removeIf(method -> isPrivate(method.access, method.name, method.visibleAnnotations));
        for (FieldNode field : node.fields) {
            if ((field.access & ACC_STATIC) != 0 && isPrivate(field.access, field.name, field.visibleAnnotations)) {
                field.value = null; // the compiler has copied it into the methods
            }
        }
        for (MethodNode method : node.methods) {
            keepParameterNames(method);
            method.instructions.clear();
        }
        ClassWriter writer = new ClassWriter(0);
        node.accept(writer);
        return digest(writer);
    }

    private static boolean isPrivate(int access, String name, List<AnnotationNode> annotations) {
        boolean isAccessor = (access & (ACC_SYNTHETIC | ACC_STATIC)) == (ACC_SYNTHETIC | ACC_STATIC);
        return ((access & ACC_PRIVATE) != 0 || isAccessor) && annotations == null
            && !name.equals("<init>") && !SERIALISATION.contains(name);
    }

    /** Frameworks bind arguments by the names in the debug information. */
    private static void keepParameterNames(MethodNode method) {
        int size = Bytecode.parameters(method).stream().mapToInt(type -> type.getSize()).sum();
        for (LocalVariableNode variable : Bytecode.variables(method)) {
            if (variable.index < size) {
                method.visitParameter(variable.name, 0);
            }
        }
    }
}
