package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import desk.Desk;
import desk.Rates;
import io.cucumber.java.en.When;

/** What the JVM or a container runs before a class is used. */
public class Initialisers {
    static class Checked {
        static { assertEquals(1, new Desk().one()); }

        static void use() {}
    }

    static class Heir extends Checked {
        static void inherit() {}
    }

    static class Strict {
        static { System.setProperty("desk.strict", "true"); }

        static void use() {}
    }

    static class Token {
        static final String TEXT = new Desk().text().trim();
    }

    public static class Started {
        static { assertEquals("a", new Desk().text()); }

        @When("the initialiser of the steps B") public void step() {}
    }

    public static class Wired {
        public Wired(Desk.Form unused) {}

        @When("a dependency that is not used B") public void step() {}
    }

    private final World world;
    private final Desk desk;

    public Initialisers(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("the initialiser of the steps A")
    @When("the initialiser of a helper A")
    @When("the initialiser of a superclass A")
    @When("the initialiser of a holder A")
    @When("a table that is only loaded A")
    @When("an enum that is only kept A")
    @When("an enum as an argument A")
    @When("a dependency that is not used A")
    public void nothing() {}

    @When("the initialiser of a helper B") public void helper() { Checked.use(); }
    @When("the initialiser of a superclass B") public void superclass() { Heir.inherit(); }
    @When("the initialiser of a holder B") public void holder() { world.kept = Token.TEXT; }
    @When("a table that is only loaded B") public void table() { world.kept = Rates.TABLE; }
    @When("an enum that is only kept B") public void kept() { world.kept = Rates.Grade.A; }
    @When("^an enum as an argument (B)$") public void argument(Rates.Grade grade) { world.kept = grade; }

    @When("an initialiser before or after A") public void after() { desk.take(1); Strict.use(); }
    @When("an initialiser before or after B") public void before() { Strict.use(); desk.take(1); }
}
