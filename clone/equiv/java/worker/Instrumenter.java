package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Splices calls of {@link Probe} into the text of a tree, and qualifies the names that imports or supertypes gave. */
final class Instrumenter extends TreePathScanner<Void, Void> {
  private static final String PROBE = " bddup.Probe.";
  private static final Map<Tree.Kind, Integer> TRUE_WHEN = Map.of(
      Tree.Kind.LESS_THAN, Probe.BELOW, Tree.Kind.LESS_THAN_EQUAL, Probe.BELOW | Probe.EQUAL,
      Tree.Kind.GREATER_THAN, Probe.ABOVE, Tree.Kind.GREATER_THAN_EQUAL, Probe.ABOVE | Probe.EQUAL,
      Tree.Kind.EQUAL_TO, Probe.EQUAL, Tree.Kind.NOT_EQUAL_TO, Probe.BELOW | Probe.ABOVE | Probe.UNORDERED);
  private static final Set<String> MATCHES = Set.of("equals", "equalsIgnoreCase", "contentEquals", "compareTo",
      "compareToIgnoreCase", "startsWith", "endsWith", "contains", "indexOf", "lastIndexOf");
  private static final Set<String> PATTERNS = Set.of("matches", "find", "lookingAt");
  private static final Pattern PARSES = Pattern.compile(
      "(parse\\w*|valueOf|decode|fromString|forName|of|Big\\w+)\\(java\\.lang\\.(String|CharSequence)[,)].*");

  private record Edit(int start, int end, String text) {}

  /** What goes before and after a tree. */
  private record Wrap(String before, String after) {}

  /** Branch 0 is that the method returns, so one that only ever throws is not covered. */
  int branches = 1;
  int sites;
  /** The branches that are a way of a condition, and those that some input must take; see subject.Branch. */
  final BitSet forks = new BitSet();
  final BitSet needed = new BitSet();
  /** Whether the method in hand is the one under study, and not a helper. */
  boolean inTarget;

  private final Source source;
  private final boolean probes;
  private final List<Edit> edits = new ArrayList<>();

  Instrumenter(Source source, boolean probes) {
    this.source = source;
    this.probes = probes;
  }

  String render(TreePath path) {
    return render(path, source.start(path.getLeaf()));
  }

  String render(TreePath path, int from) {
    edits.clear();
    scan(path, null);
    edits.sort(Comparator.comparingInt(Edit::start)); // stable, so edits at one place nest as the trees do
    StringBuilder out = new StringBuilder();
    String text = source.file(path.getLeaf());
    int at = from;
    for (Edit edit : edits) {
      if (edit.start >= at) { // variables that are declared together share their type's tree
        out.append(text, at, edit.start).append(edit.text);
        at = edit.end;
      }
    }
    return out.append(text, at, source.end(path.getLeaf())).toString();
  }

  private void insert(int at, String text) {
    if (probes) {
      edits.add(new Edit(at, at, text));
    }
  }

  private void replace(Tree tree, String text) {
    if (source.written(tree)) {
      edits.add(new Edit(source.start(tree), source.end(tree), text));
    }
  }

  private TypeMirror type(Tree tree) {
    return source.trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
  }

  private boolean constant(Tree tree) {
    return source.isConstant(getCurrentPath(), tree);
  }

  private String hit() {
    return PROBE + "hit(" + branches++ + ");";
  }

  private int fork() {
    forks.set(branches, branches + 2);
    branches += 2;
    return branches - 2;
  }

  /** Returns the fork for a test whose insides no probe sees, or -1 if a tree is no such test. */
  private int test(Tree parent, Tree tree) {
    Element callee = tree instanceof MethodInvocationTree ? source.element(new TreePath(getCurrentPath(), tree)) : null;
    boolean asks = callee != null && !source.declares(callee) && type(tree).getKind() == TypeKind.BOOLEAN
        && !(parent instanceof ExpressionStatementTree);
    if (!asks && !(tree instanceof InstanceOfTree check && check.getPattern() == null)) {
      return -1;
    }
    needed.set(branches, inTarget || asks && PATTERNS.contains(callee.getSimpleName().toString()));
    needed.set(branches + 1, inTarget && !asks); // a List may be all that was tried for a Collection
    return fork();
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    if (tree == null || !source.written(tree) && !(tree instanceof VariableTree || tree instanceof ClassTree)) {
      return null;
    }
    Tree parent = getCurrentPath().getLeaf();
    Wrap wrap = !source.written(tree) ? null
        : tree instanceof ExpressionTree ? wrapExpression(parent, tree) : wrapStatement(parent, tree);
    Wrap inner = source.written(tree) ? wrapParse(parent, tree) : null;
    Stream.of(wrap, inner).filter(Objects::nonNull).forEach(each -> insert(source.start(tree), each.before));
    super.scan(tree, unused);
    Stream.of(inner, wrap).filter(Objects::nonNull).forEach(each -> insert(source.end(tree), each.after));
    return null;
  }

  /** Notes that a library has accepted a text, such as a date. Texts that it refused are no evidence. */
  private Wrap wrapParse(Tree parent, Tree tree) {
    Element callee = tree instanceof MethodInvocationTree || tree instanceof NewClassTree
        ? source.element(new TreePath(getCurrentPath(), tree)) : null;
    if (callee == null || source.declares(callee) || !PARSES.matcher(callee.toString()).matches()
        || type(tree).getKind() == TypeKind.VOID) {
      return null;
    }
    boolean unboxes = type(tree).getKind().isPrimitive() && !(parent instanceof ExpressionStatementTree)
        && !(parent instanceof LambdaExpressionTree);
    needed.set(branches);
    return new Wrap((unboxes ? "(" + type(tree) + ")" : "") + PROBE + "parsed(" + branches++ + ", ", ")");
  }

  /** The tree around the one that is being visited. */
  private Tree outer() {
    return getCurrentPath().getParentPath().getLeaf();
  }

  private static Wrap call(String start) {
    return new Wrap(PROBE + start, ")");
  }

  private Wrap wrapStatement(Tree parent, Tree tree) {
    if (parent instanceof WhileLoopTree || parent instanceof DoWhileLoopTree
        || parent instanceof ForLoopTree loop && tree == loop.getStatement()) {
      return new Wrap("{" + PROBE + "step();", "}");
    } else if (parent instanceof EnhancedForLoopTree each && tree == each.getStatement()
        || parent instanceof CatchTree handler && tree == handler.getBlock()) {
      return new Wrap("{" + hit(), "}");
    }
    boolean isBody = parent instanceof MethodTree method && tree == method.getBody() && method.getReturnType() != null;
    return isBody ? new Wrap("{" + PROBE + "enter(); try ", " finally {" + PROBE + "leave(); }}") : null;
  }

  private Wrap wrapExpression(Tree parent, Tree tree) {
    int test = test(parent, tree);
    if (test >= 0) {
      return call("flag(" + test + ", ");
    } else if (parent instanceof InstanceOfTree check && check.getPattern() != null && tree == check.getExpression()) {
      needed.set(branches, branches + 2, inTarget); // the test itself must stay bare, as it binds a name
      branches += 2;
      String tested = Source.name(source.types.erasure(type(check.getType())));
      return call("instance(" + (branches - 2) + ", " + tested + ".class, ");
    } else if (decides(getCurrentPath(), tree)) {
      return isPlainCondition(tree) && !constant(tree) ? call("flag(" + fork() + ", ") : null;
    } else if (parent instanceof NewArrayTree array && array.getDimensions().contains(tree)) {
      return constant(tree) ? null : call("size(");
    } else if (parent instanceof ParenthesizedTree && outer() instanceof SwitchTree s) {
      return selector(tree, s.getCases());
    } else if (parent instanceof ParenthesizedTree && outer() instanceof SwitchExpressionTree s) {
      return selector(tree, s.getCases());
    }
    Wrap wrap = wrapOperand(parent, tree);
    // Joining strings in a loop takes quadratic time, which steps alone would not show.
    boolean joins = tree instanceof CompoundAssignmentTree
        || tree.getKind() == Tree.Kind.PLUS && parent.getKind() != Tree.Kind.PLUS;
    return wrap == null && joins && Source.isString(type(tree)) && !constant(tree) ? call("text(") : wrap;
  }

  /** Wraps an argument or the receiver of a call. */
  private Wrap wrapOperand(Tree parent, Tree tree) {
    if (parent instanceof MethodInvocationTree call && call.getArguments().contains(tree)
        || parent instanceof NewClassTree creation && creation.getArguments().contains(tree)) {
      TypeKind kind = type(tree).getKind();
      if (Library.sized(source.element(getCurrentPath())) && (kind == TypeKind.INT || kind == TypeKind.LONG)) {
        return call("size(");
      }
      return matches(getCurrentPath()) && Source.isString(type(tree)) ? call("pattern(" + sites++ + ", ") : null;
    }
    boolean receives = parent instanceof MemberSelectTree && matches(getCurrentPath().getParentPath())
        && outer() instanceof MethodInvocationTree call && call.getMethodSelect() == parent;
    return receives && Source.isString(type(tree)) ? call("subject(") : null;
  }

  private boolean matches(TreePath path) {
    return path.getLeaf() instanceof MethodInvocationTree && source.element(path) != null
        && MATCHES.contains(source.element(path).getSimpleName().toString());
  }

  /** Tells whether a tree's value decides which way the code goes. */
  private static boolean decides(TreePath parentPath, Tree tree) {
    Tree parent = parentPath.getLeaf();
    return switch (parent.getKind()) {
      case IF -> tree == ((IfTree) parent).getCondition();
      case CONDITIONAL_EXPRESSION -> tree == ((ConditionalExpressionTree) parent).getCondition();
      case FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP, CONDITIONAL_AND, CONDITIONAL_OR -> true; // their only expressions
      case PARENTHESIZED, LOGICAL_COMPLEMENT -> decides(parentPath.getParentPath(), parent);
      default -> false;
    };
  }

  /** Tells a condition that may be an argument. Wrapping others would hide what they assign or bind. */
  private boolean isPlainCondition(Tree tree) {
    return switch (tree.getKind()) {
      case PARENTHESIZED, LOGICAL_COMPLEMENT, CONDITIONAL_AND, CONDITIONAL_OR -> false;
      case CONDITIONAL_EXPRESSION, SWITCH_EXPRESSION, INSTANCE_OF -> false;
      default -> !(tree instanceof BinaryTree binary && comparison(binary) != null);
    };
  }

  /** Returns the probe for a comparison of numbers, by the type to which Java widens them, or null. */
  private String comparison(BinaryTree tree) {
    if (!TRUE_WHEN.containsKey(tree.getKind())) {
      return null;
    }
    TypeMirror left = type(tree.getLeftOperand());
    TypeMirror right = type(tree.getRightOperand());
    boolean identity = tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
    Kind a = Shapes.number(left);
    Kind b = Shapes.number(right);
    if (a == null || b == null || identity && !left.getKind().isPrimitive() && !right.getKind().isPrimitive()) {
      return null;
    }
    return a == Kind.DOUBLE || b == Kind.DOUBLE ? "doubles" : a == Kind.FLOAT || b == Kind.FLOAT ? "floats" : "longs";
  }

  @Override
  public Void visitBinary(BinaryTree tree, Void unused) {
    String probe = comparison(tree);
    if (probe == null || !probes || constant(tree)) {
      return super.visitBinary(tree, unused);
    }
    int trueWhen = TRUE_WHEN.get(tree.getKind());
    insert(source.start(tree), PROBE + probe + "(" + fork() + ", " + sites++ + ", " + trueWhen + ", ");
    scan(tree.getLeftOperand(), unused);
    edits.add(new Edit(source.end(tree.getLeftOperand()), source.start(tree.getRightOperand()), ", "));
    scan(tree.getRightOperand(), unused);
    insert(source.end(tree), ")");
    return null;
  }

  /** Has a switch on an integer compare it with each label. The labels of one on strings are among the constants. */
  private Wrap selector(Tree tree, List<? extends CaseTree> cases) {
    if (!type(tree).getKind().isPrimitive()) {
      return null;
    }
    String before = PROBE + "select(" + sites + ", ";
    StringBuilder labels = new StringBuilder();
    for (CaseTree each : cases) {
      for (ExpressionTree label : each.getExpressions()) {
        labels.append(", ").append(new Instrumenter(source, false).render(new TreePath(getCurrentPath(), label)));
        sites++;
      }
    }
    return new Wrap(before, labels + ")");
  }

  @Override
  public Void visitCase(CaseTree tree, Void unused) {
    Tree body = tree.getBody();
    if (body != null) {
      insert(source.start(body), "{" + hit() + (body instanceof ExpressionTree ? " yield " : ""));
    } else if (!tree.getStatements().isEmpty()) {
      insert(source.start(tree.getStatements().get(0)), hit());
    }
    super.visitCase(tree, unused);
    if (body != null) {
      insert(source.end(tree), "}");
    }
    return null;
  }

  @Override
  public Void visitAssert(AssertTree tree, Void unused) {
    replace(tree, ";"); // assertions are off, as they are by default, so their branches must not count
    return null;
  }

  @Override
  public Void visitAnnotation(AnnotationTree tree, Void unused) {
    replace(tree, " ");
    return null;
  }

  @Override
  public Void visitIdentifier(IdentifierTree tree, Void unused) {
    Element element = source.element(getCurrentPath());
    Tree parent = outer();
    boolean label = parent instanceof CaseTree c && c.getBody() != tree
        || parent.getKind().name().equals("CONSTANT_CASE_LABEL");
    boolean inner = parent instanceof NewClassTree creation && creation.getEnclosingExpression() != null;
    if (!inner && !(label && element.getKind() == ElementKind.ENUM_CONSTANT)) {
      qualify(tree, element);
    }
    return null;
  }

  @Override
  public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
    Element element = source.element(getCurrentPath());
    Element left = source.element(new TreePath(getCurrentPath(), tree.getExpression()));
    boolean named = element instanceof TypeElement
        || left instanceof TypeElement && !tree.getIdentifier().contentEquals("class");
    boolean exits = element != null && Library.exits(element);
    return (named || exits) && qualify(tree, element) ? null : super.visitMemberSelect(tree, unused);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
    if (Library.exits(source.element(getCurrentPath()))) {
      replace(tree, " bddup.Probe::exit");
      return null;
    }
    return super.visitMemberReference(tree, unused);
  }

  private boolean qualify(Tree tree, Element element) {
    if (element != null && element.getKind() == ElementKind.METHOD && Library.exits(element)) {
      replace(tree, PROBE + "exit");
    } else if (element instanceof TypeElement type && hasName(type)) {
      replace(tree, type.getQualifiedName().toString());
    } else if (element != null && Source.isStatic(element) && element.getEnclosingElement() instanceof TypeElement owner
        && hasName(owner) && !(tree instanceof IdentifierTree && isInside(owner))
        && !(outer() instanceof MethodInvocationTree call && !call.getTypeArguments().isEmpty())) {
      replace(tree, owner.getQualifiedName() + "." + element.getSimpleName());
    } else {
      return false;
    }
    return true;
  }

  private static boolean hasName(Element type) {
    return type.getKind() == ElementKind.PACKAGE
        || type instanceof TypeElement && !type.getSimpleName().isEmpty() && hasName(type.getEnclosingElement());
  }

  private boolean isInside(TypeElement type) {
    return source.declares(type)
        && StreamSupport.stream(getCurrentPath().spliterator(), false).anyMatch(tree -> tree == source.tree(type));
  }
}
