import java.util.*;

// Each method is true for very few inputs, most of which no constant gives away.
class Needles {
  static boolean linear(int a, int b) { return 3 * a + 7 == 370370374 && b - a == 1234567; }
  static boolean large(long a) { return a - 77 == 0x1234_5678_9abc_def0L; }
  static boolean square(int a) { return (long) a * a == 15241383936L; }
  static boolean narrow(double x) { double y = Math.exp(x / 100); return y > 1234.5 && y < 1234.5001; }
  static boolean computed(String s) { return s.trim().equals(new StringBuilder("emases").reverse() + "!" + 6 * 7); }
  static boolean parts(String s) { return s.startsWith("key=") && s.endsWith(";") && s.length() == 23; }
  static boolean letters(String s) { return s.charAt(0) + 1 == 'R' && s.charAt(2) * 2 == 180; }
  static boolean selected(int a) { switch (a * 5 - 1) { case 617284: return true; default: return false; } }
  static boolean named(String s) { switch (s) { case "open sesame": return true; default: return false; } }
  static boolean summed(int[] a) { int sum = 0; for (int x : a) sum += x; return a.length == 37 && sum == 987654; }
  static boolean mapped(Map<String, Integer> m) { return m.containsKey("port") && m.get("port") + 80 == 8080; }
  static boolean holed(List<String> l) { return l.size() == 3 && l.get(0) != null && l.get(1) == null; }
}
