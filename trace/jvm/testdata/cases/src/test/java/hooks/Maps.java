package hooks;

import static org.junit.jupiter.api.Assertions.assertEquals;

import desk.Desk;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.lang.reflect.Proxy;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The agent reads what glue hands over without calling it. */
public class Maps {
    private int calls;

    private class Counted extends AbstractMap<String, Object> {
        @Override public Set<Entry<String, Object>> entrySet() {
            calls++;
            return Set.of();
        }
    }

    @When("the desk takes maps that count their calls") public void take() {
        Map<String, Object> context = new HashMap<>();
        Map<?, ?> proxy = (Map<?, ?>) Proxy.newProxyInstance(null, new Class<?>[] {Map.class}, (self, m, a) -> calls++);
        context.put("proxy", proxy);
        context.put("wrapped proxy", Collections.unmodifiableMap(proxy));
        context.put("own", new Counted());
        context.put("wrapped own", Collections.unmodifiableMap(new Counted()));
        new Desk().take(context);
    }

    @Then("no map was called") public void none() { assertEquals(0, calls); }
}
