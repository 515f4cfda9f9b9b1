package bddup;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** A program's static fields as its initialisers left them. Putting them back is far cheaper than loading it again. */
final class Statics {
  /**
   * @param copy a deep copy of value if that is an array of immutable things, or value if it is one itself
   * @param text what value showed at first, if there is no copy
   */
  private record Slot(String name, Field field, Object value, Object copy, String text) {}

  private static final Object UNCOPIED = new Object();

  private final List<Slot> slots = new ArrayList<>();
  /** What the fields that the input in hand has set showed then. */
  private final Map<String, String> given = new HashMap<>();
  /** Whether there is state that cannot be seen, so that any execution may have changed it. */
  private boolean hidden;

  Statics(Collection<Class<?>> classes, Class<?> home) throws IllegalAccessException {
    for (Class<?> type : classes) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          hidden |= Enum.class.isAssignableFrom(type) && !Modifier.isFinal(field.getModifiers());
        } else if (!field.isSynthetic()) {
          field.setAccessible(true);
          add((type.isAssignableFrom(home) ? "" : type.getSimpleName() + ".") + field.getName(), field);
        }
      }
    }
  }

  private void add(String name, Field field) throws IllegalAccessException {
    Object value = field.get(null);
    Object copy = copy(value);
    Show show = new Show();
    if (copy != value || !Modifier.isFinal(field.getModifiers())) {
      slots.add(new Slot(name, field, value, copy, copy == UNCOPIED ? show.text(value) : null));
    }
    hidden |= show.opaque != null;
  }

  private static Object copy(Object value) {
    boolean isNumber = value instanceof Number && value.getClass().getName().matches("java\\.(lang|math)\\..*");
    if (value == null || isNumber || value instanceof String || value instanceof Boolean || value instanceof Character
        || value instanceof Enum || value instanceof Charset || value instanceof Class || value instanceof Pattern
        || value.getClass().isSynthetic() && value.getClass().getDeclaredFields().length == 0) { // a bare lambda
      return value;
    } else if (!value.getClass().isArray() || value.getClass() == Object[].class) { // that one may hold itself
      return UNCOPIED;
    }
    Object copy = Array.newInstance(value.getClass().getComponentType(), Array.getLength(value));
    System.arraycopy(value, 0, copy, 0, Array.getLength(value));
    if (copy instanceof Object[] elements) {
      for (int i = 0; i < elements.length; i++) {
        Object element = copy(elements[i]);
        if (element == UNCOPIED) {
          return UNCOPIED;
        }
        elements[i] = element;
      }
    }
    return copy;
  }

  /** Tells an array or collection, other than an empty one, that a field holds. */
  boolean holds(Object value) {
    boolean filled = value instanceof Collection<?> all ? !all.isEmpty() : value instanceof Map<?, ?> map
        ? !map.isEmpty() : value != null && value.getClass().isArray() && Array.getLength(value) > 0;
    return filled && slots.stream().anyMatch(slot -> slot.value == value);
  }

  /** Sets those that an input gives. */
  void set(Map<String, Object> values) throws IllegalAccessException {
    for (Slot slot : slots) {
      if (values.containsKey(slot.name)) {
        given.put(slot.name, new Show().text(values.get(slot.name)));
        slot.field.set(null, values.get(slot.name));
      }
    }
  }

  /** Notes the fields that differ from how they were, or from how the input has set them. */
  void changes(Map<String, String> changed) throws IllegalAccessException {
    for (Slot slot : slots) {
      Object now = slot.field.get(null);
      String before = given.getOrDefault(slot.name, slot.text);
      if (before == null ? !Objects.deepEquals(now, slot.copy) : !new Show().text(now).equals(before)) {
        changed.put(slot.name, new Show().text(now));
      }
    }
  }

  /** Puts all back, and tells whether that worked. The changes are null after an execution that did not finish. */
  boolean restore(Map<String, String> changed) throws IllegalAccessException {
    for (Slot slot : slots) {
      boolean replaced = given.remove(slot.name) != null;
      if (slot.field.get(null) != slot.value) {
        if (slot.copy == UNCOPIED && !replaced) {
          return false;
        }
        slot.field.set(null, slot.value);
      }
      if (slot.copy == UNCOPIED && !replaced && (changed == null || changed.containsKey(slot.name))) {
        return false;
      } else if (slot.copy != UNCOPIED && !Objects.deepEquals(slot.value, slot.copy)) {
        if (slot.value instanceof Object[]) {
          return false;
        }
        System.arraycopy(slot.copy, 0, slot.value, 0, Array.getLength(slot.value));
      }
    }
    return !hidden;
  }
}
