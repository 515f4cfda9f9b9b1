package shop;

import java.util.Locale;

public class Skus {
    public static String normalise(String sku) { return sku.toUpperCase(Locale.ROOT); }
}
