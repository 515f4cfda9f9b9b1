package pairs;

import static io.restassured.RestAssured.given;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import desk.Desk;
import io.cucumber.java.en.When;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hamcrest.MatcherAssert;
import org.hamcrest.Matchers;

public class Twins {
    private final World world;
    private final Desk desk;

    public Twins(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    private void refuse() {
        try {
            desk.refuse();
        } catch (IllegalStateException why) {
            world.kept = why;
        }
    }

    private void send(HttpRequest.Builder request) throws Exception {
        HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private void expect(int status) {
        given().get(World.base).then().statusCode(status);
    }

    private void run(String sql) throws Exception {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:")) {
            db.createStatement().execute(sql);
        }
    }

    @When("AssertJ for JUnit A")
    public void assertJForJUnitA() throws Exception {
        assertEquals(1, desk.one());
    }

    @When("AssertJ for JUnit B")
    public void assertJForJUnitB() throws Exception {
        assertThat(desk.one()).as("one").isEqualTo(1);
    }

    @When("Hamcrest for JUnit A")
    public void hamcrestForJUnitA() throws Exception {
        assertEquals(1, desk.one());
    }

    @When("Hamcrest for JUnit B")
    public void hamcrestForJUnitB() throws Exception {
        MatcherAssert.assertThat(desk.one(), Matchers.is(Matchers.equalTo(1)));
    }

    @When("JUnit 4 for TestNG A")
    public void jUnit4ForTestNGA() throws Exception {
        org.junit.Assert.assertEquals("one", 1, desk.one());
    }

    @When("JUnit 4 for TestNG B")
    public void jUnit4ForTestNGB() throws Exception {
        org.testng.Assert.assertEquals(desk.one(), 1);
    }

    @When("a boolean for JUnit A")
    public void aBooleanForJUnitA() throws Exception {
        assertEquals(1, desk.one());
    }

    @When("a boolean for JUnit B")
    public void aBooleanForJUnitB() throws Exception {
        assertTrue(desk.one() == 1, "one");
    }

    @When("a long compared A")
    public void aLongComparedA() throws Exception {
        assertEquals(1L, desk.big());
    }

    @When("a long compared B")
    public void aLongComparedB() throws Exception {
        long big = desk.big();
        if (big != 1) {
            fail("it is " + big);
        }
    }

    @When("a box compared A")
    public void aBoxComparedA() throws Exception {
        assertEquals(1, desk.boxed());
    }

    @When("a box compared B")
    public void aBoxComparedB() throws Exception {
        assertTrue(desk.boxed() == 1);
    }

    @When("a text compared A")
    public void aTextComparedA() throws Exception {
        assertEquals("a", desk.text());
    }

    @When("a text compared B")
    public void aTextComparedB() throws Exception {
        if (!"a".equals(desk.text())) {
            throw new IllegalStateException();
        }
    }

    @When("an enum compared A")
    public void anEnumComparedA() throws Exception {
        assertEquals(Desk.State.OPEN, desk.state());
    }

    @When("an enum compared B")
    public void anEnumComparedB() throws Exception {
        assertTrue(desk.state() == Desk.State.OPEN);
    }

    @When("careful and careless A")
    public void carefulAndCarelessA() throws Exception {
        List<String> names = desk.names();
        assertNotNull(names);
        assertEquals(2, names.size());
    }

    @When("careful and careless B")
    public void carefulAndCarelessB() throws Exception {
        assertEquals(2, desk.names().size());
    }

    @When("a text joined A")
    public void aTextJoinedA() throws Exception {
        desk.take("x" + desk.one() + "y");
    }

    @When("a text joined B")
    public void aTextJoinedB() throws Exception {
        desk.take(new StringBuilder("x").append(desk.one()).append("y").toString());
    }

    @When("a value kept in a map A")
    public void aValueKeptInAMapA() throws Exception {
        Map<String, String> map = new HashMap<>();
        map.put("k", desk.text());
        desk.take(map.get("k"));
    }

    @When("a value kept in a map B")
    public void aValueKeptInAMapB() throws Exception {
        desk.take(desk.text());
    }

    @When("a loop over own data A")
    public void aLoopOverOwnDataA() throws Exception {
        List.of("a", "b").forEach(name -> desk.take(name));
    }

    @When("a loop over own data B")
    public void aLoopOverOwnDataB() throws Exception {
        for (String name : "a,b".split(",")) {
            desk.take(name);
        }
    }

    @When("a log line A")
    public void aLogLineA() throws Exception {
        System.out.println("got " + desk.text());
        org.slf4j.LoggerFactory.getLogger(getClass()).info("done");
    }

    @When("a log line B")
    public void aLogLineB() throws Exception {
        desk.text();
    }

    @When("the same handler A")
    public void theSameHandlerA() throws Exception {
        try {
            desk.refuse();
        } catch (IllegalStateException e) {
            world.kept = e;
        }
        assertNotNull(world.kept);
    }

    @When("the same handler B")
    public void theSameHandlerB() throws Exception {
        refuse();
        assertTrue(world.kept != null);
    }

    @When("the same lambda A")
    public void theSameLambdaA() throws Exception {
        assertThrows(IllegalStateException.class, () -> desk.refuse());
    }

    @When("the same lambda B")
    public void theSameLambdaB() throws Exception {
        Class<IllegalStateException> type = IllegalStateException.class;
        assertThrows(type, () -> desk.refuse());
    }

    @When("a switch on a known enum A")
    public void aSwitchOnAKnownEnumA() throws Exception {
        switch (Desk.State.SHUT) {
            case SHUT -> desk.take(1);
            default -> desk.take(2);
        }
    }

    @When("a switch on a known enum B")
    public void aSwitchOnAKnownEnumB() throws Exception {
        desk.take(1);
    }

    @When("a request built two ways A")
    public void aRequestBuiltTwoWaysA() throws Exception {
        send(HttpRequest.newBuilder(URI.create(World.base)).header("A", "1").header("B", "2"));
    }

    @When("a request built two ways B")
    public void aRequestBuiltTwoWaysB() throws Exception {
        send(HttpRequest.newBuilder().header("B", "2").header("A", "1").GET().uri(URI.create(World.base)));
    }

    @When("REST Assured in a helper A")
    public void rESTAssuredInAHelperA() throws Exception {
        given().get(World.base).then().statusCode(200);
    }

    @When("REST Assured in a helper B")
    public void rESTAssuredInAHelperB() throws Exception {
        expect(100 + 100);
    }

    @When("a resource closed A")
    public void aResourceClosedA() throws Exception {
        try (Connection db = DriverManager.getConnection("jdbc:h2:mem:")) {
            db.createStatement().execute("select 1");
        }
    }

    @When("a resource closed B")
    public void aResourceClosedB() throws Exception {
        run("select " + 1);
    }

    @When("a synchronized block A")
    public void aSynchronizedBlockA() throws Exception {
        synchronized (world.list) {
            desk.take(1);
        }
    }

    @When("a synchronized block B")
    public void aSynchronizedBlockB() throws Exception {
        desk.take(1);
    }

    @When("a text formatted A")
    public void aTextFormattedA() throws Exception {
        desk.take(String.format("x%sy", desk.one()));
    }

    @When("a text formatted B")
    public void aTextFormattedB() throws Exception {
        desk.take("x" + desk.one() + "y");
    }
}
