package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.SearchServer;
import com.sun.net.httpserver.HttpServer;
import io.cucumber.java.After;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

public class SearchServerSteps {
    private HttpServer server;
    private int status;

    @Given("the search service runs") public void runs() throws IOException { server = SearchServer.start(); }
    @After("@search") public void stop() { server.stop(0); }

    @When("a search is answered within {int} seconds")
    public void search(int seconds) throws Exception {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/search")).timeout(Duration.ofSeconds(seconds)).build();
        status = HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
    }

    @Then("the search status is {int}") public void status(int n) { assertEquals(n, status); }
}
