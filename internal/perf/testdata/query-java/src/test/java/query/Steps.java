package query;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class Steps {
    private Table table;
    private long total;

    @Given("a table of {int} rows")
    public void table(int size) {
        table = new Table(size);
    }

    @When("I sum {string}")
    public void sum(String query) {
        total = table.sum(query);
    }

    @Then("the total is {long}")
    public void total(long wanted) {
        assertEquals(wanted, total);
    }
}
