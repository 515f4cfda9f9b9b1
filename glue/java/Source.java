import bddup.Json;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** A parsed file. It is not compiled, so the project's dependencies are not needed. */
final class Source {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-XDallowStringFolding=false");

    final String name;
    final CompilationUnitTree unit;
    /** The first syntax error, or null. */
    final String error;

    private final String text;
    private final SourcePositions positions;

    Source(Path root, String name) throws IOException {
        this.name = name;
        byte[] bytes = Files.readAllBytes(root.resolve(name));
        text = new String(bytes, StandardCharsets.UTF_8);
        String content = text.startsWith("\ufeff") ? " " + text.substring(1) : text;
        JavaFileObject file = new SimpleJavaFileObject(URI.create("string:///Glue.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return content;
            }
        };
        DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
        JavacTask task = (JavacTask) COMPILER.getTask(null, FILES, problems, OPTIONS, null, Arrays.asList(file));
        unit = task.parse().iterator().next();
        positions = Trees.instance(task).getSourcePositions();
        error = !Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8)) ? notUtf8()
                : problems.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR)
                .map(d -> name + ":" + d.getLineNumber() + ": " + d.getMessage(Locale.ROOT)).findFirst().orElse(null);
    }

    private String notUtf8() {
        long line = unit.getLineMap().getLineNumber(text.indexOf('\ufffd'));
        return name + ":" + line + ": the line is not UTF-8; save the file as UTF-8";
    }

    long line(Tree tree) {
        return unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
    }

    String text(Tree tree) {
        return text.substring((int) positions.getStartPosition(unit, tree), (int) positions.getEndPosition(unit, tree));
    }

    /** The bytes from the start of one tree to the end of another. */
    Map<String, Object> span(Tree first, Tree last) {
        return Json.object("File", name, "Start", offset(positions.getStartPosition(unit, first)),
                "End", offset(positions.getEndPosition(unit, last)));
    }

    Map<String, Object> span(Tree tree) {
        return tree == null ? null : span(tree, tree);
    }

    private int offset(long position) {
        return text.substring(0, (int) position).getBytes(StandardCharsets.UTF_8).length;
    }
}
