package bddup;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A type of which inputs can be made. So that the search needs few rules, every value is null, a Long (also for
 * booleans, characters and enums), a Double, or a List (also for strings, maps and objects), and is never changed.
 *
 * @param type the binary name of the class; for an array, of its elements
 * @param parts the one shape of a sequence's elements, or those of a tuple's or an object's
 * @param names those of an object's fields or an enum's constants
 */
record Shape(Kind kind, String type, List<Shape> parts, List<String> names) {
  enum Kind { BOOLEAN, BYTE, SHORT, CHAR, INT, LONG, BIG, ENUM, FLOAT, DOUBLE, STRING, BUILDER, ARRAY, LIST, SET, MAP, TUPLE, OBJECT, ANY, NULL }

  static final Shape CHAR = new Shape(Kind.CHAR, "char", List.of(), List.of());
  static final Shape OBJECT = new Shape(Kind.ANY, "java.lang.Object", List.of(), List.of());
  static final Shape NULL = new Shape(Kind.NULL, "null", List.of(), List.of());
  /** What stands for an Object. */
  static final List<Shape> ANYTHING = List.of(
      new Shape(Kind.INT, "java.lang.Integer", List.of(), List.of()), new Shape(Kind.STRING, "java.lang.String", List.of(CHAR), List.of()),
      new Shape(Kind.DOUBLE, "java.lang.Double", List.of(), List.of()));

  /** Says that a value does not fit a type. */
  static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit(String why) {
      super(why);
    }
  }

  static Shape tuple(List<Shape> parts) {
    return new Shape(Kind.TUPLE, "", parts, List.of());
  }

  /** Returns the kind of a collection of the JDK, or null. */
  static Kind container(String name) {
    return switch (name.startsWith("java.util.") ? name.substring("java.util.".length()) : "." + name) {
      case ".java.lang.Iterable", "Collection", "List", "ArrayList", "LinkedList", "Vector", "Stack", "Queue", "Deque", "ArrayDeque", "PriorityQueue" -> Kind.LIST;
      case "Set", "HashSet", "LinkedHashSet", "SortedSet", "NavigableSet", "TreeSet" -> Kind.SET;
      case "Map", "HashMap", "LinkedHashMap", "SortedMap", "NavigableMap", "TreeMap", "Hashtable" -> Kind.MAP;
      default -> null;
    };
  }

  boolean whole() {
    return kind.compareTo(Kind.ENUM) <= 0;
  }

  boolean real() {
    return kind == Kind.FLOAT || kind == Kind.DOUBLE;
  }

  boolean sequence() {
    return kind.compareTo(Kind.STRING) >= 0 && kind.compareTo(Kind.MAP) <= 0;
  }

  boolean mutable() {
    return kind.compareTo(Kind.BUILDER) >= 0 && kind.compareTo(Kind.OBJECT) <= 0;
  }

  boolean nullable() {
    return whole() || real() ? kind == Kind.ENUM || type.indexOf('.') >= 0 : kind != Kind.TUPLE;
  }

  Shape part(int i) {
    return parts.get(sequence() ? 0 : i);
  }

  /** Returns the shape that a value has, which for an Object depends on the value. */
  Shape of(Object value) {
    return kind != Kind.ANY ? this : ANYTHING.get(value instanceof Long ? 0 : value instanceof Double ? 2 : 1);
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
      case ANY -> "Object";
      case ENUM -> "enum{" + String.join(",", names) + "}";
      case ARRAY -> inside + "[]";
      case LIST -> order + "List<" + inside + ">";
      case SET -> order + "Set<" + inside + ">";
      case MAP -> order + "Map<" + inside + ">";
      case TUPLE -> inside.toString();
      case OBJECT -> "{" + inside + "}";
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
      case ENUM -> Math.floorMod(value, names.size());
      default -> value;
    };
  }

  double narrow(double value) {
    return kind == Kind.FLOAT ? (float) value : value;
  }

  static List<Object> characters(String text) {
    List<Object> characters = new ArrayList<>(text.length());
    for (int i = 0; i < text.length(); i++) {
      characters.add((long) text.charAt(i));
    }
    return characters;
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
    }
    switch (kind) {
      case ANY: return of(value).write(value);
      case BOOLEAN: return (Long) value != 0;
      case CHAR: return text(List.of(value));
      case ENUM: return names.get(Json.integer(value));
      case STRING, BUILDER: return text(value);
      case FLOAT, DOUBLE: return Double.isFinite((Double) value) ? value : value.toString();
      default: break;
    }
    if (!(value instanceof List<?> list)) {
      return value;
    }
    List<Object> elements = new ArrayList<>();
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < list.size(); i++) {
      elements.add(part(i).write(list.get(i)));
      if (kind == Kind.OBJECT) {
        fields.put(names.get(i), elements.get(i));
      }
    }
    return kind == Kind.OBJECT ? fields : elements;
  }

  /** Is the reverse of write. */
  Object read(Object json) {
    if (json == null && nullable()) {
      return null;
    } else if (kind == Kind.ANY) {
      return of(json).read(json);
    } else if (kind == Kind.BOOLEAN && json instanceof Boolean b) {
      return b ? 1L : 0L;
    } else if (real() && json instanceof Number n) {
      return narrow(n.doubleValue());
    } else if (json instanceof Long n && whole() && kind != Kind.BOOLEAN && kind != Kind.ENUM && narrow(n) == n) {
      return n;
    } else if (json instanceof String s) {
      if (kind == Kind.STRING || kind == Kind.BUILDER) {
        return characters(s);
      } else if (kind == Kind.CHAR && s.length() == 1) {
        return (long) s.charAt(0);
      } else if (kind == Kind.ENUM && names.contains(s)) {
        return (long) names.indexOf(s);
      } else if (real() && s.matches("NaN|-?Infinity")) {
        return Double.valueOf(s);
      }
    } else if (kind == Kind.OBJECT && json instanceof Map<?, ?> map && map.size() == names.size() && map.keySet().containsAll(names)) {
      return tuple(parts).read(names.stream().map(map::get).toList());
    } else if (json instanceof List<?> list && (sequence() || kind == Kind.TUPLE && list.size() == parts.size())) {
      List<Object> values = new ArrayList<>();
      for (int i = 0; i < list.size(); i++) {
        values.add(part(i).read(list.get(i)));
      }
      return values;
    }
    throw new Unfit(Json.write(json) + " is no " + family());
  }

  Object toJson() {
    return List.of(kind.name(), type, parts.stream().map(Shape::toJson).toList(), names);
  }

  static Shape fromJson(Object json) {
    List<Object> list = Json.list(json);
    return new Shape(Kind.valueOf((String) list.get(0)), (String) list.get(1),
        Json.list(list.get(2)).stream().map(Shape::fromJson).toList(), Json.list(list.get(3)).stream().map(String.class::cast).toList());
  }
}
