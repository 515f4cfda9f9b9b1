package bddup;

import java.util.Arrays;

/**
 * What instrumented code calls. It counts steps, so that limits do not depend on the machine, and keeps what
 * one execution did: its branches, and for each comparison (a site) how near its operands came to each other.
 */
public final class Probe {
  static final int BELOW = 1;
  static final int EQUAL = 2;
  static final int ABOVE = 4;
  static final int UNORDERED = 8;
  private static final int MOST_DEPTH = 2000;
  private static final int LONGEST_WORD = 200;
  /** A call costs more than a turn of a loop, above all when it is unwound. */
  private static final int CALL_STEPS = 8;

  /** Why an execution was ended. */
  enum Stop { STEPS, DEPTH, SIZE, OUTPUT, EXIT }

  private static final Error STOP = new Error("stopped by bddup");

  static int[] hits;
  /** For each site, the relations that its operands had, and their smallest difference other than zero. */
  static int[] relations;
  static double[] gaps;
  /** For each site that matched strings, the last two. */
  static String[] words;
  static Stop stop;
  static long steps;
  /** The branch that a mutant does not take, or -1. */
  static int avoid = -1;

  private static long limit;
  private static int depth;
  private static int mostDepth;
  private static String subject;

  private Probe() {}

  static void begin(int branches, int sites, long most) {
    hits = new int[branches];
    relations = new int[sites];
    gaps = new double[sites];
    Arrays.fill(gaps, Double.POSITIVE_INFINITY);
    words = new String[2 * sites];
    stop = null;
    subject = null;
    steps = 0;
    depth = 0;
    limit = most;
    mostDepth = most > Program.STEPS ? 5 * MOST_DEPTH : MOST_DEPTH;
  }

  /** Ends the execution. Code that catches the error is stopped again at its next step. */
  static Error stop(Stop why) {
    stop = stop == null ? why : stop;
    limit = -1;
    return STOP;
  }

  public static void step() {
    if (++steps > limit) {
      throw stop(Stop.STEPS);
    }
  }

  public static void enter() {
    steps += CALL_STEPS;
    step();
    if (++depth > mostDepth) {
      steps += 20L * depth;
      throw stop(Stop.DEPTH);
    }
  }

  public static void leave() {
    depth--;
  }

  public static void exit(int status) {
    throw stop(Stop.EXIT);
  }

  public static void hit(int branch) {
    hits[branch]++;
    step();
  }

  public static boolean flag(int branch, boolean value) {
    boolean way = value ^ (value ? branch : branch + 1) == avoid;
    hits[way ? branch : branch + 1]++;
    return way;
  }

  public static <T> T instance(int branch, Class<?> type, T value) {
    hits[type.isInstance(value) ? branch : branch + 1]++;
    return value;
  }

  public static <T> T parsed(int branch, T value) {
    hits[branch]++;
    return value;
  }

  public static long size(long size) {
    if (size > 0 && size > limit - steps) {
      throw stop(Stop.SIZE);
    }
    steps += Math.max(size, 0) / 4;
    return size;
  }

  public static int size(int size) {
    return (int) size((long) size);
  }

  public static String text(String text) {
    size(text.length() / 16);
    return text;
  }

  private static int note(int site, int relation, double gap) {
    relations[site] |= relation;
    if (relation != EQUAL && Math.abs(gap) < Math.abs(gaps[site])) {
      gaps[site] = gap;
    }
    return relation;
  }

  private static int compare(int site, long a, long b) {
    long gap = a - b;
    boolean overflows = ((a ^ b) & (a ^ gap)) < 0;
    return note(site, a < b ? BELOW : a == b ? EQUAL : ABOVE, overflows ? (double) a - b : gap);
  }

  public static boolean longs(int branch, int site, int trueWhen, long a, long b) {
    return flag(branch, (compare(site, a, b) & trueWhen) != 0);
  }

  public static boolean floats(int branch, int site, int trueWhen, float a, float b) {
    return doubles(branch, site, trueWhen, a, b);
  }

  public static boolean doubles(int branch, int site, int trueWhen, double a, double b) {
    int relation = a < b ? BELOW : a == b ? EQUAL : a > b ? ABOVE : UNORDERED;
    return flag(branch, (note(site, relation, a - b) & trueWhen) != 0);
  }

  public static int select(int site, int value, int... labels) {
    for (int i = 0; i < labels.length; i++) {
      compare(site + i, value, labels[i]);
    }
    return value;
  }

  public static char select(int site, char value, int... labels) {
    return (char) select(site, (int) value, labels);
  }

  /** Takes the receiver of a call such as a.equals(b), for pattern, which takes the argument. */
  public static String subject(String text) {
    subject = text;
    return text;
  }

  public static String pattern(int site, String text) {
    if (subject != null && text != null && subject.length() + text.length() <= LONGEST_WORD) {
      int common = Math.min(subject.length(), text.length());
      int first = 0;
      while (first < common && subject.charAt(first) == text.charAt(first)) {
        first++;
      }
      // The gap is mostly the count of characters to go, and then how far off the first of them is.
      double gap = Math.max(subject.length(), text.length()) - first + Math.abs(subject.length() - text.length());
      gap = first == common ? gap * 65536 : (gap - 1) * 65536 + Math.abs(subject.charAt(first) - text.charAt(first));
      note(site, gap == 0 ? EQUAL : ABOVE, gap);
      words[2 * site] = subject;
      words[2 * site + 1] = text;
    }
    subject = null;
    return text;
  }
}
