package bddup.agent;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Loads classes on a second core before the main thread needs them, which is a quarter of a short run's work. It
 * initialises none, and keeps to the JDK and the test frameworks, since a suite may yet ask for others to be woven.
 */
final class Preloader extends Thread {
    private static final String[] PACKAGES = {"io/cucumber/", "org/junit/", "org/testng/", "bddup/agent/"};
    private static final List<String> LOADED = Collections.synchronizedList(new ArrayList<>());

    private final List<Object> names;

    Preloader(List<Object> names) {
        super("bddup preloader");
        this.names = names;
        setDaemon(true);
    }

    /** Notes that this JVM is loading a class. */
    static void note(String name, ClassLoader loader) {
        boolean wanted = loader == null;
        for (String prefix : PACKAGES) {
            wanted |= name.startsWith(prefix);
        }
        if (wanted) {
            LOADED.add(name);
        }
    }

    static List<String> noted() {
        return new ArrayList<>(LOADED);
    }

    @Override
    public void run() {
        for (Object name : names) {
            try {
                // Asking for its members has the JVM verify it.
                Class.forName(name.toString().replace('/', '.'), false, ClassLoader.getSystemClassLoader())
                    .getDeclaredConstructors();
            } catch (ClassNotFoundException | LinkageError | SecurityException e) {
                continue; // it was generated, or the suite will meet the same error
            }
        }
    }
}
