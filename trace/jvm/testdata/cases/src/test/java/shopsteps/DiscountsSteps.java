package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Discounts;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class DiscountsSteps {
    private Number price;

    @When("ten percent come off {int}") public void off(int n) { price = Discounts.tenPercentOff(n); }
    @Then("the price is about {int}") public void about(int n) { assertEquals(n, price.intValue()); }
    @Then("the price is exactly {double}") public void exactly(double n) { assertEquals(n, price.doubleValue()); }
}
