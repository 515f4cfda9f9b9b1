package pairs;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.instanceOf;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.notNullValue;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.get;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.content;
import static org.springframework.test.web.servlet.result.MockMvcResultMatchers.header;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import desk.Desk;
import io.cucumber.java.en.When;
import io.restassured.response.ValidatableResponse;
import java.util.Map;
import org.hamcrest.MatcherAssert;
import org.mockito.ArgumentCaptor;
import org.springframework.test.web.servlet.ResultActions;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;

/** Options of libraries that make one call stricter than another, B. */
public class Options {
    static class Number { public int a; }

    static class Any { public Object a; }

    private Desk.Mailer used() {
        Desk.Mailer mailer = mock(Desk.Mailer.class);
        desk.ask(() -> mailer.send("a"));
        return mailer;
    }

    private <T> T read(Class<T> type) throws Exception { return new ObjectMapper().readValue(desk.json(), type); }

    private ValidatableResponse reply() { return given().get(World.base).then(); }

    private ResultActions ask() throws Exception {
        return MockMvcBuilders.standaloneSetup(desk).build().perform(get("/"));
    }

    private final World world;
    private final Desk desk;

    public Options(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("a box or a number expected A")
    public void aBoxOrANumberExpectedA() { assertNotEquals((Object) 2L, desk.boxed()); }
    @When("a box or a number expected B")
    public void aBoxOrANumberExpectedB() { assertNotEquals((Object) 2, desk.boxed()); }

    @When("not the same or not equal A") public void notTheSameOrNotEqualA() { assertNotSame("b", desk.text()); }
    @When("not the same or not equal B") public void notTheSameOrNotEqualB() { assertNotEquals("b", desk.text()); }

    @When("a length or the elements A") public void aLengthOrTheElementsA() { assertEquals(2, desk.numbers().length); }
    @When("a length or the elements B")
    public void aLengthOrTheElementsB() { assertArrayEquals(new int[] {1, 2}, desk.numbers()); }

    @When("a wider exception A") public void aWiderExceptionA() { assertThrows(RuntimeException.class, desk::refuse); }
    @When("a wider exception B")
    public void aWiderExceptionB() { assertThrows(IllegalStateException.class, desk::refuse); }

    @When("a lambda that is not run A")
    public void aLambdaThatIsNotRunA() { Runnable check = () -> assertTrue(desk.yes()); }
    @When("a lambda that is not run B") public void aLambdaThatIsNotRunB() { assertAll(() -> assertTrue(desk.yes())); }

    @When("white space ignored A")
    public void whiteSpaceIgnoredA() { assertThat(desk.text()).isEqualToIgnoringWhitespace("a"); }
    @When("white space ignored B") public void whiteSpaceIgnoredB() { assertThat(desk.text()).isEqualTo("a"); }

    @When("any or every element A")
    public void anyOrEveryElementA() { assertThat(desk.names()).anyMatch(name -> !name.isEmpty()); }
    @When("any or every element B")
    public void anyOrEveryElementB() { assertThat(desk.names()).allMatch(name -> !name.isEmpty()); }

    @When("null or empty A") public void nullOrEmptyA() { assertThat(desk.names().subList(0, 0)).isNotNull(); }
    @When("null or empty B") public void nullOrEmptyB() { assertThat(desk.names().subList(0, 0)).isEmpty(); }

    @When("a box that may be null A") public void aBoxThatMayBeNullA() { assertThat(desk.boxed()).isNotEqualTo(2); }
    @When("a box that may be null B")
    public void aBoxThatMayBeNullB() { assertThat((int) desk.boxed()).isNotEqualTo(2); }

    @When("a size matcher A") public void aSizeMatcherA() { MatcherAssert.assertThat(desk.names(), hasItem("a")); }
    @When("a size matcher B")
    public void aSizeMatcherB() { MatcherAssert.assertThat(desk.names(), everyItem(notNullValue())); }

    @When("near or exact A") public void nearOrExactA() { MatcherAssert.assertThat(desk.half(), closeTo(0.5, 0.1)); }
    @When("near or exact B") public void nearOrExactB() { MatcherAssert.assertThat(desk.half(), is(0.5)); }

    @When("a matcher of a type A")
    public void aMatcherOfATypeA() { MatcherAssert.assertThat(desk.any(), notNullValue()); }
    @When("a matcher of a type B")
    public void aMatcherOfATypeB() { MatcherAssert.assertThat(desk.any(), instanceOf(String.class)); }

    @When("a captor that is not read A")
    public void aCaptorThatIsNotReadA() { verify(used()).send(ArgumentCaptor.forClass(String.class).capture()); }
    @When("a captor that is not read B") public void aCaptorThatIsNotReadB() { verify(used()).send(eq("a")); }

    @When("calls that are forgotten A")
    public void callsThatAreForgottenA() {
        var mailer = used();
        clearInvocations(mailer);
        verify(mailer, never()).send("b");
    }
    @When("calls that are forgotten B") public void callsThatAreForgottenB() { verify(used(), never()).send("b"); }

    @When("a mock that throws A")
    public void aMockThatThrowsA() { var mailer = mock(Desk.Mailer.class); desk.take(mailer); }
    @When("a mock that throws B")
    public void aMockThatThrowsB() {
        var mailer = mock(Desk.Mailer.class);
        doThrow(Error.class).when(mailer).send("a");
        desk.take(mailer);
    }

    @When("a field of any type A") public void aFieldOfAnyTypeA() throws Exception { read(Any.class); }
    @When("a field of any type B") public void aFieldOfAnyTypeB() throws Exception { read(Number.class); }

    @When("a tree or a map A") public void aTreeOrAMapA() throws Exception { read(JsonNode.class); }
    @When("a tree or a map B") public void aTreeOrAMapB() throws Exception { read(Map.class); }

    @When("a reply that is logged A") public void aReplyThatIsLoggedA() { reply().log().ifError(); }
    @When("a reply that is logged B") public void aReplyThatIsLoggedB() { reply().statusCode(200); }

    @When("a size or an element of a body A") public void aSizeOrAnElementOfABodyA() { reply().body("size()", is(1)); }
    @When("a size or an element of a body B") public void aSizeOrAnElementOfABodyB() { reply().body("[0]", is(1)); }

    @When("a time for the reply A") public void aTimeForTheReplyA() { reply().statusCode(200); }
    @When("a time for the reply B")
    public void aTimeForTheReplyB() { reply().statusCode(200).time(org.hamcrest.Matchers.lessThan(600_000L)); }

    @When("a result that is returned A") public void aResultThatIsReturnedA() throws Exception { ask().andReturn(); }
    @When("a result that is returned B")
    public void aResultThatIsReturnedB() throws Exception { ask().andExpect(content().string("")).andReturn(); }

    @When("a header that is missing A")
    public void aHeaderThatIsMissingA() throws Exception { ask().andReturn().getResponse().getHeader("Allow"); }
    @When("a header that is missing B")
    public void aHeaderThatIsMissingB() throws Exception { ask().andExpect(header().doesNotExist("Allow")); }
}
