package hooks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import desk.Desk;
import io.cucumber.java.After;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hooks as ordinary suites have them. */
public class Steps {
    private static Logger shared = LoggerFactory.getLogger(Steps.class);

    private final Logger own = LoggerFactory.getLogger(getClass());
    private final Desk desk = new Desk();
    private Connection db;
    private boolean slow;

    @Before public void start(Scenario scenario) {
        shared.info("{} at {}:{}", scenario.getName(), scenario.getUri(), scenario.getLine());
        own.info(String.format("Starting %s", scenario.getName()));
        scenario.log("Starting " + scenario.getName().trim());
    }

    @Before("@tagged") public void readTags(Scenario scenario) {
        slow = scenario.getSourceTagNames().contains("@JIRA-7");
    }

    @Before("@JIRA-9") public void prepare() { slow = true; }

    @After public void stop(Scenario scenario) throws SQLException {
        if (scenario.isFailed()) {
            scenario.attach(desk.text(), "text/plain", scenario.getName());
        }
        if (db != null) {
            db.close();
        }
    }

    @Given("a database") public void connect() throws SQLException {
        db = DriverManager.getConnection("jdbc:h2:mem:");
        db.setAutoCommit(false);
    }

    /** The iterator leaves a gap, so that only the steps and their context decide. */
    @When("the desk takes an iterator of {word}") public void take(String name) {
        desk.take(List.of(name, slow).iterator());
    }

    @Then("the desk has {int}") public void has(int n) { assertEquals(n, desk.one()); }
}
