package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.PriceList;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class PriceListSteps {
    private PriceList prices;

    @Given("a price list") public void list() { prices = new PriceList(); }
    @When("{string} is priced at {int}") public void set(String sku, int n) { prices.set(sku, n); }
    @Then("the price of {string} is {int}") public void is(String sku, int n) { assertEquals(n, prices.get(sku)); }
}
