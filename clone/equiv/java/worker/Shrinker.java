package bddup;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Makes a counterexample easier to read: fewer fields set, fewer elements, rounder numbers. */
final class Shrinker {
  private static final int MOST_TRIES = 400;

  static List<Object> shrink(Space space, List<Object> input, Predicate<List<Object>> holds) {
    int tries = 0;
    for (int i = 0; tries < MOST_TRIES && i < space.places(input).size(); i++) {
      Space.Place place = space.places(input).get(i);
      for (Object simpler : simpler(place, space.isField(place))) {
        List<Object> candidate = Space.with(input, place, simpler);
        if (tries++ < MOST_TRIES && holds.test(candidate)) {
          input = candidate;
          i--; // the same place again, or the one that has moved up
          break;
        }
      }
    }
    return input;
  }

  private static List<Object> simpler(Space.Place place, boolean field) {
    List<Object> values = new ArrayList<>(field ? List.of(Space.UNSET) : List.of());
    if (place.value() instanceof Long n && place.shape().kind() == Kind.CHAR) {
      values.addAll(n == 'a' ? List.of() : List.of((long) 'a'));
    } else if (place.value() instanceof Long n && n != 0) {
      values.addAll(List.of(0L, n / 16, n / 2));
    } else if (place.value() instanceof Double x) {
      for (double round : new double[] {0, 1, Math.rint(x), place.shape().narrow(Math.rint(x * 100) / 100)}) {
        if (Double.toString(round).length() < x.toString().length()) {
          values.add(round);
        }
      }
    } else if (place.shape().sequence() && place.value() != null) {
      List<Object> parts = Json.list(place.value());
      for (int length = parts.size(); length > 0; length /= 2) {
        for (int start = 0; start + length <= parts.size(); start += length) {
          List<Object> fewer = new ArrayList<>(parts);
          fewer.subList(start, start + length).clear();
          values.add(fewer);
        }
      }
    }
    return values;
  }
}
