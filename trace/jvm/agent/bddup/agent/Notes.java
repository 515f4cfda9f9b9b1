package bddup.agent;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.Map;

/** Remembers a text for each of the latest objects, without calling them or keeping them alive. */
final class Notes {
    private static final int MAX_NOTES = 4096;

    private final Map<Integer, Note> notes = new LinkedHashMap<>(16, 0.75f, true);

    private static final class Note extends WeakReference<Object> {
        final String text;

        Note(Object object, String text) {
            super(object);
            this.text = text;
        }
    }

    synchronized void put(Object object, String text) {
        notes.put(System.identityHashCode(object), new Note(object, text));
        if (notes.size() > MAX_NOTES) {
            notes.remove(notes.keySet().iterator().next());
        }
    }

    synchronized String get(Object object) {
        Note note = notes.get(System.identityHashCode(object));
        return note != null && note.get() == object ? note.text : null;
    }
}
