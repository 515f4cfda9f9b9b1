package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Invoices;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.io.IOException;
import java.util.List;

public class InvoicesSteps {
    public record AppInvoice(int total, List<String> lines) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private String body;

    @When("an invoice over {int} is fetched") public void fetch(int n) { body = Invoices.json(n); }
    @Then("its total is {int}") public void total(int n) throws IOException { assertEquals(n, JSON.readTree(body).get("total").asInt()); }

    @Then("it fits the app's schema and its total is {int}")
    public void fits(int n) throws IOException {
        JSON.readValue(body, AppInvoice.class);
        assertEquals(n, JSON.readTree(body).get("total").asInt());
    }
}
