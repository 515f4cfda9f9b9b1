package shop;

import java.util.HashMap;
import java.util.Map;

public class PriceList {
    private final Map<String, Integer> cents = new HashMap<>();

    public void set(String sku, int n) { cents.put(sku, n); }

    public int get(String sku) { return cents.get(sku); }
}
