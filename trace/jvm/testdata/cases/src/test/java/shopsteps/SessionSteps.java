package shopsteps;

import static org.junit.jupiter.api.Assertions.assertEquals;

import shop.Session;
import io.cucumber.java.en.Then;
import io.cucumber.java.en.When;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;

public class SessionSteps {
    private Session session;

    @When("{word} starts a session") public void start(String user) { session = new Session(user); }

    @When("{word} starts a session that is replicated")
    public void replicated(String user) throws IOException {
        session = new Session(user);
        new ObjectOutputStream(new ByteArrayOutputStream()).writeObject(session);
    }

    @Then("the session is {word}'s") public void owner(String user) { assertEquals(user, session.user()); }
}
