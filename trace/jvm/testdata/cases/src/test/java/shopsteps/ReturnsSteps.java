package shopsteps;

import static org.junit.jupiter.api.Assertions.assertTrue;

import shop.Returns;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class ReturnsSteps {
    private double rate;

    @When("{int} of {int} sales are returned") public void returned(int returned, int sold) { rate = Returns.rate(returned, sold); }

    @Then("the return rate is not above {double}")
    public void notAbove(double limit) {
        if (rate > limit) {
            throw new AssertionError("it is " + rate);
        }
    }

    @Then("the return rate is at most {double}") public void atMost(double limit) { assertTrue(rate <= limit); }
}
