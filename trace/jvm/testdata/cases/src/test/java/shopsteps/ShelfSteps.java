package shopsteps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import shop.Shelf;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class ShelfSteps {
    private Shelf shelf;
    private boolean sold;

    @Given("an empty shelf") public void empty() { shelf = new Shelf(); }
    @Given("{int} of {string} arrive") public void arrive(int n, String sku) { shelf.receive(sku, n); }
    @Given("a shelf with {int} of {string}") public void stocked(int n, String sku) { shelf = new Shelf(); shelf.receive(sku, n); }
    @When("{int} of {string} are sold") public void sell(int n, String sku) { sold = shelf.sell(sku, n); }
    @When("a customer buys {int} dozen {string}") public void dozens(int n, String sku) { sold = shelf.sell(sku, 12 * n); }
    @Then("{int} of {string} are left") public void left(int n, String sku) { assertEquals(n, shelf.units(sku)); }
    @Then("the stock of {string} is {int}") public void stock(String sku, int n) { assertThat(shelf.units(sku)).isEqualTo(n); }
    @Then("the sale is refused") public void refused() { assertFalse(sold); }
}
