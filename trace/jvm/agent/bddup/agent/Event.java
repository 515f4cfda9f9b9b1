package bddup.agent;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One crossing of the edge of the glue. */
final class Event {
    final String name;
    final List<String> from = new ArrayList<>();
    final Map<String, String> outputs = new TreeMap<>();
    final List<Integer> blocks = new ArrayList<>();
    final List<Object> touches = new ArrayList<>();
    String kind;
    String effect;
    String input;
    String text;
    Integer within;
    /** Set if production did something whose reach is not known. */
    boolean opaque;
    /** Its number in the scenario, once it has one. */
    int index = -1;
    int callbacks;

    Event(String kind, String name, String effect) {
        this.kind = kind;
        this.name = name;
        this.effect = effect;
    }

    Term output(String name) {
        Term term = new Term(Term.OUTPUT, name, Term.SYMBOLIC | Term.OBSERVED);
        term.event = this;
        return term;
    }

    Map<String, Object> describe() {
        return Stream.object("kind", kind, "name", name, "input", input, "from", from, "effect", effect, "within", within,
            "outputs", outputs, "blocks", blocks, "touches", touches, "strayed", opaque, "text", text);
    }
}
