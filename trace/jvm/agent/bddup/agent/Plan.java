package bddup.agent;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The scenarios that bddup wants to be run again, in order. */
final class Plan {
    static final boolean GIVEN = Stream.setting("BDDUP_PLAN") != null;
    /** Set if the order is not the suite's own. */
    static final boolean REORDERS = Stream.setting("BDDUP_REORDER") != null;

    private static final Pattern TOKEN = Pattern.compile("\"((?:[^\"\\\\]++|\\\\.)*+)\"|\\d+");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(u....|.)");
    private static final List<Map<String, Object>> PLACES = GIVEN ? read() : new ArrayList<Map<String, Object>>();

    private Plan() {}

    static Map<String, Object> place(String suite, String directory, String uri, int line) {
        return Stream.object("suite", suite, "dir", directory, "uri", uri, "line", line);
    }

    /** The position of a scenario in the plan, or -1. */
    static int rank(Map<String, Object> place) {
        return PLACES.indexOf(place);
    }

    /** How many scenarios of the plan belong to the same suite as this one. */
    static int companions(Map<String, Object> place) {
        int count = 0;
        for (Map<String, Object> other : PLACES) {
            count += other.get("suite").equals(place.get("suite")) && other.get("dir").equals(place.get("dir")) ? 1 : 0;
        }
        return count;
    }

    /** Reads a JSON list of flat objects, each with the four fields of a place in their order. */
    private static List<Map<String, Object>> read() {
        List<String> tokens = new ArrayList<>();
        try {
            Matcher m = TOKEN.matcher(new String(Files.readAllBytes(Paths.get(Stream.setting("BDDUP_PLAN"))),
                StandardCharsets.UTF_8));
            while (m.find()) {
                tokens.add(m.group(1) == null ? m.group() : unescape(m.group(1)));
            }
        } catch (IOException e) {
            Stream.problem("the agent cannot read its plan: " + e);
        }
        List<Map<String, Object>> places = new ArrayList<>();
        for (int i = 0; i + 8 <= tokens.size(); i += 8) {
            places.add(place(tokens.get(i + 1), tokens.get(i + 3), tokens.get(i + 5),
                Integer.parseInt(tokens.get(i + 7))));
        }
        return places;
    }

    private static String unescape(String text) {
        StringBuffer plain = new StringBuffer();
        Matcher m = ESCAPE.matcher(text);
        while (m.find()) {
            String code = m.group(1);
            int named = "bfnrt".indexOf(code);
            char c = code.length() > 1 ? (char) Integer.parseInt(code.substring(1), 16)
                : named >= 0 ? "\b\f\n\r\t".charAt(named) : code.charAt(0);
            m.appendReplacement(plain, Matcher.quoteReplacement(String.valueOf(c)));
        }
        return m.appendTail(plain).toString();
    }
}
