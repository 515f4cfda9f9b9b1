package lambdas;

import static org.junit.jupiter.api.Assertions.assertEquals;

import desk.Desk;
import io.cucumber.datatable.DataTable;
import io.cucumber.java8.En;
import io.cucumber.java8.Scenario;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;

/** Cucumber's lambda style, its transformers, and titles. */
public class Steps implements En {
    record Row(String name) {}

    private String suffix = "";
    private Scenario scenario;

    public Steps() {
        Desk desk = new Desk();
        Before((Scenario running) -> scenario = running);
        ParameterType("size", "small|large", (String size) -> size.length() + size.charAt(0));
        ParameterType("answer", "known|asked", (String how) -> how.equals("asked") ? desk.text() : "a");
        DataTableType((Map<String, String> row) -> new Row(row.get("name") + suffix));
        Given("the case {string}", (String name) -> desk.open(name));
        Given("the suffix {word}", (String text) -> suffix = text);
        When("the desk takes a {size} one", desk::take);
        When("the desk takes what is {answer}", (String text) -> desk.take(text));
        When("the desk is asked", () -> desk.text());
        When("the desk takes {int}", (Integer n) -> desk.take(n));
        When("the desk takes a dozen", () -> desk.take(12));
        When("the desk takes rows:", (DataTable table) -> desk.take(table.asList(Row.class)));
        When("the title is written down", () -> {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            new PrintStream(text).println(scenario.getName());
            Thread other = new Thread(() -> desk.take(text));
            other.start();
            other.join();
        });
        Then("it has {int}", (Integer n) -> assertEquals((int) n, desk.one()));
    }
}
