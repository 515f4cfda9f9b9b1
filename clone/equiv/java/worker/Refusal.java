package bddup;

/** Why a method or a file is left out. Reports count them by kind, so the kinds are few. */
final class Refusal extends RuntimeException {
  static final String FOREIGN = "type outside java.lang and java.util";
  static final String UNREPEATABLE = "depends on the clock or on chance";
  static final String SURROUNDINGS = "uses threads, reflection or the system";
  static final String PARAMETER = "no inputs for a parameter's type";
  static final String RESULT = "result cannot be compared";
  static final String RECEIVER = "its object cannot be made";
  static final String UNCOMPILED = "does not compile";

  private static final long serialVersionUID = 1;

  final String kind;

  Refusal(String kind, Object detail) {
    super(detail.toString());
    this.kind = kind;
  }
}
