package bddup.agent;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds glue that uses production's constants. javac copies their values, so Limits.MAX + 1 looks like
 * 11, and yet changes with production. It does leave Limits in the constant pool, and the source has the name.
 */
final class Constants {
    private static final int CLASS_ENTRY = 7;
    private static final Map<String, Set<String>> NAMES = new ConcurrentHashMap<>();

    private Constants() {}

    static boolean mayBeIn(Code code) {
        Set<String> names = NAMES.computeIfAbsent(code.owner, owner -> visible(owner, code.loader, new HashSet<>()));
        if (names.isEmpty()) {
            return false;
        }
        String source = source(code);
        return source == null || !Collections.disjoint(names, Arrays.asList(source.split("[^\\p{L}\\p{N}_$]+")));
    }

    /** The constants of production that a glue class may use, and those of glue that may be made from them. */
    private static Set<String> visible(String glue, ClassLoader loader, Set<String> seen) {
        Set<String> names = new HashSet<>();
        ClassReader reader = seen.add(glue) ? Classes.read(glue, loader) : null;
        for (int i = 1; reader != null && i < reader.getItemCount(); i++) {
            int at = reader.getItem(i);
            if (at > 0 && reader.readByte(at - 1) == CLASS_ENTRY) {
                String used = reader.readUTF8(at, new char[reader.getMaxStringLength()]);
                Roles.Role role = Roles.of(used, loader);
                if (role == Roles.Role.PRODUCTION) {
                    names.addAll(declared(used, loader, Opcodes.ACC_PRIVATE));
                } else if (role == Roles.Role.GLUE && !declared(used, loader, 0).isEmpty()) {
                    names.addAll(visible(used, loader, seen));
                }
            }
        }
        if (!names.isEmpty()) {
            names.addAll(declared(glue, loader, 0));
        }
        return names;
    }

    private static Set<String> declared(String type, ClassLoader loader, int without) {
        ClassNode node = new ClassNode();
        Classes.read(type, loader).accept(node, ClassReader.SKIP_CODE);
        Set<String> names = new HashSet<>();
        node.fields.stream().filter(field -> field.value != null && (field.access & without) == 0)
            .forEach(field -> names.add(field.name));
        return names;
    }

    /** The lines of a method, to the end of its last statement, or null if they are not found. */
    private static String source(Code code) {
        String name = code.owner.substring(0, code.owner.lastIndexOf('/') + 1) + code.sourceFile;
        File[] sets = new File("src").listFiles(set -> new File(set, "java/" + name).isFile());
        if (sets == null || sets.length != 1 || code.lines.isEmpty()) {
            return null;
        }
        try {
            List<String> lines =
                Files.readAllLines(new File(sets[0], "java/" + name).toPath(), StandardCharsets.UTF_8);
            int last = code.lines.length() - 1;
            while (!lines.get(last - 1).trim().matches(".*[;}]")) {
                last++;
            }
            return String.join("\n", lines.subList(code.lines.nextSetBit(1) - 1, last));
        } catch (IOException | IndexOutOfBoundsException e) {
            return null; // it is not the source of this class file
        }
    }
}
