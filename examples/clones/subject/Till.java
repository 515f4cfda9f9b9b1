import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prices a basket and gives change. All sums are in cents. */
final class Till {
    enum Offer { NONE, THREE_FOR_TWO, HALF_PRICE, BULK }

    record Item(String name, long price, int count, Offer offer) {}

    private static final int[] COINS = {200, 100, 50, 20, 10, 5, 2, 1};

    private final List<Item> basket = new ArrayList<>();
    private final int[] drawer = new int[COINS.length];

    void scan(Item item) {
        basket.add(item);
    }

    void refill(int coin, int count) {
        drawer[coin] += count;
    }

    static long discount(Item item) {
        long full = item.price() * item.count();
        switch (item.offer()) {
            case THREE_FOR_TWO:
                return item.count() / 3 * item.price();
            case HALF_PRICE:
                return full / 2;
            case BULK:
                return item.count() >= 12 ? full / 10 : 0;
            default:
                return 0;
        }
    }

    static boolean validBarcode(String code) {
        if (!code.matches("[0-9]{13}")) {
            return false;
        }
        int sum = 0;
        for (int place = 0; place < 13; place++) {
            sum += (code.charAt(place) - '0') * (place % 2 == 0 ? 1 : 3);
        }
        return sum % 10 == 0;
    }

    String receipt(String shop) {
        StringBuilder paper = new StringBuilder(shop).append('\n');
        long total = 0;
        long saved = 0;
        for (Item item : basket) {
            long cost = item.price() * item.count();
            long off = discount(item);
            paper.append(String.format("%2d x %-20s %8s%n", item.count(), item.name(), money(cost)));
            if (off > 0) {
                paper.append(String.format("     %-20s %8s%n", item.offer(), money(-off)));
            }
            total += cost - off;
            saved += off;
        }
        paper.append("Total ").append(money(total)).append('\n');
        if (saved > 0) {
            paper.append("You saved ").append(money(saved)).append('\n');
        }
        return paper.toString();
    }

    Map<Integer, Integer> change(long due, long paid) {
        if (paid < due) {
            throw new IllegalArgumentException(money(due - paid) + " is missing");
        }
        Map<Integer, Integer> given = new LinkedHashMap<>();
        int[] left = drawer.clone();
        long owing = paid - due;
        for (int coin = 0; coin < COINS.length && owing > 0; coin++) {
            int count = (int) Math.min(left[coin], owing / COINS[coin]);
            if (count == 0) {
                continue;
            }
            given.put(COINS[coin], count);
            left[coin] -= count;
            owing -= (long) count * COINS[coin];
        }
        if (owing > 0) {
            throw new IllegalStateException("the drawer lacks small coins");
        }
        System.arraycopy(left, 0, drawer, 0, left.length);
        return given;
    }

    private static String money(long cents) {
        return String.format("%s%d.%02d", cents < 0 ? "-" : "", Math.abs(cents) / 100, Math.abs(cents) % 100);
    }
}
