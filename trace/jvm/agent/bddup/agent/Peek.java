package bddup.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Reads the objects of libraries that the agent is not compiled against. It gives null for
 * what is missing, and for any object whose class is the project's or a proxy.
 */
final class Peek {
    private static final int MAX_BODY = 8 << 10;

    private Peek() {}

    private static boolean isForeign(Object object) {
        return object != null && !Roles.isGenerated(object.getClass().getName())
            && Roles.of(object.getClass()) == Roles.Role.LIBRARY;
    }

    /** Follows a path of fields. */
    static Object field(Object object, String... path) {
        for (String name : path) {
            Object owner = object;
            object = fields(owner).stream().filter(field -> field.getName().equals(name)).findFirst()
                .map(field -> Values.read(field, owner)).orElse(null);
        }
        return object;
    }

    private static List<Field> fields(Object object) {
        boolean isOpen = isForeign(object) && !Values.isJdk(object) && !object.getClass().getName().startsWith("jdk.");
        return isOpen ? Values.fields(object.getClass()) : new ArrayList<>();
    }

    /** Calls a getter, which must change nothing and call no object that it was given. */
    static Object call(Object object, String getter, Object... arguments) {
        if (!isForeign(object)) {
            return null;
        }
        Class<?>[] parameters = Arrays.stream(arguments).map(Object::getClass).toArray(Class<?>[]::new);
        // The JDK's classes are closed, and their interfaces open.
        List<Class<?>> types = new ArrayList<>(Arrays.asList(object.getClass(), object.getClass().getSuperclass()));
        types.addAll(Arrays.asList(object.getClass().getInterfaces()));
        for (Class<?> type : types) {
            try {
                Method method = type.getMethod(getter, parameters);
                method.setAccessible(true);
                return method.invoke(object, arguments);
            } catch (ReflectiveOperationException | RuntimeException e) {
                continue;
            }
        }
        return null;
    }

    static String text(Object object) {
        return clip((String) call(object, "toString"));
    }

    static String clip(String text) {
        return text == null ? null : text.substring(0, Math.min(text.length(), MAX_BODY));
    }

    /** The start of a string or of an array of bytes, which an offset and a length may follow. */
    static String content(Object... values) {
        if (!(values[0] instanceof byte[])) {
            return values[0] instanceof String ? clip((String) values[0]) : null;
        }
        byte[] bytes = (byte[]) values[0];
        boolean isPart = values.length == 3 && values[1] instanceof Integer;
        int length = Math.min(isPart ? (Integer) values[2] : bytes.length, MAX_BODY);
        return new String(bytes, isPart ? (Integer) values[1] : 0, length, StandardCharsets.UTF_8);
    }

    /** The value of an object's first field whose type has the given simple name. */
    static Object fieldOfType(Object object, String type) {
        return fields(object).stream().filter(field -> field.getType().getSimpleName().equals(type)).findFirst()
            .map(field -> Values.read(field, object)).orElse(null);
    }
}
