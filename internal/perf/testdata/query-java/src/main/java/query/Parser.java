package query;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

public final class Parser {
    private static final Map<String, Integer> PRECEDENCE =
        Map.of("|", 1, "&", 2, "<", 3, ">", 3, "+", 4, "-", 4, "*", 5, "%", 5);

    private final Deque<String> tokens;

    public Parser(String text) {
        tokens = new ArrayDeque<>(List.of(text.replace("(", " ( ").replace(")", " ) ").trim().split(" +")));
    }

    public String take() {
        return tokens.pop();
    }

    /** Reads an expression whose operators bind more tightly than the given level. */
    public Node parse(int level) {
        Node node = operand();
        while (!tokens.isEmpty() && PRECEDENCE.getOrDefault(tokens.peek(), 0) > level) {
            String operator = take();
            node = new Node.Operation(operator.charAt(0), node, parse(PRECEDENCE.get(operator)));
        }
        return node;
    }

    private Node operand() {
        String token = take();
        if (Character.isDigit(token.charAt(0))) {
            return new Node.Constant(Long.valueOf(token));
        }
        if (!token.equals("(")) {
            return new Node.Column(token.charAt(0) - 'a');
        }
        Node node = parse(0);
        take();
        return node;
    }
}
