package bddup.agent;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

/**
 * Finds glue into which a compiler has copied from production. Limits.MAX + 1 looks like 11, and yet changes with
 * production; only the source has the name. javac leaves Limits in the constant pool, unless it names a case.
 * Other compilers leave nothing, so for them every constant of the project may be meant.
 */
final class Constants implements Opcodes {
    /** What was copied: values, or else code, which an inline function adds and a false constant takes away. */
    enum Copied { VALUES, CODE }

    private static final int CLASS_ENTRY = 7;
    /** Kotlin marks an inline function, and each copy of it, with a variable of this prefix and its name. */
    private static final String INLINE = "$i$f$";
    private static final String NO_WORD = "[^\\p{L}\\p{N}_]+";
    private static final Pattern NAMED_CASE = Pattern.compile("\\bcase\\b(\"[^\"]*\"|'[^']*'|[^:>\"'])*\\p{L}");
    private static final Pattern RENAMING = Pattern.compile("import\\s+(\\S+)\\s+as\\s+`?([^\\s;`]+)");
    private static final Map<Object, Map<String, Copied>> NAMES = new ConcurrentHashMap<>();

    static Set<Copied> in(Code code) {
        boolean isJava = String.valueOf(code.sourceFile).endsWith(".java");
        Map<String, Copied> names = NAMES.computeIfAbsent(isJava ? code.owner : code.loader,
            key -> isJava ? visible(code.owner, code.loader, new HashSet<>()) : ofProject(code.loader));
        boolean switches = isJava && IntStream.range(1, code.instructions.length) // an enum's case is in an array
            .anyMatch(i -> Bytecode.isSwitch(code.instructions[i]) && code.instructions[i - 1].getOpcode() != IALOAD);
        String source = switches || !names.isEmpty() ? source(code) : "";
        Set<Copied> copied = EnumSet.noneOf(Copied.class);
        if (switches && (source == null || NAMED_CASE.matcher(source).find())) {
            copied.add(Copied.VALUES);
        }
        Set<String> words = source == null ? names.keySet() : new HashSet<>(Arrays.asList(source.split(NO_WORD)));
        words.stream().map(names::get).filter(Objects::nonNull).forEach(copied::add);
        Bytecode.variables(code.method).stream().filter(variable -> variable.name.startsWith(INLINE))
            .map(variable -> names.get(variable.name)).filter(Objects::nonNull).forEach(copied::add);
        return copied;
    }

    /** The constants of production that a glue class may use, and those of glue that may be made from them. */
    private static Map<String, Copied> visible(String glue, ClassLoader loader, Set<String> seen) {
        Map<String, Copied> names = new HashMap<>();
        ClassReader reader = seen.add(glue) ? Classes.read(glue, loader) : null;
        for (int i = 1; reader != null && i < reader.getItemCount(); i++) {
            int at = reader.getItem(i);
            if (at > 0 && reader.readByte(at - 1) == CLASS_ENTRY) {
                String used = reader.readUTF8(at, new char[reader.getMaxStringLength()]);
                Roles.Role role = Roles.of(used, loader);
                if (role == Roles.Role.PRODUCTION) {
                    addDeclared(names, used, loader);
                } else if (role == Roles.Role.GLUE && !addDeclared(new HashMap<>(), used, loader).isEmpty()) {
                    visible(used, loader, seen).forEach((name, copied) -> add(names, name, copied));
                }
            }
        }
        return names.isEmpty() ? names : addDeclared(names, glue, loader);
    }

    private static Map<String, Copied> ofProject(ClassLoader loader) {
        Map<String, Copied> names = new HashMap<>();
        List<String> types = Roles.ownClasses(loader);
        types.stream().filter(type -> Roles.of(type, loader) == Roles.Role.PRODUCTION)
            .forEach(type -> addDeclared(names, type, loader));
        types.stream().filter(type -> !names.isEmpty()).forEach(type -> addDeclared(names, type, loader));
        return names;
    }

    private static Map<String, Copied> addDeclared(Map<String, Copied> names, String type, ClassLoader loader) {
        ClassNode node = new ClassNode();
        Classes.read(type, loader).accept(node, ClassReader.SKIP_FRAMES);
        boolean production = Roles.of(type, loader) == Roles.Role.PRODUCTION;
        for (FieldNode field : node.fields) {
            if (field.value != null && !(production && (field.access & ACC_PRIVATE) != 0)) {
                add(names, field.name, field.desc.equals("Z") ? Copied.CODE : Copied.VALUES);
            }
        }
        for (MethodNode method : node.methods) {
            if (Bytecode.variables(method).stream().anyMatch(variable -> variable.name.equals(INLINE + method.name))) {
                add(names, INLINE + method.name, production ? Copied.CODE : Copied.VALUES);
            }
        }
        return names;
    }

    private static void add(Map<String, Copied> names, String name, Copied copied) {
        names.merge(name, copied, (old, other) -> old == Copied.CODE ? old : other);
    }

    /**
     * The source of a method and of the imports that it renames, or null if it is not found. Code that was left out
     * has no line numbers, so it starts after the last line of any method before.
     */
    private static String source(Code code) {
        String name = code.owner.substring(0, code.owner.lastIndexOf('/') + 1) + code.sourceFile;
        File[] sets = new File("src").listFiles();
        File[] files = Arrays.stream(sets == null ? new File[0] : sets)
            .flatMap(set -> Arrays.asList(new File(set, "java/" + name), new File(set, "kotlin/" + name)).stream())
            .filter(File::isFile).toArray(File[]::new);
        try {
            List<String> lines = Files.readAllLines(files[0].toPath(), StandardCharsets.UTF_8);
            int first = code.lines.nextSetBit(1);
            int start = Code.declaredBy(Classes.load(code.owner, code.loader)).values().stream()
                .mapToInt(other -> other.lines.previousSetBit(first - 1)).reduce(0, Math::max);
            int end = code.lines.previousSetBit(lines.size()); // Kotlin numbers inlined lines on from the last
            while (!lines.get(end - 1).trim().matches(".*[;}]")) {
                end++;
            }
            StringBuilder text = new StringBuilder();
            lines.subList(start, end).stream().filter(line -> !line.startsWith("import "))
                .forEach(line -> text.append(line).append('\n'));
            lines.stream().map(RENAMING::matcher).filter(line -> line.lookingAt() && text.indexOf(line.group(2)) >= 0)
                .forEach(line -> text.append(line.group(1)).append('\n'));
            return files.length == 1 ? text.toString() : null;
        } catch (IOException | IndexOutOfBoundsException | IllegalArgumentException e) {
            return null; // there is none, or it is not the source of this class file
        }
    }
}
