package bddup;

import com.sun.source.tree.*;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reports each method of a file: with all that is needed to run it, or with the reason for leaving it out. */
final class Extractor extends TreePathScanner<Void, Void> {
  private final Source source;
  private final boolean strict;
  private final Consumer<Object> out;

  /** With strict, the filters are the paper's. */
  Extractor(Source source, boolean strict, Consumer<Object> out) {
    this.source = source;
    this.strict = strict;
    this.out = out;
  }

  @Override
  public Void visitMethod(MethodTree tree, Void unused) {
    if (!source.written(tree)) {
      return null;
    }
    Element element = source.element(getCurrentPath());
    int start = source.start(tree.getReturnType() == null ? tree : tree.getReturnType());
    CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
    Map<String, Object> report = Json.object("text", source.units.indexOf(unit), "name", name(tree),
        "line", unit.getLineMap().getLineNumber(start));
    try {
      filter(tree, element);
      report.putAll(describe(slice((ExecutableElement) element)));
      report.put("source", source.text(tree));
    } catch (Refusal refusal) {
      report.putAll(Json.object("kind", refusal.kind, "detail", refusal.getMessage()));
    } catch (RuntimeException | StackOverflowError e) { // javac leaves holes in a tree that has errors
      report.putAll(Json.object("kind", Refusal.UNCOMPILED, "detail", "cannot follow its names: " + e));
    }
    out.accept(report);
    return super.visitMethod(tree, unused);
  }

  /** Returns Outer.Inner.method; a constructor is called after its class. */
  private String name(MethodTree method) {
    List<Object> parts = new ArrayList<>();
    for (Tree tree : getCurrentPath()) {
      if (tree instanceof ClassTree type && !type.getSimpleName().isEmpty()) {
        parts.add(0, type.getSimpleName());
      }
    }
    parts.add(method.getReturnType() == null ? parts.get(parts.size() - 1) : method.getName());
    return parts.stream().map(Object::toString).collect(Collectors.joining("."));
  }

  private void filter(MethodTree tree, Element element) {
    if (tree.getBody() == null) {
      throw new Refusal("no body", "");
    } else if (element == null) {
      throw new Refusal(Refusal.UNCOMPILED, "javac rejects its declaration");
    } else if (!source.declares(element)) {
      throw new Refusal("in a local or anonymous class", "");
    }
    ExecutableElement method = (ExecutableElement) element;
    boolean isVoid = method.getReturnType().getKind() == TypeKind.VOID;
    if (isVoid && method.toString().matches("main\\((java.lang.String(\\[]|\\.{3}))?\\)")) {
      throw new Refusal("main method", "");
    } else if (strict && isVoid) {
      throw new Refusal("returns void", "");
    } else if (strict && statements(tree.getBody()) <= 1) {
      throw new Refusal("one statement", "");
    }
    filterTrivial(tree.getBody().getStatements().stream().filter(source::written).toList(), method);
  }

  private static void filterTrivial(List<? extends StatementTree> body, ExecutableElement method) {
    if (body.isEmpty()) {
      throw new Refusal("no output", "its body is empty");
    } else if (body.size() == 1 && accesses(body.get(0), method)) {
      throw new Refusal("getter or setter", "");
    }
  }

  private static int statements(BlockTree body) {
    int[] count = {0};
    new TreeScanner<Void, Void>() {
      @Override
      public Void scan(Tree tree, Void unused) {
        count[0] += tree instanceof StatementTree && !(tree instanceof BlockTree) ? 1 : 0;
        return tree instanceof ReturnTree || tree instanceof ExpressionStatementTree ? null : super.scan(tree, unused);
      }
    }.scan(body, null);
    return count[0];
  }

  private static boolean accesses(StatementTree only, ExecutableElement method) {
    if (only instanceof ReturnTree result) {
      return method.getParameters().isEmpty() && isName(result.getExpression());
    }
    return only instanceof ExpressionStatementTree s && s.getExpression() instanceof AssignmentTree assignment
        && isName(assignment.getVariable()) && isName(assignment.getExpression());
  }

  private static boolean isName(Tree tree) {
    Tree bare = Source.bare(tree);
    return bare instanceof MemberSelectTree select ? isName(select.getExpression())
        : bare instanceof IdentifierTree || bare instanceof LiteralTree;
  }

  private Slice slice(ExecutableElement method) {
    try {
      return new Slice(source, method, strict, true);
    } catch (Refusal refusal) { // the constructor may need what the method does not
      return new Slice(source, method, strict, false);
    }
  }

  private Map<String, Object> describe(Slice slice) {
    ExecutableElement method = slice.target;
    Shapes shapes = new Shapes(source);
    List<Object> params = new ArrayList<>();
    List<Object> types = new ArrayList<>();
    List<Object> erasures = new ArrayList<>();
    Set<String> families = new HashSet<>();
    boolean changes = false;
    boolean shares = false;
    for (VariableElement parameter : method.getParameters()) {
      Shape shape = shapes.input(parameter.asType());
      params.add(shape.toJson());
      types.add(Json.object("exact", Source.name(parameter.asType()), "class", shape.parameterFamily()));
      erasures.add(Source.name(source.types.erasure(parameter.asType())));
      changes |= shape.mutable();
      shares |= shape.nullable() && !shape.named() && !families.add(shape.family());
    }
    boolean constructs = method.getKind() == ElementKind.CONSTRUCTOR;
    TypeMirror result = constructs ? slice.home.asType() : method.getReturnType();
    if (result.getKind() == TypeKind.VOID && !changes && !slice.signals && slice.fields.isEmpty()) {
      throw new Refusal("no output", "it returns, changes, prints and throws nothing");
    }
    Object resultType = Json.object("exact", Source.name(result), "class", shapes.result(result));
    Map<String, Object> fields = fields(slice, shapes);
    boolean closed = fields.size() == slice.state().size() && !slice.open;
    slice.defaults.forEach(name -> fields.put(name, Stock.shape(name).toJson()));
    if (shares) {
      fields.put(Program.SHARED, Stock.shape("boolean").toJson());
    }
    Cutter cut = new Cutter(slice, true);
    Instrumenter probes = cut.instrumenter;
    Map<String, Object> unit = Json.object("class", source.elements.getBinaryName(slice.home),
        "method", method.getSimpleName(), "erasures", erasures, "params", params, "fields", fields,
        "closed", closed, "readsArguments", slice.readsArguments, "constants", constants(slice), "casts", slice.casts,
        "branches", cut.branches, "probes", probes.branches, "sites", probes.sites);
    List<?> branches = IntStream.range(0, cut.branches)
        .mapToObj(i -> Json.object("fork", probes.forks.get(i), "needed", probes.needed.get(i))).toList();
    return Json.object("params", types, "result", resultType, "normal", Normal.of(slice), "cut", cut.texts,
        "plain", new Cutter(slice, false).texts, "branches", branches, "unit", unit,
        "id", id(method), "calls", slice.called.stream().map(Extractor::id).toList());
  }

  private static String id(Element method) {
    return method.getEnclosingElement() + "." + method;
  }

  /** Returns the shapes of the fields that are inputs. */
  private Map<String, Object> fields(Slice slice, Shapes shapes) {
    Map<String, Object> inputs = new TreeMap<>();
    for (Element field : slice.state()) {
      Element owner = field.getEnclosingElement();
      String prefix = source.inherits(slice.home, owner) ? "" : owner.getSimpleName() + ".";
      try {
        inputs.put(prefix + field.getSimpleName(), shapes.input(field.asType()).toJson());
      } catch (Refusal refusal) {
        if (!Source.isStatic(field) && source.initialiser(field) == null) {
          throw new Refusal(Refusal.RECEIVER, "no inputs for the field " + field + ": " + refusal.getMessage());
        }
      }
    }
    return inputs;
  }

  private static List<Object> constants(Slice slice) {
    List<Object> constants = new ArrayList<>();
    for (Object constant : slice.constants) {
      if (constant instanceof Character c) {
        constants.add(c.toString());
        constants.add((long) c);
      } else if (constant instanceof String || constant instanceof Number n && Double.isFinite(n.doubleValue())) {
        constants.add(constant instanceof Float f ? (Object) f.doubleValue() : constant);
      }
    }
    return constants;
  }
}
