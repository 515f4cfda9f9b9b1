package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Basket;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class BasketSteps {
    private Basket basket;

    @When("a basket of {int} is filled") public void fill(int n) { basket = Basket.of(n); }
    @Then("the basket costs {int}") public void costs(int n) { assertEquals(n, basket.cents()); }

    @Then("the basket has a gift and costs {int}")
    public void gift(int n) {
        basket.gift().orElseThrow(() -> new AssertionError("no gift"));
        assertEquals(n, basket.cents());
    }
}
