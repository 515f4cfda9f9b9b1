package bddup.agent;

import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * A call of a method that RequestRewriter has hooked. Clients are built on each other, so only the
 * outermost call reports a request. Nothing here makes an event, leaves a gap or changes what
 * the rest of the agent knows, so no verdict depends on it.
 */
public final class Exchange {
    /** Takes the kind and the name of a method, and its receiver and arguments. It does not throw. */
    public static final BiConsumer<String, Object[]> ENTER = Exchange::enter;
    /** Takes what that method returned or threw. It does not throw. */
    public static final Consumer<Object> LEAVE = Exchange::leave;

    private static final ThreadLocal<Exchange> INNERMOST = new ThreadLocal<>();

    /** The kinds up to BROWSER send a request. The others tell of a part of one. */
    enum Kind {
        APACHE, OKHTTP, JDK, MOCK_MVC, WEB_TEST_CLIENT, REST_TEMPLATE, BROWSER,
        PUBLISHER, WIRETAP, HEADERS, WRITE, POOLED_WRITE, STATUS;

        boolean sends() {
            return compareTo(BROWSER) <= 0;
        }
    }

    final Kind kind;
    final String method;
    final Object[] arguments;
    final Request request = new Request();
    private final Exchange outer = INNERMOST.get();
    /** Where its request goes, if it is to be reported. */
    private Requests log;

    private Exchange(String point, Object[] arguments) {
        this.kind = Kind.valueOf(point.substring(0, point.indexOf(' ')));
        this.method = point.substring(point.indexOf(' ') + 1);
        this.arguments = arguments;
    }

    private static void enter(String point, Object[] arguments) {
        Exchange call = new Exchange(point, arguments);
        INNERMOST.set(call);
        Scenario scenario = Scenario.current;
        if (scenario != null && scenario.runner.muted == 0 && call.kind.sends() && !call.isInner()) {
            Requests requests = scenario.segment.requests;
            call.log = requests.begin(call) ? requests : null;
        }
    }

    private boolean isInner() {
        return outer != null && (outer.kind.sends() || outer.isInner());
    }

    private static void leave(Object result) {
        Exchange call = INNERMOST.get();
        if (call == null) {
            return;
        }
        INNERMOST.set(call.outer);
        try {
            if (call.kind == Kind.BROWSER) {
                Browser.read(call, result, call.log != null);
            } else if (!call.kind.sends()) {
                Clients.readPart(call, result);
            } else if (call.log != null) {
                Clients.read(call, result);
            }
        } catch (RuntimeException | LinkageError e) {
            call.request.method = null; // this version of the library is laid out otherwise
        }
        if (call.log != null) {
            call.log.end(call);
        }
    }

    /** The request of the given client within which this thread made the call, or null. */
    Request within(Kind client) {
        // What happens within MockMvc is the server's doing.
        if (outer == null || outer.kind == Kind.MOCK_MVC) {
            return null;
        }
        return outer.kind == client ? outer.request : outer.within(client);
    }

    /** The same for a call that a pool may make while the scenario's thread waits. */
    Request onBehalfOf(Kind client) {
        Scenario scenario = Scenario.current;
        Exchange awaited = scenario == null ? null : scenario.segment.requests.awaited;
        return within(client) == null && awaited != null && awaited.kind == client ? awaited.request : within(client);
    }
}
