package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;

/** A file with its names resolved. It is read alone, so a name from another file is an error where it is used. */
final class Source {
  final String text;
  final CompilationUnitTree unit;
  final Trees trees;
  final Elements elements;
  final Types types;
  /** The classes, methods and fields, in order, but for those declared inside code. */
  final Map<Element, TreePath> members = new LinkedHashMap<>();
  /** The classes of other files in the package, which hide those of the JDK. */
  private final Set<Object> siblings;
  final Writes writes = new Writes(this);

  static Source read(String text, Set<Object> siblings) throws IOException {
    Javac javac = new Javac(text);
    CompilationUnitTree unit = javac.task.parse().iterator().next();
    Diagnostic<?> error = javac.firstError();
    if (error != null) {
      throw new Refusal(Refusal.UNCOMPILED, "line " + error.getLineNumber() + ": " + Javac.message(error));
    }
    Source source = new Source(text, javac, unit, siblings);
    String name = String.valueOf(unit.getPackageName());
    if (name.startsWith("java.") || Object.class.getModule().getPackages().contains(name)) {
      // No class may join a package of the JDK, so the file sees that package from outside.
      Tree declaration = unit.getPackage();
      String imported = "import " + name + ".*;" + source.text(declaration).replaceAll("[^\n]", "");
      return read(text.substring(0, source.start(declaration)) + imported + text.substring(source.end(declaration)),
          Set.of());
    }
    javac.task.analyze();
    TreePath root = new TreePath(unit);
    unit.getTypeDecls().forEach(type -> source.index(new TreePath(root, type)));
    source.writes.scan(root, null);
    return source;
  }

  private Source(String text, Javac javac, CompilationUnitTree unit, Set<Object> siblings) {
    this.text = text;
    this.unit = unit;
    this.siblings = siblings;
    trees = Trees.instance(javac.task);
    elements = javac.task.getElements();
    types = javac.task.getTypes();
  }

  private void index(TreePath path) {
    Element element = element(path);
    if (element != null) {
      members.putIfAbsent(element, path);
      if (path.getLeaf() instanceof ClassTree) {
        children(path).forEach(this::index);
      }
    }
  }

  /** Returns the members of a class. */
  static List<TreePath> children(TreePath type) {
    return ((ClassTree) type.getLeaf()).getMembers().stream().map(member -> new TreePath(type, member)).toList();
  }

  Element element(TreePath path) {
    return path.getLeaf().getKind() == Tree.Kind.BLOCK ? null : trees.getElement(path);
  }

  int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit, tree);
  }

  int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit, tree);
  }

  /** Tells a tree of the text from one that the compiler has added. */
  boolean written(Tree tree) {
    return start(tree) >= 0 && end(tree) > start(tree);
  }

  String text(Tree tree) {
    return text.substring(start(tree), end(tree));
  }

  static Tree bare(Tree tree) {
    return tree instanceof ParenthesizedTree p ? bare(p.getExpression()) : tree;
  }

  static boolean isStatic(Element element) {
    return element.getModifiers().contains(Modifier.STATIC);
  }

  static boolean isFinal(Element element) {
    return element.getModifiers().contains(Modifier.FINAL);
  }

  static boolean isAbstract(Element element) {
    return element.getModifiers().contains(Modifier.ABSTRACT);
  }

  /** Tells a class, method or field of this file, other than one declared inside code. */
  boolean declares(Element element) {
    return members.containsKey(element);
  }

  boolean isHiddenBySibling(Element type) {
    return siblings.contains(type.getSimpleName().toString())
        && unit.getImports().stream().noneMatch(i -> i.getQualifiedIdentifier().toString().equals(type.toString()));
  }

  Tree tree(Element member) {
    return members.get(member).getLeaf();
  }

  Tree initialiser(Element field) {
    return ((VariableTree) tree(field)).getInitializer();
  }

  static Object constant(Element element) {
    return element instanceof VariableElement v ? v.getConstantValue() : null;
  }

  static boolean isString(TypeMirror type) {
    return type != null && type.getKind() == TypeKind.DECLARED && type.toString().endsWith("java.lang.String");
  }

  /** Returns a type's name as code, without annotations. */
  static String name(TypeMirror type) {
    return type.toString().replaceAll("@[\\w.$]+(\\([^)]*\\))?,? ?", "").replace("...", "[]");
  }

  boolean inherits(Element type, Element from) {
    return types.isSubtype(types.erasure(type.asType()), types.erasure(from.asType()));
  }

  /** Tells a constant expression, which must stay one: reachability, case labels and narrowing depend on it. */
  boolean isConstant(TreePath parent, Tree tree) {
    TreePath path = new TreePath(parent, tree);
    if (tree instanceof ParenthesizedTree p) {
      return isConstant(path, p.getExpression());
    } else if (tree instanceof UnaryTree u) {
      return isConstant(path, u.getExpression());
    } else if (tree instanceof TypeCastTree c) {
      return isConstant(path, c.getExpression());
    } else if (tree instanceof BinaryTree b) {
      return isConstant(path, b.getRightOperand()) && isConstant(path, b.getLeftOperand());
    } else if (tree instanceof ConditionalExpressionTree c) {
      return isConstant(path, c.getCondition()) && isConstant(path, c.getTrueExpression())
          && isConstant(path, c.getFalseExpression());
    }
    return tree instanceof LiteralTree || constant(element(path)) != null;
  }
}
