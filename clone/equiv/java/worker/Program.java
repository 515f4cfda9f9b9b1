package bddup;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A method that was cut out and compiled. It runs each input from a fresh state. */
final class Program {
  /** The steps that an execution may take. */
  static final long STEPS = 1_000_000;
  /** Those of a patient run, as subject.Patience says, and of initialisers. */
  static final long PATIENT_STEPS = 20 * STEPS;
  /** The field that is set to pass equal arguments as one object, as in subject.SharedArguments. */
  static final String SHARED = "shared arguments";
  /** What loading the classes again counts as, in a search's budget. */
  private static final long LOAD_STEPS = 20_000;
  private static final String SHARING = " (in memory shared with an input)";
  private static final ClassLoader LIBRARIES = libraries();

  final List<Shape> params;
  final Map<String, Shape> fields = new TreeMap<>();
  final List<Object> constants;
  final List<Object> casts;
  final boolean readsArguments;
  /** Whether the parameters and fields are all that the method depends on. */
  final boolean closed;
  final int branches;
  final int sites;
  /** The branch that its mutant does not take, or -1. */
  int avoid = -1;

  private final Map<String, Object> unit;
  private final int probes;
  private final Map<String, byte[]> classes = new TreeMap<>();
  private Values values;
  private Statics statics;
  private Executable target;
  private Constructor<?> maker;

  /** Loads the classes of one program. */
  final class Loader extends ClassLoader {
    Loader() {
      super(LIBRARIES);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name); // before the class path, which may have the project's own classes too
      if (bytes == null) {
        return name.equals(Probe.class.getName()) ? Probe.class : super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  private static ClassLoader libraries() {
    URL[] urls = new URL[Javac.CLASS_PATH.size()];
    try {
      for (int i = 0; i < urls.length; i++) {
        urls[i] = Javac.CLASS_PATH.get(i).toURI().toURL();
      }
    } catch (MalformedURLException e) {
      throw new IllegalStateException(e);
    }
    return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }

  /** Takes what Extractor said of the method, and its class files. */
  Program(Map<String, Object> unit, Map<String, Object> files) {
    this.unit = unit;
    params = Json.list(unit.get("params")).stream().map(Shape::fromJson)
        .map(shape -> unit.get("typeArgument") instanceof String type ? shape.with(Stock.shape(type)) : shape).toList();
    Json.map(unit.get("fields")).forEach((name, shape) -> fields.put(name, Shape.fromJson(shape)));
    constants = Json.list(unit.get("constants"));
    casts = Json.list(unit.get("casts"));
    readsArguments = (Boolean) unit.get("readsArguments");
    closed = (Boolean) unit.get("closed");
    branches = Json.integer(unit.get("branches"));
    probes = Json.integer(unit.get("probes"));
    sites = Json.integer(unit.get("sites"));
    files.forEach((name, file) -> classes.put(name, Base64.getDecoder().decode((String) file)));
  }

  /** Tells an instance of a generic method from one of another name whose arrays cannot hold null. */
  boolean outreaches(Program other) {
    return unit.containsKey("typeArgument") && this != other && !unit.get("method").equals(other.unit.get("method"))
        && other.params.stream().anyMatch(shape -> shape.kind() == Kind.ARRAY && !shape.part(0).nullable());
  }

  /** Loads and initialises all classes. */
  void load() {
    Probe.begin(probes, sites, PATIENT_STEPS);
    Watchdog.executions++;
    try {
      Loader loader = new Loader();
      values = new Values(loader);
      Class<?> home = Class.forName((String) unit.get("class"), true, loader);
      List<Class<?>> all = new ArrayList<>();
      for (String name : classes.keySet()) {
        all.add(Class.forName(name, true, loader));
      }
      target = find(home);
      target.setAccessible(true);
      maker = hasReceiver() && !home.isRecord() ? home.getDeclaredConstructor() : null;
      statics = new Statics(all, home);
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      Throwable cause = e.getCause() != null ? e.getCause() : e;
      throw new Refusal("its class does not initialise", Probe.stop != null ? "it exits or goes over a limit" : cause);
    } finally {
      Watchdog.executions++;
      Printed.take();
    }
  }

  private Executable find(Class<?> home) throws NoSuchMethodException {
    String name = (String) unit.get("method");
    for (Executable candidate : name.equals("<init>") ? home.getDeclaredConstructors() : home.getDeclaredMethods()) {
      List<String> types = Arrays.stream(candidate.getParameterTypes()).map(Class::getCanonicalName).toList();
      boolean named = candidate instanceof Constructor || candidate.getName().equals(name);
      if (named && !candidate.isSynthetic() && types.equals(unit.get("erasures"))) {
        return candidate;
      }
    }
    throw new NoSuchMethodException(name);
  }

  /** Runs an input as JSON. */
  Outcome run(Map<String, Object> input, long steps) {
    try {
      Map<String, Object> set = new HashMap<>();
      Json.map(input.get("globals")).forEach((name, value) -> {
        if (fields.containsKey(name)) {
          set.put(name, fields.get(name).read(value));
        }
      });
      return run(Json.list(Shape.tuple(params).read(Json.list(input.get("args")))), set, steps);
    } catch (Shape.Unfit unfit) {
      Outcome outcome = new Outcome();
      outcome.fail(Outcome.UNFIT, unfit.getMessage());
      return outcome;
    }
  }

  Outcome run(List<Object> args, Map<String, Object> set, long steps) {
    Outcome outcome = new Outcome();
    if (statics == null) {
      load();
      outcome.steps = LOAD_STEPS + Probe.steps;
    }
    Probe.begin(probes, sites, steps);
    Probe.avoid = avoid;
    Watchdog.executions++;
    try {
      call(args, set, outcome);
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      Throwable cause = e instanceof InvocationTargetException ? e.getCause() : e;
      boolean limit = cause instanceof VirtualMachineError;
      String detail = cause instanceof Shape.Unfit ? cause.getMessage() : cause.getClass().getName();
      outcome.fail(limit ? Outcome.OVER_LIMIT : Outcome.UNFIT, detail);
      Probe.steps += limit ? STEPS : 0;
    }
    Watchdog.executions++;
    Probe.avoid = -1;
    Stock.resetDefaults();
    if (Probe.stop != null) {
      stopped(outcome);
    }
    outcome.printed = Printed.take();
    if (!outcome.finished()) {
      Printed.capture();
    }
    outcome.hits = Probe.hits;
    outcome.relations = Probe.relations;
    outcome.gaps = Probe.gaps;
    outcome.words = Probe.words;
    outcome.steps += Probe.steps;
    try {
      statics = statics.restore(outcome.finished() ? outcome.globals : null) ? statics : null;
    } catch (IllegalAccessException e) {
      statics = null;
    }
    return outcome;
  }

  private static void stopped(Outcome outcome) {
    switch (Probe.stop) {
      case EXIT -> outcome.fail(Outcome.EXITED, "it calls System.exit");
      case STEPS -> outcome.fail(Outcome.TIMED_OUT, "too many steps");
      case DEPTH -> outcome.fail(Outcome.OVER_LIMIT, "stack overflow");
      case SIZE -> outcome.fail(Outcome.OVER_LIMIT, "too much memory");
      case OUTPUT -> outcome.fail(Outcome.OVER_LIMIT, "too much output");
    }
  }

  private void call(List<Object> args, Map<String, Object> set, Outcome outcome) throws ReflectiveOperationException {
    Map<String, Object> given = new HashMap<>();
    values.begin();
    for (Map.Entry<String, Object> field : set.entrySet()) {
      if (fields.containsKey(field.getKey())) {
        given.put(field.getKey(), values.make(fields.get(field.getKey()), field.getValue()));
      }
    }
    int ofFields = values.made.size();
    Stock.setDefaults(given);
    Object receiver = receiver(given);
    statics.set(given);
    Show show = new Show();
    Object[] arguments = arguments(args, Boolean.TRUE.equals(given.get(SHARED)));
    for (int i = 0; i < arguments.length; i++) {
      outcome.args.add(params.get(i).mutable() ? show.text(arguments[i]) : "");
    }
    List<Field> state = receiver == null ? List.of() : Show.fields(receiver.getClass());
    List<String> before = new ArrayList<>();
    for (Field field : state) {
      before.add(new Show().text(field.get(receiver)));
    }

    Object result = invoke(receiver, arguments, outcome, show);

    for (int i = 0; i < arguments.length; i++) {
      String after = params.get(i).mutable() ? show.text(arguments[i]) : "";
      outcome.args.set(i, after.equals(outcome.args.get(i)) ? "" : after);
    }
    Map<String, Object> changed = new HashMap<>();
    for (int i = 0; i < state.size(); i++) {
      String after = new Show().text(state.get(i).get(receiver));
      if (!after.equals(before.get(i))) {
        outcome.globals.put(state.get(i).getName(), after);
        changed.put(state.get(i).getName(), state.get(i).get(receiver));
      }
    }
    statics.changes(outcome.globals);
    if (show.opaque != null) {
      throw new Shape.Unfit("a " + show.opaque.getName() + " cannot be compared");
    }
    markSharing(result, changed, ofFields, outcome);
  }

  private Object[] arguments(List<Object> args, boolean shared) throws ReflectiveOperationException {
    Object[] arguments = new Object[params.size()];
    Class<?>[] types = target.getParameterTypes();
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = values.make(params.get(i), args.get(i));
      for (int j = 0; shared && j < i; j++) {
        boolean alike = types[i].isInstance(arguments[j]) && params.get(i).family().equals(params.get(j).family());
        arguments[i] = alike && Objects.equals(args.get(i), args.get(j)) ? arguments[j] : arguments[i];
      }
    }
    return arguments;
  }

  /** Marks the outputs that change with an input, as a copy does not. The first inputs that were made are fields. */
  private void markSharing(Object result, Map<String, Object> changed, int ofFields, Outcome outcome)
      throws IllegalAccessException {
    boolean isValue = result == null || result instanceof String || result instanceof Number
        || result instanceof Boolean || result instanceof Character;
    if (isValue && changed.isEmpty()) {
      return;
    }
    boolean isTable = statics.holds(result);
    Values.disturb(values.made.subList(ofFields, values.made.size()));
    changed.forEach((name, value) -> outcome.globals.compute(name, (same, text) -> mark(value, text)));
    Values.disturb(values.made.subList(0, ofFields));
    outcome.result = isValue ? outcome.result : isTable ? outcome.result + SHARING : mark(result, outcome.result);
  }

  private static String mark(Object output, String text) {
    try {
      return new Show().text(output).equals(text) ? text : text + SHARING;
    } catch (IllegalAccessException | RuntimeException e) { // as a view throws whose list has changed
      return text + SHARING;
    }
  }

  private boolean hasReceiver() {
    return target instanceof Method && !Modifier.isStatic(target.getModifiers());
  }

  private Object receiver(Map<String, Object> given) throws ReflectiveOperationException {
    if (maker == null) {
      return hasReceiver() ? values.object(target.getDeclaringClass(), given) : null;
    }
    maker.setAccessible(true);
    Object receiver = maker.newInstance();
    Printed.take(); // what the constructor prints is not the method's doing
    return Values.fill(receiver, given);
  }

  private Object invoke(Object receiver, Object[] args, Outcome outcome, Show show)
      throws ReflectiveOperationException {
    try {
      Object result = target instanceof Method method ? method.invoke(receiver, args)
          : ((Constructor<?>) target).newInstance(args);
      Probe.hits[0]++;
      outcome.result = target instanceof Method method && method.getReturnType() == void.class ? "" : show.text(result);
      return result;
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof VirtualMachineError || Probe.stop != null) {
        throw e;
      }
      if (e.getCause() instanceof LinkageError missing) { // such as a class that the class path lacks
        throw missing;
      }
      outcome.thrown = Show.name(e.getCause().getClass());
      return null;
    }
  }
}
