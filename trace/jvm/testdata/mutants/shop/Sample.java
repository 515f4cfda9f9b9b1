package shop;

import java.io.StringReader;
import java.util.*;
import java.util.function.*;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** Has each construct that needs care with frames, and each kind of mutant. */
public class Sample implements Supplier<String> {
    static final StringBuilder SEEN = new StringBuilder();
    static int base = 4;
    static {
        if (base > 3) {
            base = base * 2;
        }
    }

    static class Named {
        final String name;
        Named(String name, long size) { this.name = name + size; }
        void note() { see(name); }
    }

    static class Box extends Named {
        Box(long width, double depth) {
            super(width > 2L ? "wide" : "slim", width + (long) -depth);
            super.note();
        }
    }

    record Range(int low, int high) {
        Range {
            if (low >= high) throw new IllegalArgumentException("empty");
        }
    }

    enum Size { SMALL, LARGE }

    interface Priced {
        default float price(float net) { return net * 1.5f; }
    }

    static void see(Object value) { SEEN.append(value).append(' '); }

    static int fine(int days, Size size) {
        switch (size) {
            case SMALL: return days - 1;
            default: return days % 4 << 1;
        }
    }

    static long code(String word) {
        return switch (word) {
            case "a" -> word.length() + 5L;
            default -> 7L;
        };
    }

    static boolean isLate(int days, String member) {
        if (member == null || days > 21) {
            return true;
        }
        return false;
    }

    static String guarded(int[] counts, int at) {
        try (StringReader reader = new StringReader("x")) {
            return "got " + 10 / counts[at];
        } catch (ArithmeticException e) {
            return "none";
        } finally {
            counts[0] = counts[0] + 3;
        }
    }

    static synchronized double drain(int left) {
        double sum = 0;
        do {
            sum += left;
            left--;
        } while (left != 0);
        Logger.getGlobal().fine("drained " + (left + 1));
        return sum;
    }

    static Boolean isOdd(int n) { return n % 2 == 1; }
    static Long boxed() { return 3L; }
    static List<String> names() { return List.of("a"); }
    static Optional<String> first() { return Optional.of("a"); }
    static Stream<String> stream() { return Stream.of("a"); }
    static Object nothing(Object same) { return same; }

    @Override
    public String get() {
        see(new Box(2, 1.5).name + new Till().ring());
        see(new StringBuilder(new Box(base + 1, 3).name));
        see(new Range(1, 2));
        see(fine(7, Size.SMALL) + ":" + fine(7, Size.LARGE) + code("a") + new Priced() {}.price(3));
        see(List.of(isLate(21, "Ann"), isLate(1, null), isOdd(3), isOdd(2), boxed(), names(), first()));
        int[] counts = {0, 5};
        see(guarded(counts, 0) + guarded(counts, 1) + counts[0]);
        IntUnaryOperator twice = n -> n ^ base;
        for (String name : names()) {
            see(name + twice.applyAsInt(9) + drain(3) + stream().count() + nothing(null));
        }
        return SEEN.toString();
    }

    static class Till {
        static String coupon = "TEN";
        long total = 1;
        String ring() {
            coupon = "";
            this.total = 5;
            return coupon + total;
        }
    }
}
