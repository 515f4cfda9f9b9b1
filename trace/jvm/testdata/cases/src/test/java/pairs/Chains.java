package pairs;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.anyOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.ArgumentMatchers.startsWith;
import static org.mockito.Mockito.atLeastOnce;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.only;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import desk.Desk;
import io.cucumber.java.en.When;
import io.restassured.response.ValidatableResponse;
import org.hamcrest.MatcherAssert;
import org.springframework.test.web.reactive.server.WebTestClient;

/** Fluent assertions and clients, of which B is the stricter. */
public class Chains {
    private Desk.Mailer used() {
        Desk.Mailer mailer = mock(Desk.Mailer.class);
        desk.ask(() -> mailer.send("a"));
        return mailer;
    }

    private JsonNode tree() throws Exception { return new ObjectMapper().readTree(desk.json()); }

    private ValidatableResponse reply() { return given().get(World.base).then(); }

    private WebTestClient.ResponseSpec exchange() {
        return WebTestClient.bindToServer().baseUrl(World.base).build().get().exchange();
    }

    private final World world;
    private final Desk desk;

    public Chains(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("a subject without an assertion A") public void aSubjectWithoutAnAssertionA() { assertThat(desk.yes()); }
    @When("a subject without an assertion B")
    public void aSubjectWithoutAnAssertionB() { assertThat(desk.yes()).isTrue(); }

    @When("a description for an assertion A")
    public void aDescriptionForAnAssertionA() { assertThat(desk.text()).as("a"); }
    @When("a description for an assertion B")
    public void aDescriptionForAnAssertionB() { assertThat(desk.text()).isEqualTo("a"); }

    @When("equals for an assertion A")
    public void equalsForAnAssertionA() { assertThat(desk.names()).hasSizeLessThan(3); }
    @When("equals for an assertion B") public void equalsForAnAssertionB() { assertThat(desk.names()).hasSize(2); }

    @When("a cause or a message A") public void aCauseOrAMessageA() { assertThatThrownBy(desk::refuse); }
    @When("a cause or a message B")
    public void aCauseOrAMessageB() { assertThatThrownBy(desk::refuse).hasMessage("no"); }

    @When("a matcher that is only made A") public void aMatcherThatIsOnlyMadeA() { is(1).matches(desk.one()); }
    @When("a matcher that is only made B")
    public void aMatcherThatIsOnlyMadeB() { MatcherAssert.assertThat(desk.one(), is(1)); }

    @When("any or all matchers A")
    public void anyOrAllMatchersA() { MatcherAssert.assertThat(desk.one(), anyOf(is(1), not(2))); }
    @When("any or all matchers B")
    public void anyOrAllMatchersB() { MatcherAssert.assertThat(desk.one(), allOf(is(1), not(2))); }

    @When("an instance that is dropped A")
    public void anInstanceThatIsDroppedA() { boolean text = desk.any() instanceof String; }
    @When("an instance that is dropped B")
    public void anInstanceThatIsDroppedB() { assertInstanceOf(String.class, desk.any()); }

    @When("a supplier that is not asked A")
    public void aSupplierThatIsNotAskedA() { assertTrue(desk.yes(), () -> desk.text()); }
    @When("a supplier that is not asked B")
    public void aSupplierThatIsNotAskedB() { assertTrue(desk.yes(), desk.text()); }

    @When("once or at least once A") public void onceOrAtLeastOnceA() { verify(used(), atLeastOnce()).send("a"); }
    @When("once or at least once B") public void onceOrAtLeastOnceB() { verify(used()).send("a"); }

    @When("a start or the whole A") public void aStartOrTheWholeA() { verify(used()).send(startsWith("a")); }
    @When("a start or the whole B") public void aStartOrTheWholeB() { verify(used()).send(eq("a")); }

    @When("a verification without a call A")
    public void aVerificationWithoutACallA() { verify(used(), times(1)).send("a"); }
    @When("a verification without a call B")
    public void aVerificationWithoutACallB() { verify(used(), only()).send("a"); }

    @When("a missing node or null A") public void aMissingNodeOrNullA() throws Exception { tree().path("a").asInt(); }
    @When("a missing node or null B") public void aMissingNodeOrNullB() throws Exception { tree().get("a").asInt(); }

    @When("a number or its text A")
    public void aNumberOrItsTextA() throws Exception { assertEquals(1, tree().get("a").asInt()); }
    @When("a number or its text B")
    public void aNumberOrItsTextB() throws Exception { assertEquals(1, tree().get("a").intValue()); }

    @When("a content type A") public void aContentTypeA() { reply().statusCode(200); }
    @When("a content type B") public void aContentTypeB() { reply().contentType("application/json").statusCode(200); }

    @When("a status extracted A") public void aStatusExtractedA() { reply().extract().statusCode(); }
    @When("a status extracted B") public void aStatusExtractedB() { assertEquals(200, reply().extract().statusCode()); }

    @When("a body that is only fetched A")
    public void aBodyThatIsOnlyFetchedA() { exchange().expectBody().returnResult(); }
    @When("a body that is only fetched B")
    public void aBodyThatIsOnlyFetchedB() { exchange().expectBody(String.class).isEqualTo("[1]").returnResult(); }

    @When("a header that exists A")
    public void aHeaderThatExistsA() { exchange().expectHeader().exists("Content-Type"); }
    @When("a header that exists B")
    public void aHeaderThatExistsB() { exchange().expectHeader().contentType("application/json"); }
}
