package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Confirmation;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.time.LocalDate;

public class ConfirmationSteps {
    private Confirmation confirmation;

    @When("an order of {string} is confirmed") public void confirm(String item) { confirmation = Confirmation.of(item); }
    @Then("the confirmation has {int} line") public void lines(int n) { assertEquals(n, confirmation.lines()); }

    @Then("the confirmation has an ISO date and {int} line")
    public void iso(int n) {
        LocalDate.parse(confirmation.due());
        assertEquals(n, confirmation.lines());
    }
}
