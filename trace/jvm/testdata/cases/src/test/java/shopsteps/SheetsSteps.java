package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Sheets;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

public class SheetsSteps {
    private String title;
    private int lines;

    @Before public void before(Scenario scenario) { title = scenario.getName(); }

    @When("the scenario's sheet is uploaded")
    public void upload() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/sheets/" + title.replace(' ', '_') + ".csv")) {
            lines = Sheets.countLines(new String(in.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    @Then("{int} order lines are found") public void found(int n) { assertEquals(n, lines); }
}
