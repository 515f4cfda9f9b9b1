package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Cart;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;

public class CartSteps {
    private Cart cart;

    @Given("a cart worth {int}") public void worth(int n) { cart = new Cart(n); }
    @Then("the cart's total is( still) {int}") public void total(int n) { assertEquals(n, cart.total()); }
}
