package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Some files with their names resolved. A name that none of them has is an error where it is used. */
final class Source {
  final List<CompilationUnitTree> units;
  final Trees trees;
  final Elements elements;
  final Types types;
  /** The classes, methods and fields, in order, but for those declared inside code. */
  final Map<Element, TreePath> members = new LinkedHashMap<>();
  final Writes writes = new Writes(this);

  private final List<String> texts;
  /** The place of each tree's file. */
  private final Map<Tree, Integer> files = new IdentityHashMap<>();

  /** Tells broken of each text that does not parse, and takes it as empty. */
  static Source read(List<String> given, BiConsumer<Integer, String> broken) throws IOException {
    Javac javac = new Javac(given);
    Source source = new Source(given, javac);
    List<String> texts = new ArrayList<>(given);
    for (int i = 0; i < texts.size(); i++) {
      PackageTree declaration = source.units.get(i).getPackage();
      String name = declaration == null ? "" : declaration.getPackageName().toString();
      if (name.startsWith("java.") || Object.class.getModule().getPackages().contains(name)) {
        // No class may join a package of the JDK, so the file sees that package from outside.
        source.files.put(declaration, i);
        String imported = "import " + name + ".*;" + source.text(declaration).replaceAll("[^\n]", "");
        texts.set(i, new StringBuilder(texts.get(i))
            .replace(source.start(declaration), source.end(declaration), imported).toString());
      }
    }
    javac.errors().forEach(broken.andThen((i, error) -> texts.set(i, "")));
    if (!texts.equals(given)) {
      return read(texts, broken);
    }
    javac.task.analyze();
    source.units.forEach(source::index);
    source.units.forEach(unit -> source.writes.scan(new TreePath(unit), null));
    return source;
  }

  private Source(List<String> texts, Javac javac) throws IOException {
    this.texts = texts;
    units = new ArrayList<>();
    javac.task.parse().forEach(units::add);
    trees = Trees.instance(javac.task);
    elements = javac.task.getElements();
    types = javac.task.getTypes();
  }

  private void index(CompilationUnitTree unit) {
    Integer place = units.indexOf(unit);
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        files.put(tree, place);
        return super.scan(tree, unused);
      }
    }.scan(unit, null);
    unit.getTypeDecls().forEach(type -> index(new TreePath(new TreePath(unit), type)));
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

  CompilationUnitTree unit(Tree tree) {
    return units.get(files.getOrDefault(tree, 0));
  }

  /** Returns the text of the file that holds a tree. */
  String file(Tree tree) {
    return texts.get(files.getOrDefault(tree, 0));
  }

  int start(Tree tree) {
    return (int) trees.getSourcePositions().getStartPosition(unit(tree), tree);
  }

  int end(Tree tree) {
    return (int) trees.getSourcePositions().getEndPosition(unit(tree), tree);
  }

  /** Tells a tree of the text from one that the compiler has added. */
  boolean written(Tree tree) {
    return start(tree) >= 0 && end(tree) > start(tree);
  }

  String text(Tree tree) {
    return file(tree).substring(start(tree), end(tree));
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

  /** Tells a class, method or field of these files, other than one declared inside code. */
  boolean declares(Element element) {
    return members.containsKey(element);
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

  /** Returns the value of a text that is joined from constants, or of a size such as 4 * 1024; otherwise null. */
  Object fold(TreePath parent, Tree tree) {
    TreePath path = new TreePath(parent, bare(tree));
    if (!(path.getLeaf() instanceof BinaryTree binary)) {
      return path.getLeaf() instanceof LiteralTree literal ? literal.getValue()
          : isConstant(parent, tree) ? constant(element(path)) : null;
    }
    Object right = fold(path, binary.getRightOperand());
    Object left = right == null ? null : fold(path, binary.getLeftOperand());
    if (left instanceof Number a && right instanceof Number b) {
      return switch (binary.getKind()) {
        case PLUS -> a.longValue() + b.longValue();
        case MINUS -> a.longValue() - b.longValue();
        case MULTIPLY -> a.longValue() * b.longValue();
        case LEFT_SHIFT -> a.longValue() << b.longValue();
        default -> null;
      };
    }
    return left != null && isString(trees.getTypeMirror(path)) ? left + right.toString() : null;
  }
}
