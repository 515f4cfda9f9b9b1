package bddup.agent;

import java.util.ArrayList;
import java.util.List;

/** The requests of a step. */
final class Requests {
    private static final int MAX_REQUESTS = 50;

    /** The request that the scenario's thread waits for. What other threads send meanwhile is part of it. */
    volatile Exchange awaited;

    private final Thread runner = Thread.currentThread();
    private final List<Request> sent = new ArrayList<>();

    /** Tells whether a thread's outermost call is a request of its own. If so, end follows. */
    boolean begin(Exchange call) {
        if (Thread.currentThread() == runner) {
            awaited = call;
        }
        return awaited == null || awaited == call;
    }

    synchronized void end(Exchange call) {
        if (awaited == call) {
            awaited = null;
        }
        Request request = call.request;
        if (request.method == null || request.method.isEmpty()) {
            return;
        }
        // Finding an element is part of what is done with it next.
        Request last = sent.isEmpty() ? null : sent.get(sent.size() - 1);
        if (last != null && last.method.equals(Browser.FIND) && last.locator.equals(request.locator)) {
            sent.remove(sent.size() - 1);
        }
        if (sent.size() < MAX_REQUESTS) {
            sent.add(request);
        }
    }

    synchronized List<Object> describe() {
        List<Object> described = new ArrayList<>();
        sent.forEach(request -> described.add(request.describe()));
        return described.isEmpty() ? null : described;
    }
}
