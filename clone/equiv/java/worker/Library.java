package bddup;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;

/** The part of the JDK that a method may use: that which computes, repeatably, and touches nothing outside. */
final class Library {
  private static final Set<String> PAPER = Set.of("java.lang", "java.util");
  private static final Set<String> PURE = Set.of("java.util.function", "java.util.stream", "java.util.regex",
      "java.util.concurrent.atomic", "java.util.random", "java.math", "java.nio.charset", "java.text",
      "java.time", "java.time.temporal", "java.time.format", "java.nio", "java.lang.reflect.Array",
      "java.lang.reflect.Modifier",
      "java.util.concurrent.TimeUnit", "java.util.concurrent.ConcurrentMap", "java.util.concurrent.ConcurrentHashMap",
      "java.io.Serializable", "java.io.IOException", "java.io.UnsupportedEncodingException",
      "java.io.UncheckedIOException", "java.io.Writer", "java.io.StringWriter", "java.io.Reader",
      "java.io.StringReader", "java.io.ByteArrayOutputStream", "java.io.ByteArrayInputStream");
  private static final Pattern LOCAL = Pattern.compile("String\\.to(Upper|Lower)Case0|.*\\.(format(ted)?|printf)\\d+"
      + "|(Locale\\.getDefault|Formatter|Scanner|Collator|BreakIterator|\\w*(Format|Calendar|TimeFormatter)\\w*).*");
  private static final Pattern ZONED = Pattern.compile("(Date|\\w*(Calendar|DateFormat)|TimeZone|ZoneId)\\..*");
  private static final Pattern ARRAY_AWARE = Pattern.compile("(Array|Class)\\..*|.*\\.deep\\w+");
  private static final Set<String> PRINTING = Set.of("print", "println", "printf", "format", "append", "write",
      "flush");
  private static final Set<String> EXITS = Set.of("System.exit", "Runtime.exit", "Runtime.halt");
  private static final Set<String> SURROUNDINGS = Set.of("System", "Runtime", "Class", "ClassLoader", "Module",
      "ModuleLayer", "Package", "Process", "ProcessBuilder", "ProcessHandle", "SecurityManager", "StackWalker",
      "Thread", "ThreadGroup", "Timer", "ServiceLoader", "ResourceBundle", "Object.wait", "Locale.setDefault",
      "TimeZone.setDefault", "Throwable.getStackTrace", "Boolean.getBoolean", "Integer.getInteger", "Long.getLong");
  private static final Set<String> HARMLESS = Set.of("System.out", "System.err", "System.arraycopy",
      "System.lineSeparator", "Runtime.getRuntime", "Class.isInstance", "Class.cast", "Class.isArray",
      "Class.getComponentType", "Class.getName", "Class.getSimpleName", "Class.getCanonicalName", "Class.getTypeName",
      "Class.isPrimitive", "Class.isInterface", "Class.isEnum", "Class.isAssignableFrom", "Class.getEnumConstants",
      "Class.getSuperclass", "Class.getInterfaces", "Class.toString", "Class.isAnnotation", "Class.isAnonymousClass",
      "Class.getEnclosingClass", "Class.getModifiers", "Class.getPackage", "Class.getPackageName", "Package.getName");
  /** A number after the name is that of the parameters. */
  private static final Set<String> UNREPEATABLE = Set.of("System.currentTimeMillis", "System.nanoTime",
      "System.identityHashCode", "Math.random", "StrictMath.random", "UUID.randomUUID", "Random.<init>0",
      "SplittableRandom.<init>0", "Date.<init>0", "Collections.shuffle1", "Clock.instant", "Clock.millis");
  /** These start at the present time, which most callers replace at once. */
  private static final Set<String> CALENDARS = Set.of("Calendar.getInstance", "GregorianCalendar.<init>0",
      "GregorianCalendar.<init>1", "GregorianCalendar.<init>2");
  private static final Set<String> SIZED = Set.of("StringBuilder.<init>", "StringBuffer.<init>", "ArrayList.<init>",
      "ArrayDeque.<init>", "Vector.<init>", "PriorityQueue.<init>", "HashMap.<init>", "HashSet.<init>",
      "LinkedHashMap.<init>", "LinkedHashSet.<init>", "Hashtable.<init>", "BitSet.<init>", "BitSet.set",
      "String.repeat", "StringBuilder.setLength", "Arrays.copyOf", "Arrays.copyOfRange", "Collections.nCopies",
      "BigInteger.pow", "BigInteger.shiftLeft", "BigInteger.shiftRight", "BigDecimal.pow", "BigDecimal.setScale",
      "Array.newInstance", "ByteBuffer.allocate", "CharBuffer.allocate", "StringWriter.<init>",
      "IntStream.range", "IntStream.rangeClosed", "LongStream.range", "LongStream.rangeClosed");

  /** Refuses a class or member of the JDK unless it may be used. All of the class path may. */
  static void check(Source source, Element element, boolean strict, boolean setsTime) {
    Element owner = element instanceof TypeElement ? element : element.getEnclosingElement();
    String home = source.elements.getPackageOf(owner).getQualifiedName().toString();
    String name = name(element);
    String member = element.getSimpleName().toString();
    if (owner.getSimpleName().contentEquals("Array") && home.isEmpty() || member.equals("class")
        || !strict && isForeign(source, element)) {
      return; // also for an array's length or clone, or a class literal
    }
    boolean prints = owner.toString().equals("java.io.PrintStream") && PRINTING.contains(member);
    if (!PAPER.contains(home) && !prints && (strict || !PURE.contains(home) && !PURE.contains(owner.toString()))) {
      throw new Refusal(Refusal.FOREIGN, owner);
    }
    if (isUnrepeatable(element, setsTime) || home.equals("java.time") && member.equals("now")) {
      throw new Refusal(Refusal.UNREPEATABLE, name.replace(".<init>", "()"));
    }
    if (element != owner && reachesOutside(element)) {
      throw new Refusal(Refusal.SURROUNDINGS, name.replace(".<init>", "()"));
    }
  }

  private static boolean isUnrepeatable(Element member, boolean setsTime) {
    return Stream.of(name(member), counted(member))
        .anyMatch(name -> UNREPEATABLE.contains(name) || !setsTime && CALENDARS.contains(name));
  }

  private static boolean reachesOutside(Element member) {
    String name = name(member);
    return !HARMLESS.contains(name) && !EXITS.contains(name) && (SURROUNDINGS.contains(name)
        || SURROUNDINGS.contains(name.split("\\.")[0]) || name.contains(".parallel"));
  }

  /** Tells something of the class path, where no probe is. */
  static boolean isForeign(Source source, Element element) {
    ModuleElement module = source.elements.getModuleOf(element);
    return module != null && module.isUnnamed();
  }

  static boolean readsLocale(Element member) {
    return LOCAL.matcher(counted(member)).matches();
  }

  static boolean readsZone(Element member) {
    return ZONED.matcher(name(member)).matches();
  }

  /** Tells a member that treats an array in another way than other objects. */
  static boolean knowsArrays(Element member) {
    return member instanceof ExecutableElement && ARRAY_AWARE.matcher(name(member)).matches()
        && !member.getSimpleName().contentEquals("clone");
  }

  private static String counted(Element element) {
    return name(element) + (element instanceof ExecutableElement method ? method.getParameters().size() : "");
  }

  static boolean exits(Element element) {
    return EXITS.contains(name(element)) && element.getEnclosingElement().toString().startsWith("java.lang.");
  }

  /** Tells a method whose time or memory grows with its integer arguments. */
  static boolean sized(Element element) {
    return SIZED.contains(name(element));
  }

  private static String name(Element element) {
    return element.getEnclosingElement().getSimpleName() + "." + element.getSimpleName();
  }
}
