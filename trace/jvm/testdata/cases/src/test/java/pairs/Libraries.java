package pairs;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertThrowsExactly;
import static org.junit.jupiter.api.Assertions.assertTimeout;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.mockito.Mockito.atLeast;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import desk.Desk;
import io.cucumber.java.en.When;
import java.net.URI;
import java.net.http.HttpRequest;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

    @When("in this order A")
    public void inThisOrderA() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        mailer.send("a");
        verify(mailer).send("a");
    }

    @When("in this order B")
    public void inThisOrderB() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        mailer.send("a");
        inOrder(mailer).verify(mailer).send("a");
    }

    @When("a value spied on A")
    public void aValueSpiedOnA() throws Exception {
        desk.take(spy(new ArrayList<>(List.of("a"))));
    }

    @When("a value spied on B")
    public void aValueSpiedOnB() throws Exception {
        desk.take(spy(new ArrayList<>(List.of("b"))));
    }

    @When("a type token A")
    public void aTypeTokenA() throws Exception {
        new ObjectMapper().readValue(desk.json(), new com.fasterxml.jackson.core.type.TypeReference<Map<String,
            Long>>() {});
    }

    @When("a type token B")
    public void aTypeTokenB() throws Exception {
        new ObjectMapper().readValue(desk.json(), new com.fasterxml.jackson.core.type.TypeReference<Map<String,
            Object>>() {});
    }

    @When("a matcher handed on A")
    public void aMatcherHandedOnA() throws Exception {
        given().get(World.base).then().body("[0]", Matchers.equalTo(1));
    }

    @When("a matcher handed on B")
    public void aMatcherHandedOnB() throws Exception {
        given().get(World.base).then().body("[0]", Matchers.notNullValue());
    }

    @When("a body that is dropped A")
    public void aBodyThatIsDroppedA() throws Exception {
        desk.take(HttpRequest.newBuilder(URI.create(World.base)).POST(HttpRequest.BodyPublishers.noBody()).GET()
            .build());
    }

    @When("a body that is dropped B")
    public void aBodyThatIsDroppedB() throws Exception {
        desk.take(HttpRequest.newBuilder(URI.create(World.base)).GET().POST(HttpRequest.BodyPublishers.noBody())
            .build());
    }

    @When("what a condition is satisfied by A")
    public void whatAConditionIsSatisfiedByA() throws Exception {
        assertThat(desk.text()).satisfies(it -> assertEquals("a", it));
    }

    @When("what a condition is satisfied by B")
    public void whatAConditionIsSatisfiedByB() throws Exception {
        assertThat(desk.text()).satisfies(it -> assertNotNull(it));
    }

    @When("a message made by production A")
    public void aMessageMadeByProductionA() throws Exception {
        assertTrue(desk.yes(), desk.text());
    }

    @When("a message made by production B")
    public void aMessageMadeByProductionB() throws Exception {
        assertTrue(desk.yes(), desk::text);
    }

    @When("a subject that is asserted twice A")
    public void aSubjectThatIsAssertedTwiceA() throws Exception {
        var it = assertThat(desk.one());
        it.isEqualTo(1);
        it.isPositive();
    }

    @When("a subject that is asserted twice B")
    public void aSubjectThatIsAssertedTwiceB() throws Exception {
        var it = assertThat(desk.one());
        it.isEqualTo(1);
        it.isNotZero();
    }

    @When("a matcher for any object A")
    public void aMatcherForAnyObjectA() throws Exception {
        MatcherAssert.assertThat(desk.any(), Matchers.equalTo("a"));
    }

    @When("a matcher for any object B")
    public void aMatcherForAnyObjectB() throws Exception {
        assertEquals("a", desk.any());
    }

    @When("an exception not thrown A")
    public void anExceptionNotThrownA() throws Exception {
        assertDoesNotThrow(() -> desk.one());
    }

    @When("an exception not thrown B")
    public void anExceptionNotThrownB() throws Exception {
        catchThrowable(() -> desk.one());
    }

    @When("a transaction left open A")
    public void aTransactionLeftOpenA() throws Exception {
        Connection db = DriverManager.getConnection("jdbc:h2:mem:");
        db.setAutoCommit(false);
        db.commit();
    }

    @When("a transaction left open B")
    public void aTransactionLeftOpenB() throws Exception {
        Connection db = DriverManager.getConnection("jdbc:h2:mem:");
        db.setAutoCommit(false);
        db.rollback();
    }

    @When("a builder used again A")
    public void aBuilderUsedAgainA() throws Exception {
        var request = HttpRequest.newBuilder(URI.create(World.base));
        var first = request.build();
        request.header("A", "1");
        desk.take(first);
    }

    @When("a builder used again B")
    public void aBuilderUsedAgainB() throws Exception {
        var request = HttpRequest.newBuilder(URI.create(World.base));
        request.header("A", "1");
        desk.take(request.build());
    }

    @When("a null allowed by a matcher A")
    public void aNullAllowedByAMatcherA() throws Exception {
        MatcherAssert.assertThat(desk.boxed(), Matchers.not(Matchers.is(2)));
    }

    @When("a null allowed by a matcher B")
    public void aNullAllowedByAMatcherB() throws Exception {
        assertTrue(desk.boxed() != 2);
    }

    @When("false or not true A")
    public void falseOrNotTrueA() throws Exception {
        assertFalse(desk.one() == 2);
    }

    @When("false or not true B")
    public void falseOrNotTrueB() throws Exception {
        assertNotEquals(3, desk.one());
    }

    @When("an instance or a cast A")
    public void anInstanceOrACastA() throws Exception {
        assertInstanceOf(String.class, desk.any());
    }

    @When("an instance or a cast B")
    public void anInstanceOrACastB() throws Exception {
        String text = (String) desk.any();
    }

    @When("a tree or a typed value A")
    public void aTreeOrATypedValueA() throws Exception {
        new ObjectMapper().readTree(desk.json()).get("a").asInt();
    }

    @When("a tree or a typed value B")
    public void aTreeOrATypedValueB() throws Exception {
        new ObjectMapper().readTree(desk.json()).get("a").intValue();
    }

    @When("no more interactions A")
    public void noMoreInteractionsA() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        desk.take(mailer);
    }

    @When("no more interactions B")
    public void noMoreInteractionsB() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        desk.take(mailer);
        verifyNoMoreInteractions(mailer);
    }

    @When("a redirect not followed A")
    public void aRedirectNotFollowedA() throws Exception {
        var request = given();
        request.redirects().follow(false);
        request.get(World.base);
    }

    @When("a redirect not followed B")
    public void aRedirectNotFollowedB() throws Exception {
        var request = given();
        request.redirects().follow(true);
        request.get(World.base);
    }

    @When("a description and a value A")
    public void aDescriptionAndAValueA() throws Exception {
        assertThat(desk.big()).as("%s", "big").isNotEqualTo(2);
    }

    @When("a description and a value B")
    public void aDescriptionAndAValueB() throws Exception {
        assertThat(desk.big()).as("%s", "big").isNotEqualTo(3);
    }

    @When("an address from production A")
    public void anAddressFromProductionA() throws Exception {
        HttpRequest.newBuilder().header("A", desk.text());
    }

    @When("an address from production B")
    public void anAddressFromProductionB() throws Exception {
        HttpRequest.newBuilder().header("A", desk.text().trim());
    }

    @When("a captured argument A")
    public void aCapturedArgumentA() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        mailer.send("a");
        verify(mailer).send(org.mockito.ArgumentMatchers.argThat(to -> to.length() < 2));
    }

    @When("a captured argument B")
    public void aCapturedArgumentB() throws Exception {
        var mailer = mock(Desk.Mailer.class);
        mailer.send("a");
        verify(mailer).send(org.mockito.ArgumentMatchers.argThat(to -> to.length() < 3));
    }

    @When("a header that is expected A")
    public void aHeaderThatIsExpectedA() throws Exception {
        WebTestClient.bindToServer().baseUrl(World.base).build().get().exchange().expectHeader().exists("Content-Type");
    }

    @When("a header that is expected B")
    public void aHeaderThatIsExpectedB() throws Exception {
        WebTestClient.bindToServer().baseUrl(World.base).build().get().exchange().expectHeader().doesNotExist("Age");
    }
}
