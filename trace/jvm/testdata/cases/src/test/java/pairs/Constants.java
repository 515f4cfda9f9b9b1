package pairs;

import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import desk.Limits;
import io.cucumber.java.en.When;

/** Constants of production that leave no literal in the glue. */
public class Constants {
    /** Nothing but the label names the constant. */
    static class Sizes {
        static int band(int size) {
            switch (size) {
                case Limits.MOST: return size + size;
                default: return size - size;
            }
        }
    }

    private final Desk desk;

    public Constants(World world) { this.desk = world.desk; }

    @When("a check behind a flag A") public void noFlag() { desk.one(); }

    @When("a check behind a flag B")
    public void flag() {
        if (Limits.STRICT) {
            assertTrue(desk.yes());
        }
        desk.one();
    }

    @When("a check behind a limit A") public void noLimit() { desk.one(); }

    @When("a check behind a limit B")
    public void limit() {
        desk.one();
        if (Limits.MOST > 20) {
            assertTrue(desk.yes());
        }
    }

    @When("a constant as a label A") public void three() { desk.take(Sizes.band(3)); }
    @When("a constant as a label B") public void eleven() { desk.take(Sizes.band(11)); }
}
