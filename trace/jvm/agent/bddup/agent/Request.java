package bddup.agent;

import bddup.Json;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** An HTTP request or a browser's action, with its values. bddup takes those out. */
final class Request {
    /** Without it, there is nothing to report. */
    String method;
    String url;
    String locator;
    String contentType;
    volatile String body;
    /** Set if there is a body that could not be read. */
    boolean unread;
    Object status;
    /** What holds the body or the response, if that comes later. */
    volatile Object pending;

    Map<String, Object> describe() {
        if (pending instanceof CompletableFuture) {
            CompletableFuture<?> response = (CompletableFuture<?>) pending;
            if (response.isDone() && !response.isCompletedExceptionally()) {
                status = Peek.call(response.join(), "statusCode");
            }
        }
        boolean isKnown = status instanceof Integer && (Integer) status > 0;
        return Json.object("method", method, "url", url, "locator", locator, "contentType", contentType,
            "body", body, "unread", unread ? true : null, "status", isKnown ? status : null);
    }
}
