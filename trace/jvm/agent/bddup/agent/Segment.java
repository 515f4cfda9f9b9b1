package bddup.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A step, or the hooks between two steps. */
final class Segment {
    final long time = Stream.now();
    final StringBuilder calls = new StringBuilder();
    final List<Event> events = new ArrayList<>();
    String role;
    int line;
    String keyword;
    String text;
    String argument;
    String definition;
    String untraced;
    String incomplete;
    /** Why calls are missing. It goes before any other gap, since paper mode heeds only this kind. */
    volatile String cut;

    Segment(String role) {
        this.role = role;
    }

    void missed(String className) {
        if (cut == null) {
            cut = "its trace was cut where " + className + " had no probes";
        }
    }

    boolean isEmpty() {
        return definition == null && untraced == null && incomplete == null && cut == null && calls.length() == 0 && events.isEmpty();
    }

    Map<String, Object> describe() {
        List<Object> described = new ArrayList<>();
        for (Event event : events) {
            described.add(event.describe());
        }
        return Stream.object("role", role, "line", line, "keyword", keyword, "text", text, "argument", argument, "definition", definition,
            "untraced", untraced, "incomplete", cut != null ? cut : incomplete, "time", time, "calls", calls, "events", described);
    }
}
