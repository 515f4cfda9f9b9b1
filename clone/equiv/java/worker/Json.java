package bddup;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** JSON as null, Boolean, Long, Double, String, List and Map. It reads only what bddup has checked, and writes ASCII. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  static Object read(String text) {
    return new Json(text).value();
  }

  static Map<String, Object> object(Object... namesAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      object.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return object;
  }

  @SuppressWarnings("unchecked")
  static Map<String, Object> map(Object value) {
    return value == null ? Map.of() : (Map<String, Object>) value;
  }

  @SuppressWarnings("unchecked")
  static List<Object> list(Object value) {
    return value == null ? List.of() : (List<Object>) value;
  }

  static int integer(Object value) {
    return (int) Math.min(((Number) value).longValue(), Integer.MAX_VALUE);
  }

  private char peek() {
    while (text.charAt(at) <= ' ' || text.charAt(at) == ',' || text.charAt(at) == ':') {
      at++;
    }
    return text.charAt(at);
  }

  private Object value() {
    char first = peek();
    if (first == '"') {
      return string();
    }
    if (first == '[') {
      List<Object> list = new ArrayList<>();
      for (at++; peek() != ']'; ) {
        list.add(value());
      }
      at++;
      return list;
    }
    if (first == '{') {
      Map<String, Object> map = new LinkedHashMap<>();
      for (at++; peek() != '}'; ) {
        map.put(string(), value());
      }
      at++;
      return map;
    }
    int start = at;
    while (at < text.length() && ",]} ".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String word = text.substring(start, at);
    if (Character.isLetter(first)) {
      return first == 'n' ? null : Boolean.valueOf(word);
    }
    boolean whole = word.indexOf('.') < 0 && word.indexOf('e') < 0 && word.indexOf('E') < 0;
    if (whole && (word.length() < 19 || new BigInteger(word).bitLength() < 64)) {
      return Long.valueOf(word);
    }
    return Double.valueOf(word);
  }

  private String string() {
    StringBuilder out = new StringBuilder();
    for (at++; text.charAt(at) != '"'; at++) {
      char c = text.charAt(at);
      if (c != '\\') {
        out.append(c);
      } else if (text.charAt(++at) == 'u') {
        out.append((char) Integer.parseInt(text, at + 1, at + 5, 16));
        at += 4;
      } else {
        out.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at))));
      }
    }
    at++;
    return out.toString();
  }

  static String write(Object value) {
    return write(value, new StringBuilder()).toString();
  }

  private static StringBuilder write(Object value, StringBuilder out) {
    String comma = "";
    if (value instanceof String s) {
      return quote(s, '"', out);
    } else if (value instanceof List<?> list) {
      out.append('[');
      for (Object element : list) {
        write(element, out.append(comma));
        comma = ",";
      }
      return out.append(']');
    } else if (value instanceof Map<?, ?> map) {
      out.append('{');
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        write(entry.getValue(), write(entry.getKey(), out.append(comma)).append(':'));
        comma = ",";
      }
      return out.append('}');
    }
    return out.append(value);
  }

  static StringBuilder quote(CharSequence text, char mark, StringBuilder out) {
    out.append(mark);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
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
