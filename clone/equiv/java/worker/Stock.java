package bddup;

import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TimeZone;
import java.util.regex.Pattern;

/** The types of the JDK of which inputs are made: from numbers, or from a few samples. */
final class Stock {
  /** The names under which an input sets the JVM's defaults. */
  static final String LOCALE = "default locale";
  static final String ZONE = "default time zone";
  static final String COMPARABLE = "java.lang.Comparable";
  static final String ENUM = "java.lang.Enum";
  static final String ENUM_CLASS = "java.lang.Class<Enum>";
  static final Map<String, Kind> BOXES = Map.of("java.lang.Boolean", Kind.BOOLEAN, "java.lang.Byte", Kind.BYTE,
      "java.lang.Short", Kind.SHORT, "java.lang.Character", Kind.CHAR, "java.lang.Integer", Kind.INT,
      "java.lang.Long", Kind.LONG, "java.lang.Float", Kind.FLOAT, "java.lang.Double", Kind.DOUBLE);

  private static final String LOCALES = "en-US tr-TR de-DE ar-EG lt-LT th-TH en und";
  private static final String ZONES = "UTC America/New_York Asia/Kolkata Pacific/Auckland";
  private static final String TIME =
      "years:short months:byte days:byte hours:byte minutes:byte seconds:byte millis:short";
  private static final Map<String, String> SAMPLES = Map.of(
      "java.util.Locale", LOCALES, LOCALE, LOCALES, "java.util.TimeZone", ZONES, "java.time.ZoneId", ZONES, ZONE, ZONES,
      ENUM, "RED Red DARK_GREEN blue", ENUM_CLASS, "Colour",
      "java.nio.charset.Charset", "UTF-8 ISO-8859-1 US-ASCII UTF-16 UTF-16LE",
      "java.util.regex.Pattern", "a ab* (a)(b)? \\s+ \\d [a-z]+ . ^ (?i)A , a|b",
      "java.lang.Class", "java.lang.Object java.lang.String java.lang.Integer java.lang.Long java.lang.Double"
          + " java.lang.Boolean java.lang.Character java.lang.Number java.lang.Comparable java.lang.Void int long"
          + " double float short byte char boolean int[] java.lang.String[] java.lang.Object[][] java.util.List"
          + " java.util.ArrayList java.util.Map$Entry java.time.DayOfWeek java.lang.RuntimeException"
          + " java.lang.Deprecated");
  private static final Map<String, String> FIELDS = Map.of("java.util.Date", TIME, "java.util.Calendar", TIME,
      "java.time.Instant", TIME, "java.time.LocalDateTime", TIME, "java.time.LocalDate", TIME,
      "java.time.Duration", "seconds:int nanos:int", "java.math.BigDecimal", "unscaled:long scale:byte",
      "java.util.BitSet", "bits:long", "java.util.Random", "seed:long");
  private static final Map<String, Shape> SHAPES = new HashMap<>();
  private static boolean defaultsSet;

  /** Stands for any enum. The names are of either case, and one has a class and a text of its own. */
  private enum Colour {
    RED, Red, DARK_GREEN, blue {
      @Override
      public String toString() {
        return "navy";
      }
    }
  }

  /** A Random whose state can be shown. */
  private static final class Seeded extends Random {
    private static final long serialVersionUID = 1;
    private long seed;
    private long draws;

    Seeded(long seed) {
      super(seed); // which calls setSeed
    }

    @Override
    public synchronized void setSeed(long value) {
      super.setSeed(value);
      seed = value;
      draws = 0;
    }

    @Override
    protected int next(int bits) {
      draws++;
      return super.next(bits);
    }

    @Override
    public String toString() {
      return "Random(" + seed + ") after " + draws + " draws";
    }
  }

  /** Returns the shape of a type of the JDK by its name, or null if no inputs are made of it. */
  static Shape shape(String name) {
    if (!SHAPES.containsKey(name)) {
      SHAPES.put(name, name.endsWith("[]") ? array(name.substring(0, name.length() - 2)) : single(name));
    }
    return SHAPES.get(name);
  }

  private static Shape array(String element) {
    return shape(element) == null ? null : Shape.of(Kind.ARRAY, element, shape(element));
  }

  private static Shape single(String name) {
    if (Values.PRIMITIVES.containsKey(name) || BOXES.containsKey(name)) {
      return Shape.of(BOXES.containsKey(name) ? BOXES.get(name) : Kind.valueOf(name.toUpperCase(Locale.ROOT)), name);
    } else if (SAMPLES.containsKey(name)) {
      return new Shape(Kind.SAMPLE, name, List.of(), List.of(SAMPLES.get(name).split(" ")));
    } else if (FIELDS.containsKey(name)) {
      List<String> fields = List.of(FIELDS.get(name).split(" "));
      return new Shape(Kind.OBJECT, name, fields.stream().map(field -> shape(field.split(":")[1])).toList(),
          fields.stream().map(field -> field.split(":")[0]).toList());
    }
    return switch (name) {
      case "java.lang.Object", "java.lang.Number", COMPARABLE -> Shape.of(Kind.ANY, name);
      case "java.lang.String", "java.lang.CharSequence" -> Shape.of(Kind.STRING, name, Shape.CHAR);
      case "java.lang.StringBuilder", "java.lang.StringBuffer" -> Shape.of(Kind.BUILDER, name, Shape.CHAR);
      case "java.math.BigInteger" -> Shape.of(Kind.BIG, name);
      default -> Values.implementation(name) == null ? null : container(name, List.of(Shape.OBJECT, Shape.OBJECT));
    };
  }

  static Shape container(String name, List<Shape> parts) {
    return name.matches(".*(Map|table)") ? Shape.of(Kind.MAP, name, Shape.tuple(parts))
        : Shape.of(name.endsWith("Set") ? Kind.SET : Kind.LIST, name, parts.get(0));
  }

  static Object sample(String type, String name, Values values) throws ClassNotFoundException {
    return switch (type) {
      case "java.util.Locale", LOCALE -> Locale.forLanguageTag(name);
      case "java.util.TimeZone", ZONE -> TimeZone.getTimeZone(name);
      case "java.time.ZoneId" -> ZoneId.of(name);
      case "java.nio.charset.Charset" -> Charset.forName(name);
      case "java.util.regex.Pattern" -> Pattern.compile(name);
      case ENUM -> Colour.valueOf(name);
      case ENUM_CLASS -> Colour.class;
      default -> values.type(name);
    };
  }

  /** Makes an object from its numbers. Those of a time count from the start of 2000 in UTC. */
  static Object build(String type, List<Object> numbers) {
    long[] n = numbers.stream().mapToLong(Long.class::cast).toArray();
    if (!FIELDS.get(type).equals(TIME)) {
      return switch (type) {
        case "java.util.BitSet" -> BitSet.valueOf(n);
        case "java.util.Random" -> new Seeded(n[0]);
        case "java.time.Duration" -> Duration.ofSeconds(n[0], n[1]);
        default -> BigDecimal.valueOf(n[0], (int) n[1]);
      };
    }
    LocalDateTime time = LocalDateTime.of(2000, 1, 1, 0, 0).plusYears(n[0]).plusMonths(n[1]).plusDays(n[2])
        .plusHours(n[3]).plusMinutes(n[4]).plusSeconds(n[5]).plusNanos(n[6] * 1_000_000);
    Calendar calendar = new GregorianCalendar();
    calendar.setTimeInMillis(time.toInstant(ZoneOffset.UTC).toEpochMilli());
    return switch (type) {
      case "java.util.Calendar" -> calendar;
      case "java.util.Date" -> calendar.getTime();
      case "java.time.Instant" -> calendar.toInstant();
      case "java.time.LocalDate" -> time.toLocalDate();
      default -> time;
    };
  }

  /** Returns the text of a value that has none of its own which repeats, or null. */
  static String show(Object value) {
    if (value instanceof Calendar calendar) {
      return calendar.toInstant() + " in " + calendar.getTimeZone().getID();
    } else if (value instanceof Date date) {
      return date.toInstant().toString();
    } else if (value instanceof TimeZone zone) {
      return zone.getID();
    } else if (value instanceof Pattern pattern) {
      return pattern + (pattern.flags() == 0 ? "" : " with flags " + pattern.flags());
    }
    boolean plain = value instanceof Charset || value instanceof Seeded
        || value.getClass().getPackageName().equals("java.time");
    return plain ? value.toString() : null;
  }

  static void disturb(Object value) {
    if (value instanceof Calendar calendar) {
      calendar.setTimeInMillis(1);
    } else if (value instanceof Date date) {
      date.setTime(1);
    } else if (value instanceof BitSet bits) {
      bits.flip(0);
    }
  }

  static void setDefaults(Map<String, Object> given) {
    if (given.containsKey(LOCALE) || given.containsKey(ZONE)) {
      defaultsSet = true;
      Locale.setDefault((Locale) given.getOrDefault(LOCALE, Locale.US));
      TimeZone.setDefault((TimeZone) given.getOrDefault(ZONE, TimeZone.getTimeZone("UTC")));
    }
  }

  static void resetDefaults() {
    if (defaultsSet) {
      setDefaults(Map.of(LOCALE, Locale.US));
      defaultsSet = false;
    }
  }
}
