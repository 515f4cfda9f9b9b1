package bddup.agent;

import bddup.agent.Exchange.Kind;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Reads the requests of HTTP clients when they are done. It uses up no body. */
final class Clients {
    private static final String CONTENT_TYPE = "Content-Type";
    /** What the JDK's publishers were made of. Their fields are closed. */
    private static final Notes PUBLISHED = new Notes();

    private Clients() {}

    static void read(Exchange call, Object result) {
        Object[] arguments = call.arguments;
        switch (call.kind) {
            case APACHE:
                apache(call.request, arguments[2], result);
                break;
            case OKHTTP:
                okHttp(call.request, Peek.field(arguments[0], "originalRequest"), result);
                break;
            case JDK:
                jdk(call.request, arguments[1], result);
                break;
            case MOCK_MVC:
                mockMvc(call.request, arguments[1], result instanceof Throwable ? null : arguments[2]);
                break;
            case WEB_TEST_CLIENT:
                webTestClient(call.request, Peek.field(result, "exchangeResult"));
                break;
            default: // from Spring 6, a template stands between the address and the method
                call.request.url = Peek.text((URI) arguments[1]);
                call.request.method = Peek.text(arguments[arguments.length - 3]);
        }
    }

    /** RestTemplate streams a body and may be yet to read the status, so both are noted as they pass. */
    static void readPart(Exchange call, Object result) {
        Object[] arguments = call.arguments;
        if (call.kind == Kind.PUBLISHER) {
            PUBLISHED.put(result, Peek.content(arguments));
            return;
        }
        Request r = call.kind == Kind.WIRETAP ? call.onBehalfOf(Kind.WEB_TEST_CLIENT)
            : call.kind == Kind.POOLED_WRITE ? call.onBehalfOf(Kind.REST_TEMPLATE) : call.within(Kind.REST_TEMPLATE);
        if (r == null) {
            return;
        }
        if (call.kind == Kind.WIRETAP) {
            r.pending = arguments[0];
        } else if (call.kind == Kind.HEADERS) {
            r.contentType = Peek.text(Peek.call(Peek.field(arguments[0], "headers"), "getFirst", CONTENT_TYPE));
        } else if (call.kind == Kind.STATUS) {
            r.status = number(result);
        } else if (r.body == null) { // an interceptor makes it pass twice
            r.body = Peek.content(Arrays.copyOfRange(arguments, call.method.equals("copy") ? 0 : 1, arguments.length));
        }
    }

    private static Object number(Object springStatus) {
        return springStatus instanceof Integer ? springStatus : Peek.call(springStatus, "value");
    }

    private static Object either(Object first, Object second) {
        return first != null ? first : second;
    }

    private static void setBody(Request r, Object holder, String content) {
        r.body = content;
        r.unread = holder != null && content == null;
    }

    /** Version 4 has a request line and a status line, and version 5 has none. */
    private static void apache(Request r, Object request, Object response) {
        Object line = Peek.call(request, "getRequestLine");
        r.method = Peek.text(Peek.call(either(line, request), "getMethod"));
        r.url = Peek.text(line != null ? Peek.call(line, "getUri") : Peek.call(request, "getPath"));
        Object entity = Peek.call(request, "getEntity");
        Object type = either(Peek.call(request, "getFirstHeader", CONTENT_TYPE), Peek.field(entity, "contentType"));
        r.contentType = Peek.text(type instanceof String ? type : Peek.call(type, "getValue"));
        setBody(r, entity, Peek.content(Peek.fieldOfType(entity, "byte[]")));
        Object statusLine = Peek.call(response, "getStatusLine");
        r.status = statusLine != null ? Peek.call(statusLine, "getStatusCode") : Peek.call(response, "getCode");
    }

    private static void okHttp(Request r, Object request, Object response) {
        r.method = Peek.text(Peek.field(request, "method"));
        r.url = Peek.text(Peek.field(request, "url"));
        Object body = Peek.field(request, "body");
        r.contentType = Peek.text(Peek.fieldOfType(body, "MediaType"));
        Object names = Peek.field(body, "encodedNames");
        Object bytes = Peek.fieldOfType(either(Peek.fieldOfType(body, "ByteString"), body), "byte[]");
        setBody(r, body, names != null ? form((Collection<?>) names) : Peek.content(bytes));
        r.status = Peek.field(response, "code");
    }

    private static String form(Collection<?> names) {
        return Peek.clip(names.stream().map(name -> (String) name + "=").collect(Collectors.joining("&")));
    }

    private static void jdk(Request r, Object request, Object response) {
        r.method = Peek.text(Peek.call(request, "method"));
        r.url = Peek.text(Peek.call(request, "uri"));
        r.contentType = Peek.text(present(Peek.call(Peek.call(request, "headers"), "firstValue", CONTENT_TYPE)));
        Object publisher = present(Peek.call(request, "bodyPublisher"));
        if (publisher != null && !publisher.getClass().getName().endsWith("$EmptyPublisher")) {
            setBody(r, publisher, PUBLISHED.get(publisher));
        }
        r.status = Peek.call(response, "statusCode");
        r.pending = response instanceof CompletableFuture ? response : null;
    }

    private static Object present(Object optional) {
        return optional == null ? null : ((Optional<?>) optional).orElse(null);
    }

    /** MockMvc's parameters stand for a form if one could have been sent, and else for the query. */
    private static void mockMvc(Request r, Object request, Object response) {
        r.method = Peek.text(Peek.field(request, "method"));
        r.contentType = Peek.text(Peek.field(request, "contentType"));
        r.body = Peek.content(Peek.field(request, "content"));
        r.unread = r.body == null && r.contentType != null && r.contentType.startsWith("multipart/");
        String query = Peek.text(Peek.field(request, "queryString"));
        String parameters = form(((Map<?, ?>) Peek.field(request, "parameters")).keySet());
        if (query == null && r.body == null && r.method.matches("POST|PUT|PATCH")) {
            r.body = parameters;
        } else if (r.contentType == null || !r.contentType.contains("form")) {
            query = parameters;
        }
        r.url = Peek.text(Peek.field(request, "requestURI")) + (query == null ? "" : "?" + query);
        r.status = Peek.field(response, "status");
    }

    /** The result's own getter of the body may block, so that is read from the client's copy. */
    private static void webTestClient(Request r, Object result) {
        r.method = Peek.text(Peek.call(result, "getMethod"));
        r.url = Peek.text(Peek.call(result, "getUrl"));
        r.contentType = Peek.text(Peek.call(Peek.call(result, "getRequestHeaders"), "getFirst", CONTENT_TYPE));
        Object copy = Peek.field(r.pending, "recorder", "buffer");
        Object length = Peek.field(copy, "writePosition");
        ByteBuffer bytes = length == null || length.equals(0) ? null : (ByteBuffer) Peek.field(copy, "byteBuffer");
        setBody(r, r.pending, bytes == null ? null : Peek.content(bytes.array(), 0, length));
        r.status = number(Peek.call(result, "getStatus"));
        r.pending = null;
    }
}
