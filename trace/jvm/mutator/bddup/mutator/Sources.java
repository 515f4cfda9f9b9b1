package bddup.mutator;

import bddup.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.ClassNode;

/** Finds the source file of a class. One that has none in the project is generated, or a library's. */
final class Sources {
    /** A file, named from the project's folder. */
    static final class Source {
        final String file;
        final List<String> lines;

        Source(String file, List<String> lines) {
            this.file = file;
            this.lines = lines;
        }
    }

    /** For a name such as shop/Cart.java, the files that may be meant, each with its "path" and "file". */
    private final Map<String, Object> byName;

    Sources(Path list) throws IOException {
        byName = Json.map(Json.read(Files.readString(list)));
    }

    /** Returns the source, or null. Of several modules with such a file, the one that holds the location wins. */
    Source of(ClassNode type, String location) throws IOException {
        String folder = type.name.substring(0, type.name.lastIndexOf('/') + 1);
        Map<String, Object> best = null;
        int longest = -1;
        for (Object each : Json.list(byName.getOrDefault(folder + type.sourceFile, List.of()))) {
            int shared = sharedFolders((String) Json.map(each).get("path"), location);
            if (shared > longest) {
                longest = shared;
                best = Json.map(each);
            }
        }
        if (best == null) {
            return null;
        }
        String text = new String(Files.readAllBytes(Path.of((String) best.get("path"))), StandardCharsets.UTF_8);
        return new Source((String) best.get("file"), text.lines().collect(Collectors.toList()));
    }

    private static int sharedFolders(String one, String other) {
        return Arrays.mismatch(one.split("/"), other.split("/"));
    }
}
