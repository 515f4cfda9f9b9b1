package bddup;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inputs of one or two programs. An input lists the arguments and then the fields, which may be left unset. */
final class Space {
  /** The value of a field that the input does not set. */
  static final Object UNSET = new Object();
  private static final int EDGES = 4;
  private static final int MOST_LENGTHS = 24;

  /** A part of an input, with the indexes that lead to it. */
  record Place(int[] path, Shape shape, Object value) {}

  final Generator generator;
  /** Whether an input holds all that the programs depend on. */
  final boolean closed;
  private final boolean hasLetters;
  private final int params;
  private final List<Shape> shapes;
  private final List<String> fields = new ArrayList<>();

  Space(List<Shape> params, List<Program> programs, Generator generator) {
    this.params = params.size();
    this.generator = generator;
    shapes = new ArrayList<>(params);
    Map<String, Shape> all = new TreeMap<>();
    for (Program program : programs) {
      all.putAll(program.fields);
      generator.study(program);
    }
    all.forEach((name, shape) -> {
      if (programs.stream().allMatch(p -> p.fields.getOrDefault(name, shape).family().equals(shape.family()))) {
        fields.add(name);
        shapes.add(shape);
      }
    });
    hasLetters = shapes.stream().anyMatch(Space::hasLetters);
    closed = fields.size() == all.size() && programs.stream().allMatch(p -> p.closed);
  }

  private static boolean hasLetters(Shape shape) {
    return shape.kind() == Kind.CHAR || shape.kind() == Kind.ANY || shape.parts().stream().anyMatch(Space::hasLetters);
  }

  List<Object> args(List<Object> input) {
    return input.subList(0, params);
  }

  Map<String, Object> fields(List<Object> input) {
    Map<String, Object> set = new HashMap<>();
    for (int i = params; i < input.size(); i++) {
      if (input.get(i) != UNSET) {
        set.put(fields.get(i - params), input.get(i));
      }
    }
    return set;
  }

  Object write(List<Object> input) {
    Map<String, Object> globals = new TreeMap<>();
    fields(input).forEach((name, value) -> globals.put(name, shapes.get(params + fields.indexOf(name)).write(value)));
    return Json.object("args", Shape.tuple(shapes).write(args(input)), "globals", globals.isEmpty() ? null : globals);
  }

  List<Object> read(Map<String, Object> json) {
    Object args = Shape.tuple(shapes.subList(0, params)).read(Json.list(json.get("args")));
    List<Object> input = new ArrayList<>(Json.list(args));
    Map<String, Object> globals = Json.map(json.get("globals"));
    for (String field : fields) {
      input.add(globals.containsKey(field) ? shapes.get(input.size()).read(globals.get(field)) : UNSET);
    }
    return input;
  }

  /** Returns every input if there are no more than most, and otherwise null. */
  List<List<Object>> all(int most) {
    List<List<Object>> inputs = List.of(List.of());
    for (Shape shape : shapes) {
      int count = shape.kind() == Kind.BOOLEAN ? 2 : shape.kind() == Kind.ENUM ? shape.names().size() : 0;
      if (count == 0 || inputs.size() * (count + 1) > most) {
        return null;
      }
      List<List<Object>> longer = new ArrayList<>();
      for (List<Object> start : inputs) {
        for (long value = shape.nullable() ? -1 : 0; value < count; value++) {
          longer.add(new ArrayList<>(start));
          longer.get(longer.size() - 1).add(value < 0 ? null : value);
        }
      }
      inputs = longer;
    }
    return inputs;
  }

  /** Returns inputs whose arguments are plain boundaries: all alike, and with one that stands out. */
  List<List<Object>> edges() {
    List<List<Object>> inputs = new ArrayList<>();
    for (int edge = 0; edge < EDGES; edge++) {
      for (int only = -1; only < Math.min(params, EDGES); only++) {
        List<Object> input = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
          input.add(i >= params ? UNSET : generator.edge(shapes.get(i), only < 0 || only == i ? edge : 1));
        }
        inputs.add(input);
      }
    }
    return inputs;
  }

  /** Returns inputs with all pairs of extremes, such as the least int and -1, in the first few numeric arguments. */
  List<List<Object>> corners() {
    List<List<Object>> inputs = new ArrayList<>();
    List<Integer> numeric = IntStream.range(0, params).filter(i -> !Generator.extremes(shapes.get(i)).isEmpty())
        .limit(EDGES).boxed().toList();
    for (int i : numeric) {
      for (int j : numeric.subList(0, Math.max(1, numeric.indexOf(i)))) {
        for (Object first : Generator.extremes(shapes.get(i))) {
          for (Object second : i == j ? List.of(first) : Generator.extremes(shapes.get(j))) {
            List<Object> input = fresh();
            input.set(i, first);
            input.set(j, second);
            inputs.add(input);
          }
        }
      }
    }
    return inputs;
  }

  List<Object> fresh() {
    generator.restyle();
    boolean setsFields = !generator.oneIn(3);
    List<Object> input = new ArrayList<>();
    for (int i = 0; i < shapes.size(); i++) {
      input.add(i < params || setsFields ? generator.fresh(shapes.get(i)) : UNSET);
    }
    return share(generator.oneIn(5) ? relate(input) : input);
  }

  List<Object> change(List<Object> from) {
    generator.restyle();
    List<Object> input = new ArrayList<>(from);
    if (hasLetters && generator.oneIn(6)) { // the lengths stay, and with them most conditions on the way
      boolean recase = generator.oneIn(2);
      int only = recase ? generator.random.nextInt(shapes.size()) : -1;
      for (int i = 0; i < shapes.size(); i++) {
        input.set(i, only < 0 || only == i ? generator.reletter(shapes.get(i), from.get(i), recase) : from.get(i));
      }
      return input;
    }
    do {
      int i = generator.random.nextInt(shapes.size());
      input.set(i, generator.change(shapes.get(i), input.get(i) == UNSET ? null : input.get(i)));
    } while (generator.oneIn(3));
    return share(generator.oneIn(4) ? relate(generator.oneIn(2) ? input : from) : input);
  }

  /** At times makes two arguments equal, if equal ones are to be one object. */
  private List<Object> share(List<Object> input) {
    if (!Long.valueOf(1).equals(fields(input).get(Program.SHARED)) || generator.oneIn(2)) {
      return input;
    }
    List<Object> shared = new ArrayList<>(input);
    int from = generator.random.nextInt(params);
    int to = generator.random.nextInt(params);
    shared.set(to, shapes.get(from).equals(shapes.get(to)) ? input.get(from) : input.get(to));
    return shared;
  }

  /** Returns an input for each character that is worth it, in each of the first arguments that hold one. */
  List<List<Object>> characters() {
    List<List<Object>> inputs = new ArrayList<>();
    IntStream.range(0, params).filter(i -> shapes.get(i).isText() || shapes.get(i).kind() == Kind.CHAR).limit(2)
        .forEach(i -> Generator.characters().forEach(c -> {
          List<Object> input = fresh();
          input.set(i, shapes.get(i).isText() ? List.of((long) c) : (Object) (long) c);
          inputs.add(input);
        }));
    return inputs;
  }

  /** Returns inputs whose sequences all have one of the generator's lengths. They are made one by one. */
  Stream<List<Object>> stretched() {
    boolean any = shapes.stream().anyMatch(Shape::sequence);
    return generator.lengths.stream().limit(any ? MOST_LENGTHS : 0)
        .flatMap(length -> Stream.of(stretch(length, false), stretch(length, true)));
  }

  private List<Object> stretch(int length, boolean oddEnd) {
    List<Object> input = new ArrayList<>();
    for (Shape shape : shapes) {
      int end = oddEnd ? 1 + input.size() : 0;
      input.add(shape.sequence() ? generator.stretched(shape, length, end) : input.size() >= params ? UNSET
          : shape.kind() == Kind.INT && generator.oneIn(3) ? (Object) (long) length : generator.edge(shape, 1));
    }
    return input;
  }

  /** Makes one part of an input depend on another: equal to it, a piece of it, or its length. */
  private List<Object> relate(List<Object> input) {
    List<Place> places = places(input);
    for (int tries = 0; tries < 8 && places.size() > 1; tries++) {
      Place to = place(places);
      Place from = place(places);
      if (to != from && to.shape.family().equals(from.shape.family()) && from.value != null) {
        if (from.shape.sequence() && generator.oneIn(2)) {
          List<Object> whole = Json.list(from.value);
          int start = generator.random.nextInt(whole.size() + 1);
          return with(input, to, whole.subList(start, start + generator.random.nextInt(whole.size() - start + 1)));
        }
        return with(input, to, from.value);
      } else if (to != from && from.shape.sequence() && from.value instanceof List<?> list) {
        if (to.shape.kind() == Kind.INT) {
          return with(input, to, (long) list.size() - generator.random.nextInt(2));
        } else if (to.shape.sequence()) {
          return with(input, to, generator.resize(to.shape, Json.list(to.value), list.size()));
        }
      }
    }
    return input;
  }

  /** Picks a shape and then one of its places, so that the characters of a long string do not crowd out a number. */
  Place place(List<Place> places) {
    Map<Shape, List<Place>> byShape = new IdentityHashMap<>();
    List<List<Place>> groups = new ArrayList<>();
    for (Place place : places) {
      if (byShape.putIfAbsent(place.shape, new ArrayList<>()) == null) {
        groups.add(byShape.get(place.shape));
      }
      byShape.get(place.shape).add(place);
    }
    return generator.pick(generator.pick(groups));
  }

  static int size(Object value) {
    return 1 + (value instanceof List<?> parts ? parts.stream().mapToInt(Space::size).sum() : 0);
  }

  boolean isField(Place place) {
    return place.path.length == 1 && place.path[0] >= params;
  }

  List<Place> places(List<Object> input) {
    List<Place> places = new ArrayList<>();
    collect(new int[0], Shape.tuple(shapes), input, places);
    return places;
  }

  private static void collect(int[] path, Shape shape, List<Object> parts, List<Place> places) {
    for (int i = 0; i < parts.size(); i++) {
      Object value = parts.get(i);
      if (value != UNSET) {
        Place place = new Place(Arrays.copyOf(path, path.length + 1), shape.part(i).of(value), value);
        place.path[path.length] = i;
        places.add(place);
        if (value instanceof List) {
          collect(place.path, place.shape, Json.list(value), places);
        }
      }
    }
  }

  static List<Object> with(List<Object> input, Place place, Object value) {
    return with(input, place.path, 0, value);
  }

  private static List<Object> with(List<Object> parts, int[] path, int level, Object value) {
    List<Object> copy = new ArrayList<>(parts);
    int at = path[level];
    copy.set(at, level == path.length - 1 ? value : with(Json.list(parts.get(at)), path, level + 1, value));
    return copy;
  }
}
