package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Types;

/**
 * The syntax of a slice, with each thing that it declares numbered by first appearance. The paper gives all
 * variables one name, which makes twins of a - b and b - a. Names that behaviour can show are kept.
 */
final class Normal extends TreePathScanner<Void, Void> {
  private final Slice slice;
  private final Source source;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final StringBuilder out = new StringBuilder();

  private Normal(Slice slice) {
    this.slice = slice;
    source = slice.source;
  }

  static String of(Slice slice) {
    Normal normal = new Normal(slice);
    slice.members.values().stream().filter(m -> m.getLeaf() instanceof MethodTree).forEach(normal::member);
    slice.members.values().stream() // initialisers run in the order of the text
        .filter(m -> !(m.getLeaf() instanceof MethodTree) && Source.constant(slice.source.element(m)) == null)
        .sorted(Comparator.comparingInt(m -> slice.source.start(m.getLeaf()))).forEach(normal::member);
    Types types = slice.source.types;
    slice.classes.forEach((type, use) -> {
      if (use == Slice.Use.WHOLE) {
        normal.name(type);
        types.directSupertypes(type.asType()).forEach(above -> normal.name(types.asElement(above)));
        normal.out.append(';');
      }
    });
    return normal.out.toString();
  }

  private void member(TreePath path) {
    name(source.element(path.getParentPath()));
    describe(path);
    scan(path, null);
    out.append(';');
  }

  @Override
  public Void scan(Iterable<? extends Tree> trees, Void unused) {
    out.append(trees == null ? "_[" : "[");
    super.scan(trees, unused);
    out.append(']');
    return null;
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    if (tree == null || tree instanceof ModifiersTree) {
      out.append('_');
    } else if (tree instanceof ParenthesizedTree) {
      super.scan(tree, unused);
    } else {
      out.append('(');
      if (describe(new TreePath(getCurrentPath(), tree))) {
        super.scan(tree, unused);
      }
      out.append(')');
    }
    return null;
  }

  /** Writes what a node holds besides its children, and tells whether those matter. */
  private boolean describe(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      Element element = source.element(path);
      name(element);
      return !(element instanceof TypeElement) && !(tree instanceof MemberSelectTree select
          && element != null && Source.isStatic(element) && !select.getIdentifier().contentEquals("class")
          && source.element(new TreePath(path, select.getExpression())) instanceof TypeElement);
    }
    out.append(tree.getKind()).append(' ');
    if (tree instanceof LiteralTree literal) {
      Json.quote(String.valueOf(literal.getValue()), '"', out);
    } else if (tree instanceof PrimitiveTypeTree primitive) {
      out.append(primitive.getPrimitiveTypeKind());
    } else if (tree instanceof CaseTree label) {
      out.append(label.getCaseKind());
    } else if (tree instanceof BlockTree block) {
      out.append(block.isStatic());
    } else if (tree instanceof LabeledStatementTree labeled) {
      number(labeled.getLabel());
    } else if (tree instanceof BreakTree jump && jump.getLabel() != null) {
      number(jump.getLabel());
    } else if (tree instanceof ContinueTree jump && jump.getLabel() != null) {
      number(jump.getLabel());
    } else if (tree instanceof VariableTree || tree instanceof MethodTree || tree instanceof ClassTree
        || tree instanceof TypeParameterTree || tree instanceof MemberReferenceTree) {
      name(source.element(path));
    }
    return true;
  }

  private void name(Element element) {
    Object constant = Source.constant(element);
    if (constant != null) {
      Json.quote(constant.toString(), '"', out.append(element.asType()));
    } else if (element == null || !slice.isOwn(element)
        && (element instanceof TypeElement || element.getEnclosingElement() instanceof TypeElement)) {
      out.append(element == null ? null : element.getEnclosingElement()).append('.').append(element);
    } else {
      number(element);
      out.append(shows(element) ? element.getSimpleName() : "");
      if (element.getKind() == ElementKind.FIELD) {
        out.append(' ').append(Source.isStatic(element)).append(slice.varies(element));
      }
    }
    out.append(' ');
  }

  private void number(Object thing) {
    out.append('#').append(numbers.computeIfAbsent(thing, t -> numbers.size()));
  }

  /** Fields are inputs and outputs by name, methods override by name, and some classes' names get into results. */
  private boolean shows(Element element) {
    return switch (element.getKind()) {
      case FIELD, ENUM_CONSTANT, RECORD -> true;
      case METHOD -> !Source.isStatic(element) && !element.getModifiers().contains(Modifier.PRIVATE)
          && slice.classes.getOrDefault(element.getEnclosingElement(), Slice.Use.WHOLE) == Slice.Use.WHOLE;
      case CLASS -> slice.isWhole(element) && !Slice.supertypes((ClassTree) source.tree(element)).isEmpty();
      default -> false;
    };
  }
}
