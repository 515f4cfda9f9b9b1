package shop;

import java.util.HashMap;
import java.util.Map;

/** Counts what is in stock. */
public class Shelf {
    private final Map<String, Integer> units = new HashMap<>();

    public void receive(String sku, int n) { units.merge(sku, n, Integer::sum); }

    public boolean sell(String sku, int n) {
        if (units(sku) < n) {
            return false;
        }
        units.put(sku, units(sku) - n);
        return true;
    }

    public int units(String sku) { return units.getOrDefault(sku, 0); }
}
