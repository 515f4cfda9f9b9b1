package bddup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Makes and changes values at random, from a seed. It favours boundaries, small values and known constants. */
final class Generator {
  private static final long[] WHOLE_EDGES = {0, 1, -1, 2, 127, 128, -128, 255, 256, 32767, 65535, 65536,
    Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
  private static final double[] REAL_EDGES = {0, 1, -1, -0.0, 0.5, Double.NaN, Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, Float.MAX_VALUE};
  private static final double[] SCALES = {1, 3, 3, 10, 10, 30, 100, 3000};
  /** Few letters make repeats and matches likely. */
  private static final String[] ALPHABETS = {"a", "ab", "ab", "abc", "aAbB", "ab ", "01", "0123456789", "0123456789-+.",
    "abcdefghijklmnopqrstuvwxyz", "aeiouAEIOUyzZ", "a1 \t\n\r", "a/.\\", "()[]{}", "a,;:=_-", "<>&\"'%",
    "a\0\u007f\u00e9\u00df\u00a0\u0130\u0660\u2003\uffff", "aA", "zZ", "iI\u0130\u0131", "sSkK\u017f\u212a\u00df",
    "\u03c3\u03c2\u03a3\u00e9\u00c9\u01c5", " \u000b\u001c\u0085\u00a0\u2003", "a\ud83d\ude00",
    "a.\n", "a^$*+\n"};
  /** What else an Object is at times. The hash codes of all these repeat. */
  private static final List<String> NUMBERS = List.of("java.lang.Long", "java.lang.Short", "java.lang.Byte",
      "java.lang.Float", "java.lang.Double", "java.lang.Integer", "java.math.BigInteger", "java.math.BigDecimal");
  private static final List<String> OTHERS = List.of("java.lang.Boolean", "java.lang.Character", "java.util.List",
      "java.util.Set", "java.util.Map");
  /** The lengths up to which a constant lets sequences grow, and up to which it gets one of its own. */
  private static final int LONGEST_GROWN = 1100;
  private static final int LONGEST = 70_000;
  private static final int MOST_WORDS = 300;

  final Random random;
  /** Whether the values are for one method, and not shared inputs, which must fit all types of a class. */
  boolean particular = true;
  /** Those at which code may change its ways: past what a byte counts, and around constants. */
  final Set<Integer> lengths = new LinkedHashSet<>(List.of(129, 257));

  private final int elements;
  private int longest;
  private final List<String> casts = new ArrayList<>();
  private final List<Supplier<String>> patterns = new ArrayList<>();
  private final List<Number> numbers = new ArrayList<>();
  private final List<String> words = new ArrayList<>();
  /** How many of the words are the source's. The others were seen at run time, and are many more. */
  private int written;
  // The style of the input in hand. Many parameters seldom all fall into a narrow domain unless they are drawn alike.
  private double scale;
  private boolean positive;
  private boolean ordinary;
  private String alphabet;
  private int partsLeft;

  Generator(long seed, int elements) {
    random = new Random(seed);
    this.elements = elements;
    longest = elements;
  }

  /** Learns what the source of a program says of its inputs. */
  void study(Program program) {
    for (Object constant : program.constants) {
      learn(constant);
      if (constant instanceof Long n && n > 8 && n < LONGEST) {
        lengths.addAll(List.of(n.intValue(), n.intValue() + 1));
        longest = n < LONGEST_GROWN ? Math.max(longest, n.intValue() + 2) : longest;
      } else if (constant instanceof String text && Patterns.isPattern(text)) {
        patterns.add(Patterns.sampler(text, random));
      }
    }
    for (Shape shape : program.params) { // a text may have to name a constant
      (shape.type().equals(Stock.ENUM_CLASS) ? Stock.shape(Stock.ENUM) : shape).names().forEach(this::learn);
    }
    for (Object cast : program.casts) {
      if (cast.equals("short") || cast.equals("char")) {
        lengths.add(cast.equals("short") ? 32_769 : 65_537);
      } else if (Stock.shape((String) cast) != null && Stock.shape((String) cast).nullable()) {
        casts.add(cast.equals("java.lang.CharSequence") ? "java.lang.StringBuilder" : (String) cast);
      }
    }
    casts.remove("java.lang.Object");
    written = words.size();
  }

  void learn(Object constant) {
    if (constant instanceof Number n && !numbers.contains(n)) {
      numbers.add(n);
    } else if (constant instanceof String s && !s.isEmpty() && words.size() < MOST_WORDS && !words.contains(s)) {
      words.add(s);
    }
  }

  boolean oneIn(int n) {
    return random.nextInt(n) == 0;
  }

  <T> T pick(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }

  private String word() {
    return pick(written > 0 && oneIn(2) ? words.subList(0, written) : words);
  }

  /** Starts on another input. */
  void restyle() {
    scale = SCALES[random.nextInt(SCALES.length)];
    positive = oneIn(2);
    ordinary = oneIn(2);
    alphabet = !words.isEmpty() && oneIn(3) ? word() + word() + "a" : pick(List.of(ALPHABETS));
    partsLeft = 3 * elements + 50;
  }

  /** Returns the i-th of a few plain values: zero or empty, one, minus one or null, and so on. */
  Object edge(Shape shape, int i) {
    if (shape.kind() == Kind.NULL || i == 2 && shape.nullable() && !shape.whole() && !shape.real()) {
      return null;
    } else if (shape.kind() == Kind.CHAR) {
      return (long) "0a A".charAt(i % 4);
    } else if (shape.whole() || shape.kind() == Kind.ANY) {
      return shape.narrow(WHOLE_EDGES[i]);
    } else if (shape.real()) {
      return shape.narrow(REAL_EDGES[i]);
    }
    List<Object> parts = new ArrayList<>();
    for (int j = 0; j < (shape.sequence() ? Math.min(Math.min(i, 2), elements) : shape.parts().size()); j++) {
      parts.add(edge(shape.part(j), shape.sequence() ? 1 : i));
    }
    return parts;
  }

  /** Returns the values at which arithmetic is apt to go wrong, or none for what is no number. */
  static List<Object> extremes(Shape shape) {
    if (shape.real()) {
      return List.of(0.0, -0.0, 1.0, -1.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    }
    long least = switch (shape.kind()) {
      case BYTE -> Byte.MIN_VALUE;
      case SHORT -> Short.MIN_VALUE;
      case INT -> Integer.MIN_VALUE;
      case LONG -> Long.MIN_VALUE;
      default -> 0;
    };
    return least == 0 ? List.of() : List.of(0L, 1L, -1L, least, ~least);
  }

  private boolean drawsNull(Shape shape) {
    boolean may = shape.nullable() && (particular || !shape.whole() && !shape.real());
    return may && (shape.kind() == Kind.NULL || !ordinary && oneIn(12) || shape.kind() == Kind.OBJECT && oneIn(12));
  }

  Object fresh(Shape shape) {
    if (drawsNull(shape)) {
      return null;
    } else if (shape.kind() == Kind.ANY) {
      return anything(shape);
    } else if (particular && shape.isOpen() && oneIn(12)) {
      return typed("java.lang.StringBuilder");
    } else if (shape.whole() || shape.real()) {
      return shape.whole() ? (Object) shape.narrow(whole(shape)) : (Object) shape.narrow(real());
    }
    if (shape.isText() && !patterns.isEmpty() && oneIn(3)) {
      return Shape.characters(pick(patterns).get());
    }
    return shape.isText() && !words.isEmpty() && oneIn(3) ? limit(Shape.characters(word())) : freshParts(shape);
  }

  private Object anything(Shape shape) {
    if (shape.type().equals("java.lang.Number")) {
      return typed(pick(NUMBERS));
    } else if (shape.type().equals(Stock.COMPARABLE)) {
      return fresh(Shape.ANYTHING.get(positive ? 1 : 0));
    } else if (particular && partsLeft > 0 && oneIn(casts.isEmpty() ? 6 : 2)) {
      return typed(pick(!casts.isEmpty() && !oneIn(4) ? casts : oneIn(2) ? NUMBERS : OTHERS));
    }
    return fresh(ordinary ? Shape.ANYTHING.get(positive ? 0 : 1) : pick(Shape.ANYTHING));
  }

  private Object typed(String type) {
    partsLeft -= 60; // so that they do not nest without end
    return new Shape.Typed(type, fresh(Stock.shape(type)));
  }

  /** Returns a value with other letters in the same places: in the other case, or of the present alphabet. */
  Object reletter(Shape declared, Object value, boolean recase) {
    Shape shape = declared.of(value);
    if (value instanceof Long c && shape.kind() == Kind.CHAR) {
      int other = Character.isUpperCase(c.intValue()) ? Character.toLowerCase(c.intValue())
          : Character.toUpperCase(c.intValue());
      return !recase ? alphabet.charAt(random.nextInt(alphabet.length())) : ordinary || oneIn(3) ? other : (long) c;
    } else if (value instanceof List<?> parts) {
      return IntStream.range(0, parts.size()).mapToObj(i -> reletter(shape.part(i), parts.get(i), recase)).toList();
    }
    return value;
  }

  /** Returns the characters that are worth a try of their own. */
  static IntStream characters() {
    return IntStream.concat(IntStream.range(0, 256), String.join("", ALPHABETS).chars()).distinct();
  }

  /** Returns a sequence whose elements all differ, or with an end above 0, of which only the last does. */
  List<Object> stretched(Shape shape, int length, int end) {
    return IntStream.range(0, length).mapToObj(i -> nth(shape.part(0), end == 0 ? i : i < length - 1 ? 1 : 1 + end))
        .toList();
  }

  private Object nth(Shape shape, int n) {
    if (shape.kind() == Kind.CHAR) {
      return (long) 'a' + n % 26;
    } else if (shape.whole() || shape.real() || shape.kind() == Kind.ANY) {
      return shape.real() ? (Object) (double) n : (Object) shape.narrow(n);
    }
    return shape.isText() ? Shape.characters("n" + n)
        : shape.kind() == Kind.TUPLE ? shape.parts().stream().map(part -> nth(part, n)).toList() : edge(shape, 1);
  }

  private List<Object> freshParts(Shape shape) {
    int size = shape.sequence() ? size() : shape.parts().size();
    List<Object> parts = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      Object part = fresh(shape.part(i));
      boolean isLaterRow = i > 0 && part != null && shape.sequence() && shape.part(i).kind() == Kind.ARRAY;
      if (ordinary && isLaterRow && parts.get(0) instanceof List<?> first) {
        part = resize(shape.part(i), Json.list(part), first.size()); // most code wants a rectangle
      }
      parts.add(part);
    }
    return shape.sequence() && oneIn(8) ? sorted(parts) : parts;
  }

  private int size() {
    int size = oneIn(30) ? random.nextInt(elements + 1)
        : !numbers.isEmpty() && oneIn(10) ? (int) Math.abs(pick(numbers).longValue() % 70) + random.nextInt(2)
        : random.nextInt(oneIn(3) ? 10 : 5);
    size = Math.max(0, Math.min(size, Math.min(elements, partsLeft)));
    partsLeft -= size;
    return size;
  }

  private long whole(Shape shape) {
    if (shape.kind() == Kind.CHAR && (ordinary || !oneIn(5))) {
      return alphabet.charAt(random.nextInt(alphabet.length()));
    } else if (shape.kind() == Kind.BOOLEAN || shape.named()) {
      return random.nextInt();
    } else if (!numbers.isEmpty() && oneIn(4)) {
      return pick(numbers).longValue() * (oneIn(6) ? -1 : 1) + (oneIn(2) ? random.nextInt(3) - 1 : 0);
    } else if (shape.kind() == Kind.CHAR) {
      return random.nextInt(oneIn(8) ? 0xd800 : 128);
    } else if (!ordinary && oneIn(3)) {
      return oneIn(2) ? WHOLE_EDGES[random.nextInt(WHOLE_EDGES.length)]
          : random.nextLong() >> (shape.kind() == Kind.INT ? 32 + random.nextInt(24) : random.nextInt(56));
    }
    return Math.round(plain() * 1.5);
  }

  private double plain() {
    return random.nextDouble() * scale * (positive || oneIn(2) ? 1 : -1);
  }

  private double real() {
    if (!numbers.isEmpty() && oneIn(ordinary ? 12 : 4)) {
      return pick(numbers).doubleValue() * (oneIn(4) ? -1 : 1) * (oneIn(2) ? 1 : 2 * random.nextDouble());
    } else if (!ordinary && oneIn(3)) {
      return oneIn(2) ? REAL_EDGES[random.nextInt(REAL_EDGES.length)]
          : plain() * Math.pow(10, Math.rint(random.nextGaussian() * (oneIn(4) ? 100 : 8)));
    }
    return oneIn(5) ? Math.round(plain()) : Math.round(plain() * 1000) / 1000.0;
  }

  /** Returns a value that is a little different. */
  Object change(Shape declared, Object value) {
    Shape shape = declared.of(value);
    if (value == null || oneIn(value instanceof List ? 12 : 3)) {
      return fresh(declared);
    } else if (value instanceof Shape.Typed typed) {
      return new Shape.Typed(typed.type(), change(typed.shape(), typed.value()));
    } else if (value instanceof Long n) {
      return shape.narrow(near(n, shape.kind() == Kind.CHAR ? 7 : shape.kind() == Kind.LONG ? 64 : 32));
    } else if (value instanceof Double x) {
      return shape.narrow(near(x));
    }
    List<Object> parts = new ArrayList<>(Json.list(value));
    if (shape.sequence() && (parts.isEmpty() || !oneIn(3))) {
      return limit(rearrange(shape, parts));
    } else if (!parts.isEmpty()) {
      int i = random.nextInt(parts.size());
      parts.set(i, change(shape.part(i), parts.get(i)));
    }
    return parts;
  }

  private long near(long n, int bits) {
    return switch (random.nextInt(6)) {
      case 0 -> -n;
      case 1 -> oneIn(2) ? n * 2 : n / 2;
      case 2 -> n ^ 1L << random.nextInt(bits);
      case 3 -> n + random.nextInt(33) - 16;
      default -> n + (oneIn(2) ? 1 : -1);
    };
  }

  private double near(double x) {
    return switch (random.nextInt(6)) {
      case 0 -> -x;
      case 1 -> oneIn(2) ? x * 2 : x / 2;
      case 2 -> oneIn(2) ? Math.rint(x) : Math.floor(x) + 0.5;
      case 3 -> x + (oneIn(2) ? 1 : -1);
      case 4 -> x * Math.pow(10, random.nextInt(9) - 4);
      default -> x * (1 + random.nextGaussian() / 10);
    };
  }

  private List<Object> rearrange(Shape shape, List<Object> parts) {
    int from = random.nextInt(parts.size() + 1);
    int to = from + random.nextInt(parts.size() - from + 1);
    int at = oneIn(2) ? from : oneIn(2) ? 0 : parts.size();
    switch (random.nextInt(8)) {
      case 0 -> parts.subList(from, to).clear();
      case 1 -> parts.addAll(at, new ArrayList<>(parts.subList(from, to)));
      case 2 -> {
        List<Object> mirror = new ArrayList<>(parts);
        Collections.reverse(mirror);
        parts.subList(0, oneIn(2) ? parts.size() : 0).clear();
        parts.addAll(mirror);
      }
      case 3 -> {
        return oneIn(2) ? sorted(parts) : resize(shape, parts, size());
      }
      case 4, 5 -> parts.addAll(at, fresh(shape) instanceof List<?> more ? more : List.of());
      default -> parts.add(at, fresh(shape.part(0)));
    }
    return parts;
  }

  List<Object> resize(Shape shape, List<Object> value, long size) {
    int wanted = (int) Math.max(0, Math.min(size, longest));
    List<Object> parts = new ArrayList<>(value.subList(0, Math.min(wanted, value.size())));
    while (parts.size() < wanted) {
      parts.add(fresh(shape.part(0)));
    }
    return parts;
  }

  List<Object> limit(List<Object> parts) {
    return parts.size() <= longest ? parts : new ArrayList<>(parts.subList(0, longest));
  }

  private static List<Object> sorted(List<Object> parts) {
    parts.sort(Comparator.comparingDouble(part -> part instanceof Number n ? n.doubleValue() : 0));
    return parts;
  }
}
