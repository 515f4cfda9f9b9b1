package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Ratings;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;

public class RatingsSteps {
    private Ratings ratings;

    @Given("ratings of {int}, {int} and {int} stars") public void rate(int a, int b, int c) { ratings = new Ratings(a, b, c); }
    @Then("the latest rating is {int}") public void latest(int n) { assertEquals(n, ratings.latest()); }
    @Then("the median rating is {int}") public void median(int n) { assertEquals(n, ratings.median()); }
}
