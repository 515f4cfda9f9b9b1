package bddup;

import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/** The part of the JDK that a method may use: that which computes, repeatably, and touches nothing outside. */
final class Library {
  private static final Set<String> PAPER = Set.of("java.lang", "java.util");
  private static final Set<String> PURE = Set.of("java.util.function", "java.util.stream", "java.util.regex",
      "java.util.concurrent.atomic", "java.util.random", "java.math", "java.nio.charset", "java.text",
      "java.io.Serializable", "java.io.IOException", "java.io.UnsupportedEncodingException",
      "java.io.UncheckedIOException");
  private static final Set<String> PRINTING = Set.of("print", "println", "printf", "format", "append", "write",
      "flush");
  private static final Set<String> EXITS = Set.of("System.exit", "Runtime.exit", "Runtime.halt");
  private static final Set<String> SURROUNDINGS = Set.of("System", "Runtime", "Class", "ClassLoader", "Module",
      "ModuleLayer", "Package", "Process", "ProcessBuilder", "ProcessHandle", "SecurityManager", "StackWalker",
      "Thread", "ThreadGroup", "Timer", "ServiceLoader", "ResourceBundle", "Object.wait", "Locale.setDefault",
      "TimeZone.setDefault", "Throwable.getStackTrace", "Boolean.getBoolean", "Integer.getInteger", "Long.getLong");
  private static final Set<String> HARMLESS = Set.of("System.out", "System.err", "System.arraycopy",
      "System.lineSeparator", "Runtime.getRuntime", "Class.isInstance", "Class.cast", "Class.isArray",
      "Class.getComponentType");
  /** A number after the name is that of the parameters. */
  private static final Set<String> UNREPEATABLE = Set.of("System.currentTimeMillis", "System.nanoTime",
      "System.identityHashCode", "Math.random", "StrictMath.random", "UUID.randomUUID", "Random.<init>0",
      "SplittableRandom.<init>0", "Date.<init>0", "GregorianCalendar.<init>0", "Calendar.getInstance",
      "Collections.shuffle1");
  private static final Set<String> SIZED = Set.of("StringBuilder.<init>", "StringBuffer.<init>", "ArrayList.<init>",
      "ArrayDeque.<init>", "Vector.<init>", "PriorityQueue.<init>", "HashMap.<init>", "HashSet.<init>",
      "LinkedHashMap.<init>", "LinkedHashSet.<init>", "Hashtable.<init>", "BitSet.<init>", "BitSet.set",
      "String.repeat", "StringBuilder.setLength", "Arrays.copyOf", "Arrays.copyOfRange", "Collections.nCopies",
      "BigInteger.pow", "BigInteger.shiftLeft", "BigInteger.shiftRight", "BigDecimal.pow", "BigDecimal.setScale",
      "IntStream.range", "IntStream.rangeClosed", "LongStream.range", "LongStream.rangeClosed");

  /** Refuses a class or member of the JDK unless it may be used. */
  static void check(Source source, Element element, boolean strict) {
    Element owner = element instanceof TypeElement ? element : element.getEnclosingElement();
    String home = source.elements.getPackageOf(owner).getQualifiedName().toString();
    String name = name(element);
    String member = element.getSimpleName().toString();
    if (owner.getSimpleName().contentEquals("Array") && home.isEmpty() || member.equals("class")) {
      return; // an array's length or clone, or a class literal
    }
    boolean prints = owner.toString().equals("java.io.PrintStream") && PRINTING.contains(member);
    if (!PAPER.contains(home) && !prints && (strict || !PURE.contains(home) && !PURE.contains(owner.toString()))) {
      throw new Refusal(Refusal.FOREIGN, owner);
    }
    int parameters = element instanceof ExecutableElement method ? method.getParameters().size() : -1;
    if (UNREPEATABLE.contains(name) || UNREPEATABLE.contains(name + parameters)) {
      throw new Refusal(Refusal.UNREPEATABLE, name.replace(".<init>", "()"));
    }
    boolean outside = SURROUNDINGS.contains(name) || SURROUNDINGS.contains(owner.getSimpleName().toString())
        || member.startsWith("parallel");
    if (outside && element != owner && !HARMLESS.contains(name) && !EXITS.contains(name)) {
      throw new Refusal(Refusal.SURROUNDINGS, name.replace(".<init>", "()"));
    }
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
