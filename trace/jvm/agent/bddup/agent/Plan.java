package bddup.agent;

import bddup.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** The scenarios that bddup wants to be run again, in order. */
final class Plan {
    static final boolean GIVEN = Stream.setting("BDDUP_PLAN") != null;
    /** Set if the order is not the suite's own. */
    static final boolean REORDERS = Stream.setting("BDDUP_REORDER") != null;

    private static final List<Object> PLACES = GIVEN ? read() : Collections.emptyList();

    static Map<String, Object> place(String suite, String directory, String uri, long line) {
        return Json.object("suite", suite, "dir", directory, "uri", uri, "line", line);
    }

    /** The position of a scenario in the plan, or -1. */
    static int rank(Map<String, Object> place) {
        return PLACES.indexOf(place);
    }

    /** How many scenarios of the plan belong to the same suite as this one. */
    static long countInSuite(Map<String, Object> place) {
        return PLACES.stream().map(Json::map)
            .filter(other -> other.get("suite").equals(place.get("suite")) && other.get("dir").equals(place.get("dir")))
            .count();
    }

    private static List<Object> read() {
        try {
            byte[] plan = Files.readAllBytes(Paths.get(Stream.setting("BDDUP_PLAN")));
            return Json.list(Json.read(new String(plan, StandardCharsets.UTF_8)));
        } catch (IOException e) {
            Stream.problem("the agent cannot read its plan: " + e);
            return Collections.emptyList();
        }
    }
}
