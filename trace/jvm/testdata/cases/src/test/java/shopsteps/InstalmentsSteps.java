package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Instalments;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.Iterator;
import java.util.List;

public class InstalmentsSteps {
    private List<Integer> plan;

    @When("{int} cents are paid in two instalments") public void split(int n) { plan = Instalments.of(n); }
    @Then("the first instalment is {int}") public void first(int n) { assertEquals(n, plan.iterator().next()); }

    @Then("the second instalment is {int}")
    public void second(int n) {
        Iterator<Integer> it = plan.iterator();
        it.next();
        assertEquals(n, it.next());
    }
}
