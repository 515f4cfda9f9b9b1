package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Ledger;
import io.cucumber.java.After;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;

public class LedgerSteps {
    private Ledger ledger;

    @After public void clear() { Thread.interrupted(); }
    @Given("a ledger") public void ledger() { ledger = new Ledger(); }
    @When("{string} is booked") public void book(String entry) throws InterruptedException { ledger.book(entry); }

    @When("{string} is booked during a shutdown")
    public void duringShutdown(String entry) throws InterruptedException {
        Thread.currentThread().interrupt();
        ledger.book(entry);
        Thread.interrupted();
    }

    @Then("the ledger has {int} entry") public void has(int n) { assertEquals(n, ledger.size()); }
}
