package bddup.agent;

import bddup.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A step, or the hooks between two steps. */
final class Segment {
    final long time = Stream.now();
    final StringBuilder calls = new StringBuilder();
    final List<Event> events = new ArrayList<>();
    final Requests requests = new Requests();
    /** The number of its public calls, if they are not listed. */
    long count;
    String role;
    int line;
    String keyword;
    String text;
    String argument;
    String definition;
    /** Set if production ran on another thread than the scenario's. */
    volatile boolean concurrent;
    /** Set if glue wrote a field. */
    boolean stores;

    private Gap gap;
    private String detail;

    Segment(String role) {
        this.role = role;
    }

    /** Keeps the first of its gravest gaps. */
    synchronized void widen(Gap other, String why) {
        if (gap == null || other.compareTo(gap) > 0) {
            gap = other;
            detail = why;
        }
    }

    void missed(String className) {
        widen(Gap.NO_PROBES, className + " had no probes");
    }

    synchronized boolean isEmpty() {
        return definition == null && gap == null && calls.length() == 0 && count == 0 && events.isEmpty();
    }

    synchronized Map<String, Object> describe() {
        String reason = String.valueOf(gap).toLowerCase(Locale.ROOT).replace('_', '-');
        List<Object> described = new ArrayList<>();
        events.forEach(event -> described.add(event.describe()));
        return Json.object("role", role, "line", line, "keyword", keyword, "text", text, "argument", argument,
            "definition", definition, "gap", gap == null ? null : Json.object("reason", reason, "detail", detail),
            "concurrent", concurrent, "time", time, "calls", calls, "count", count, "events", described,
            "requests", requests.describe());
    }
}
