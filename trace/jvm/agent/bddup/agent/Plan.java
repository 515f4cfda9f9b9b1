package bddup.agent;

import bddup.Json;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The scenarios that bddup wants to be run again, in order. */
final class Plan {
    static final boolean GIVEN = Stream.setting("BDDUP_PLAN") != null;
    /** Set if the order is not the suite's own. */
    static final boolean REORDERS = Stream.setting("BDDUP_REORDER") != null;

    private static final Map<Object, Integer> RANKS = new HashMap<>();
    private static final Map<Object, Integer> SUITE_SIZES = new HashMap<>();

    static {
        for (Object place : GIVEN ? read() : Collections.emptyList()) {
            if (RANKS.putIfAbsent(place, RANKS.size()) == null) {
                SUITE_SIZES.put(suite(Json.map(place)), countInSuite(Json.map(place)) + 1);
            }
        }
    }

    static Map<String, Object> place(String suite, String directory, String uri, long line) {
        return Json.object("suite", suite, "dir", directory, "uri", uri, "line", line);
    }

    /** Whether all scenarios are to run, or else none. */
    static boolean isEmpty() {
        return RANKS.isEmpty();
    }

    /** The position of a scenario in the plan, or -1. */
    static int rank(Object place) {
        return RANKS.getOrDefault(place, -1);
    }

    /** How many scenarios of the plan belong to the same suite as this one. */
    static int countInSuite(Map<String, Object> place) {
        return SUITE_SIZES.getOrDefault(suite(place), 0);
    }

    private static Object suite(Map<String, Object> place) {
        return Arrays.asList(place.get("suite"), place.get("dir"));
    }

    private static List<Object> read() {
        try {
            return Json.list(Json.read(Stream.read(Stream.setting("BDDUP_PLAN"))));
        } catch (IOException e) {
            Stream.problem("the agent cannot read its plan: " + e);
            return Collections.emptyList();
        }
    }
}
