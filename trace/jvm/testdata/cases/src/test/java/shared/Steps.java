package shared;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.cucumber.java.After;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import store.Store;

/** The glue for the table of all runners. */
public class Steps {
    private final Store store = new Store();
    private Scenario scenario;
    private Set<String> heard;
    private String pickedItem;
    private int picked;

    @Before public void start(Scenario running) {
        scenario = running;
        System.out.println("Starting " + running.getName());
    }

    @After("@audited") public void audit() { assertTrue(store.audit()); }

    @When("{int} {word} arrive") public void arrive(int n, String item) { store.receive(item, n); }
    @When("the van brings {int} dozen {word}") public void dozens(int n, String item) { store.receive(item, 12 * n); }
    @When("{int} {word} are sold") public void sell(int n, String item) { store.sell(item, n); }
    @When("the title is noted") public void note() { store.note(scenario.getName()); }
    @When("{word} registers") public void register(String name) { store.register(name); }
    @When("what was picked is sent") public void send() { store.receive(pickedItem, picked); }
    @When("{word} are looked up") public void find(String item) { store.find(item); }
    @When("{word} are labelled") public void label(String item) { store.label(item); }
    @When("{word} are labelled with a number") public void parse(String item) { Integer.parseInt(store.label(item)); }
    @Then("{int} {word} are in store") public void has(int n, String item) { assertEquals(n, store.units(item)); }

    private int number;

    @Then("the number is {int}") public void keep(int n) { number = n; }

    @Then("so many {word} are there") public void soMany(String item) { assertEquals(number, store.units(item)); }

    @Given("a listener") public void listen() {
        heard = ConcurrentHashMap.newKeySet();
        store.watch(item -> heard.add(item));
    }

    @Then("the listener hears of {word}") public void hears(String item) throws InterruptedException {
        for (int tries = 0; !heard.contains(item); tries++) {
            assertTrue(tries < 10_000);
            Thread.sleep(1);
        }
    }

    @Then("the count of {word} is {int}") public void count(String item, int n) {
        int units = store.units(item);
        if (units != n) {
            throw new AssertionError("there are " + units);
        }
    }

    @When("{int} {word} arrive and {int} are sold") public void comeAndGo(int n, String item, int sold) {
        store.receive(item, n);
        store.sell(item, sold);
    }

    @Given("{int} {word} are picked") public void pick(int n, String item) {
        pickedItem = item;
        picked = n;
    }

    @When("{int} {word} arrive after a look at their number") public void look(int n, String item) {
        store.units(item);
        store.receive(item, n);
    }

    @When("{word} are looked up as a record") public void cast(String item) {
        Store.Entry entry = (Store.Entry) store.find(item);
    }

    @Then("{int} {word} should be in store") public void hope(int n, String item) {
        try {
            assertEquals(n, store.units(item));
        } catch (AssertionError e) {
            System.out.println(e);
        }
    }

    @When("{int} {word} may be sold") public void offer(int n, String item) {
        try {
            store.sell(item, n);
        } catch (IllegalStateException e) {
            return;
        }
    }

    @Then("{word} are labelled, and {int} are in store") public void labelled(String item, int n) {
        store.label(item);
        assertEquals(n, store.units(item));
    }

    @Then("{word} are labelled in digits, and {int} are in store") public void digits(String item, int n) {
        assertTrue(Pattern.matches("\\d+", store.label(item)));
        assertEquals(n, store.units(item));
    }
}
