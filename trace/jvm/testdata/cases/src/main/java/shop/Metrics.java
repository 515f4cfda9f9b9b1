package shop;

import java.util.Map;

public class Metrics {
    /** The exporter takes only longs. */
    public static Map<String, Object> after(int orders) { return Map.of("orders", (long) orders); }
}
