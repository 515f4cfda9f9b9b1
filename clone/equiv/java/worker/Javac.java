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
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

/** One run of the JDK's compiler on some texts, in memory. It sees java.base, the probes and the user's class path. */
final class Javac {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, Locale.ROOT, null);
  private static final List<String> OPTIONS = List.of(
      "-proc:none", "-nowarn", "-Xlint:none", "-g:lines", "--limit-modules", "java.base", "-XDstringConcat=inline",
      "-Xmaxerrs", "100000", "-XDshould-stop.ifError=ATTR"); // methods that need nothing unknown are still attributed

  static final List<File> CLASS_PATH = paths("bddup.classpath");

  final JavacTask task;
  private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
  private final Map<String, Object> classes = new TreeMap<>();

  /** A text, with its place among those of the run. */
  private static final class Text extends SimpleJavaFileObject {
    private final String text;

    Text(int index, String text) {
      super(URI.create("memory:///" + index), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean lenient) {
      return text;
    }

    @Override
    public boolean isNameCompatible(String name, Kind kind) {
      return !name.endsWith("-info");
    }
  }

  Javac(List<String> texts) throws IOException {
    if (!FILES.hasLocation(StandardLocation.SOURCE_PATH)) {
      FILES.setLocation(StandardLocation.SOURCE_PATH, List.of());
      FILES.setLocation(StandardLocation.CLASS_PATH,
          Stream.concat(paths("java.class.path").stream(), CLASS_PATH.stream()).toList());
    }
    List<Text> files = IntStream.range(0, texts.size()).mapToObj(i -> new Text(i, texts.get(i))).toList();
    task = (JavacTask) COMPILER.getTask(Writer.nullWriter(), new Output(), diagnostics, OPTIONS, null, files);
  }

  private static List<File> paths(String property) {
    return Stream.of(System.getProperty(property, "").split(File.pathSeparator)).filter(path -> !path.isEmpty())
        .map(File::new).toList();
  }

  /** Returns the class files of some texts by their binary names, in Base64. */
  static Map<String, Object> compile(List<String> texts) throws IOException {
    Javac javac = new Javac(texts);
    if (!javac.task.call()) {
      throw new Refusal(Refusal.UNCOMPILED, javac.errors().values().stream().findFirst().orElse("javac failed"));
    }
    return javac.classes;
  }

  /** Returns the first error of each text that has one, by the text's place. */
  Map<Integer, String> errors() {
    Map<Integer, String> errors = new TreeMap<>();
    for (Diagnostic<? extends JavaFileObject> d : diagnostics.getDiagnostics()) {
      if (d.getKind() == Diagnostic.Kind.ERROR && d.getSource() instanceof Text text) {
        errors.putIfAbsent(Integer.valueOf(text.getName().substring(1)),
            "line " + d.getLineNumber() + ": " + d.getMessage(Locale.ROOT).replaceAll("\\s+", " "));
      }
    }
    return errors;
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
