package bddup.agent;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/** Reads values without calling any code but the JDK's own. */
final class Values {
    static final int MAX_NODES = 1_000_000;
    static final int MAX_DEPTH = 200;

    private static final Pattern WORDS = Pattern.compile("[\\s,;:\"\\[\\]{}()|]");
    private static final Pattern PLAIN_COLLECTION = Pattern.compile("java\\.util\\.(concurrent\\.)?(Array|Linked|Hash|Tree|Enum|Immutable|Concurrent|CopyOn|Vector|Stack|Priority"
        + "|Collections\\$(Empty|Singleton)|ImmutableCollections).*");

    private final Map<Object, Long> seen = new IdentityHashMap<>();
    private int nodes;
    /** Set if a limit was reached. */
    boolean cut;

    static String digest(String... parts) {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            for (String part : parts) {
                sha.update((part.length() + ":" + part).getBytes(StandardCharsets.UTF_16BE));
            }
            StringBuilder hex = new StringBuilder();
            byte[] sum = sha.digest();
            for (int i = 0; i < 12; i++) {
                hex.append(Character.forDigit(sum[i] >> 4 & 15, 16)).append(Character.forDigit(sum[i] & 15, 16));
            }
            return hex.toString();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e); // every JVM has it
        }
    }

    static boolean isJdk(Object value) {
        return value.getClass().getClassLoader() == null || value.getClass().getName().startsWith("java.");
    }

    /** Spells a value that cannot change, or returns null. */
    static String text(Object value) {
        if (value instanceof String) {
            return (String) value;
        } else if (value instanceof Boolean) {
            return (Boolean) value ? "1" : "0"; // as the JVM computes with it
        } else if (value instanceof Character) {
            return Integer.toString((Character) value);
        } else if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        } else if (value instanceof Class) {
            return ((Class<?>) value).getName();
        } else if (value == null || !isJdk(value)) {
            return null;
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return Double.isFinite(number) ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString() : value.toString();
        } else if (value instanceof Date) {
            return Long.toString(((Date) value).getTime());
        }
        String type = value.getClass().getName();
        boolean plain = value instanceof Number && !type.contains("concurrent") || type.startsWith("java.time.") && !type.contains("Clock") && !type.contains("format")
            || value instanceof UUID || value instanceof URI || value instanceof URL || value instanceof Path || value instanceof File
            || value instanceof Charset || value instanceof java.util.Locale || value instanceof java.util.Currency;
        return plain ? value.toString() : null;
    }

    /** The members of an array or of one of the JDK's own containers, or null. A map gives keys and values by turns. */
    static List<Object> members(Object value) {
        List<Object> members = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                members.add(Array.get(value, i));
            }
        } else if (value instanceof Optional) {
            ((Optional<?>) value).ifPresent(members::add);
        } else if (!PLAIN_COLLECTION.matcher(value.getClass().getName()).matches()) {
            return null; // a wrapper might call the collection that it wraps
        } else if (value instanceof Map) {
            ((Map<?, ?>) value).forEach((key, item) -> Collections.addAll(members, key, item));
        } else if (value instanceof Collection) {
            members.addAll((Collection<?>) value);
        } else {
            return null;
        }
        return members;
    }

    /** The instance fields that a class and its superclasses outside the JDK declare, made readable. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (; type != null && type.getClassLoader() != null && !type.getName().startsWith("java."); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    static Object read(Field field, Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e); // fields made it readable
        }
    }

    /** Digests a result. Neither the order of elements nor that of words counts, as threads and hash tables may decide those. */
    String summary(Object value) {
        return digest(Long.toHexString(sum(value, 0)));
    }

    private static long mix(long x) {
        x *= 0x9E3779B97F4A7C15L;
        return x * (x >>> 29 | 1);
    }

    private long sum(Object value, int depth) {
        if (++nodes > MAX_NODES || depth > MAX_DEPTH) {
            cut = true;
            return 0;
        }
        String text = value instanceof byte[] ? new String((byte[]) value, StandardCharsets.ISO_8859_1) : text(value);
        if (value == null || text != null) {
            long total = 0;
            for (String word : text == null ? new String[0] : WORDS.split(text, -1)) {
                total += mix(word.hashCode() + 1L);
            }
            return total;
        }
        if (seen.putIfAbsent(value, 0L) != null) {
            return seen.get(value);
        }
        long total = 0;
        try {
            List<Object> members = members(value);
            for (int i = 0; members != null && i < members.size(); i++) {
                total += mix(sum(members.get(i), depth + 1) + 1);
            }
            if (members == null && !Roles.isGenerated(value.getClass().getName())) {
                total = value.getClass().getName().hashCode() + plainFields(value, depth);
            }
        } catch (RuntimeException e) {
            total = 0; // another thread is changing it, or its module is closed: it says nothing
        }
        seen.put(value, total);
        return total;
    }

    /** An object's final fields are what was returned; the others are state, which shows when glue asks for it. */
    private long plainFields(Object value, int depth) {
        long total = 0;
        for (Field field : Roles.of(value.getClass()) == Roles.Role.PRODUCTION ? fields(value.getClass()) : new ArrayList<Field>()) {
            Object member = Modifier.isFinal(field.getModifiers()) ? read(field, value) : null;
            if (text(member) != null) {
                total += mix(field.getName().hashCode() + sum(member, depth + 1));
            }
        }
        return total;
    }

    static String show(Object value) {
        String text = text(value);
        if (text == null) {
            return value == null ? "null" : value.getClass().getSimpleName();
        }
        return clip(value instanceof String ? '"' + text + '"' : value instanceof Boolean ? value.toString() : text);
    }

    static String clip(String text) {
        return text.length() > 240 ? text.substring(0, 240) + "..." : text;
    }
}
