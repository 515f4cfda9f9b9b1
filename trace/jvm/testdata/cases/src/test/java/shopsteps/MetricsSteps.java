package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Metrics;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.Map;

public class MetricsSteps {
    private Map<String, Object> metrics;

    @When("metrics are taken after {int} orders") public void take(int n) { metrics = Metrics.after(n); }
    @Then("the metric {string} reads {string}") public void reads(String key, String want) { assertEquals(want, String.valueOf(metrics.get(key))); }
    @Then("the metric {string} is the long {long}") public void isLong(String key, Long want) { assertEquals(want, metrics.get(key)); }
}
