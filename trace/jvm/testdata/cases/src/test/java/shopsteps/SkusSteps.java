package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Skus;
import io.cucumber.java.After;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.Locale;

public class SkusSteps {
    private static final Locale USUAL = Locale.getDefault();
    private String sku;

    @After public void restore() { Locale.setDefault(USUAL); }
    @Given("the server's language is {word}") public void language(String tag) { Locale.setDefault(Locale.forLanguageTag(tag)); }
    @When("the SKU {string} is scanned") public void scan(String typed) { sku = Skus.normalise(typed); }
    @Then("it is stored as {string}") public void stored(String want) { assertEquals(want, sku); }
}
