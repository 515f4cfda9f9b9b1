package listeners;

import desk.Desk;
import io.cucumber.java.en.When;
import io.cucumber.junit.Cucumber;
import io.cucumber.junit.CucumberOptions;
import io.cucumber.picocontainer.PicoFactory;
import io.cucumber.plugin.ConcurrentEventListener;
import io.cucumber.plugin.event.EventHandler;
import io.cucumber.plugin.event.EventPublisher;
import io.cucumber.plugin.event.TestCaseStarted;
import io.cucumber.testng.AbstractTestNGCucumberTests;
import io.cucumber.testng.FeatureWrapper;
import io.cucumber.testng.PickleWrapper;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.RunWith;
import org.junit.runner.notification.RunListener;
import org.testng.TestNG;
import org.testng.annotations.Test;

/** Code around Cucumber that passes on the first two titles of its feature, and logs the others. */
public class Listeners {
    public static class Steps {
        @When("the desk reads its settings") public void read() { new Desk().open("settings"); }
        @When("the desk gets nothing") public void nothing() { new Desk().close(); }
        @When("the desk counts") public void count() { new Desk().one(); }
    }

    @RunWith(Cucumber.class)
    @CucumberOptions(features = "features/listeners/junit.feature", glue = "listeners", objectFactory = PicoFactory.class)
    public static class ByJUnit {}

    public static class Listener extends RunListener {
        private int started;

        @Override public void testStarted(Description test) {
            System.out.println("Starting " + test.getDisplayName());
            if (started++ < 2) {
                System.setProperty("desk.fixture", test.getMethodName() + ".csv");
            }
        }
    }

    @io.cucumber.testng.CucumberOptions(
        features = "features/listeners/testng.feature", glue = "listeners", objectFactory = PicoFactory.class)
    public static class ByTestNG extends AbstractTestNGCucumberTests {
        private int started;

        @Override @Test(dataProvider = "scenarios") public void runScenario(PickleWrapper test, FeatureWrapper feature) {
            System.out.println("Starting " + test.getPickle().getName());
            if (started++ < 2) {
                System.setProperty("desk.fixture", test.getPickle().getName() + ".csv");
            }
            super.runScenario(test, feature);
        }
    }

    /** Its handler stands for one from a jar: no code of the project's tests runs in it. */
    public static class Plugin implements ConcurrentEventListener {
        @Override @SuppressWarnings("unchecked") public void setEventPublisher(EventPublisher events) {
            events.registerHandlerFor(TestCaseStarted.class,
                java.beans.EventHandler.create(EventHandler.class, new Desk(), "open", "testCase.name"));
        }
    }

    public static int run() {
        JUnitCore junit = new JUnitCore();
        junit.addListener(new Listener());
        int status = junit.run(ByJUnit.class).getFailureCount();
        TestNG testng = new TestNG(false);
        testng.setTestClasses(new Class<?>[] {ByTestNG.class});
        testng.run();
        return status | testng.getStatus() | io.cucumber.core.cli.Main.run("--object-factory", PicoFactory.class.getName(),
            "--plugin", Plugin.class.getName(), "--glue", "listeners", "features/listeners/library.feature");
    }
}
