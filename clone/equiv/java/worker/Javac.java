package bddup;

import com.sun.source.util.JavacTask;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.JavaFileObject.Kind;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** One run of the JDK's compiler on one text, in memory. It sees only java.base and the probes. */
final class Javac {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, Locale.ROOT, null);
  private static final List<String> OPTIONS = List.of(
      "-proc:none", "-nowarn", "-Xlint:none", "-g:lines", "--limit-modules", "java.base", "-XDstringConcat=inline",
      "-XDshould-stop.ifError=ATTR"); // methods that need nothing from other files are still attributed

  final JavacTask task;
  private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
  private final Map<String, Object> classes = new TreeMap<>();

  Javac(String text) throws IOException {
    if (!FILES.hasLocation(StandardLocation.SOURCE_PATH)) {
      FILES.setLocation(StandardLocation.SOURCE_PATH, List.of());
      FILES.setLocation(StandardLocation.CLASS_PATH, List.of(new File(System.getProperty("java.class.path"))));
    }
    JavaFileObject file = new SimpleJavaFileObject(URI.create("memory:///Source.java"), Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean lenient) {
        return text;
      }

      @Override
      public boolean isNameCompatible(String name, Kind kind) {
        return !name.endsWith("-info");
      }
    };
    task = (JavacTask) COMPILER.getTask(Writer.nullWriter(), new Output(), diagnostics, OPTIONS, null, List.of(file));
  }

  /** Returns the class files of a text by their binary names, in Base64. */
  static Map<String, Object> compile(String text) throws IOException {
    Javac javac = new Javac(text);
    if (!javac.task.call()) {
      throw new Refusal(Refusal.UNCOMPILED, message(javac.firstError()));
    }
    return javac.classes;
  }

  Diagnostic<?> firstError() {
    return diagnostics.getDiagnostics().stream().filter(d -> d.getKind() == Diagnostic.Kind.ERROR)
        .findFirst().orElse(null);
  }

  static String message(Diagnostic<?> error) {
    return error == null ? "javac failed" : error.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
  }

  private final class Output extends ForwardingJavaFileManager<JavaFileManager> {
    Output() {
      super(FILES);
    }

    @Override
    public boolean contains(Location location, FileObject file) {
      return true;
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String name, Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:///Output.class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(name, Base64.getEncoder().encodeToString(toByteArray()));
            }
          };
        }
      };
    }
  }
}
