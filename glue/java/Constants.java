import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Finds the values of patterns, which may be made of constants in other files. */
final class Constants {
    private static final int MAX_DEPTH = 200;

    private final Path root;
    private final List<String> files;
    private final Map<String, Source> parsed = new HashMap<>();

    Constants(Path root, List<String> files) {
        this.root = root;
        this.files = files;
    }

    Source source(String name) {
        return parsed.computeIfAbsent(name, key -> {
            try {
                return new Source(root, key);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Returns null if only a run can tell. */
    String value(Source source, Tree tree) {
        Object value = tree == null ? null : value(source, tree, 0);
        return value instanceof String ? (String) value : null;
    }

    private Object value(Source source, Tree tree, int depth) {
        if (depth > MAX_DEPTH) {
            return null;
        }
        switch (tree.getKind()) {
            case PARENTHESIZED:
                return value(source, ((ParenthesizedTree) tree).getExpression(), depth + 1);
            case PLUS:
                Object left = value(source, ((BinaryTree) tree).getLeftOperand(), depth + 1);
                Object right = left == null ? null : value(source, ((BinaryTree) tree).getRightOperand(), depth + 1);
                return right != null && (left instanceof String || right instanceof String) ? left + "" + right : null;
            case MEMBER_SELECT:
                MemberSelectTree select = (MemberSelectTree) tree;
                return member(select.getExpression().toString(), select.getIdentifier().toString(), depth + 1);
            case IDENTIFIER:
                Object value = declared(source, tree.toString(), depth + 1);
                for (ImportTree i : source.unit.getImports()) {
                    MemberSelectTree imported = (MemberSelectTree) i.getQualifiedIdentifier();
                    String last = imported.getIdentifier().toString();
                    if (value == null && i.isStatic() && (last.equals("*") || last.equals(tree.toString()))) {
                        value = member(imported.getExpression().toString(), tree.toString(), depth + 1);
                    }
                }
                return value;
            default:
                return tree instanceof LiteralTree ? ((LiteralTree) tree).getValue() : null;
        }
    }

    /** Looks in the files that are named after the class, and gives up if they disagree. */
    private Object member(String type, String name, int depth) {
        Object found = null;
        for (String part : type.split("\\.")) {
            for (String file : files) {
                Object value = ("/" + file).endsWith("/" + part + ".java") ? declared(source(file), name, depth) : null;
                if (value != null && found != null && !value.equals(found)) {
                    return null;
                }
                found = value == null ? found : value;
            }
        }
        return found;
    }

    private Object declared(Source source, String name, int depth) {
        List<VariableTree> variables = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitVariable(VariableTree variable, Void unused) {
                if (variable.getName().contentEquals(name)) {
                    variables.add(variable);
                }
                return super.visitVariable(variable, unused);
            }
        }.scan(source.unit, null);
        if (variables.size() != 1 || variables.get(0).getInitializer() == null) {
            return null;
        }
        // An interface's constants have no modifier, but their name tells.
        boolean isFinal = variables.get(0).getModifiers().getFlags().contains(Modifier.FINAL);
        return isFinal || name.matches("[A-Z0-9_]+") ? value(source, variables.get(0).getInitializer(), depth) : null;
    }
}
