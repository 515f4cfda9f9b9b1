package bddup;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Formatter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes new Java objects of an input's values. */
final class Values {
  static final Map<String, Class<?>> PRIMITIVES = Map.of(
      "boolean", boolean.class, "byte", byte.class, "short", short.class, "char", char.class,
      "int", int.class, "long", long.class, "float", float.class, "double", double.class);
  private static final Map<String, String> IMPLEMENTATIONS = new HashMap<>(Map.of("java.lang.Iterable", "ArrayList"));

  static { // the first class of each row stands for all of it
    for (String row : List.of("ArrayList List Collection", "LinkedList Queue Deque", "ArrayDeque", "PriorityQueue",
        "Vector", "Stack", "LinkedHashSet HashSet Set", "TreeSet SortedSet NavigableSet", "LinkedHashMap HashMap Map",
        "TreeMap SortedMap NavigableMap", "Hashtable")) {
      List.of(row.split(" ")).forEach(name -> IMPLEMENTATIONS.put("java.util." + name, row.split(" ")[0]));
    }
  }

  /** The arrays, collections and objects that have been made, for the call in hand. */
  final List<Object> made = new ArrayList<>();

  /** The class of its Comparables. The compiler lets no caller mix them. */
  private Class<?> comparable;
  private final ClassLoader loader;
  private final Map<String, Class<?>> classes = new HashMap<>(PRIMITIVES);
  private final Map<Class<?>, Constructor<?>> blanks = new HashMap<>();

  Values(ClassLoader loader) {
    this.loader = loader;
  }

  void begin() {
    made.clear();
    comparable = null;
  }

  Class<?> type(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) {
      classes.put(name, name.endsWith("[]") ? type(name.replaceFirst("..$", "")).arrayType() : loader.loadClass(name));
    }
    return classes.get(name);
  }

  Object make(Shape shape, Object value) throws ReflectiveOperationException {
    if (value instanceof Shape.Typed typed) {
      return make(typed.shape(), typed.value());
    }
    Object object = create(shape, value);
    if (object != null && shape.kind() == Kind.ANY && shape.type().equals(Stock.COMPARABLE)) {
      comparable = comparable == null ? object.getClass() : comparable;
      if (!comparable.isInstance(object)) {
        throw new Shape.Unfit("its Comparables are of two classes");
      }
    }
    if (object != null && shape.mutable() && shape.kind() != Kind.ANY && shape.kind() != Kind.TUPLE) {
      made.add(object);
    }
    return object;
  }

  /** Changes each of some objects that were made, which shows what else shares their memory. */
  static void disturb(List<Object> objects) throws IllegalAccessException {
    for (Object object : objects) {
      if (object instanceof Collection<?> collection) {
        collection.clear();
      } else if (object instanceof Map<?, ?> map) {
        map.clear();
      } else if (object instanceof StringBuilder || object instanceof StringBuffer) {
        new Formatter((Appendable) object).format("!");
      } else if (object.getClass().isArray()) {
        int length = Array.getLength(object);
        System.arraycopy(Array.newInstance(object.getClass().getComponentType(), length), 0, object, 0, length);
      } else if (!object.getClass().isRecord()) {
        Stock.disturb(object);
        for (Field field : Show.fields(object.getClass())) {
          field.set(object, zero(field.getType()));
        }
      }
    }
  }

  private static Object zero(Class<?> type) {
    return Array.get(Array.newInstance(type, 1), 0);
  }

  private Object create(Shape shape, Object value) throws ReflectiveOperationException {
    if (value == null) {
      if (!shape.nullable()) {
        throw new Shape.Unfit("null is no " + shape.family());
      }
      return null;
    }
    long whole = value instanceof Long n ? n : 0;
    return switch (shape.kind()) {
      case ANY -> make(shape.of(value), value);
      case BOOLEAN -> Boolean.valueOf(whole != 0);
      case BYTE -> Byte.valueOf((byte) whole);
      case SHORT -> Short.valueOf((short) whole);
      case CHAR -> Character.valueOf((char) whole);
      case INT -> Integer.valueOf((int) whole);
      case LONG -> Long.valueOf(whole);
      case BIG -> BigInteger.valueOf(whole);
      case SAMPLE -> Stock.sample(shape.type(), shape.names().get((int) whole), this);
      case ENUM -> type(shape.type()).getEnumConstants()[(int) whole];
      case FLOAT -> Float.valueOf(((Double) value).floatValue());
      case DOUBLE -> Double.valueOf((Double) value);
      case STRING -> new String(Shape.text(value)); // never the same object as a literal
      case BUILDER -> type(shape.type()).getConstructor(String.class).newInstance(Shape.text(value));
      default -> compound(shape, Json.list(value));
    };
  }

  @SuppressWarnings("unchecked") // a collection takes any element
  private Object compound(Shape shape, List<Object> values) throws ReflectiveOperationException {
    List<Object> parts = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      parts.add(make(shape.part(i), values.get(i)));
    }
    if (shape.kind() == Kind.TUPLE) {
      return parts;
    } else if (shape.kind() == Kind.OBJECT && shape.type().startsWith("java.")) {
      return Stock.build(shape.type(), values);
    } else if (shape.kind() == Kind.OBJECT) {
      Map<String, Object> fields = new HashMap<>();
      shape.names().forEach(name -> fields.put(name, parts.get(fields.size())));
      return object(type(shape.type()), fields);
    }
    Object whole = shape.kind() == Kind.ARRAY ? Array.newInstance(type(shape.type()), parts.size())
        : type("java.util." + implementation(shape.type())).getConstructor().newInstance();
    for (int i = 0; i < parts.size(); i++) {
      switch (shape.kind()) {
        case ARRAY -> Array.set(whole, i, parts.get(i));
        case MAP -> ((Map<Object, Object>) whole).put(Json.list(parts.get(i)).get(0), Json.list(parts.get(i)).get(1));
        default -> ((Collection<Object>) whole).add(parts.get(i));
      }
    }
    return whole;
  }

  /** Returns the class of java.util that stands for a type of collection, or null for any other type. */
  static String implementation(String type) {
    return IMPLEMENTATIONS.get(type);
  }

  /** Makes an object with these fields. Only a record's constructor runs. */
  Object object(Class<?> type, Map<String, Object> fields) throws ReflectiveOperationException {
    if (type.isRecord()) {
      RecordComponent[] components = type.getRecordComponents();
      Class<?>[] types = new Class<?>[components.length];
      Object[] arguments = new Object[components.length];
      for (int i = 0; i < types.length; i++) {
        types[i] = components[i].getType();
        arguments[i] = fields.getOrDefault(components[i].getName(), zero(types[i]));
      }
      Constructor<?> canonical = type.getDeclaredConstructor(types);
      canonical.setAccessible(true);
      return canonical.newInstance(arguments);
    }
    if (!blanks.containsKey(type)) {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory"); // naming it in code is a warning
      Method blank = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class);
      Object instance = factory.getMethod("getReflectionFactory").invoke(null);
      blanks.put(type, (Constructor<?>) blank.invoke(instance, type, Object.class.getConstructor()));
    }
    return fill(blanks.get(type).newInstance(), fields);
  }

  /** Sets those fields of an object that have a value. */
  static Object fill(Object object, Map<String, Object> fields) throws IllegalAccessException {
    for (Field field : Show.fields(object.getClass())) {
      if (fields.containsKey(field.getName())) {
        field.set(object, fields.get(field.getName()));
      }
    }
    return object;
  }
}
