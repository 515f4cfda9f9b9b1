package bddup.agent;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;

/** Reads values without calling any code but the JDK's own. */
final class Values {
    static final int MAX_NODES = 1_000_000;
    static final int MAX_DEPTH = 200;
    static final int MAX_SHOWN = 240;

    private static final int SHORT = 64;
    private static final int DIGEST_BYTES = 12;
    private static final char[] HEX = "0123456789abcdef".toCharArray();
    private static final MessageDigest SHA_256 = newSha256();
    private static final String OF_NOTHING = digest("0");
    private static final Pattern WORDS = Pattern.compile("[\\s,;:\"\\[\\]{}()|]");
    private static final Pattern PLAIN_COLLECTION = Pattern.compile("java\\.util\\.(concurrent\\.)?(Array|Linked|Hash"
        + "|Tree|Enum|Immutable|Concurrent|CopyOn|Vector|Stack|Priority|Collections\\$(Empty|Singleton))[^$]*"
        + "|java\\.util\\.(ImmutableCollections\\$(List|Set|Map)\\w+|Arrays\\$ArrayList)");
    private static final Set<String> IMMUTABLE = new HashSet<>(Arrays.asList("java.lang.String", "java.lang.Boolean",
        "java.lang.Character", "java.lang.Byte", "java.lang.Short", "java.lang.Integer", "java.lang.Long",
        "java.lang.Float", "java.lang.Double", "java.math.BigDecimal", "java.math.BigInteger", "java.net.URI",
        "java.util.UUID", "java.util.Locale", "java.util.Currency", "java.time.Duration", "java.time.Instant",
        "java.time.LocalDate", "java.time.LocalDateTime", "java.time.LocalTime", "java.time.ZoneOffset"));

    private final Map<Object, Long> seen = new IdentityHashMap<>(2);
    private int nodes;
    /** Set if a limit was reached. */
    boolean cut;

    static String digest(String... parts) {
        return digest(Arrays.asList(parts));
    }

    static String digest(Collection<String> parts) {
        return digestOf(join(parts));
    }

    /** Spells a list so that no other gives the same text. It starts with a digit, unless it is empty. */
    private static String join(Collection<String> parts) {
        StringBuilder all = new StringBuilder(2 * SHORT);
        for (String part : parts) {
            all.append(part.length()).append(':').append(part);
        }
        return all.toString();
    }

    /** Stands for a list as a part of another. A digest is slow, so a short list stands for itself. */
    static String abridge(Collection<String> parts) {
        String all = join(parts);
        return all.length() <= SHORT ? all : "#" + digestOf(all);
    }

    /** The encoder gives "?" for half of a surrogate pair, so a text with one is taken char by char. */
    private static String digestOf(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (!text.equals(new String(bytes, StandardCharsets.UTF_8))) {
            ByteBuffer wide = ByteBuffer.allocate(1 + 2 * text.length()).put((byte) -1); // no UTF-8 has that byte
            wide.asCharBuffer().put(text);
            bytes = wide.array();
        }
        return hex(sha256(bytes), DIGEST_BYTES);
    }

    /** The SHA-256 sum. */
    static String sum(byte[] content) {
        byte[] sum = sha256(content);
        return hex(sum, sum.length);
    }

    private static byte[] sha256(byte[] content) {
        synchronized (SHA_256) {
            return SHA_256.digest(content);
        }
    }

    private static MessageDigest newSha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e); // every JVM has it
        }
    }

    private static String hex(byte[] bytes, int count) {
        char[] digits = new char[2 * count];
        for (int i = 0; i < count; i++) {
            digits[2 * i] = HEX[bytes[i] >> 4 & 15];
            digits[2 * i + 1] = HEX[bytes[i] & 15];
        }
        return new String(digits);
    }

    static boolean isJdk(Object value) {
        return Classes.isJdk(value.getClass());
    }

    /** Spells a value that cannot change, so that unequal ones of a class differ. It is null for any other. */
    static String text(Object value) {
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        } else if (value instanceof Class) {
            return ((Class<?>) value).getName();
        } else if (value instanceof Charset && isJdk(value)) {
            return value.toString();
        }
        return value != null && IMMUTABLE.contains(value.getClass().getName()) ? value.toString() : null;
    }

    static boolean isSame(Object a, Object b) {
        return a == b || text(a) != null && a.equals(b);
    }

    static boolean isZero(Object number) {
        return number.equals(0) || number.equals(0L) || number.equals(0f) || number.equals(0d);
    }

    /** A box as the JVM computes with it, where a boolean, a char, a byte and a short are ints. */
    static Object onStack(Object box) {
        if (box instanceof Boolean) {
            return (Boolean) box ? 1 : 0;
        } else if (box instanceof Character) {
            return (int) (Character) box;
        }
        return box instanceof Byte || box instanceof Short ? (Object) ((Number) box).intValue() : box;
    }

    /** The reverse of onStack. */
    static Object boxed(Object number, Type type) {
        switch (number == null ? Type.VOID : type.getSort()) {
            case Type.BOOLEAN:
                return !number.equals(0);
            case Type.CHAR:
                return (char) ((Number) number).intValue();
            case Type.BYTE:
                return ((Number) number).byteValue();
            case Type.SHORT:
                return ((Number) number).shortValue();
            default:
                return number;
        }
    }

    /** The instance fields that a class and its superclasses outside the JDK declare, made readable. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (; type != null && type.getClassLoader() != null; type = type.getSuperclass()) {
            for (Field field : Closures.unwatched(type::getDeclaredFields)) {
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
            return field.getType().isPrimitive() ? onStack(field.get(object)) : field.get(object);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e); // fields made it readable
        }
    }

    /** Digests a result. The order of elements and words does not count, as threads and hash tables may decide it. */
    String summary(Object value) {
        long sum = sum(value, 0);
        return sum == 0 ? OF_NOTHING : digest(Long.toHexString(sum));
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
            // A wrapper might call the collection that it wraps.
            boolean readable = value.getClass().isArray()
                || PLAIN_COLLECTION.matcher(value.getClass().getName()).matches();
            List<Object> members = readable ? Containers.members(value) : null;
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
        boolean isProduction = Roles.of(value.getClass()) == Roles.Role.PRODUCTION;
        for (Field field : isProduction ? fields(value.getClass()) : new ArrayList<Field>()) {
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
        return clip(value instanceof String ? '"' + text + '"' : text);
    }

    static String clip(String text) {
        return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    }
}
