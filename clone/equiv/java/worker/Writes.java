package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;

/** Where the files write to their fields, which tells state from tables and settings. It does not follow aliases. */
final class Writes extends TreePathScanner<Void, Void> {
  private static final Pattern CHANGES = Pattern.compile(
      "(add|put|set|push|offer|append|insert|merge|compute|remove|replace|clear|increment|getAnd|fill|sort|swap).*");

  private final Source source;
  /** The fields that a method or constructor assigns, that a block initialises, and whose contents a method changes. */
  private final Set<Element> assigned = new HashSet<>();
  private final Set<Element> initialised = new HashSet<>();
  private final Set<Element> changed = new HashSet<>();
  /** The classes whose objects a method changes. */
  private final Set<Element> mutable = new HashSet<>();

  Writes(Source source) {
    this.source = source;
  }

  /** Tells a field that may differ from what the class's initialisers gave it, other than by a constructor's choice. */
  boolean varies(Element field) {
    boolean blank = source.initialiser(field) == null && !initialised.contains(field);
    // Code that was not given may set what is not private, but seldom replaces a table.
    boolean exposed = !field.getModifiers().contains(Modifier.PRIVATE) && field.asType().getKind() != TypeKind.ARRAY;
    Element type = source.types.asElement(field.asType());
    return (source.declares(type) ? mutable.contains(type) : changed.contains(field))
        || !Source.isFinal(field) && (blank || exposed || assigned.contains(field));
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    Tree target = tree instanceof AssignmentTree a ? a.getVariable()
        : tree instanceof CompoundAssignmentTree c ? c.getVariable()
        : tree instanceof UnaryTree u && u.getKind().name().endsWith("CREMENT") ? u.getExpression() : null;
    if (target != null) {
      (member() instanceof BlockTree ? initialised : assigned).add(element(target));
      change(container(target));
      noteOwner(element(target));
    }
    return super.scan(tree, unused);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
    if (call.getMethodSelect() instanceof MemberSelectTree select) {
      boolean isStatic = element(select) != null && Source.isStatic(element(select));
      if (select.getIdentifier().contentEquals("arraycopy") && call.getArguments().size() > 2) {
        change(call.getArguments().get(2));
      } else if (CHANGES.matcher(select.getIdentifier()).matches()) {
        change(isStatic && !call.getArguments().isEmpty() ? call.getArguments().get(0) : select.getExpression());
      }
    }
    return super.visitMethodInvocation(call, unused);
  }

  private static Tree container(Tree part) {
    Tree bare = Source.bare(part);
    return bare instanceof ArrayAccessTree access ? access.getExpression()
        : bare instanceof MemberSelectTree select ? select.getExpression() : null;
  }

  private void change(Tree tree) {
    if (tree == null || !(member() instanceof MethodTree method) || method.getReturnType() == null) {
      return;
    }
    Element field = element(tree);
    // A private method that changes a static table most often fills it, once.
    boolean isPrivate = method.getModifiers().getFlags().contains(Modifier.PRIVATE);
    if (field != null && !isValue(field) && !(Source.isStatic(field) && isPrivate)) {
      changed.add(field);
      noteOwner(field);
    }
    change(container(tree));
  }

  private void noteOwner(Element field) {
    if (field != null && field.getKind() == ElementKind.FIELD && !Source.isStatic(field)
        && member() instanceof MethodTree method && method.getReturnType() != null) {
      mutable.add(field.getEnclosingElement());
    }
  }

  private static boolean isValue(Element field) {
    return Source.isString(field.asType()) || field.asType().toString().startsWith("java.math.");
  }

  private Element element(Tree tree) {
    return source.element(new TreePath(getCurrentPath(), Source.bare(tree)));
  }

  /** Returns the member of a class in which the scan is. */
  private Tree member() {
    TreePath path = getCurrentPath();
    while (path.getParentPath() != null && !(path.getParentPath().getLeaf() instanceof ClassTree)) {
      path = path.getParentPath();
    }
    return path.getLeaf();
  }
}
