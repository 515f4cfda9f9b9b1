package shopsteps;

import static org.junit.jupiter.api.Assertions.assertTrue;

import shop.Catalogue;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.List;
import org.hamcrest.MatcherAssert;
import org.hamcrest.Matchers;

public class CatalogueSteps {
    private List<String> found;

    @When("the catalogue is searched for {string}") public void search(String word) { found = Catalogue.search(word); }
    @Then("{string} is among the hits") public void among(String hit) { assertTrue(found.contains(hit)); }
    @Then("{string} is the only hit") public void only(String hit) { MatcherAssert.assertThat(found, Matchers.contains(hit)); }
}
