package bddup;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;

/** Makes new Java objects of an input's values. */
final class Values {
  private static final Map<String, Class<?>> PRIMITIVES = Map.of(
      "boolean", boolean.class, "byte", byte.class, "short", short.class, "char", char.class,
      "int", int.class, "long", long.class, "float", float.class, "double", double.class);

  private final ClassLoader loader;
  private final Map<String, Class<?>> classes = new HashMap<>(PRIMITIVES);
  private final Map<Class<?>, Constructor<?>> blanks = new HashMap<>();

  Values(ClassLoader loader) {
    this.loader = loader;
  }

  Class<?> type(String name) throws ClassNotFoundException {
    if (!classes.containsKey(name)) {
      classes.put(name, name.endsWith("[]") ? type(name.substring(0, name.length() - 2)).arrayType() : loader.loadClass(name));
    }
    return classes.get(name);
  }

  Object make(Shape shape, Object value) throws ReflectiveOperationException {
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
      case ENUM -> type(shape.type()).getEnumConstants()[(int) whole];
      case FLOAT -> Float.valueOf(((Double) value).floatValue());
      case DOUBLE -> Double.valueOf((Double) value);
      case STRING -> new String(Shape.text(value)); // never the same object as a literal
      case BUILDER -> shape.type().endsWith("Buffer") ? new StringBuffer(Shape.text(value)) : new StringBuilder(Shape.text(value));
      default -> compound(shape, Json.list(value));
    };
  }

  private Object compound(Shape shape, List<Object> values) throws ReflectiveOperationException {
    List<Object> parts = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      parts.add(make(shape.part(i), values.get(i)));
    }
    String name = shape.type().substring(shape.type().lastIndexOf('.') + 1);
    switch (shape.kind()) {
      case ARRAY:
        Object array = Array.newInstance(type(shape.type()), parts.size());
        for (int i = 0; i < parts.size(); i++) {
          Array.set(array, i, parts.get(i));
        }
        return array;
      case MAP:
        Map<Object, Object> map = name.endsWith("HashMap") || name.equals("Map") ? new LinkedHashMap<>() : name.equals("Hashtable") ? new Hashtable<>() : new TreeMap<>();
        parts.forEach(entry -> map.put(Json.list(entry).get(0), Json.list(entry).get(1)));
        return map;
      case LIST, SET:
        Collection<Object> collection = collection(name);
        parts.forEach(collection::add);
        return collection;
      case OBJECT:
        Map<String, Object> fields = new HashMap<>();
        for (int i = 0; i < parts.size(); i++) {
          fields.put(shape.names().get(i), parts.get(i));
        }
        return object(type(shape.type()), fields);
      default:
        return parts;
    }
  }

  private static Collection<Object> collection(String name) {
    return switch (name) {
      case "LinkedList", "Queue", "Deque" -> new LinkedList<>();
      case "ArrayDeque" -> new ArrayDeque<>();
      case "PriorityQueue" -> new PriorityQueue<>();
      case "Vector" -> new Vector<>();
      case "Stack" -> new Stack<>();
      case "Set", "HashSet", "LinkedHashSet" -> new LinkedHashSet<>();
      case "SortedSet", "NavigableSet", "TreeSet" -> new TreeSet<>();
      default -> new ArrayList<>();
    };
  }

  /** Makes an object with these fields. Only a record's constructor runs. */
  Object object(Class<?> type, Map<String, Object> fields) throws ReflectiveOperationException {
    if (type.isRecord()) {
      RecordComponent[] components = type.getRecordComponents();
      Class<?>[] types = new Class<?>[components.length];
      Object[] arguments = new Object[components.length];
      for (int i = 0; i < types.length; i++) {
        types[i] = components[i].getType();
        arguments[i] = fields.getOrDefault(components[i].getName(), Array.get(Array.newInstance(types[i], 1), 0));
      }
      Constructor<?> canonical = type.getDeclaredConstructor(types);
      canonical.setAccessible(true);
      return canonical.newInstance(arguments);
    }
    if (!blanks.containsKey(type)) {
      Class<?> factory = Class.forName("sun.reflect.ReflectionFactory"); // naming it in code is a warning
      Method blank = factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class);
      blanks.put(type, (Constructor<?>) blank.invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor()));
    }
    Object object = blanks.get(type).newInstance();
    for (Field field : Show.fields(type)) {
      if (fields.containsKey(field.getName())) {
        field.set(object, fields.get(field.getName()));
      }
    }
    return object;
  }
}
