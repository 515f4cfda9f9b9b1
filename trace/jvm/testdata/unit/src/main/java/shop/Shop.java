package shop;

import java.math.BigDecimal;

/** Stands for production code. */
public class Shop implements Comparable<Shop> {
    public enum Plain { OPEN, SHUT }

    public enum Parsed {
        LOW("1.5");

        Parsed(String rate) { new BigDecimal(rate); }
    }

    public static class Filled { public static int usual = 1; }

    public static final int MOST = 10;
    public static final boolean STRICT = false;

    public static int stock() { return 1; }

    @Override public int compareTo(Shop other) { return 0; }
}
