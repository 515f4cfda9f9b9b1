package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Tax;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class TaxSteps {
    private int gross;

    @When("an item of {int} net is priced") public void price(int net) { gross = Tax.gross(net); }
    @Then("it costs {int} gross") public void costs(int n) { assertEquals(n, gross); }
}
