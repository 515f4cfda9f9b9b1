package bddup;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The JSON of all of bddup's Java programs, as null, Boolean, Long, Double, String, List and Map. It reads only
 * what bddup has written, and writes ASCII, which every encoding of standard output leaves alone.
 */
public final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    public static Object read(String text) {
        return new Json(text).value();
    }

    /** Builds an object from names and values by turns, without the null values. */
    public static Map<String, Object> object(Object... pairs) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i + 1] != null) {
                object.put((String) pairs[i], pairs[i + 1]);
            }
        }
        return object;
    }

    @SuppressWarnings("unchecked")
    public static Map<String, Object> map(Object value) {
        return value == null ? Collections.emptyMap() : (Map<String, Object>) value;
    }

    @SuppressWarnings("unchecked")
    public static List<Object> list(Object value) {
        return value == null ? Collections.emptyList() : (List<Object>) value;
    }

    public static int integer(Object value) {
        return (int) Math.min(((Number) value).longValue(), Integer.MAX_VALUE);
    }

    /** Skips white space and separators, and then the given character if it comes next. */
    private boolean takes(char wanted) {
        while (text.charAt(at) <= ' ' || text.charAt(at) == ',' || text.charAt(at) == ':') {
            at++;
        }
        boolean found = text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private Object value() {
        if (takes('[')) {
            List<Object> list = new ArrayList<>();
            while (!takes(']')) {
                list.add(value());
            }
            return list;
        } else if (takes('{')) {
            Map<String, Object> map = new LinkedHashMap<>();
            while (!takes('}')) {
                map.put((String) value(), value());
            }
            return map;
        }
        return takes('"') ? string() : word();
    }

    private Object word() {
        int start = at;
        while (at < text.length() && ",]} \t\r\n".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        String word = text.substring(start, at);
        if (Character.isLetter(word.charAt(0))) {
            return word.equals("null") ? null : Boolean.valueOf(word);
        }
        boolean whole = word.chars().allMatch(c -> c == '-' || Character.isDigit(c));
        return whole && new BigInteger(word).bitLength() < 64 ? (Object) Long.valueOf(word) : Double.valueOf(word);
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
            if (c != '\\') {
                out.append(c);
            } else if (text.charAt(at) == 'u') {
                out.append((char) Integer.parseInt(text.substring(at + 1, at + 5), 16));
                at += 5;
            } else {
                out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
            }
        }
        return out.toString();
    }

    /** Any Iterable is written as a list, and an object of another class as its text. */
    public static String write(Object value) {
        return write(value, new StringBuilder()).toString();
    }

    private static StringBuilder write(Object value, StringBuilder out) {
        int first = out.length() + 1;
        if (value instanceof Iterable) {
            out.append('[');
            ((Iterable<?>) value).forEach(element -> write(element, out.append(out.length() > first ? "," : "")));
            return out.append(']');
        } else if (value instanceof Map) {
            out.append('{');
            map(value).forEach((name, member) -> {
                write(name, out.append(out.length() > first ? "," : ""));
                write(member, out.append(':'));
            });
            return out.append('}');
        }
        boolean bare = value == null || value instanceof Number || value instanceof Boolean;
        return bare ? out.append(value) : quote(value.toString(), '"', out);
    }

    /** Appends a text between two marks, with escapes that JSON and Java share. */
    public static StringBuilder quote(String text, char mark, StringBuilder out) {
        out.append(mark);
        for (char c : text.toCharArray()) {
            if (c == mark || c == '\\') {
                out.append('\\').append(c);
            } else if (c == '\n') {
                out.append("\\n");
            } else if (c < ' ' || c > '~') {
                out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                out.append(c);
            }
        }
        return out.append(mark);
    }
}
