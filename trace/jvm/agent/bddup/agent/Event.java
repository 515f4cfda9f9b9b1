package bddup.agent;

import bddup.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Something that glue does outside itself, or a condition that it demands. */
final class Event {
    final String kind;
    final String name;
    /** Its number in the scenario. */
    final int index;
    final List<String> from = new ArrayList<>();
    final Map<String, String> outputs = new TreeMap<>();
    final Set<Integer> blocks = new TreeSet<>();
    String input;
    String text;

    Event(String kind, String name, int index) {
        this.kind = kind;
        this.name = name;
        this.index = index;
    }

    Map<String, Object> describe() {
        return Json.object("kind", kind, "name", name, "input", input, "from", from.isEmpty() ? null : from,
            "outputs", outputs, "blocks", blocks.isEmpty() ? null : blocks, "text", text);
    }
}
