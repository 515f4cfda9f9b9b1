package bddup;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * A type of which inputs can be made. So that the search needs few rules, every value is null, a Long (also for
 * booleans, characters and enums), a Double, a List (also for strings, maps and objects) or a Typed,
 * and is never changed.
 *
 * @param type the binary name of the class; for an array, of its elements
 * @param parts the one shape of a sequence's elements, or those of a tuple's or an object's
 * @param names those of an object's fields or an enum's constants
 */
record Shape(Kind kind, String type, List<Shape> parts, List<String> names) {
  static final Shape CHAR = of(Kind.CHAR, "char");
  static final Shape OBJECT = of(Kind.ANY, "java.lang.Object");
  static final Shape NULL = of(Kind.NULL, "null");
  /** What stands for an Object. */
  static final List<Shape> ANYTHING = List.of(of(Kind.INT, "java.lang.Integer"),
      of(Kind.STRING, "java.lang.String", CHAR), of(Kind.DOUBLE, "java.lang.Double"));

  /** A value of a class that its shape does not tell, such as an int[] for an Object. */
  record Typed(String type, Object value) {
    Shape shape() {
      return Stock.shape(type);
    }
  }

  /** Says that a value does not fit a type. */
  static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit(String why) {
      super(why);
    }
  }

  static Shape of(Kind kind, String type, Shape... parts) {
    return new Shape(kind, type, List.of(parts), List.of());
  }

  static Shape tuple(List<Shape> parts) {
    return new Shape(Kind.TUPLE, "", parts, List.of());
  }

  boolean whole() {
    return kind.compareTo(Kind.ENUM) <= 0;
  }

  /** Tells a shape whose values are places among its names. */
  boolean named() {
    return kind == Kind.ENUM || kind == Kind.SAMPLE;
  }

  boolean real() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  boolean sequence() {
    return kind.compareTo(Kind.STRING) >= 0 && kind.compareTo(Kind.MAP) <= 0;
  }

  /** Tells a shape that may have a Typed value. */
  boolean isOpen() {
    return kind == Kind.ANY || type.equals("java.lang.CharSequence") && kind == Kind.STRING;
  }

  boolean isText() {
    return sequence() && part(0).kind == Kind.CHAR;
  }

  boolean mutable() {
    return kind.compareTo(Kind.BUILDER) >= 0 && kind.compareTo(Kind.ANY) <= 0;
  }

  boolean nullable() {
    return whole() || real() ? kind == Kind.ENUM || type.indexOf('.') >= 0 : kind != Kind.TUPLE;
  }

  Shape part(int i) {
    return parts.get(sequence() ? 0 : i);
  }

  /** Returns the shape that a value has, which for an Object depends on the value. */
  Shape of(Object value) {
    return value instanceof Typed ? OBJECT
        : kind != Kind.ANY ? this : ANYTHING.get(value instanceof Long ? 0 : value instanceof Double ? 2 : 1);
  }

  /** Returns this shape with another for each Object and Comparable in it. */
  Shape with(Shape argument) {
    return kind == Kind.ANY && !type.equals("java.lang.Number") ? argument
        : new Shape(kind, type, parts.stream().map(part -> part.with(argument)).toList(), names);
  }

  /** Returns the family of a parameter, for which a list does as well as an array. */
  String parameterFamily() {
    return family().startsWith("List<") ? part(0).family() + "[]" : family();
  }

  /** Returns a name that is the same for types whose values can stand for each other. */
  String family() {
    StringJoiner inside = new StringJoiner(",");
    for (int i = 0; i < parts.size(); i++) {
      inside.add((names.isEmpty() ? "" : names.get(i) + ":") + parts.get(i).family());
    }
    String order = type.matches(".*\\.(Sorted|Navigable|Tree|Priority)\\w+") ? "Sorted" : "";
    return switch (kind) {
      case BIG -> "BigInteger";
      case STRING -> "String";
      case BUILDER -> "StringBuilder";
      case ANY, SAMPLE -> type.substring(type.lastIndexOf('.') + 1);
      case ENUM -> "enum{" + String.join(",", names) + "}";
      case ARRAY -> inside + "[]";
      case LIST -> order + "List<" + inside + ">";
      case SET -> order + "Set<" + inside + ">";
      case MAP -> order + "Map<" + inside + ">";
      case TUPLE -> inside.toString();
      case OBJECT -> type.startsWith("java.") ? type : "{" + inside + "}";
      default -> kind.name().toLowerCase(Locale.ROOT);
    };
  }

  /** Brings a number into range, as a cast does. */
  long narrow(long value) {
    return switch (kind) {
      case BOOLEAN -> value & 1;
      case BYTE -> (byte) value;
      case SHORT -> (short) value;
      case CHAR -> (char) value;
      case INT -> (int) value;
      case ENUM, SAMPLE -> Math.floorMod(value, names.size());
      default -> value;
    };
  }

  double narrow(double value) {
    return kind == Kind.FLOAT ? (float) value : value;
  }

  static List<Object> characters(String text) {
    return text.chars().mapToObj(c -> (Object) (long) c).toList();
  }

  static String text(Object value) {
    StringBuilder text = new StringBuilder();
    for (Object c : Json.list(value)) {
      text.append((char) (long) (Long) c);
    }
    return text.toString();
  }

  /** Returns a value as the JSON of an input. */
  Object write(Object value) {
    if (value == null) {
      return null;
    } else if (value instanceof Typed typed) {
      return Json.object("type", typed.type, "value", typed.shape().write(typed.value));
    }
    return switch (kind) {
      case ANY -> of(value).write(value);
      case BOOLEAN -> (Long) value != 0;
      case CHAR -> text(List.of(value));
      case ENUM, SAMPLE -> names.get(Json.integer(value));
      case STRING, BUILDER -> text(value);
      case FLOAT, DOUBLE -> Double.isFinite((Double) value) ? value : value.toString();
      case OBJECT -> {
        Map<String, Object> fields = new LinkedHashMap<>();
        mapParts(Json.list(value), Shape::write).forEach(part -> fields.put(names.get(fields.size()), part));
        yield fields;
      }
      default -> value instanceof List<?> list ? mapParts(list, Shape::write) : value;
    };
  }

  private List<Object> mapParts(List<?> values, BiFunction<Shape, Object, Object> map) {
    return IntStream.range(0, values.size()).mapToObj(i -> map.apply(part(i), values.get(i))).toList();
  }

  /** Is the reverse of write. */
  Object read(Object json) {
    Object value = json instanceof List || json instanceof Map ? readParts(json)
        : json instanceof String text ? readText(text) : readScalar(json);
    if (value == null && !(json == null && nullable())) {
      throw new Unfit(Json.write(json) + " is no " + family());
    }
    return value;
  }

  private Object readScalar(Object json) {
    if (kind == Kind.ANY) {
      return of(json).readScalar(json);
    } else if (kind == Kind.BOOLEAN) {
      return json instanceof Boolean truth ? (Object) (truth ? 1L : 0L) : null;
    } else if (real()) {
      return json instanceof Number n ? (Object) narrow(n.doubleValue()) : null;
    }
    return json instanceof Long n && whole() && !named() && narrow(n) == n ? n : null;
  }

  private Object readText(String text) {
    return switch (kind) {
      case STRING, BUILDER, ANY -> characters(text);
      case CHAR -> text.length() == 1 ? characters(text).get(0) : null;
      case ENUM, SAMPLE -> names.contains(text) ? (Object) (long) names.indexOf(text) : null;
      case FLOAT, DOUBLE -> text.matches("NaN|-?Infinity") ? Double.valueOf(text) : null;
      default -> null;
    };
  }

  private Object readParts(Object json) {
    if (json instanceof Map<?, ?> map && isOpen()) {
      Shape shape = map.get("type") instanceof String name ? Stock.shape(name) : null;
      return shape == null ? null : new Typed((String) map.get("type"), shape.read(map.get("value")));
    } else if (json instanceof Map<?, ?> map) {
      boolean fits = kind == Kind.OBJECT && map.keySet().equals(Set.copyOf(names));
      return fits ? mapParts(names.stream().map(map::get).toList(), Shape::read) : null;
    }
    boolean fits = of(json).sequence() || kind == Kind.TUPLE && Json.list(json).size() == parts.size();
    return fits ? of(json).mapParts(Json.list(json), Shape::read) : null;
  }

  Object toJson() {
    return List.of(kind.name(), type, parts.stream().map(Shape::toJson).toList(), names);
  }

  static Shape fromJson(Object json) {
    List<Object> list = Json.list(json);
    return new Shape(Kind.valueOf((String) list.get(0)), (String) list.get(1),
        Json.list(list.get(2)).stream().map(Shape::fromJson).toList(),
        Json.list(list.get(3)).stream().map(String.class::cast).toList());
  }
}
