package desk;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Takes anything and gives fixed answers, so that only the glue tells two scenarios apart. */
public class Desk {
    public enum State { OPEN, SHUT }

    public interface Mailer { boolean send(String to); }

    public static class Form {
        public String date;
    }

    public int counter;
    private final List<String> names = new ArrayList<>(List.of("a", "b"));

    public void open(String name) {}
    public void close() {}
    public void take(Object anything) {}
    public void ask(Supplier<?> question) { question.get(); }
    public int one() { return 1; }
    public long big() { return 1; }
    public double half() { return 0.5; }
    public boolean yes() { return true; }
    public Integer boxed() { return 1; }
    public Object any() { return "a"; }
    public Object anyNumber() { return 1; }
    public String text() { return "a"; }
    public String json() { return "{\"a\":1}"; }
    public State state() { return State.OPEN; }
    public List<String> names() { return names; }
    public int[] numbers() { return new int[] {1, 2}; }
    public Object view() { return names.subList(0, 1); }
    public byte[] bytes() { return new byte[] {1}; }
    public void refuse() { throw new IllegalStateException("no"); }

    public static HttpServer serve() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 3);
            exchange.getResponseBody().write("[1]".getBytes());
            exchange.close();
        });
        server.start();
        return server;
    }
}
