package bddup.agent;

import static bddup.agent.Tests.equal;

import bddup.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

public class JsonTest {
    public void readsWhatItWrites() {
        Object value = Arrays.asList(null, true, Long.MIN_VALUE, -0.0, 1e300, "", "\"\\\n\0\u00e9\ud800", List.of(),
            Map.of(), Map.of("a", List.of(Map.of("", 1L), "]")));
        equal(value, Json.read(Json.write(value)), "the value");
    }

    public void readsWhatGoWrites() {
        String text = "{\n \"a\": [\"\\t\\/\\u003c\", 10000000000000000000\n]}";
        equal(Map.of("a", List.of("\t/<", 1e19)), Json.read(text), text);
    }

    public void writesAsciiAndLeavesOutNullMembers() {
        Object value = Json.object("none", null, "set", Set.of(1), "text", new StringBuilder("\u00e9"));
        equal("{\"set\":[1],\"text\":\"\\u00e9\"}", Json.write(value), "the text");
    }
}
