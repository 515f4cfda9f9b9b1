package bddup.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Collects what production code does: its public calls and its branches. */
final class Activity {
    private static final int MAX_CALLS = 4_000_000;

    /** A stretch of production code with one probe. */
    static final class Block {
        final int id;
        final String at;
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
        /** How many blocks were first taken on this thread. */
        int hits;
        /** Set if the scenario's title or tags are about to be asked for, only to be logged. */
        boolean logs;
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
    static volatile boolean[] seen = new boolean[1024];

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
            if (worker != scenario.runner) {
                scenario.segment.concurrent = true;
            }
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
                scenario.segment.widen(Gap.CUT, "its trace was cut after 4,000,000 calls");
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
            if (!seen[id]) {
                seen[id] = true;
                HIT.add(BLOCKS.get(id));
            }
        }
    }

    /** Gives the branches since the last time to an event, or drops them. */
    static synchronized void collect(Event event) {
        for (Block block : HIT) {
            seen[block.id] = false;
            if (event != null) {
                event.blocks.add(declare(block));
            }
        }
        HIT.clear();
    }

    private static int declare(Block block) {
        if (!block.declared) {
            block.declared = true;
            Stream.emit("ev", "block", "id", block.id, "block", Stream.object("at", block.at));
        }
        return block.id;
    }
}
