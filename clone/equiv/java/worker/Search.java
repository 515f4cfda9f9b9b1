package bddup;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A search for inputs that cover one program, or on which two differ. It keeps each input that shows something new,
 * changes those at random, and steers towards each relation (below, equal, above) that a comparison has not had yet.
 * It is bounded by counts of executions and steps, so a seed always gives the same inputs.
 */
final class Search {
  /** Most executions get few steps, since long ones seldom show more. Those that may are run again in full. */
  private static final long QUICK_STEPS = 20_000;
  private static final int MOST_RERUNS = 40;
  /** What a rerun counts as that does not finish either. */
  private static final int FAILED_RERUN = 8;
  private static final int LARGEST_KEPT = 2500;
  private static final int MOST_KEPT = 2000;
  private static final int MOST_SAMPLES = 50;
  private static final int RANDOM_START = 100;
  private static final int[] RELATIONS = {Probe.BELOW, Probe.EQUAL, Probe.ABOVE};

  /** A relation at a site, with the input that came nearest to it. */
  static final class Goal {
    int side;
    int site;
    int relation;
    boolean met;
    int tries;
    double distance = Double.POSITIVE_INFINITY;
    int size = Integer.MAX_VALUE;
    List<Object> nearest;
  }

  private final List<Program> programs;
  private final int[] order;
  private final Space space;
  private final Generator generator;
  private final Consumer<List<Object>> found;
  private final List<List<Object>> kept = new ArrayList<>();
  private final Set<Long> features = new HashSet<>();
  private final List<Goal> goals = new ArrayList<>();
  private final Map<String, Integer> reruns = new HashMap<>();
  private final List<List<Object>> extras = new ArrayList<>();
  private long quickSteps = QUICK_STEPS;
  private boolean seeding;
  private int samples;
  private long executions;
  private long steps;
  private List<Object> difference;

  /** The second program's parameter i takes argument order[i]. Each input worth a test goes to found at once. */
  Search(List<Program> programs, int[] order, Space space, Consumer<List<Object>> found) {
    this.programs = programs;
    this.order = order;
    this.space = space;
    this.found = found;
    generator = space.generator;
    for (int side = 0; side < programs.size(); side++) {
      for (int i = 0; i < programs.get(side).sites * RELATIONS.length; i++) {
        Goal goal = new Goal();
        goal.side = side;
        goal.site = i / RELATIONS.length;
        goal.relation = RELATIONS[i % RELATIONS.length];
        goals.add(goal);
      }
    }
  }

  /** Searches from the seeds on. It returns the inputs of less worth, with only a new loop count or a new path. */
  List<List<Object>> run(List<List<Object>> seeds, long mostExecutions, long mostSteps) {
    executions = mostExecutions;
    steps = mostSteps;
    for (int i = 0; i < seeds.size() + RANDOM_START && goesOn(); i++) {
      seeding = i < seeds.size();
      attempt(seeding ? seeds.get(i) : space.fresh());
    }
    long left = steps;
    space.stretched().filter(input -> programs.size() == 2 && goesOn()).forEach(this::attemptLong);
    steps = left;
    if (kept.isEmpty()) {
      quickSteps = Program.STEPS;
    }
    Climber climber = new Climber(this, space);
    while (goesOn()) {
      long before = executions;
      Goal goal = nextGoal();
      if (goal != null) {
        climber.climb(goal, goal.tries++ % 3 == 0 ? goal.nearest
            : space.change(generator.oneIn(2) || kept.isEmpty() ? goal.nearest : generator.pick(kept)));
      }
      for (long i = Math.max(20, before - executions); i > 0 && goesOn(); i--) {
        attempt(kept.isEmpty() || generator.oneIn(4) ? space.fresh() : space.change(generator.pick(kept)));
      }
    }
    if (difference != null) {
      found.accept(difference); // in case a simpler one gets the JVM stuck
      if (Space.size(difference) <= LARGEST_KEPT) {
        found.accept(Shrinker.shrink(space, difference, input -> differ(execute(input, Program.STEPS))));
      }
      return List.of();
    }
    return extras;
  }

  boolean goesOn() {
    return difference == null && executions > 0 && steps > 0;
  }

  private Goal nextGoal() {
    return goals.stream().filter(goal -> !goal.met && goal.nearest != null)
        .min(Comparator.comparingInt(goal -> goal.tries)).orElse(null);
  }

  private Outcome[] execute(List<Object> input, long most) {
    Outcome[] outcomes = new Outcome[programs.size()];
    List<Object> args = space.args(input);
    Map<String, Object> fields = space.fields(input);
    for (int side = 0; side < outcomes.length; side++) {
      List<Object> ordered = new ArrayList<>(args);
      for (int i = 0; side == 1 && i < order.length; i++) {
        ordered.set(i, args.get(order[i]));
      }
      outcomes[side] = programs.get(side).run(ordered, fields, most);
      List<String> changed = new ArrayList<>(outcomes[side].args);
      for (int i = 0; side == 1 && changed.size() == order.length && i < order.length; i++) {
        outcomes[side].args.set(order[i], changed.get(i));
      }
      steps -= outcomes[side].steps;
    }
    executions--;
    return outcomes;
  }

  private static boolean differ(Outcome[] outcomes) {
    return outcomes.length == 2 && outcomes[0].differs(outcomes[1]);
  }

  private static boolean finished(Outcome[] outcomes) {
    return outcomes[0].finished() && outcomes[outcomes.length - 1].finished();
  }

  /** Runs an input, and learns from it. */
  Outcome[] attempt(List<Object> input) {
    Outcome[] outcomes = execute(input, quickSteps);
    if (!finished(outcomes)) {
      Outcome last = outcomes[outcomes.length - 1];
      String kind = outcomes[0].status + " " + last.status;
      boolean oneSided = outcomes[0].finished() || last.finished();
      boolean novel = takesNewBranch(outcomes);
      int count = reruns.getOrDefault(kind, 0);
      if (kind.contains(Outcome.UNFIT) || !(novel && count < 4 * MOST_RERUNS || oneSided && count < MOST_RERUNS)) {
        return outcomes;
      }
      outcomes = execute(input, Program.STEPS);
      reruns.put(kind, count + (finished(outcomes) ? 1 : FAILED_RERUN));
      if (!finished(outcomes)) {
        if (novel || outcomes[0].finished() || outcomes[outcomes.length - 1].finished()) {
          found.accept(input);
        }
        return outcomes;
      }
    }
    judge(input, outcomes);
    return outcomes;
  }

  /** Runs an input that is so long that it says nothing if one of the programs is too slow for it. */
  private void attemptLong(List<Object> input) {
    Outcome[] outcomes = execute(input, Program.STEPS);
    if (differ(outcomes) || finished(outcomes) && Space.size(input) <= LARGEST_KEPT && takesNewBranch(outcomes)) {
      judge(input, outcomes);
    }
  }

  private void judge(List<Object> input, Outcome[] outcomes) {
    if (differ(outcomes)) {
      Outcome[] again = execute(input, Program.STEPS);
      if (finished(again) && !again[0].differs(outcomes[0]) && !again[1].differs(outcomes[1])) {
        difference = input;
      } else if (features.add(-1L)) {
        found.accept(input); // so that the pair is not called equivalent
      }
    } else {
      learn(input, outcomes);
      if (samples < MOST_SAMPLES && isSample(input, outcomes)) {
        samples++;
        found.accept(input);
      }
    }
  }

  /** Tells an input that is evidence for a pair although it shows nothing new: a few, and those with new outputs. */
  private boolean isSample(List<Object> input, Outcome[] outcomes) {
    return outcomes.length == 2 && !seeding && features.add(feature(6, 0, 0, input.hashCode()))
        && (features.add(feature(7, 0, 0, outcomes[0].describe().hashCode())) || samples < MOST_SAMPLES / 2);
  }

  private static long feature(int kind, int side, int index, int value) {
    return (long) kind << 58 | (long) side << 56 | (long) index << 32 | value & 0xffffffffL;
  }

  private boolean takesNewBranch(Outcome[] outcomes) {
    boolean novel = false;
    for (int side = 0; side < outcomes.length; side++) {
      int[] hits = outcomes[side].hits;
      for (int i = 0; i < hits.length; i++) {
        boolean unseen = hits[i] > 0 && !features.contains(feature(0, side, i, 0));
        novel |= unseen && features.add(feature(1, side, i, outcomes[side].status.hashCode()));
      }
    }
    return novel;
  }

  private void learn(List<Object> input, Outcome[] outcomes) {
    boolean major = false;
    boolean minor = false;
    int path = 0;
    for (int side = 0; side < outcomes.length; side++) {
      Outcome outcome = outcomes[side];
      for (int i = 0; i < outcome.hits.length; i++) {
        if (outcome.hits[i] > 0) {
          path = path * 1_000_003 + i + 1;
          if (features.add(feature(2, side, i, Integer.highestOneBit(outcome.hits[i])))) {
            minor = true;
            major |= features.add(feature(0, side, i, 0));
          }
        }
      }
      major |= features.add(feature(3, side, 0, outcome.thrown.hashCode()));
      minor |= outcome.result.length() <= 2 && features.add(feature(4, side, 0, outcome.result.hashCode()));
    }
    minor |= features.add(feature(5, 0, 0, path));
    int size = Space.size(input);
    for (Goal goal : goals) {
      Outcome outcome = outcomes[goal.side];
      int relations = outcome.relations[goal.site];
      if (goal.met || relations == 0) {
        continue;
      }
      goal.met = (relations & goal.relation) != 0;
      major |= goal.met;
      double distance = (relations & Probe.EQUAL) != 0 ? 0 : Math.abs(outcome.gaps[goal.site]);
      if (distance < goal.distance || distance == goal.distance && size < goal.size) {
        goal.distance = distance;
        goal.size = size;
        goal.nearest = input;
        generator.learn(outcome.words[2 * goal.site + 1]);
        generator.learn(outcome.words[2 * goal.site]);
      }
    }
    if (major || minor && kept.size() < MOST_KEPT) {
      kept.add(input);
    }
    if (major) {
      found.accept(input);
    } else if (minor && extras.size() < MOST_KEPT) {
      extras.add(input);
    }
  }
}
