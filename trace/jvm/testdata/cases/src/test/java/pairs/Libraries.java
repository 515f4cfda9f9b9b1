package pairs;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.mockito.Mockito.atLeast;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import desk.Desk;
import io.cucumber.java.en.When;
import java.net.URI;
import java.net.http.HttpRequest;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.hamcrest.MatcherAssert;
import org.hamcrest.Matchers;
import org.springframework.test.web.reactive.server.WebTestClient;

public class Libraries {
    private final World world;
    private final Desk desk;

    public Libraries(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("same or equal A")
    public void sameOrEqualA() throws Exception {
        assertEquals("a", desk.text());
    }

    @When("same or equal B")
    public void sameOrEqualB() throws Exception {
        assertSame("a", desk.text());
    }

    @When("a delta A")
    public void aDeltaA() throws Exception {
        assertEquals(0.5, desk.half());
    }

    @When("a delta B")
    public void aDeltaB() throws Exception {
        assertEquals(0.5, desk.half(), 0.1);
    }

    @When("exactly this exception A")
    public void exactlyThisExceptionA() throws Exception {
        assertThrows(IllegalStateException.class, desk::refuse);
    }

    @When("exactly this exception B")
    public void exactlyThisExceptionB() throws Exception {
        assertThrowsExactly(IllegalStateException.class, desk::refuse);
    }

    @When("an assumption A")
    public void anAssumptionA() throws Exception {
        assertTrue(desk.yes());
    }

    @When("an assumption B")
    public void anAssumptionB() throws Exception {
        assumeTrue(desk.yes());
    }

    @When("a comparator set aside A")
    public void aComparatorSetAsideA() throws Exception {
        var it = assertThat(desk.text());
        it.usingComparator(String.CASE_INSENSITIVE_ORDER);
        it.isEqualTo("a");
    }

    @When("a comparator set aside B")
    public void aComparatorSetAsideB() throws Exception {
        var it = assertThat(desk.text());
        it.isEqualTo("a");
        it.usingComparator(String.CASE_INSENSITIVE_ORDER);
    }

    @When("soft assertions dropped A")
    public void softAssertionsDroppedA() throws Exception {
        var soft = new SoftAssertions();
        soft.assertThat(desk.one()).isEqualTo(1);
    }

    @When("soft assertions dropped B")
    public void softAssertionsDroppedB() throws Exception {
        var soft = new SoftAssertions();
        soft.assertThat(desk.one()).isEqualTo(1);
        soft.assertAll();
    }

    @When("a matcher denied A")
    public void aMatcherDeniedA() throws Exception {
        MatcherAssert.assertThat(desk.one(), Matchers.is(1));
    }

    @When("a matcher denied B")
    public void aMatcherDeniedB() throws Exception {
        MatcherAssert.assertThat(desk.one(), Matchers.is(Matchers.not(2)));
    }

    @When("how often a mock is used A")
    public void howOftenAMockIsUsedA() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        mailer.send("a");
        verify(mailer, times(1)).send("a");
    }

    @When("how often a mock is used B")
    public void howOftenAMockIsUsedB() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        mailer.send("a");
        verify(mailer, atLeast(1)).send("a");
    }

    @When("an answer that is not asked for A")
    public void anAnswerThatIsNotAskedForA() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        when(mailer.send("a")).thenAnswer(call -> true);
        desk.take(mailer);
    }

    @When("an answer that is not asked for B")
    public void anAnswerThatIsNotAskedForB() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        when(mailer.send("a")).thenAnswer(call -> false);
        desk.take(mailer);
    }

    @When("a lenient mapper A")
    public void aLenientMapperA() throws Exception {
        var json = new ObjectMapper();
        json.readValue(desk.json(), Map.class);
    }

    @When("a lenient mapper B")
    public void aLenientMapperB() throws Exception {
        var json = new ObjectMapper();
        json.enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        json.readValue(desk.json(), Map.class);
    }

    @When("a child node changed A")
    public void aChildNodeChangedA() throws Exception {
        var tree = new ObjectMapper().createObjectNode();
        tree.putObject("a").put("b", 1);
        desk.take(tree);
    }

    @When("a child node changed B")
    public void aChildNodeChangedB() throws Exception {
        var tree = new ObjectMapper().createObjectNode();
        tree.putObject("a").put("b", 2);
        desk.take(tree);
    }

    @When("credentials dropped A")
    public void credentialsDroppedA() throws Exception {
        var request = given();
        request.auth().preemptive().basic("a", "x");
        request.get(World.base);
    }

    @When("credentials dropped B")
    public void credentialsDroppedB() throws Exception {
        var request = given();
        request.auth().preemptive().basic("a", "y");
        request.get(World.base);
    }

    @When("a list expected A")
    public void aListExpectedA() throws Exception {
        WebTestClient.bindToServer().baseUrl(World.base).build().get().exchange().expectStatus().isOk();
    }

    @When("a list expected B")
    public void aListExpectedB() throws Exception {
        WebTestClient.bindToServer().baseUrl(World.base).build().get().exchange().expectBodyList(Integer.class);
    }

    @When("a null of another type A")
    public void aNullOfAnotherTypeA() throws Exception {
        var s = DriverManager.getConnection("jdbc:h2:mem:").prepareStatement("select ?");
        s.setNull(1, 4);
        s.execute();
    }

    @When("a null of another type B")
    public void aNullOfAnotherTypeB() throws Exception {
        var s = DriverManager.getConnection("jdbc:h2:mem:").prepareStatement("select ?");
        s.setNull(1, 12);
        s.execute();
    }

    @When("one header twice A")
    public void oneHeaderTwiceA() throws Exception {
        desk.take(HttpRequest.newBuilder(URI.create(World.base)).header("A", "1").header("a", "2").build());
    }

    @When("one header twice B")
    public void oneHeaderTwiceB() throws Exception {
        desk.take(HttpRequest.newBuilder(URI.create(World.base)).header("a", "2").header("A", "1").build());
    }

    @When("a logger verified A")
    public void aLoggerVerifiedA() throws Exception {
        var log = mock(org.slf4j.Logger.class);
        log.info("a");
        log.warn("a");
        verify(log).info("a");
    }

    @When("a logger verified B")
    public void aLoggerVerifiedB() throws Exception {
        var log = mock(org.slf4j.Logger.class);
        log.info("a");
        log.warn("a");
        verify(log).warn("a");
    }

    @When("a format that demands a number A")
    public void aFormatThatDemandsANumberA() throws Exception {
        Object one = desk.anyNumber();
        System.out.printf("%s%n", one);
    }

    @When("a format that demands a number B")
    public void aFormatThatDemandsANumberB() throws Exception {
        Object one = desk.anyNumber();
        System.out.printf("%d%n", one);
    }

    @When("all of several A")
    public void allOfSeveralA() throws Exception {
        assertAll(() -> assertEquals(1, desk.one()), () -> assertTrue(desk.yes()));
    }

    @When("all of several B")
    public void allOfSeveralB() throws Exception {
        assertAll(() -> assertEquals(1, desk.one()), () -> desk.yes());
    }

    @When("a time limit A")
    public void aTimeLimitA() throws Exception {
        assertTimeout(Duration.ofSeconds(60), desk::one);
    }

    @When("a time limit B")
    public void aTimeLimitB() throws Exception {
        assertTimeout(Duration.ofSeconds(90), desk::one);
    }

    @When("whose equals A")
    public void whoseEqualsA() throws Exception {
        assertEquals(desk.any(), "a");
    }

    @When("whose equals B")
    public void whoseEqualsB() throws Exception {
        assertEquals("a", desk.any());
    }

    @When("arrays or their references A")
    public void arraysOrTheirReferencesA() throws Exception {
        assertArrayEquals(new int[] {1, 2}, desk.numbers());
    }

    @When("arrays or their references B")
    public void arraysOrTheirReferencesB() throws Exception {
        assertNotEquals(new int[] {1, 2}, desk.numbers());
    }

    @When("any order A")
    public void anyOrderA() throws Exception {
        assertThat(desk.names()).containsExactly("a", "b");
    }

    @When("any order B")
    public void anyOrderB() throws Exception {
        assertThat(desk.names()).containsExactlyInAnyOrder("a", "b");
    }

    @When("a stream that stops early A")
    public void aStreamThatStopsEarlyA() throws Exception {
        desk.names().stream().anyMatch(name -> name.equals("a"));
    }

    @When("a stream that stops early B")
    public void aStreamThatStopsEarlyB() throws Exception {
        desk.names().stream().allMatch(name -> name.equals("a"));
    }

    @When("a stream of text captured A")
    public void aStreamOfTextCapturedA() throws Exception {
        new java.io.PrintStream(new java.io.ByteArrayOutputStream()).println("a");
    }

    @When("a stream of text captured B")
    public void aStreamOfTextCapturedB() throws Exception {
        new java.io.PrintStream(new java.io.ByteArrayOutputStream()).println("b");
    }
}
