import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Small algorithms on text. */
final class Texts {
    private Texts() {}

    static List<String> wrap(String text, int width) {
        if (width < 1) {
            throw new IllegalArgumentException("width must be positive");
        }
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        String[] words = text.trim().split("\\s+");
        for (int i = 0; i < words.length; i++) {
            // A word longer than the width gets a line to itself.
            if (line.length() > 0 && line.length() + 1 + words[i].length() > width) {
                lines.add(line.toString());
                line.setLength(0);
            }
            if (line.length() > 0) {
                line.append(" ");
            }
            line.append(words[i]);
        }
        if (line.length() > 0) {
            lines.add(line.toString());
        }
        return lines;
    }

    static int editDistance(String from, String to) {
        if (from.isEmpty()) {
            return to.length();
        }
        int[] above = new int[to.length() + 1];
        int[] row = new int[to.length() + 1];
        for (int j = 0; j < above.length; j++) {
            above[j] = j;
        }
        for (int i = 1; i <= from.length(); i++) {
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int change = from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1;
                int gap = Math.min(above[j], row[j - 1]) + 1;
                row[j] = Math.min(gap, above[j - 1] + change);
            }
            System.arraycopy(row, 0, above, 0, row.length);
        }
        return above[to.length()];
    }

    static List<String> splitRecord(String record, char separator) {
        if (record == null) {
            return List.of();
        }
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < record.length(); at++) {
            char c = record.charAt(at);
            if (quoted && record.startsWith("\"\"", at)) {
                field.append(c);
                at++; // the second quote of the pair
                continue;
            }
            if (c == '"') {
                quoted = !quoted;
            } else if (c == separator && !quoted) {
                fields.add(field.toString());
                field.setLength(0);
            } else {
                field.append(c);
            }
        }
        if (quoted) {
            throw new IllegalArgumentException("a quote is never closed");
        }
        fields.add(field.toString());
        return fields;
    }

    static String expand(String template, Map<String, String> values) {
        StringBuilder out = new StringBuilder(template.length());
        int done = 0;
        while (done < template.length()) {
            int open = template.indexOf("{{", done);
            int close = template.indexOf("}}", open + 2);
            if (open < 0 || close < 0) {
                break;
            }
            String key = template.substring(open + 2, close).trim();
            out.append(template, done, open);
            out.append(values.getOrDefault(key, "?"));
            done = close + 2;
        }
        out.append(template.substring(done));
        return out.toString();
    }

    static String hexDump(byte[] data) {
        StringBuilder dump = new StringBuilder();
        for (int start = 0; start < data.length; start += 16) {
            int end = Math.min(start + 16, data.length);
            StringBuilder shown = new StringBuilder();
            dump.append(String.format("%08x ", start));
            for (int k = start; k < end; k++) {
                int value = data[k] & 0xff;
                dump.append(String.format(" %02x", value));
                shown.append(value >= 32 && value < 127 ? (char) value : '.');
            }
            dump.append("   ".repeat(16 - (end - start)));
            dump.append("  ").append(shown).append('\n');
        }
        return dump.toString();
    }
}
