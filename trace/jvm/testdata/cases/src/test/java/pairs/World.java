package pairs;

import com.sun.net.httpserver.HttpServer;
import desk.Desk;
import io.cucumber.java.AfterAll;
import io.cucumber.java.BeforeAll;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Each pair opens the desk with its own name and closes it, so no scenario is the start of another. */
public class World {
    static class Pojo {
        public String name = "a";
        public Pojo next;
    }

    private static HttpServer server;
    static String base;
    static int global;

    final Desk desk = new Desk();
    final List<Object> list = new ArrayList<>();
    int number;
    int other;
    Object kept;

    @BeforeAll public static void serve() throws IOException {
        server = Desk.serve();
        base = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterAll public static void stop() { server.stop(0); }

    @Given("the case {string}") public void open(String name) { desk.open(name); }

    @Then("the desk closes") public void close() { desk.close(); }
}
