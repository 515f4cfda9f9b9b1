package store;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The production code that the table of all runners asks for. */
public class Store {
    public record Entry(String item, int units) {}

    private static final Set<String> NAMES = new HashSet<>();

    private final Map<String, Integer> units = new HashMap<>();
    private Consumer<String> listener;
    private String note;

    public void receive(String item, int count) {
        units.merge(item, count, Integer::sum);
        if (listener != null) {
            new Thread(() -> listener.accept(item)).start();
        }
    }

    public int units(String item) { return units.getOrDefault(item, 0); }

    public void sell(String item, int count) {
        if (units(item) < count) {
            throw new IllegalStateException("too few");
        }
        units.merge(item, -count, Integer::sum);
    }

    public Object find(String item) { return units.containsKey(item) ? new Entry(item, units(item)) : null; }

    public String label(String item) { return Integer.toString(units(item)); }

    public void note(String text) { note = text; }

    public void watch(Consumer<String> listener) { this.listener = listener; }

    public boolean audit() { return units.values().stream().allMatch(count -> count >= 0); }

    public void register(String name) {
        if (!NAMES.add(name)) {
            note = "known";
        }
    }
}
