package query;

import java.util.ArrayList;
import java.util.List;

/** An interpreter: it spends its time in small public methods, and in no library. */
public final class Table {
    /** It has the columns a, b and c. */
    public record Row(Object[] cells) {
        public Object cell(int column) {
            return cells[column];
        }
    }

    private final List<Row> rows = new ArrayList<>();

    public Table(int size) {
        for (long i = 0; i < size; i++) {
            rows.add(new Row(new Object[] {i, i % 97, i * i % 1009}));
        }
    }

    /** Answers a query such as "a * 2 where b &lt; c". */
    public long sum(String query) {
        Parser parser = new Parser(query);
        Node term = parser.parse(0);
        if (!parser.take().equals("where")) {
            throw new IllegalArgumentException(query + " has no condition");
        }
        Node condition = parser.parse(0);
        long total = 0;
        for (Row row : rows) {
            if ((Boolean) condition.eval(row)) {
                total += (Long) term.eval(row);
            }
        }
        return total;
    }
}
