package bddup.agent;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** Packs the agent and ASM into one jar, with ASM renamed so that it cannot clash with the project's. */
public final class Packager {
    private static final Remapper RENAME = new Remapper(Opcodes.ASM9) {
        @Override
        public String map(String name) {
            return name.replaceFirst("^org/objectweb/asm/", "bddup/agent/asm/");
        }
    };

    private Packager() {}

    /** Takes the jar to write, the folder of the agent's classes, and ASM's jars. */
    public static void main(String[] arguments) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        try (OutputStream file = Files.newOutputStream(Paths.get(arguments[0]));
            JarOutputStream jar = new JarOutputStream(file, manifest);
            java.util.stream.Stream<Path> classes = Files.list(Paths.get(arguments[1], "bddup", "agent"))) {
            for (Path path : (Iterable<Path>) classes::iterator) {
                String name = path.getFileName().toString();
                if (name.endsWith(".tsv")) {
                    jar.putNextEntry(new JarEntry("bddup/agent/" + name));
                    Files.copy(path, jar);
                } else if (!name.startsWith("Packager")) {
                    try (InputStream in = Files.newInputStream(path)) {
                        add(jar, in);
                    }
                }
            }
            for (int i = 2; i < arguments.length; i++) {
                try (JarFile library = new JarFile(arguments[i])) {
                    for (JarEntry entry : Collections.list(library.entries())) {
                        if (entry.getName().startsWith("org/") && entry.getName().endsWith(".class")) {
                            add(jar, library.getInputStream(entry));
                        }
                    }
                }
            }
        }
    }

    private static void add(JarOutputStream jar, InputStream in) throws IOException {
        ClassReader reader = new ClassReader(in);
        ClassWriter writer = new ClassWriter(0);
        reader.accept(new ClassRemapper(writer, RENAME), 0);
        jar.putNextEntry(new JarEntry(RENAME.map(reader.getClassName()) + ".class"));
        jar.write(writer.toByteArray());
    }
}
