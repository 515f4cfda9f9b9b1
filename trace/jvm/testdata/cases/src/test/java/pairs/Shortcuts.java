package pairs;

import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.when;

import desk.Desk;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.When;
import java.time.Duration;

/** Calls that have a row among the identities, and values that are equal, where more happens than it seems. */
public class Shortcuts {
    private final Desk desk;
    private Scenario scenario;

    public Shortcuts(World world) { this.desk = world.desk; }

    @Before public void start(Scenario running) { scenario = running; }

    @When("an answer as a pattern A") public void printed() { System.out.println("got " + desk.text()); }
    @When("an answer as a pattern B") public void pattern() { System.out.printf("got " + desk.text()); }

    @When("a view that is printed A") public void unprinted() { desk.view(); }
    @When("a view that is printed B") public void view() { System.out.println(desk.view()); }

    @When("an answer in the report A") public void unreported() { desk.text(); }
    @When("an answer in the report B") public void reported() { scenario.log(desk.text()); }

    @When("an attachment A") public void unattached() { desk.bytes(); }
    @When("an attachment B") public void attached() { scenario.attach(desk.bytes(), "image/png", "page"); }

    @When("a literal or its copy A") public void literal() { desk.take("B"); }
    @When("^a literal or its copy (B)$") public void copy(String text) { desk.take(text); }

    @When("one box or two A") public void oneBox() { Long id = 1000L; desk.take(id); desk.take(id); }
    @When("one box or two B") public void twoBoxes() { long id = 1000L; desk.take(id); desk.take(id); }

    @When("an assumption under a handler A") public void assume() { assumeTrue(desk.yes()); }

    @When("an assumption under a handler B")
    public void assumeOrFail() {
        try {
            assume();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @When("a skip under a handler A")
    public void skip() {
        if (!desk.yes()) {
            throw new org.opentest4j.TestAbortedException();
        }
    }

    @When("a skip under a handler B")
    public void skipOrFail() {
        try {
            skip();
        } catch (RuntimeException e) {
            throw new AssertionError(e);
        }
    }

    private void stub(int day) {
        var durations = mockStatic(Duration.class);
        when(Duration.ofDays(day)).thenThrow(IllegalStateException.class);
        desk.one();
        durations.close();
    }

    @When("a static method stubbed A") public void stubOne() { stub(1); }
    @When("a static method stubbed B") public void stubTwo() { stub(2); }
}
