package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Offers;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.ArrayList;
import java.util.List;

public class OffersSteps {
    private int cheapest;

    @When("offers of {int} and {int} are compared") public void compare(int a, int b) { cheapest = Offers.cheapest(new ArrayList<>(List.of(a, b))); }
    @When("read-only offers of {int} and {int} are compared") public void readOnly(int a, int b) { cheapest = Offers.cheapest(List.of(a, b)); }
    @Then("the cheapest is {int}") public void is(int n) { assertEquals(n, cheapest); }
}
