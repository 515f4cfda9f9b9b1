package pairs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.equalToIgnoringCase;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import desk.Desk;
import io.cucumber.java.en.When;
import java.util.List;
import org.hamcrest.MatcherAssert;

/** Assertions of JUnit, AssertJ and Hamcrest, of which B is the stricter. */
public class Matchers {
    private final Desk desk;

    public Matchers(World world) { this.desk = world.desk; }

    @When("an iterable or a list A") public void iterable() { assertIterableEquals(List.of("a", "b"), desk.names()); }
    @When("an iterable or a list B") public void list() { assertEquals(List.of("a", "b"), desk.names()); }

    @When("lines as patterns A") public void anyLine() { assertLinesMatch(List.of("a", "."), desk.names()); }
    @When("lines as patterns B") public void thisLine() { assertLinesMatch(List.of("a", "b"), desk.names()); }

    @When("only or exactly A") public void only() { assertThat(desk.names()).containsOnly("a", "b"); }
    @When("only or exactly B") public void exactly() { assertThat(desk.names()).containsExactly("a", "b"); }

    @When("close or equal A") public void close() { assertThat(desk.one()).isCloseTo(1, within(1)); }
    @When("close or equal B") public void equal() { assertThat(desk.one()).isEqualTo(1); }

    @When("a chain that goes on A") public void ends() { assertThat(desk.text()).isEqualTo("a"); }
    @When("a chain that goes on B") public void goesOn() { assertThat(desk.text()).isEqualTo("a").isSameAs("a"); }

    @When("a comparator first A") public void comparator() {
        assertThat(desk.text()).usingComparator(String.CASE_INSENSITIVE_ORDER).isEqualTo("a");
    }

    @When("a comparator first B") public void noComparator() { assertThat(desk.text()).isEqualTo("a"); }

    @When("items or all items A") public void items() { MatcherAssert.assertThat(desk.names(), hasItems("a", "b")); }
    @When("items or all items B") public void all() { MatcherAssert.assertThat(desk.names(), contains("a", "b")); }

    @When("any letter case A") public void any() { MatcherAssert.assertThat(desk.text(), equalToIgnoringCase("a")); }
    @When("any letter case B") public void lower() { MatcherAssert.assertThat(desk.text(), is("a")); }
}
