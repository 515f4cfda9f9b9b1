package bddup.agent;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Finds the variables through which a method may hand state to a later scenario. A static field with a plain value is
 * one. So are all of a class's static fields that hold objects which can change; whoever gets one may change it. So are
 * a class's objects, which a constructor resets: a scenario that uses one and makes none has it from another.
 */
final class Variables implements Opcodes {
    /** The prefix by which bddup knows a variable that stands for objects or files. */
    private static final String OBJECTS = "objects:";
    private static final String FILES = OBJECTS + "files";

    private static final Pattern PLAIN_TYPES = Pattern.compile(
        "java/lang/(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Class|System\\$Logger)"
        + "|java/math/\\w+|java/time/(format/|temporal/)?(?!Clock|InstantSource|\\w+Builder)\\w+|java/net/UR[IL]"
        + "|java/util/(UUID|Locale|Currency|regex/Pattern|logging/Logger|concurrent/TimeUnit)|java/io/File"
        + "|java/nio/(charset/Charset|file/Path)|org/(slf4j|apache/log4j|apache/logging/log4j)/Logger"
        + "|org/apache/commons/logging/Log|com/google/gson/Gson|com/fasterxml/jackson/databind/ObjectMapper");
    private static final Pattern PLAIN_BASES = Pattern.compile("java/lang/(Object|Record|Enum|Number)");
    private static final Pattern FIXED_COLLECTION = Pattern.compile(
        "(java/util/(List|Set|Map)|com/google/common/collect/Immutable\\w+)\\.(of|ofEntries|copyOf)\\(");
    private static final Pattern TYPE_ARGUMENT = Pattern.compile("L[^<;]+;?|[^<>;]");
    private static final Pattern WRITES_FILE = Pattern.compile("java/io/(File(OutputStream|Writer)|RandomAccessFile)\\."
        + "|java/io/Print\\w+\\.<init>\\(Ljava/(io/File|lang/String)|java/nio/channels/FileChannel.open"
        + "|java/(io/File|nio/file/Files)\\.(write|create|mkdir|delete|rename|move|copy|new(Output|BufferedW|Byte))"
        + "|(?!java/)[^(]+\\(.*Ljava/(io/File|nio/file/Path);");

    private final Map<String, ClassNode> classes;
    private final Map<String, Boolean> plain = new HashMap<>();
    private final Map<FieldNode, Boolean> plainFields = new HashMap<>();

    /** What one method does with variables. */
    static final class Use {
        final Set<String> reads = new TreeSet<>();
        final Set<String> changes = new TreeSet<>();
        final Set<String> resets = new TreeSet<>();

        boolean isEmpty() {
            return reads.isEmpty() && changes.isEmpty();
        }

        List<String> changedStatics() {
            List<String> names = new ArrayList<>(changes);
            names.removeIf(name -> name.startsWith(OBJECTS));
            return names;
        }
    }

    Variables(Map<String, ClassNode> classes) {
        this.classes = classes;
    }

    Use of(ClassNode owner, MethodNode method) {
        Use use = new Use();
        if ((method.access & ACC_STATIC) == 0 && (owner.access & ACC_INTERFACE) == 0) {
            addObject(method.name.equals("<init>") ? use.resets : use.changes, owner.name);
        }
        for (AbstractInsnNode node : method.instructions) {
            if (node.getOpcode() == GETFIELD || node.getOpcode() == PUTFIELD) {
                addObject(use.changes, ((FieldInsnNode) node).owner);
            } else if (node instanceof FieldInsnNode) {
                addStatic(use, (FieldInsnNode) node, method.name.equals("<clinit>") ? owner : null);
            } else if (node instanceof MethodInsnNode) {
                addFiles(use, (MethodInsnNode) node);
            }
        }
        use.changes.removeAll(use.resets);
        return use;
    }

    private void addObject(Set<String> names, String type) {
        if (classes.containsKey(type) && !isPlain(type)) {
            names.add(word(OBJECTS + type));
        }
    }

    private void addFiles(Use use, MethodInsnNode call) {
        boolean mayUseFile = call.owner.startsWith("java/io/") || call.owner.contains("File")
            || call.desc.contains("java/io/File") || call.desc.contains("java/nio/file/");
        if (!mayUseFile || classes.containsKey(call.owner)) {
            return;
        }
        String operand = Bytecode.operand(call);
        if (WRITES_FILE.matcher(operand).lookingAt()) {
            use.changes.add(FILES);
        } else if (operand.contains("File")) {
            use.reads.add(FILES);
        }
    }

    private void addStatic(Use use, FieldInsnNode access, ClassNode initialised) {
        ClassNode holder = declarer(access.owner, access.name);
        FieldNode field = holder == null ? null : field(holder, access.name);
        if (field == null || (field.access & ACC_SYNTHETIC) != 0) {
            return;
        }
        if (!plainFields.computeIfAbsent(field, key -> holdsPlainValue(holder, field))) {
            use.changes.add(word(holder.name));
        } else if ((field.access & ACC_FINAL) == 0 && holder != initialised) {
            (access.getOpcode() == PUTSTATIC ? use.changes : use.reads).add(word(holder.name + "." + field.name));
        }
    }

    /** Kotlin allows spaces in names. */
    private static String word(String name) {
        return name.replace(' ', '_');
    }

    private static FieldNode field(ClassNode type, String name) {
        return type.fields.stream().filter(field -> field.name.equals(name)).findFirst().orElse(null);
    }

    /** The class of the project that declares a field, or null. */
    private ClassNode declarer(String type, String name) {
        ClassNode node = classes.get(type);
        if (node == null || field(node, name) != null) {
            return node;
        }
        for (String implemented : node.interfaces) {
            ClassNode found = declarer(implemented, name);
            if (found != null) {
                return found;
            }
        }
        return declarer(node.superName, name);
    }

    private boolean holdsPlainValue(ClassNode holder, FieldNode field) {
        return isPlainDescriptor(field.desc, new HashSet<>())
            || (field.access & ACC_FINAL) != 0 && hasPlainElements(field) && isFixedCollection(holder, field);
    }

    private boolean hasPlainElements(FieldNode field) {
        int start = field.signature == null ? -1 : field.signature.indexOf('<');
        Matcher argument = start < 0 ? null : TYPE_ARGUMENT.matcher(field.signature.substring(start));
        while (argument != null && argument.find()) {
            if (!argument.group().endsWith(";") || !isPlainDescriptor(argument.group(), new HashSet<>())) {
                return false;
            }
        }
        return argument != null;
    }

    /** Whether the initialiser gives a field nothing but what a call such as List.of returns. */
    private static boolean isFixedCollection(ClassNode holder, FieldNode field) {
        MethodNode initialiser = Classes.method(holder, "<clinit>", "()V");
        boolean isJoin = false;
        String before = "";
        for (AbstractInsnNode node : initialiser == null ? new InsnList() : initialiser.instructions) {
            if (node.getOpcode() == PUTSTATIC && ((FieldInsnNode) node).name.equals(field.name)
                && (isJoin || !FIXED_COLLECTION.matcher(before).lookingAt())) {
                return false;
            } else if (node.getOpcode() >= 0) {
                before = Bytecode.operand(node);
            }
            isJoin = node.getOpcode() == GOTO || isJoin && node.getOpcode() != PUTSTATIC;
        }
        return initialiser != null;
    }

    private boolean isPlainDescriptor(String descriptor, Set<String> visited) {
        return descriptor.length() == 1
            || descriptor.charAt(0) == 'L' && isPlain(descriptor.substring(1, descriptor.length() - 1), visited);
    }

    private boolean isPlain(String type) {
        return plain.computeIfAbsent(type, key -> isPlain(key, new HashSet<>()));
    }

    /** Whether the objects of a class cannot change. A subclass that adds state has a variable of its own. */
    private boolean isPlain(String type, Set<String> visited) {
        ClassNode node = classes.get(type);
        if (node == null) {
            return PLAIN_TYPES.matcher(type).matches();
        }
        return !visited.add(type) || (node.access & ACC_INTERFACE) == 0
            && (PLAIN_BASES.matcher(node.superName).matches() || isPlain(node.superName, visited))
            && node.fields.stream().allMatch(field -> (field.access & ACC_STATIC) != 0
                || (field.access & ACC_FINAL) != 0 && isPlainDescriptor(field.desc, visited));
    }
}
