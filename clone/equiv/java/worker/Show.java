package bddup;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;

/** Writes a value so that equal values have equal texts. Sets and maps are sorted, and all NaNs are one. */
final class Show {
  private static final int MOST_DEPTH = 300;
  private static final int LONGEST = 400;
  private static final Set<String> PLAIN = Set.of("java.lang.Boolean", "java.util.BitSet", "java.util.Locale",
      "java.util.UUID", "java.util.OptionalInt", "java.util.OptionalLong",
      "java.util.OptionalDouble", "java.util.concurrent.atomic.AtomicBoolean");
  private static final Pattern ADDRESS = Pattern.compile("(\\[(?:[ZBCSIJFD]|L[\\w.$]+;))@[0-9a-f]{5,8}");
  private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
    @Override
    protected List<Field> computeValue(Class<?> type) {
      List<Field> fields = new ArrayList<>();
      for (Class<?> level = type; level.getClassLoader() instanceof Program.Loader; level = level.getSuperclass()) {
        for (Field field : level.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
            field.setAccessible(true);
            fields.add(field);
          }
        }
      }
      fields.sort(Comparator.comparing(Field::getName));
      return fields;
    }
  };

  /** The class of something met whose state cannot be seen, or null. */
  Class<?> opaque;

  private final List<Object> open = new ArrayList<>();

  /** Returns the instance fields that the code under study declares. */
  static List<Field> fields(Class<?> type) {
    return FIELDS.get(type);
  }

  /** Ends a long text with a digest. */
  static String shorten(String text) {
    if (text.length() <= LONGEST) {
      return text;
    }
    long digest = 0xcbf29ce484222325L; // FNV-1a
    for (int i = 0; i < text.length(); i++) {
      digest = (digest ^ text.charAt(i)) * 0x100000001b3L;
    }
    return text.substring(0, LONGEST / 2) + "... (%d characters, digest %x)".formatted(text.length(), digest);
  }

  /** Returns a class's name. That of the user's has no package, since two versions of it seldom share one. */
  static String name(Class<?> type) {
    return type.getClassLoader() instanceof Program.Loader ? type.getSimpleName() : type.getName();
  }

  /** Takes out the addresses that toString gives for arrays. */
  static String steady(String text) {
    return text.indexOf('@') < 0 ? text : ADDRESS.matcher(text).replaceAll("$1@address");
  }

  String text(Object value) throws IllegalAccessException {
    return write(value, new StringBuilder()).toString();
  }

  private StringBuilder write(Object value, StringBuilder out) throws IllegalAccessException {
    Probe.step();
    if (value == null || PLAIN.contains(value.getClass().getName())) {
      return out.append(value);
    } else if (value instanceof Number && value.getClass().getClassLoader() == null) {
      return out.append(value).append(value instanceof Long ? "L" : value instanceof Float ? "f" : "");
    } else if (value instanceof Character c) {
      return Json.quote(c.toString(), '\'', out);
    } else if (value instanceof CharSequence text) {
      return Json.quote(steady(Probe.text(text.toString())), '"', out);
    } else if (Stock.show(value) != null) {
      return out.append(Stock.show(value));
    } else if (value instanceof Enum<?> constant) {
      return out.append(constant.name());
    } else if (value instanceof Class<?> type) {
      return out.append(name(type)).append(".class");
    } else if (value instanceof Throwable) {
      return out.append(name(value.getClass()));
    }
    for (int i = 0; i < open.size(); i++) {
      if (open.get(i) == value) {
        return out.append("<cycle ").append(open.size() - i).append('>');
      }
    }
    if (open.size() > MOST_DEPTH) {
      throw Probe.stop(Probe.Stop.SIZE);
    }
    open.add(value);
    compound(value, out);
    open.remove(open.size() - 1);
    return out;
  }

  private void compound(Object value, StringBuilder out) throws IllegalAccessException {
    Class<?> type = value.getClass();
    List<String> parts = new ArrayList<>();
    if (type.isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        parts.add(text(Array.get(value, i)));
      }
      out.append(parts);
    } else if (value instanceof Collection || value instanceof Map) {
      for (Object element : value instanceof Map<?, ?> map ? map.entrySet() : (Collection<?>) value) {
        parts.add(text(element));
      }
      boolean ordered = !(value instanceof Map || value instanceof Set || value instanceof PriorityQueue);
      if (!ordered) {
        parts.sort(null);
      }
      out.append(ordered ? '[' : '{').append(String.join(", ", parts)).append(ordered ? ']' : '}');
    } else if (value instanceof Map.Entry<?, ?> entry) {
      write(entry.getValue(), write(entry.getKey(), out).append('='));
    } else if (value instanceof Optional<?> optional) {
      out.append(optional.isEmpty() ? "Optional.empty" : "Optional[" + text(optional.get()) + "]");
    } else if (value instanceof AtomicReference<?> reference) {
      write(reference.get(), out);
    } else if (isData(type)) {
      for (Field field : fields(type)) {
        parts.add(field.getName() + "=" + text(field.get(value)));
      }
      out.append(isVariant(type) ? name(type) : "").append('{').append(String.join(", ", parts)).append('}');
    } else {
      opaque = type == Object.class ? opaque : type; // a lock has no state
      out.append("<object>");
    }
  }

  private static boolean isData(Class<?> type) {
    Class<?> above = type.getSuperclass();
    return type.getClassLoader() instanceof Program.Loader && !type.isSynthetic() && !type.isAnonymousClass()
        && (above == Object.class || above == Record.class || above == Number.class || isData(above));
  }

  /** Tells a class that has a supertype of the user's, so that its name is part of its value. */
  private static boolean isVariant(Class<?> type) {
    return type.getSuperclass().getClassLoader() instanceof Program.Loader
        || Arrays.stream(type.getInterfaces()).anyMatch(face -> face.getClassLoader() instanceof Program.Loader);
  }
}
