package bddup;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A method as an exported test calls it. It is compiled from a folder of resources. */
public final class Subject {
  private final Program program;

  /** Takes the folder, and how many source files are in it. */
  public Subject(String folder, int files) {
    try {
      List<String> texts = new ArrayList<>();
      for (int i = 1; i <= files; i++) {
        texts.add(read(folder + "/Source" + i + ".java"));
      }
      program = new Program(Json.map(Json.read(read(folder + "/method.json"))), Javac.compile(texts));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String read(String resource) throws IOException {
    try (InputStream in = Subject.class.getResourceAsStream(resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  /** Runs an input, which is JSON, from a fresh state, and words all that the method did. */
  public String call(String input) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    Printed.capture();
    Stock.setDefaults(Map.of(Stock.LOCALE, Locale.US));
    try {
      return program.run(Json.map(Json.read(input)), Program.PATIENT_STEPS).describe();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }
}
