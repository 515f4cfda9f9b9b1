package pairs;

import static org.junit.jupiter.api.Assertions.assertNotNull;

import desk.Desk;
import desk.Limits;
import desk.Rates;
import io.cucumber.java.en.When;

/** Static fields, and what fills them. */
public class Holders {
    static class Parsed {
        static final int NUMBER = Integer.parseInt(Limits.MOST + "0");
    }

    static class Found {
        static final Object ANSWER = new Desk().any();
    }

    interface Keys {
        String FIRST = new Desk().names().get(0);
    }

    enum Role {
        CLERK;

        Role() { new Desk().open("clerk"); }
    }

    static class Outer {
        static final Object INNER = Found.ANSWER;
    }

    static class Built {
        static { new Desk().one(); }
    }

    private final World world;
    private final Desk desk;

    public Holders(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("a constant parsed by a holder A") public void aConstantParsedByAHolderA() {}
    @When("a constant parsed by a holder B") public void aConstantParsedByAHolderB() { world.number = Parsed.NUMBER; }

    @When("a holder that is null A") public void aHolderThatIsNullA() { world.kept = Found.ANSWER; desk.one(); }
    @When("a holder that is null B") public void aHolderThatIsNullB() { assertNotNull(Found.ANSWER); desk.one(); }

    @When("the initialiser of an interface A") public void theInitialiserOfAnInterfaceA() {}
    @When("the initialiser of an interface B") public void theInitialiserOfAnInterfaceB() { world.kept = Keys.FIRST; }

    @When("the constructor of an enum A") public void theConstructorOfAnEnumA() {}
    @When("the constructor of an enum B") public void theConstructorOfAnEnumB() { world.kept = Role.CLERK; }

    @When("a holder of a holder A") public void aHolderOfAHolderA() {}
    @When("a holder of a holder B") public void aHolderOfAHolderB() { world.kept = Outer.INNER; }

    @When("an object that is only made A") public void anObjectThatIsOnlyMadeA() {}
    @When("an object that is only made B") public void anObjectThatIsOnlyMadeB() { new Built(); }

    @When("a static that is only read A") public void aStaticThatIsOnlyReadA() {}
    @When("a static that is only read B") public void aStaticThatIsOnlyReadB() { world.number = Rates.usual; }

    @When("an initialiser that may fail quietly A")
    public void anInitialiserThatMayFailQuietlyA() { try { world.kept = Rates.TABLE; } catch (Error e) { return; } }
    @When("an initialiser that may fail quietly B")
    public void anInitialiserThatMayFailQuietlyB() { world.kept = Rates.TABLE; }
}
