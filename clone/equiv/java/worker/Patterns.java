package bddup;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes texts that match a regular expression, or nearly. It passes over anchors, lookarounds and back references. */
final class Patterns {
  private static final Pattern SPECIAL = Pattern.compile("[\\[\\\\|*+?{^$(.]");
  private static final Pattern BAR = Pattern.compile("\\|");
  private static final Pattern OPEN = Pattern.compile("\\((?:\\?(?:(<?[=!])|<\\w+>|>|[a-zA-Z-]*:?))?");
  private static final Pattern CLOSE = Pattern.compile("\\)");
  private static final Pattern QUOTE = Pattern.compile("(?s)\\\\Q(.*?)(?:\\\\E|$)");
  private static final Pattern CHARACTER = Pattern.compile("(?s)\\[\\^?]?(?:\\\\.|\\[[^]]*+]|[^]])*+]"
      + "|\\\\[pPx]\\{[^}]*}|\\\\u....|\\\\x..|\\\\.|[^|)]");
  private static final Pattern REPEAT = Pattern.compile("(?:([?*+])|\\{(\\d{1,4})(,(\\d{1,4})?)?})[?+]?");
  private static final int LONGEST = 2000;

  private final String pattern;
  private final Random random;
  private int at;

  private Patterns(String pattern, Random random) {
    this.pattern = pattern;
    this.random = random;
  }

  static boolean isPattern(String text) {
    return text.length() > 1 && text.length() < LONGEST && SPECIAL.matcher(text).find() && compile(text) != null;
  }

  private static Pattern compile(String text) {
    try {
      return Pattern.compile(text);
    } catch (PatternSyntaxException e) {
      return null;
    }
  }

  static Supplier<String> sampler(String pattern, Random random) {
    return new Patterns(pattern, random).choice();
  }

  private Matcher take(Pattern token) {
    Matcher found = token.matcher(pattern).region(at, pattern.length());
    if (!found.lookingAt()) {
      return null;
    }
    at = found.end();
    return found;
  }

  private Supplier<String> choice() {
    List<List<Supplier<String>>> ways = new ArrayList<>();
    do {
      List<Supplier<String>> parts = new ArrayList<>();
      for (Supplier<String> part = atom(); part != null; part = atom()) {
        parts.add(repeated(part));
      }
      ways.add(parts);
    } while (take(BAR) != null);
    return () -> ways.get(random.nextInt(ways.size())).stream().map(Supplier::get).collect(Collectors.joining());
  }

  private Supplier<String> atom() {
    Matcher open = take(OPEN);
    if (open != null) {
      Supplier<String> inside = choice();
      take(CLOSE);
      return open.group(1) == null ? inside : () -> "";
    }
    Matcher quote = take(QUOTE);
    Matcher character = quote == null ? take(CHARACTER) : null;
    return quote != null ? () -> quote.group(1) : character == null ? null : oneOf(character.group());
  }

  /** Asks the JDK which characters a class has, and favours those that can be printed. */
  private Supplier<String> oneOf(String members) {
    Pattern test = compile(members);
    int[] all = IntStream.concat(Generator.characters(), members.chars())
        .filter(c -> test != null && test.matcher(Character.toString(c)).matches()).toArray();
    int[] printable = IntStream.of(all).filter(c -> c >= ' ' && c <= '~').toArray();
    return () -> {
      int[] from = printable.length == 0 || random.nextInt(8) == 0 ? all : printable;
      return from.length == 0 ? "" : Character.toString(from[random.nextInt(from.length)]);
    };
  }

  private Supplier<String> repeated(Supplier<String> part) {
    Matcher repeat = take(REPEAT);
    if (repeat == null) {
      return part;
    }
    String sign = repeat.group(1);
    int least = sign == null ? Integer.parseInt(repeat.group(2)) : sign.equals("+") ? 1 : 0;
    int most = repeat.group(4) != null ? Integer.parseInt(repeat.group(4))
        : "?".equals(sign) ? 1 : sign == null && repeat.group(3) == null ? least : least + 3;
    return () -> {
      int count = new int[] {least, most, least + random.nextInt(most - least + 1)}[random.nextInt(3)];
      count += random.nextInt(12) == 0 ? random.nextInt(3) - 1 : 0;
      StringBuilder text = new StringBuilder();
      for (int i = 0; i < count && text.length() < LONGEST; i++) {
        text.append(part.get());
      }
      return text.toString();
    };
  }
}
