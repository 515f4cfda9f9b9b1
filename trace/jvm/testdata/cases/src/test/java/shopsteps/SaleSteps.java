package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Sale;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class SaleSteps {
    private Sale.Tender tender;

    @When("{int} cents are paid by card") public void pay(int n) { tender = Sale.byCard(n); }
    @Then("{int} cents were taken") public void taken(int n) { assertEquals(n, tender.cents()); }
    @Then("{int} cents were taken from a card") public void fromCard(int n) { assertEquals(n, ((Sale.Card) tender).cents()); }
}
