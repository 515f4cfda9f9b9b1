package bddup;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;

/** Steers an input towards a goal, a part at a time: numbers and lengths by the secant method, text by replacing. */
final class Climber {
  private static final int MOST_PLACES = 12;
  private static final int MOST_JUMPS = 16;

  private final Search search;
  private final Space space;
  private final Generator generator;
  private Search.Goal goal;
  private List<Object> best;
  private double bestGap;
  private Outcome last;
  /** How many elements stay at the end of a sequence whose length changes. */
  private int tail;

  Climber(Search search, Space space) {
    this.search = search;
    this.space = space;
    generator = space.generator;
  }

  void climb(Search.Goal target, List<Object> start) {
    goal = target;
    best = start;
    bestGap = Double.POSITIVE_INFINITY;
    if (Double.isNaN(gap(start))) {
      return;
    }
    substitute(start, last.words[2 * goal.site], last.words[2 * goal.site + 1]);
    for (int i = 0; i < MOST_PLACES && goesOn(); i++) {
      List<Space.Place> places = space.places(best);
      if (i >= 2 * places.size()) {
        return;
      }
      Space.Place place = space.place(places);
      if (place.value() instanceof Number || place.value() != null && place.shape().sequence()) {
        // Parts that are equal may have to stay so, to get as far as the comparison.
        boolean together = place.value() instanceof Number && generator.oneIn(4);
        secant(best, together ? places.stream().filter(p -> place.value().equals(p.value())).toList() : List.of(place));
      }
    }
  }

  private boolean goesOn() {
    return !goal.met && search.goesOn();
  }

  /** Runs an input and returns the gap at the goal's site, which is NaN if it is not reached. */
  private double gap(List<Object> input) {
    last = search.attempt(input)[goal.side];
    double nearest = Double.isFinite(last.gaps[goal.site]) ? last.gaps[goal.site] : Double.NaN;
    double gap = (last.relations[goal.site] & Probe.EQUAL) != 0 ? 0 : nearest;
    if (Math.abs(gap) < Math.abs(bestGap)) {
      best = input;
      bestGap = gap;
    }
    return gap;
  }

  /** Where a string of the input holds one operand, puts the other. */
  private void substitute(List<Object> input, String subject, String pattern) {
    int tries = 0;
    for (Space.Place place : subject == null ? List.<Space.Place>of() : space.places(input)) {
      if (place.value() != null && place.shape().isText() && tries++ < MOST_PLACES) {
        String text = Shape.text(place.value());
        String replaced = replace(text, subject, pattern);
        for (String other : List.of(replaced, replace(text, pattern, subject), text + pattern, pattern + text)) {
          if (goesOn() && !other.equals(text)) {
            gap(Space.with(input, place, generator.limit(Shape.characters(other))));
          }
        }
      }
    }
  }

  private static String replace(String text, String old, String fresh) {
    int at = text.lastIndexOf(old);
    return at < 0 ? text : text.substring(0, at) + fresh + text.substring(at + old.length());
  }

  /** Returns the input with its places moved by an offset, which unlike a double is exact for a large long. */
  private List<Object> moved(List<Object> input, List<Space.Place> places, double offset) {
    for (Space.Place place : places) {
      Shape shape = place.shape();
      Object value = place.value();
      input = Space.with(input, place, value instanceof Long n ? (Object) shape.narrow(n + (long) offset)
          : value instanceof Double x ? (Object) shape.narrow(x + offset)
          : resized(shape, Json.list(value), (long) offset));
    }
    return input;
  }

  private List<Object> resized(Shape shape, List<Object> parts, long offset) {
    int end = parts.size() - tail;
    List<Object> resized = generator.resize(shape, parts.subList(0, end), end + offset);
    resized.addAll(parts.subList(end, parts.size()));
    return generator.limit(resized);
  }

  /** An offset of some places, and the gap that it gives. */
  private record Point(double x, double y) {}

  /** Looks for the offset of some places at which the gap is zero. */
  private void secant(List<Object> input, List<Space.Place> places) {
    Object value = places.get(0).value();
    tail = value instanceof List<?> parts && generator.oneIn(2) ? generator.random.nextInt(parts.size() + 1) : 0;
    DoubleFunction<Point> at = x -> new Point(x, gap(moved(input, places, x)));
    Point older = new Point(0, bestGap);
    double size = value instanceof Double x ? Math.max(Math.abs(x) / 1024, 0x1p-20) : 1;
    Point newer = at.apply(generator.oneIn(2) ? size : -size);
    for (int i = 0; i < 3 && goesOn() && (Double.isNaN(newer.y) || newer.y == older.y || older.y == 0); i++) {
      newer = at.apply(newer.x * (Double.isNaN(newer.y) || older.y == 0 ? -1 : -64)); // back, or over a plateau
    }
    jump(at, value, older, newer, MOST_JUMPS);
  }

  private void jump(DoubleFunction<Point> at, Object value, Point older, Point newer, int jumpsLeft) {
    DoubleUnaryOperator round = value instanceof Double ? x -> x : Math::rint;
    double root = round.applyAsDouble(newer.x - newer.y * ((newer.x - older.x) / (newer.y - older.y)));
    if (jumpsLeft == 0 || !goesOn() || !Double.isFinite(root)) {
      return;
    }
    Point next = root == newer.x ? newer : at.apply(root);
    for (int i = 0; i < 4 && Double.isNaN(next.y) && goesOn(); i++) { // too far: the site is no longer reached
      next = at.apply(round.applyAsDouble((newer.x + next.x) / 2));
    }
    if (next.y == 0 || next.y == newer.y) {
      double step = value instanceof Double x ? Math.max(Math.abs(x + next.x) * 1e-6, 1e-300) : 1;
      DoubleStream.of(next.x + step, next.x - step, 2 * next.x - newer.x).filter(x -> goesOn()).forEach(at::apply);
    } else { // keep a root between the two points, once there is one
      boolean keepsOlder = older.y * next.y < 0 && !(newer.y * next.y < 0);
      jump(at, value, keepsOlder ? new Point(older.x, older.y / 2) : newer, next, jumpsLeft - 1);
    }
  }
}
