package shopsteps;

import shop.Loyalty;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import org.assertj.core.api.SoftAssertions;

public class LoyaltySteps {
    private final SoftAssertions softly = new SoftAssertions();
    private int points;

    @When("a member spends {int} cents") public void spend(int n) { points = Loyalty.points(n); }
    @Then("she should get {int} points") public void should(int n) { softly.assertThat(points).isEqualTo(n); }
    @Then("she must get {int} points") public void must(int n) { softly.assertThat(points).isEqualTo(n); softly.assertAll(); }
}
