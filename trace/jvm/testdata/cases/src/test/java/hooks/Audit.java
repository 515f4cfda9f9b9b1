package hooks;

import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import io.cucumber.java.After;
import io.cucumber.java.en.When;

/** A hook that looks at the state that a scenario ended in, but only after a branch on what production gave. */
public class Audit {
    private final Desk desk = new Desk();
    private String ticket;

    @When("a ticket is drawn") public void draw() { ticket = desk.text(); }

    @When("the ticket is called") public void call() { desk.take(ticket); }

    @After("@audit") public void audit() {
        if (ticket != null) {
            assertTrue(desk.yes());
        }
    }
}
