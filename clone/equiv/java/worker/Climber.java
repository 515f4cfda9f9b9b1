package bddup;

import java.util.List;

/** Steers an input towards a goal, one part at a time: a number or a length by the secant method on the gap between the operands, a string by substitution. */
final class Climber {
  private static final int MOST_PLACES = 12;
  private static final int MOST_JUMPS = 16;

  private final Search search;
  private final Space space;
  private Search.Goal goal;
  private List<Object> best;
  private double bestGap;
  private Outcome last;
  /** How many elements stay at the end of a sequence whose length changes. */
  private int tail;

  Climber(Search search, Space space) {
    this.search = search;
    this.space = space;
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
        boolean together = place.value() instanceof Number && space.generator.oneIn(4);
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
    int relations = last.relations[goal.site];
    double gap = (relations & Probe.EQUAL) != 0 ? 0 : Double.isFinite(last.gaps[goal.site]) ? last.gaps[goal.site] : Double.NaN;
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
      if (place.value() != null && place.shape().sequence() && place.shape().part(0).kind() == Shape.Kind.CHAR && tries++ < MOST_PLACES) {
        String text = Shape.text(place.value());
        for (String other : List.of(replace(text, subject, pattern), replace(text, pattern, subject), text + pattern, pattern + text)) {
          if (goesOn() && !other.equals(text)) {
            gap(Space.with(input, place, space.generator.limit(Shape.characters(other))));
          }
        }
      }
    }
  }

  private static String replace(String text, String old, String fresh) {
    int at = text.lastIndexOf(old);
    return at < 0 ? text : text.substring(0, at) + fresh + text.substring(at + old.length());
  }

  /** Returns the input with its places moved by an offset. Offsets, unlike doubles of the values, are exact for a large long. */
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
    List<Object> resized = space.generator.resize(shape, parts.subList(0, end), end + offset);
    resized.addAll(parts.subList(end, parts.size()));
    return space.generator.limit(resized);
  }

  private void secant(List<Object> input, List<Space.Place> places) {
    boolean real = places.get(0).value() instanceof Double;
    tail = places.get(0).value() instanceof List<?> parts && space.generator.oneIn(2) ? space.generator.random.nextInt(parts.size() + 1) : 0;
    double x0 = 0;
    double y0 = bestGap;
    double x1 = (real ? Math.max(Math.abs((Double) places.get(0).value()) / 1024, 0x1p-20) : 1) * (space.generator.oneIn(2) ? 1 : -1);
    double y1 = gap(moved(input, places, x1));
    for (int i = 0; i < 3 && goesOn() && (Double.isNaN(y1) || y1 == y0 || y0 == 0); i++) {
      x1 *= Double.isNaN(y1) || y0 == 0 ? -1 : -64; // the other way, or further, over a plateau
      y1 = gap(moved(input, places, x1));
    }
    for (int jumps = 0; jumps < MOST_JUMPS && goesOn() && y1 != y0; jumps++) {
      double x2 = x1 - y1 * ((x1 - x0) / (y1 - y0));
      x2 = real ? x2 : Math.rint(x2);
      if (!Double.isFinite(x2)) {
        return;
      }
      double y2 = x2 == x1 ? y1 : gap(moved(input, places, x2));
      for (int i = 0; i < 4 && Double.isNaN(y2) && goesOn(); i++) { // too far: the site is no longer reached
        x2 = real ? (x1 + x2) / 2 : Math.rint((x1 + x2) / 2);
        y2 = gap(moved(input, places, x2));
      }
      if (y2 == 0 || y2 == y1) {
        double step = real ? Math.max(Math.abs((Double) places.get(0).value() + x2) * 1e-6, 1e-300) : 1;
        for (double beside : new double[] {x2 + step, x2 - step, x2 + (x2 - x1)}) {
          if (goesOn()) {
            gap(moved(input, places, beside));
          }
        }
        return;
      }
      if (y1 * y2 < 0 || !(y0 * y2 < 0)) { // keep a root between the two points, once there is one
        x0 = x1;
        y0 = y1;
      } else {
        y0 /= 2;
      }
      x1 = x2;
      y1 = y2;
    }
  }
}
