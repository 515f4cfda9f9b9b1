package bddup;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Serves bddup, one line of JSON for each request. The answer is a line for each item, sent at once so that it outlives
 * the JVM, and then a line that ends it. No request depends on an earlier one, so any JVM can take any.
 */
public final class Worker {
  private static final int SHARED_INPUTS = 48;
  /** Most counterexamples are shared inputs, which are not shrunk. */
  private static final int SHARED_ELEMENTS = 8;
  private static final long EXPLORE_EXECUTIONS = 2_000;
  private static final long SEPARATE_EXECUTIONS = 8_000;
  private static final long EXECUTIONS_PER_SITE = 200;
  private static final long MOST_SITES = 60;
  private static final long EXPLORE_STEPS = 6 * Program.STEPS;
  private static final long SEPARATE_STEPS = 30 * Program.STEPS;

  private final PrintStream out = System.out; // the real one, before executions capture it
  private final long seed;
  private final int tests;
  private final int elements;
  private final boolean strict;

  private Worker(String[] args) {
    seed = Long.parseLong(args[0]);
    tests = Integer.parseInt(args[1]);
    elements = Integer.parseInt(args[2]);
    strict = Boolean.parseBoolean(args[3]);
  }

  /** Takes the seed, the most tests and elements, whether the filters are strict, and an execution's milliseconds. */
  public static void main(String[] args) throws IOException {
    Worker worker = new Worker(args);
    PrintStream errors = System.err;
    Thread.currentThread().setUncaughtExceptionHandler((thread, e) -> e.printStackTrace(errors));
    new Watchdog(Thread.currentThread(), Long.parseLong(args[4])).start();
    Printed.capture();
    worker.send("ready");
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Map<String, Object> end = Json.object("done", true);
      try {
        worker.serve(Json.map(Json.read(line)), end);
      } catch (Refusal refusal) {
        end.put("refusal", Json.object("kind", refusal.kind, "detail", refusal.getMessage()));
      }
      worker.send(end);
    }
  }

  private void send(Object message) {
    out.println(Json.write(message));
    out.flush();
  }

  private void item(Object item) {
    send(Json.object("item", item));
  }

  private void serve(Map<String, Object> request, Map<String, Object> end) throws IOException {
    List<Program> programs = new ArrayList<>();
    for (Object program : Json.list(request.get("programs"))) {
      programs.add(new Program(Json.map(Json.map(program).get("unit")), Json.map(Json.map(program).get("classes"))));
    }
    Program first = programs.isEmpty() ? null : programs.get(0);
    int[] order = Json.list(request.get("order")).stream().mapToInt(Json::integer).toArray();
    List<String> texts = Json.list(request.get("texts")).stream().map(String.class::cast).toList();
    List<Object> inputs = Json.list(request.get("inputs"));
    switch ((String) request.get("verb")) {
      case "extract" -> extract(texts, Json.integer(request.get("given")));
      case "compile" -> {
        Map<String, Object> classes = Javac.compile(texts);
        new Program(Json.map(request.get("unit")), classes).load();
        item(classes);
      }
      case "share" -> share(first.params);
      case "run" -> run(first, inputs, Json.map(request.get("mode")));
      case "describe" -> inputs.forEach(input -> item(first.run(Json.map(input), Program.PATIENT_STEPS).describe()));
      case "search" -> search(programs, order, inputs, end);
      default -> throw new IllegalArgumentException("no such verb: " + request.get("verb"));
    }
  }

  /** Reports the methods of the first texts. The others are there to be called. */
  private void extract(List<String> texts, int given) throws IOException {
    Source source = Source.read(texts, (i, error) -> {
      if (i < given) {
        item(Json.object("text", i, "kind", Refusal.UNCOMPILED, "detail", error));
      }
    });
    source.units.subList(0, given).forEach(unit -> new Extractor(source, strict, this::item).scan(unit, null));
  }

  private void run(Program program, List<Object> inputs, Map<String, Object> mode) {
    program.avoid = Json.integer(mode.getOrDefault("avoid", -1));
    long steps = Boolean.TRUE.equals(mode.get("patient")) ? Program.PATIENT_STEPS : Program.STEPS;
    inputs.forEach(input -> item(program.run(Json.map(input), steps).toJson(program.branches)));
  }

  private void share(List<Shape> params) {
    Space space = new Space(params, List.of(), new Generator(seed, Math.min(elements, SHARED_ELEMENTS)));
    space.generator.particular = false;
    Set<List<Object>> inputs = new LinkedHashSet<>(space.edges());
    for (int i = 0; i < 4 * SHARED_INPUTS && inputs.size() < SHARED_INPUTS; i++) {
      inputs.add(space.fresh());
    }
    inputs.forEach(input -> item(space.write(input)));
  }

  /** Sends the inputs that a search finds, and ends with whether they are all that matter; see subject.Search. */
  private void search(List<Program> programs, int[] order, List<Object> tried, Map<String, Object> end) {
    Space space = new Space(programs.get(0).params, programs, new Generator(seed + programs.size(), elements));
    if (!space.closed) {
      end.put("blind", "one of them uses a field that no input can set");
    } else if (programs.stream().anyMatch(p -> programs.stream().anyMatch(p::outreaches))) {
      end.put("blind", "the generic one also takes null elements, and may be all about those");
    }
    boolean constant = programs.stream().noneMatch(p -> p.readsArguments || !p.fields.isEmpty());
    List<List<Object>> all = constant ? List.of(space.edges().get(0)) : space.all(Math.max(tests, 1));
    if (all != null) {
      all.forEach(input -> item(space.write(input)));
      end.put("complete", space.closed && all.stream()
          .allMatch(input -> programs.get(0).run(space.args(input), space.fields(input), Program.STEPS).finished()));
      return;
    }
    List<List<Object>> seeds = space.edges();
    for (Object input : tried) {
      try {
        seeds.add(space.read(Json.map(input)));
      } catch (Shape.Unfit unfit) {
        continue; // it was made for the other program's types
      }
    }
    boolean pair = programs.size() == 2;
    seeds.addAll(pair ? space.corners() : List.of());
    seeds.addAll(pair ? space.characters() : List.of());
    int[] sent = {0};
    long sites = Math.min(MOST_SITES, programs.stream().mapToInt(p -> p.sites).sum());
    long executions = pair ? SEPARATE_EXECUTIONS + sites * EXECUTIONS_PER_SITE : EXPLORE_EXECUTIONS;
    List<List<Object>> extras = new Search(programs, order, space, input -> {
      if (sent[0]++ < tests || pair) {
        item(space.write(input));
      }
    }).run(seeds, executions, pair ? SEPARATE_STEPS : EXPLORE_STEPS);
    extras.stream().limit(Math.max(0, tests - sent[0])).forEach(input -> item(space.write(input)));
  }
}
