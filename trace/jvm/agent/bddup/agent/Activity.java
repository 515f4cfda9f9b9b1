package bddup.agent;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Collects what production code does: its public calls, its branches and what it touches. */
final class Activity {
    private static final int MAX_CALLS = 4_000_000;
    private static final int MAX_TOUCHES = 20_000;

    /** A stretch of production code with one probe. */
    static final class Block {
        final int id;
        final String at;
        final Set<String> reads = new TreeSet<>();
        final Set<String> writes = new TreeSet<>();
        /** The classes that it calls and that may be the project's or a library's. */
        final Set<String> callees = new TreeSet<>();
        ClassLoader loader;
        boolean opaque;
        boolean mayWrite;
        String getter;
        private boolean declared;

        private Block(int id, String at) {
            this.id = id;
            this.at = at;
        }
    }

    /** What the probe knows of a thread. */
    static final class Worker {
        /** The scenario during which the thread was started. */
        final Scenario birth;
        int depth;
        int muted;
        /** How many blocks were first taken on this thread, and the latest of them. */
        int hits;
        Block last;
        Frame frame;

        Worker(Scenario birth) {
            this.birth = birth;
        }
    }

    static final InheritableThreadLocal<Worker> WORKER = new InheritableThreadLocal<Worker>() {
        @Override
        protected Worker initialValue() {
            return new Worker(null);
        }

        @Override
        protected Worker childValue(Worker parent) {
            return new Worker(Scenario.current);
        }
    };

    private static final List<Block> BLOCKS = new ArrayList<>();
    private static final List<Function> FUNCTIONS = new ArrayList<>();
    private static final List<Block> HIT = new ArrayList<>();
    private static final Set<List<Object>> TOUCHES = new LinkedHashSet<>();
    private static final Set<Object> MADE = Collections.newSetFromMap(new IdentityHashMap<Object, Boolean>());
    static volatile boolean[] seen = new boolean[1024];
    /** How many more accesses are recorded before the event counts as touching anything. */
    static volatile int room;
    private static boolean opaque;

    private Activity() {}

    static synchronized Block block(String at) {
        BLOCKS.add(new Block(BLOCKS.size(), at));
        if (BLOCKS.size() > seen.length) {
            seen = Arrays.copyOf(seen, 2 * seen.length);
        }
        return BLOCKS.get(BLOCKS.size() - 1);
    }

    static synchronized int function(Function function) {
        FUNCTIONS.add(function);
        return FUNCTIONS.size() - 1;
    }

    /**
     * Whether what a thread does now belongs to the scenario. Pools outlive scenarios, so the
     * thread of an earlier one counts, but only while glue waits for production.
     */
    private static boolean charged(Scenario scenario, Worker worker) {
        if (scenario == null || worker.muted > 0) {
            return false;
        }
        if (worker.birth == null || worker.birth == scenario || worker == scenario.runner || scenario.waiting) {
            return true;
        }
        scenario.stray = worker.birth.place;
        return false;
    }

    static void call(int id) {
        Scenario scenario = Scenario.current;
        Worker worker = scenario == null ? null : WORKER.get();
        if (!charged(scenario, worker)) {
            return;
        }
        Function function;
        synchronized (Activity.class) {
            function = FUNCTIONS.get(id);
        }
        // Describing it reads class files, which must not happen under the lock.
        Object description = function.declared ? null : function.describe();
        synchronized (Activity.class) {
            if (!function.declared) {
                function.declared = true;
                Stream.emit("ev", "function", "id", id, "function", description);
            }
            if (++scenario.calls > MAX_CALLS) {
                scenario.segment.cut = "its trace was cut after 4,000,000 calls";
            } else {
                scenario.segment.calls.append(id).append(':').append(worker.depth).append(' ');
            }
        }
    }

    static void hit(int id) {
        Scenario scenario = Scenario.current;
        Worker worker = WORKER.get();
        if (scenario != null && !charged(scenario, worker)) {
            return;
        }
        synchronized (Activity.class) {
            worker.hits++;
            worker.last = BLOCKS.get(id);
            if (!seen[id]) {
                seen[id] = true;
                HIT.add(worker.last);
            }
        }
    }

    static synchronized void made(Object object) {
        room--;
        MADE.add(object);
    }

    static synchronized void field(Object object, String name, boolean write) {
        room--;
        if (!MADE.contains(object) && WORKER.get().muted == 0) {
            TOUCHES.add(Arrays.<Object>asList("field " + name, object == null ? "" : instance(object), write));
        }
    }

    static synchronized void element(Object container, Object key, boolean write) {
        room--;
        if (container == null || MADE.contains(container) || WORKER.get().muted > 0) {
            return;
        }
        String type = container.getClass().getName();
        if (write && type.matches(".*\\$.*(KeySet|Values|Entry|Node|SubList|SubMap|Itr|Iterator).*")) {
            opaque = true; // a view: what it changes is another object
        }
        String text = key == null ? null : Values.text(key);
        TOUCHES.add(Arrays.<Object>asList("object " + instance(container), text == null ? "" : Integer.toString(text.hashCode(), 36), write));
    }

    static String instance(Object object) {
        return Integer.toString(System.identityHashCode(object), 36);
    }

    /** Notices an interface of the project's that a library implements, such as a repository. */
    static void dispatch(Object receiver) {
        if (receiver instanceof Proxy || receiver != null && receiver.getClass().getName().contains("$MockitoMock")) {
            synchronized (Activity.class) {
                opaque = true;
            }
        }
    }

    /** Gives what happened since the last time to an event, or drops it. */
    static void collect(Event event) {
        List<Block> hit;
        synchronized (Activity.class) {
            hit = new ArrayList<>(HIT);
            for (Block block : hit) {
                seen[block.id] = false;
            }
            if (event != null) {
                for (List<Object> touch : TOUCHES) {
                    event.touches.add(Stream.object("place", touch.get(0), "instance", touch.get(1), "write", touch.get(2)));
                }
                event.opaque |= opaque || room <= 0;
            }
            HIT.clear();
            TOUCHES.clear();
            MADE.clear();
            opaque = false;
            room = Scenario.current == null ? 0 : MAX_TOUCHES;
        }
        for (int i = 0; event != null && i < hit.size(); i++) {
            event.blocks.add(declare(hit.get(i)));
        }
    }

    private static int declare(Block block) {
        if (!block.declared) {
            block.declared = true;
            for (String callee : block.callees) {
                block.opaque |= Roles.of(callee, block.loader) == Roles.Role.LIBRARY;
            }
            Stream.emit("ev", "block", "id", block.id, "block", Stream.object("at", block.at, "reads", block.reads, "writes", block.writes,
                "opaque", block.opaque, "mayWrite", block.mayWrite));
        }
        return block.id;
    }
}
