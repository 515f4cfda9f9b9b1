package bddup.program;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;

/** The programs in this jar, one for each system. */
final class Program {
    private static final String SYSTEM = System.getProperty("os.name").toLowerCase(Locale.ROOT);
    static final boolean WINDOWS = SYSTEM.startsWith("windows");

    private Program() {}

    /** Returns the program for this system. The first time, it is unpacked below the cache. */
    static Path unpack(Path cache) throws IOException {
        String name = WINDOWS ? "bddup.exe" : "bddup";
        URL packed = Program.class.getResource("/bddup/programs/" + target() + "/" + name);
        if (packed == null) {
            throw new IOException("this release has no program for " + target() + "; install one that has");
        }
        JarURLConnection jar = (JarURLConnection) packed.openConnection();
        jar.setUseCaches(false); // a daemon may outlive the jar of a snapshot
        try (InputStream content = jar.getInputStream()) {
            Path program = cache.resolve(String.format("%s-%08x", target(), jar.getJarEntry().getCrc())).resolve(name);
            if (!Files.isExecutable(program)) {
                write(content, program);
            }
            return program;
        }
    }

    private static String target() {
        String system = WINDOWS ? "windows" : SYSTEM.startsWith("mac") ? "darwin" : SYSTEM;
        return system + "_" + System.getProperty("os.arch").replace("x86_64", "amd64").replace("aarch64", "arm64");
    }

    /** Builds may share the cache, so the program appears whole or not at all. */
    private static void write(InputStream content, Path program) throws IOException {
        Path draft = Files.createTempFile(Files.createDirectories(program.getParent()), "draft", null);
        try {
            Files.copy(content, draft, StandardCopyOption.REPLACE_EXISTING);
            if (!draft.toFile().setExecutable(true, false)) {
                throw new IOException("cannot make " + draft + " executable");
            }
            Files.move(draft, program, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
