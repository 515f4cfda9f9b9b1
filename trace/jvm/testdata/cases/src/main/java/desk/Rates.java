package desk;

import java.math.BigDecimal;
import java.util.Map;

/** Static initialisers that a typing error would make throw. */
public class Rates {
    public enum Grade {
        A("1.5"), B("2.5");

        final BigDecimal rate;

        Grade(String rate) { this.rate = new BigDecimal(rate); }
    }

    public static final Map<String, Integer> TABLE = Map.of("low", 1, "high", 2);
    public static int usual = Integer.parseInt("1");
}
