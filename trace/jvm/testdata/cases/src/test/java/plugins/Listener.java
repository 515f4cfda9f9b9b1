package plugins;

import desk.Desk;
import io.cucumber.java.en.When;
import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.event.EventHandler;
import io.cucumber.plugin.event.EventPublisher;
import io.cucumber.plugin.event.PickleStepTestStep;
import io.cucumber.plugin.event.TestCaseFinished;
import io.cucumber.plugin.event.TestCaseStarted;
import io.cucumber.plugin.event.TestStepStarted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** A plugin that logs titles, reports them, and passes them on. */
public class Listener implements ConcurrentEventListener {
    public static class Steps {
        @When("the desk reads its settings") public void read() { new Desk().open("settings"); }
        @When("the desk gets what a library heard") public void heard() { new Desk().take(HEARD.get()); }
        @When("the desk counts in euros/yen") public void count() { new Desk().one(); }
        @When("the desk gets nothing") public void nothing() { new Desk().close(); }
    }

    private static final AtomicReference<String> HEARD = new AtomicReference<>();

    private final List<String> report = new ArrayList<>();

    @Override @SuppressWarnings("unchecked") public void setEventPublisher(EventPublisher events) {
        events.registerHandlerFor(TestCaseStarted.class, event -> {
            System.out.println("Starting " + event.getTestCase().getName());
            if (event.getTestCase().getTags().contains("@fixture")) {
                System.setProperty("desk.fixture", event.getTestCase().getName() + ".csv");
            }
        });
        events.registerHandlerFor(TestStepStarted.class, event -> {
            if (event.getTestCase().getTags().contains("@wording")) {
                System.setProperty("desk.step", ((PickleStepTestStep) event.getTestStep()).getStep().getText());
            }
        });
        events.registerHandlerFor(TestCaseFinished.class, event -> report.add(event.getTestCase().getName()));
        // This handler stands for a plugin from a jar: no code of the project's runs in it.
        events.registerHandlerFor(TestCaseStarted.class,
            java.beans.EventHandler.create(EventHandler.class, HEARD, "set", "testCase.name"));
    }
}
