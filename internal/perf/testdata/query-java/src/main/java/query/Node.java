package query;

public interface Node {
    /** Gives a Long or a Boolean. */
    Object eval(Table.Row row);

    record Constant(Long value) implements Node {
        @Override
        public Object eval(Table.Row row) {
            return value;
        }
    }

    record Column(int index) implements Node {
        @Override
        public Object eval(Table.Row row) {
            return row.cell(index);
        }
    }

    record Operation(char operator, Node left, Node right) implements Node {
        @Override
        public Object eval(Table.Row row) {
            Object first = left.eval(row);
            if (operator == '&' || operator == '|') {
                return (Boolean) first == (operator == '|') ? first : right.eval(row);
            }
            return apply((Long) first, (Long) right.eval(row));
        }

        public Object apply(long a, long b) {
            return switch (operator) {
                case '+' -> a + b;
                case '-' -> a - b;
                case '*' -> a * b;
                case '%' -> a % b;
                case '<' -> a < b;
                default -> a > b;
            };
        }
    }
}
