package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Writes a slice as files that compile alone, one for each package. Classes keep their names and nesting. */
final class Cutter {
  final List<String> texts;
  /** The branches that count come first, then those of initialisers and of methods that only the JDK may call. */
  final int branches;
  final Instrumenter instrumenter;

  private final Slice slice;
  private final Source source;
  private final Map<Tree, String> methods = new HashMap<>();

  Cutter(Slice slice, boolean probes) {
    this.slice = slice;
    source = slice.source;
    instrumenter = new Instrumenter(source, probes);
    for (TreePath member : slice.members.values()) {
      if (slice.called.contains(source.element(member))) {
        instrumenter.inTarget = source.element(member) == slice.target;
        methods.put(member.getLeaf(), method(member));
      }
    }
    branches = instrumenter.branches;
    Map<String, String> packages = new TreeMap<>();
    for (TypeElement type : slice.classes.keySet()) {
      String home = source.elements.getPackageOf(type).getQualifiedName().toString();
      packages.putIfAbsent(home, home.isEmpty() ? "" : "package " + home + ";\n");
      packages.merge(home, type.getNestingKind().isNested() ? "" : type(type), String::concat);
    }
    texts = List.copyOf(packages.values());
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
    return "public " + header(type) + " {\n" + constants + body + "}\n";
  }

  private String header(TypeElement type) {
    TreePath path = source.members.get(type);
    ClassTree tree = (ClassTree) path.getLeaf();
    Slice.Use use = slice.classes.get(type);
    boolean alone = type.getEnclosingElement() instanceof TypeElement outer
        && (Source.isStatic(type) || slice.classes.get(outer) == Slice.Use.STATICS);
    String prefix = alone ? "static " : "";
    String parameters = use == Slice.Use.STATICS ? "" : list(path, "<", tree.getTypeParameters(), ">");
    String name = type.getSimpleName() + parameters;
    if (use != Slice.Use.WHOLE) {
      return prefix + "class " + name;
    }
    String keyword = type.getKind().isInterface() ? " extends " : " implements ";
    String interfaces = list(path, keyword, tree.getImplementsClause(), "");
    if (type.getKind() == ElementKind.RECORD) {
      StringJoiner components = new StringJoiner(", ", "(", ")");
      type.getRecordComponents().forEach(c -> components.add(Source.name(c.asType()) + " " + c.getSimpleName()));
      return "record " + name + components + interfaces;
    } else if (type.getKind() != ElementKind.CLASS) {
      return (type.getKind() == ElementKind.ENUM ? "enum " : "interface ") + name + interfaces;
    }
    String parent = list(path, " extends ", Stream.ofNullable(tree.getExtendsClause()).toList(), "");
    return prefix + (Source.isAbstract(type) ? "abstract class " : "class ") + name + parent + interfaces;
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
    String modifiers = element.getModifiers().stream()
        .filter(modifier -> modifier != Modifier.DEFAULT || slice.isWhole(element.getEnclosingElement()))
        .map(modifier -> modifier + " ").collect(Collectors.joining());
    if (tree.getReturnType() == null && element.getEnclosingElement().getKind() == ElementKind.RECORD) {
      modifiers = "public "; // as the record itself is now
    }
    int start = source.written(tree.getModifiers()) ? source.end(tree.getModifiers()) : source.start(tree);
    return modifiers + instrumenter.render(path, start);
  }

  /** Writes a field anew, as a declaration may hold several. It is not final if an input or a constructor sets it. */
  private String field(TreePath path) {
    Element field = source.element(path);
    Tree initialiser = source.initialiser(field);
    Object constant = Source.constant(field);
    String value = constant != null ? " = " + source.elements.getConstantExpression(constant)
        : initialiser != null ? " = " + instrumenter.render(new TreePath(path, initialiser)) : "";
    Element owner = field.getEnclosingElement();
    boolean ofEnum = owner.getKind() == ElementKind.ENUM && slice.isWhole(owner) && !Source.isStatic(field);
    boolean fixed = Source.isFinal(field) && (initialiser != null ? !slice.varies(field) : ofEnum);
    boolean open = field.getModifiers().contains(Modifier.PUBLIC) || field.getModifiers().contains(Modifier.PROTECTED);
    String modifiers = (open ? "public " : "") + (Source.isStatic(field) ? "static " : "") + (fixed ? "final " : "");
    return modifiers + Source.name(field.asType()) + " " + field.getSimpleName() + value + ";";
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
