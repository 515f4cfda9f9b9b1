package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Billing;
import io.cucumber.java.After;
import io.cucumber.java.Before;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.TimeZone;

public class BillingSteps {
    private static final TimeZone USUAL = TimeZone.getDefault();
    private String day;

    @Before("@auckland") public void auckland() { TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Auckland")); }
    @After("@auckland") public void restore() { TimeZone.setDefault(USUAL); }
    @When("a payment arrives at second {long}") public void pay(long second) { day = Billing.day(second); }
    @Then("it is booked on {word}") public void booked(String want) { assertEquals(want, day); }
}
