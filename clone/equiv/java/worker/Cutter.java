package bddup;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Writes a slice as a file that compiles alone, with probes. Classes keep their names and nesting, and lose the members that are not needed. */
final class Cutter {
  final String text;
  /** The branches that count come first, then those of initialisers and of methods that only the JDK may call. */
  final int branches;
  final Instrumenter instrumenter;

  private final Slice slice;
  private final Source source;
  private final Map<Tree, String> methods = new HashMap<>();

  Cutter(Slice slice) {
    this.slice = slice;
    source = slice.source;
    instrumenter = new Instrumenter(source);
    for (TreePath member : slice.members.values()) {
      if (slice.called.contains(source.element(member))) {
        methods.put(member.getLeaf(), method(member));
      }
    }
    branches = instrumenter.branches;
    StringBuilder out = new StringBuilder(source.unit.getPackageName() == null ? "" : "package " + source.unit.getPackageName() + ";\n");
    for (TypeElement type : slice.classes.keySet()) {
      if (!type.getNestingKind().isNested()) {
        out.append(type(type));
      }
    }
    text = out.toString();
  }

  private String type(TypeElement type) {
    TreePath path = source.members.get(type);
    StringJoiner constants = new StringJoiner(",\n", "", ";\n");
    StringBuilder body = new StringBuilder();
    boolean constructible = type.getKind() == ElementKind.RECORD;
    for (TreePath member : Source.children(path)) {
      Element element = source.element(member);
      Tree tree = member.getLeaf();
      if (element instanceof TypeElement nested && slice.classes.containsKey(nested)) {
        body.append(type(nested));
      } else if (!slice.members.containsKey(tree)) {
        continue;
      } else if (tree instanceof BlockTree block) {
        body.append(block.isStatic() ? "static " : "").append(instrumenter.render(member).replaceFirst("^static", ""));
      } else if (element.getKind() == ElementKind.ENUM_CONSTANT) {
        constants.add(constant(member));
      } else if (element instanceof ExecutableElement method) {
        body.append(methods.containsKey(tree) ? methods.get(tree) : method(member));
        constructible |= method.getKind() == ElementKind.CONSTRUCTOR && method.getParameters().isEmpty();
      } else if (type.getKind() != ElementKind.RECORD || Source.isStatic(element)) {
        body.append(field(member));
      }
      body.append('\n');
    }
    if (type == slice.home && slice.hasReceiver() && !constructible) {
      body.append(type.getSimpleName()).append("() {}\n");
    }
    return header(type) + " {\n" + constants + body + "}\n";
  }

  private String header(TypeElement type) {
    TreePath path = source.members.get(type);
    ClassTree tree = (ClassTree) path.getLeaf();
    Slice.Use use = slice.classes.get(type);
    boolean alone = type.getEnclosingElement() instanceof TypeElement outer && (Source.isStatic(type) || slice.classes.get(outer) == Slice.Use.STATICS);
    String prefix = alone ? "static " : "";
    String name = type.getSimpleName() + (use == Slice.Use.STATICS ? "" : list(path, "<", tree.getTypeParameters(), ">"));
    if (use != Slice.Use.WHOLE) {
      return prefix + "class " + name;
    }
    String interfaces = list(path, type.getKind().isInterface() ? " extends " : " implements ", tree.getImplementsClause(), "");
    if (type.getKind() == ElementKind.RECORD) {
      StringJoiner components = new StringJoiner(", ", "(", ")");
      type.getRecordComponents().forEach(c -> components.add(Source.name(c.asType()) + " " + c.getSimpleName()));
      return "record " + name + components + interfaces;
    } else if (type.getKind() != ElementKind.CLASS) {
      return (type.getKind() == ElementKind.ENUM ? "enum " : "interface ") + name + interfaces;
    }
    String parent = tree.getExtendsClause() == null ? "" : list(path, " extends ", List.of(tree.getExtendsClause()), "");
    return prefix + (type.getModifiers().contains(Modifier.ABSTRACT) ? "abstract class " : "class ") + name + parent + interfaces;
  }

  private String list(TreePath parent, String open, List<? extends Tree> trees, String close) {
    StringJoiner list = new StringJoiner(", ", open, close).setEmptyValue("");
    trees.forEach(tree -> list.add(instrumenter.render(new TreePath(parent, tree))));
    return list.toString();
  }

  private String method(TreePath path) {
    MethodTree tree = (MethodTree) path.getLeaf();
    if (!source.written(tree)) {
      return "";
    }
    Element element = source.element(path);
    List<Modifier> modifiers = new ArrayList<>(element.getModifiers());
    if (slice.classes.get(element.getEnclosingElement()) != Slice.Use.WHOLE) {
      modifiers.remove(Modifier.DEFAULT);
    }
    StringBuilder out = new StringBuilder();
    modifiers.forEach(modifier -> out.append(modifier).append(' '));
    return out + instrumenter.render(path, source.written(tree.getModifiers()) ? source.end(tree.getModifiers()) : source.start(tree));
  }

  /** Writes a field anew, since one declaration may hold several. It is no longer final if an input sets it, or a constructor that may be gone. */
  private String field(TreePath path) {
    Element field = source.element(path);
    Tree initialiser = ((VariableTree) path.getLeaf()).getInitializer();
    Object constant = Source.constant(field);
    String value = constant != null ? " = " + source.elements.getConstantExpression(constant)
        : initialiser != null ? " = " + instrumenter.render(new TreePath(path, initialiser)) : "";
    boolean ofEnum = field.getEnclosingElement().getKind() == ElementKind.ENUM && slice.classes.get(field.getEnclosingElement()) == Slice.Use.WHOLE;
    boolean fixed = field.getModifiers().contains(Modifier.FINAL) && (initialiser != null ? !slice.varies(field) : ofEnum && !Source.isStatic(field));
    return (Source.isStatic(field) ? "static " : "") + (fixed ? "final " : "") + Source.name(field.asType()) + " " + field.getSimpleName() + value + ";";
  }

  private String constant(TreePath path) {
    VariableTree tree = (VariableTree) path.getLeaf();
    NewClassTree creation = (NewClassTree) tree.getInitializer();
    TreePath inside = new TreePath(path, creation);
    StringBuilder out = new StringBuilder(tree.getName()).append(list(inside, "(", creation.getArguments(), ")"));
    if (creation.getClassBody() != null) {
      out.append(" {\n");
      for (TreePath member : Source.children(new TreePath(inside, creation.getClassBody()))) {
        out.append(source.written(member.getLeaf()) ? instrumenter.render(member) : "").append('\n');
      }
      out.append('}');
    }
    return out.toString();
  }
}
