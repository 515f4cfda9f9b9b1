package pairs;

import static io.restassured.RestAssured.given;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyString;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.timeout;
import static org.mockito.Mockito.verify;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.status;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.ObjectMapper;
import desk.Desk;
import io.cucumber.java.en.When;
import org.springframework.test.web.servlet.ResultActions;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

/** Mockito, Jackson, REST Assured and MockMvc, of which B is the stricter. */
public class Clients {
    @JsonIgnoreProperties(ignoreUnknown = true)
    static class Lenient { public int a; }

    static class Exact { public int a; }

    private final Desk desk;

    public Clients(World world) { this.desk = world.desk; }

    private Desk.Mailer used() {
        Desk.Mailer mailer = mock(Desk.Mailer.class);
        desk.ask(() -> mailer.send("a"));
        return mailer;
    }

    private <T> T read(Class<T> type) throws Exception { return new ObjectMapper().readValue(desk.json(), type); }

    private ResultActions ask() throws Exception {
        return MockMvcBuilders.standaloneSetup(desk).build().perform(get("/"));
    }

    @When("anything or any text A") public void anything() { verify(used()).send(any()); }
    @When("anything or any text B") public void anyText() { verify(used()).send(anyString()); }

    @When("sooner or later A") public void later() { verify(used(), timeout(1000)).send("a"); }
    @When("sooner or later B") public void now() { verify(used()).send("a"); }

    @When("an annotated target A") public void lenient() throws Exception { read(Lenient.class); }
    @When("an annotated target B") public void exact() throws Exception { read(Exact.class); }

    @When("a path or a child A") public void path() throws Exception { read(java.util.Map.class).get("b"); }
    @When("a path or a child B") public void child() throws Exception { read(java.util.Map.class).get("a").toString(); }

    @When("a body that is parsed A") public void raw() { given().get(World.base).then().extract().asString(); }
    @When("a body that is parsed B") public void parsed() { given().get(World.base).then().extract().path("[0]"); }

    @When("a family of statuses A") public void family() throws Exception {
        ask().andExpect(status().is4xxClientError());
    }

    @When("a family of statuses B") public void member() throws Exception { ask().andExpect(status().isNotFound()); }

    @When("a matcher that is not applied A") public void unapplied() throws Exception { ask(); status().isNotFound(); }
    @When("a matcher that is not applied B") public void applied() throws Exception { member(); }
}
