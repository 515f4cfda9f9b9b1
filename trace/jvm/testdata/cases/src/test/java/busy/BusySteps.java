package busy;

import io.cucumber.java.en.When;
import store.Turnstile;

public class BusySteps {
    private static final Turnstile TURNSTILE = new Turnstile();

    @When("production makes {int} calls")
    public void spin(int calls) {
        TURNSTILE.spin(calls);
    }

    @When("another thread makes {int} calls")
    public void spinBeside(int calls) throws InterruptedException {
        TURNSTILE.spinBeside(calls);
    }
}
