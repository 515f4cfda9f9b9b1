package bddup.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Packs the agent and ASM into one jar, with ASM renamed so that it cannot clash with the project's. */
public final class Packager {
    private static final String TABLE = "bddup/agent/identities.tsv";
    private static final Remapper RENAME = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
            return name.replaceFirst("^org/objectweb/asm/", "bddup/agent/asm/");
        }
    };

    private Packager() {}

    /** Takes the jar to write, the folder of the agent's sources and classes, and ASM's jars. */
    public static void main(String[] arguments) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path root = Paths.get(arguments[1]);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(Paths.get(arguments[0])), manifest);
            Stream<Path> files = Files.walk(root.resolve("bddup"))) {
            jar.setLevel(Deflater.NO_COMPRESSION);
            jar.putNextEntry(new JarEntry(TABLE));
            Files.copy(root.resolve("agent/" + TABLE), jar);
            for (Path file : files.filter(Files::isRegularFile).toArray(Path[]::new)) {
                add(jar, new ClassReader(Files.readAllBytes(file)));
            }
            for (int i = 2; i < arguments.length; i++) {
                try (JarFile library = new JarFile(arguments[i])) {
                    for (JarEntry entry : Collections.list(library.entries())) {
                        if (entry.getName().startsWith("org/") && entry.getName().endsWith(".class")) {
                            add(jar, new ClassReader(library.getInputStream(entry)));
                        }
                    }
                }
            }
        }
    }

    private static void add(JarOutputStream jar, ClassReader reader) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        reader.accept(new ClassRemapper(writer, RENAME), 0);
        jar.putNextEntry(new JarEntry(RENAME.map(reader.getClassName()) + ".class"));
        jar.write(writer.toByteArray());
    }
}
