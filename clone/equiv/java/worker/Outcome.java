package bddup;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** What one execution did. The statuses and the JSON are those of subject.Outcome. */
final class Outcome {
  static final String FINISHED = "finished";
  static final String EXITED = "exited";
  static final String TIMED_OUT = "timed out";
  static final String OVER_LIMIT = "over a limit";
  static final String UNFIT = "unfit";

  String status = FINISHED;
  String detail = "";
  String result = "";
  String thrown = "";
  String printed = "";
  final List<String> args = new ArrayList<>();
  final Map<String, String> globals = new TreeMap<>();

  // What the probes saw; see Probe.
  int[] hits;
  int[] relations;
  double[] gaps;
  String[] words;
  long steps;

  void fail(String status, String detail) {
    this.status = status;
    this.detail = detail;
  }

  boolean finished() {
    return status.equals(FINISHED);
  }

  boolean differs(Outcome other) {
    return finished() && other.finished() && !(result.equals(other.result) && thrown.equals(other.thrown)
        && printed.equals(other.printed) && args.equals(other.args) && globals.equals(other.globals));
  }

  /** Words all that it did, for an exported test. */
  String describe() {
    List<String> parts = new ArrayList<>(List.of(finished() ? "" : status, result.isEmpty() ? "" : "returns " + result,
        thrown.isEmpty() ? "" : "throws " + thrown, printed.isEmpty() ? "" : "prints " + printed));
    for (int i = 0; i < args.size(); i++) {
      parts.add(args.get(i).isEmpty() ? "" : "leaves argument " + (i + 1) + " as " + args.get(i));
    }
    globals.forEach((name, value) -> parts.add("sets " + name + " to " + value));
    return String.join(", ", parts.stream().filter(part -> !part.isEmpty()).map(Show::shorten).toList());
  }

  Object toJson(int branches) {
    if (!finished()) {
      return Json.object("status", status, "detail", detail);
    }
    globals.replaceAll((name, text) -> Show.shorten(text));
    return Json.object("status", status, "result", Show.shorten(result), "thrown", thrown,
        "printed", Show.shorten(printed), "globals", globals,
        "args", args.stream().allMatch(String::isEmpty) ? null : args.stream().map(Show::shorten).toList(),
        "branches", IntStream.range(0, branches).filter(i -> hits[i] > 0).boxed().toList());
  }
}
