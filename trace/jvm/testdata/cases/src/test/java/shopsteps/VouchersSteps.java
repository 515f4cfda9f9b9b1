package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Vouchers;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.Map;

public class VouchersSteps {
    private static final Map<String, String> TYPED = Map.of("A tidy code", "SPRING", "A code with spaces round it", " SPRING ");
    private String title;
    private String code;

    @Before public void before(Scenario scenario) { title = scenario.getName(); }
    @When("the scenario's code is typed") public void typed() { code = Vouchers.clean(TYPED.get(title)); }
    @Then("the code looked up is {string}") public void lookedUp(String want) { assertEquals(want, code); }
}
