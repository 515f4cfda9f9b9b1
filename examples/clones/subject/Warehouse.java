import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The stock of a shop, in batches that expire. */
final class Warehouse {
    record Batch(String product, int units, LocalDate expires) {}

    private final Map<String, List<Batch>> shelves = new TreeMap<>();
    private final List<String> journal = new ArrayList<>();

    void receive(Batch batch) {
        if (batch.units() <= 0) {
            throw new IllegalArgumentException("an empty batch of " + batch.product());
        }
        List<Batch> shelf = shelves.computeIfAbsent(batch.product(), product -> new ArrayList<>());
        shelf.add(batch);
        shelf.sort(Comparator.comparing(Batch::expires));
        journal.add("received " + batch);
    }

    int available(String product) {
        return shelves.getOrDefault(product, List.of()).stream().mapToInt(Batch::units).sum();
    }

    /** Takes the units that expire first. */
    List<Batch> pick(String product, int wanted) {
        if (available(product) < wanted) {
            throw new IllegalStateException("not enough " + product);
        }
        List<Batch> shelf = shelves.get(product);
        List<Batch> picked = new ArrayList<>();
        int missing = wanted;
        while (missing > 0) {
            Batch oldest = shelf.remove(0);
            int taken = Math.min(missing, oldest.units());
            if (taken < oldest.units()) {
                shelf.add(0, new Batch(product, oldest.units() - taken, oldest.expires()));
            }
            picked.add(new Batch(product, taken, oldest.expires()));
            missing -= taken;
        }
        journal.add("picked " + wanted + " of " + product);
        return picked;
    }

    int discardExpired(LocalDate today) {
        int lost = 0;
        for (List<Batch> shelf : shelves.values()) {
            while (!shelf.isEmpty() && shelf.get(0).expires().isBefore(today)) {
                Batch spoiled = shelf.remove(0);
                lost += spoiled.units();
                journal.add("discarded " + spoiled);
            }
        }
        shelves.values().removeIf(List::isEmpty);
        return lost;
    }

    Map<String, Integer> reorder(Map<String, int[]> dailySales, int leadDays) {
        Map<String, Integer> orders = new TreeMap<>();
        for (String product : dailySales.keySet()) {
            int[] sales = dailySales.get(product);
            if (sales.length == 0) {
                continue;
            }
            double forecast = sales[0];
            int peak = sales[0];
            for (int day = 1; day < sales.length; day++) {
                // Recent days count for more.
                forecast = 0.3 * sales[day] + 0.7 * forecast;
                peak = Math.max(peak, sales[day]);
            }
            int needed = (int) Math.ceil(forecast * leadDays) + peak - available(product);
            if (needed > 0) {
                orders.put(product, needed);
                journal.add("ordered " + needed + " of " + product);
            }
        }
        return orders;
    }

    List<String> journal() {
        return List.copyOf(journal);
    }
}
