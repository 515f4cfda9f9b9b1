package bddup.agent;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A row of identities.tsv, which says what its rules mean. A call that has no row is an event. */
final class Identity {
    enum Rule {
        NOTHING, LOG, PRINT, PURE, TERM, CLASS, BOX, UNBOX, EQUALS, EQUAL, UNEQUAL, FAIL, WRAP, DESCRIBE,
        TEXT, FORMAT, BUILDER, APPEND, BUILT, MAKE, COPY, VIEW, TAKE, PUT, EACH, REQUEST,
        TITLE, TAGS, OUTCOME, CLEANUP, STATUS,
    }

    static final List<Identity> ALL = new ArrayList<>();
    private static final Map<String, List<Identity>> BY_METHOD = new HashMap<>();

    final Rule rule;
    final String owner;
    final String name;
    final String descriptor;
    /** What the rule applies to. */
    final List<String> operands;

    static {
        InputStream file = Identity.class.getResourceAsStream("identities.tsv");
        try (BufferedReader table = new BufferedReader(new InputStreamReader(file, StandardCharsets.UTF_8))) {
            for (String line = table.readLine(); line != null; line = table.readLine()) {
                if (!line.isEmpty() && line.charAt(0) != '#') {
                    ALL.add(new Identity(line.split("\t")));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        ALL.forEach(row -> BY_METHOD.computeIfAbsent(row.name + row.descriptor, key -> new ArrayList<>()).add(row));
    }

    private Identity(String[] columns) {
        rule = Rule.valueOf(columns[0].toUpperCase(Locale.ROOT));
        owner = columns[1];
        name = columns[2];
        descriptor = columns[3];
        operands = columns.length > 4 ? Arrays.asList(columns[4].split(" ")) : Collections.emptyList();
    }

    /** The row of a call. If the receiver's class is certain, the row may name any of its supertypes. */
    static Identity of(MethodInsnNode call, Class<?> receiver) {
        for (Identity row : BY_METHOD.getOrDefault(call.name + call.desc, Collections.emptyList())) {
            if (row.owner.equals(call.owner) || Classes.inherits(receiver, row.owner)) {
                return row;
            }
        }
        return null;
    }

    /** Whether an instruction is a call with one of the given rules. */
    static boolean is(AbstractInsnNode node, Rule... rules) {
        Identity row = node instanceof MethodInsnNode ? of((MethodInsnNode) node, null) : null;
        return row != null && Arrays.asList(rules).contains(row.rule);
    }
}
