package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Shipment;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.Objects;

public class ShipmentSteps {
    private Shipment shipment;

    @When("the order is shipped") public void ship() { shipment = Shipment.ship(); }
    @Then("the shipment is {string}") public void is(String status) { assertEquals(status, shipment.status()); }

    @Then("the shipment is {string} with a courier")
    public void withCourier(String status) {
        Objects.requireNonNull(shipment.courier(), "no courier");
        assertEquals(status, shipment.status());
    }
}
