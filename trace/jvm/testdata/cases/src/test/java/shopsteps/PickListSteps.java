package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.PickList;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class PickListSteps {
    private String name;
    private String list;

    @Before public void before(Scenario scenario) { name = "src/test/resources/picks/" + scenario.getName().replace(' ', '_'); }
    @When("the pick list of the scenario's order is printed") public void print() throws IOException { list = PickList.print(Files.readString(Path.of(name + ".in"))); }
    @Then("it matches the golden pick list") public void matches() throws IOException { assertEquals(Files.readString(Path.of(name + ".golden")), list); }
}
