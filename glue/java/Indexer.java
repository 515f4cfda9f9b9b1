import bddup.Json;
import com.sun.source.tree.*;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.regex.Pattern;

/**
 * Prints a NUL and then the step definitions as JSON. Standard input has the project's folder, the
 * files of glue and the other files: one NUL parts the names, and two part the three.
 */
final class Indexer extends TreePathScanner<Void, Void> {
    private static final Pattern STEP = Pattern.compile("(io\\.cucumber|cucumber\\.api)\\.java\\.[a-z]\\w*\\.[^.]+");
    private static final Pattern LAMBDAS = Pattern.compile("(io\\.cucumber|cucumber\\.api)\\.java8\\..*");
    private static final Pattern NO_STEP = Pattern.compile("\\p{Ll}.*|(Before|After)(Step|All|Each)?"
            + "|(Parameter|DataTable|DocString)Type|Default\\w+Transformer|SuppressWarnings|DisplayName|Step");

    private final List<Object> definitions = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final Map<String, Object> types = Json.object();
    private final Constants constants;
    private Source source;

    private Indexer(Constants constants) {
        this.constants = constants;
    }

    public static void main(String[] args) {
        String[] parts = new Scanner(System.in, "UTF-8").useDelimiter("\\A").next().split("\0\0", -1);
        List<String> files = Arrays.asList((parts[1] + "\0" + parts[2]).split("\0"));
        Indexer indexer = new Indexer(new Constants(Paths.get(parts[0]), files));
        List<String> errors = new ArrayList<>();
        for (String name : parts[1].split("\0")) {
            indexer.source = indexer.constants.source(name);
            if (indexer.source.error == null) {
                indexer.scan(indexer.source.unit, null);
            } else {
                errors.add(indexer.source.error);
            }
        }
        System.out.println("\0" + Json.write(Json.object("Definitions", indexer.definitions, "Types", indexer.types,
                "Warnings", indexer.warnings, "Errors", errors)));
    }

    /** Returns the full name of a type if it may be of the wanted kind, or null. */
    private String qualify(String name, Pattern wanted) {
        String full = name;
        for (ImportTree i : source.unit.getImports()) {
            String imported = i.getQualifiedIdentifier().toString();
            if (imported.endsWith("." + name)) {
                full = imported;
                break;
            }
            if (!name.contains(".") && imported.endsWith(".*") && wanted.matcher(imported).matches()) {
                full = imported.replace("*", name);
            }
        }
        return wanted.matcher(full).matches() ? full : null;
    }

    private static ExpressionTree element(AnnotationTree annotation, String name) {
        for (ExpressionTree argument : annotation.getArguments()) {
            if (!(argument instanceof AssignmentTree)) {
                return name.equals("value") ? argument : null;
            }
            if (((AssignmentTree) argument).getVariable().toString().equals(name)) {
                return ((AssignmentTree) argument).getExpression();
            }
        }
        return null;
    }

    private static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    // A tree prints with escapes for what is not ASCII.
    private String name(Tree tree) {
        return source.text(tree).replaceAll("\\s+", "");
    }

    @Override
    public Void visitMethod(MethodTree method, Void unused) {
        for (AnnotationTree annotation : method.getModifiers().getAnnotations()) {
            String written = name(annotation.getAnnotationType());
            String full = qualify(written, STEP);
            ExpressionTree pattern = element(annotation, "value");
            if (simple(written).equals("ParameterType")) {
                String name = constants.value(source, element(annotation, "name"));
                declareType(name == null || name.isEmpty() ? method.getName().toString() : name, pattern);
            } else if (full != null && pattern != null && !NO_STEP.matcher(simple(full)).matches()) {
                define(annotation, simple(full), pattern, Json.object("Annotation", true,
                        "Old", full.startsWith("cucumber."), "Statement", source.span(method),
                        "Callee", source.span(annotation, annotation.getAnnotationType()), "Handler", handler(method)));
            }
        }
        return super.visitMethod(method, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        List<? extends ExpressionTree> args = creation.getArguments();
        if (name(creation.getIdentifier()).matches("(.*\\.)?ParameterType(<.*>)?") && args.size() > 2) {
            declareType(constants.value(source, args.get(0)), args.get(1));
        }
        return super.visitNewClass(creation, unused);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        String keyword = name(call.getMethodSelect()).replaceFirst("^this\\.", "");
        List<? extends ExpressionTree> args = call.getArguments();
        String library = args.size() < 2 || keyword.contains(".") ? null : lambdaLibrary();
        if (library != null && keyword.equals("ParameterType")) {
            declareType(constants.value(source, args.get(0)), args.get(1));
        } else if (library != null && !NO_STEP.matcher(keyword).matches()) {
            ExpressionTree argument = args.get(args.size() - 1);
            TreePath parent = getCurrentPath().getParentPath();
            boolean inBlock = parent.getLeaf().getKind() == Tree.Kind.EXPRESSION_STATEMENT
                    && parent.getParentPath().getLeaf().getKind() == Tree.Kind.BLOCK;
            define(call, keyword, args.get(0), Json.object("Old", library.startsWith("cucumber."),
                    "Statement", source.span(inBlock ? parent.getLeaf() : null), "HandlerSpan", source.span(argument),
                    "Callee", source.span(call.getMethodSelect()), "Handler", lambda(argument)));
        }
        return super.visitMethodInvocation(call, unused);
    }

    /** The class may have En from a parent, so an import of anything beside it counts too. */
    private String lambdaLibrary() {
        List<Tree> names = new ArrayList<>(enclosing().getImplementsClause());
        source.unit.getImports().forEach(i -> names.add(i.getQualifiedIdentifier()));
        return names.stream().map(Tree::toString).filter(LAMBDAS.asPredicate()).findFirst().orElse(null);
    }

    private ClassTree enclosing() {
        TreePath path = getCurrentPath();
        while (!(path.getLeaf() instanceof ClassTree)) {
            path = path.getParentPath();
        }
        return (ClassTree) path.getLeaf();
    }

    private void declareType(String name, ExpressionTree pattern) {
        String value = constants.value(source, pattern);
        if (name != null && value != null) {
            types.put(name, value);
        }
    }

    private void define(Tree registration, String keyword, ExpressionTree pattern, Map<String, Object> definition) {
        String value = constants.value(source, pattern);
        if (value == null) {
            warnings.add(source.name + ":" + source.line(registration)
                    + ": a step definition is left out, because the value of its pattern cannot be found");
            return;
        }
        definition.putAll(Json.object("File", source.name, "Line", source.line(registration), "Keyword", keyword,
                "Pattern", value, "Registration", source.span(registration), "PatternSpan", source.span(pattern),
                "Scope", source.span(enclosing())));
        definitions.add(definition);
    }

    private Map<String, Object> lambda(ExpressionTree argument) {
        if (argument instanceof TypeCastTree) {
            return lambda(((TypeCastTree) argument).getExpression());
        }
        if (argument instanceof LambdaExpressionTree) {
            LambdaExpressionTree lambda = (LambdaExpressionTree) argument;
            Map<String, Object> handler = function(lambda, lambda.getParameters(), lambda.getBody());
            handler.put("Bare", lambda.getBodyKind() == LambdaExpressionTree.BodyKind.EXPRESSION);
            return handler;
        }
        if (!(argument instanceof MemberReferenceTree)) {
            return null;
        }
        MemberReferenceTree reference = (MemberReferenceTree) argument;
        String owner = name(reference.getQualifierExpression());
        MethodTree[] methods = enclosing().getMembers().stream()
                .filter(m -> m instanceof MethodTree && ((MethodTree) m).getName().contentEquals(reference.getName()))
                .toArray(MethodTree[]::new);
        boolean own = owner.equals("this") || enclosing().getSimpleName().contentEquals(owner);
        return own && methods.length == 1 ? handler(methods[0]) : Json.object("Name", reference.getName());
    }

    private Map<String, Object> handler(MethodTree method) {
        Map<String, Object> handler = function(method, method.getParameters(), method.getBody());
        handler.putAll(Json.object("Name", method.getName(), "Throws", method.getThrows()));
        if (method.getReturnType() != null && !method.getReturnType().toString().equals("void")) {
            handler.put("Results", Arrays.asList(Json.object("Type", method.getReturnType())));
        }
        return handler;
    }

    private Map<String, Object> function(Tree whole, List<? extends VariableTree> parameters, Tree body) {
        List<Object> returns = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitReturn(ReturnTree statement, Void unused) {
                returns.add(source.span(statement));
                return null;
            }

            @Override
            public Void visitLambdaExpression(LambdaExpressionTree inner, Void unused) {
                return null;
            }

            @Override
            public Void visitClass(ClassTree inner, Void unused) {
                return null;
            }
        }.scan(body, null);
        List<Object> params = new ArrayList<>();
        parameters.forEach(p -> params.add(Json.object("Name", p.getName(), "Type", p.getType())));
        return Json.object("Receiver", Json.object("Type", enclosing().getSimpleName()), "Decl", source.span(whole),
                "Body", source.span(body), "Returns", returns, "Params", params);
    }
}
