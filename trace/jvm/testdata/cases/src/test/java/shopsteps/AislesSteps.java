package shopsteps;

import static org.assertj.core.api.Assertions.assertThat;

import shop.Aisles;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.List;

public class AislesSteps {
    private List<String> route;

    @When("a route through {word} and {word} is planned") public void plan(String a, String b) { route = Aisles.route(a, b); }
    @Then("the route has {int} stops") public void stops(int n) { assertThat(route).hasSize(n); }
    @Then("the route has {int} stops, each once") public void once(int n) { assertThat(route).hasSize(n).doesNotHaveDuplicates(); }
    @Then("the route has {int} stops, and a single one in {word}") public void single(int n, String aisle) { assertThat(route).hasSize(n).filteredOn(stop -> stop.equals(aisle)).singleElement(); }
}
