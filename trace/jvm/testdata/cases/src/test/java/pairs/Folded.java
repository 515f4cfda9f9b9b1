package pairs;

import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import desk.Limits;
import io.cucumber.java.en.When;

/** Constants of production, wherever the compiler may fold them. */
public class Folded {
    interface Names {
        int TWICE = 2 * Limits.MOST;
    }

    static class Kinds {
        static boolean isPrefix(String text) {
            return switch (text) {
                case Limits.PREFIX -> true;
                default -> false;
            };
        }
    }

    static class Sized {
        final int size = Limits.MOST;
    }

    private final World world;
    private final Desk desk;

    public Folded(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("a constant of a constant A") public void aConstantOfAConstantA() { desk.take(20); }
    @When("a constant of a constant B") public void aConstantOfAConstantB() { desk.take(Names.TWICE); }

    @When("a text as a label A") public void aTextAsALabelA() { desk.take(false); }
    @When("a text as a label B") public void aTextAsALabelB() { desk.take(Kinds.isPrefix("q")); }

    @When("a constant in a field A") public void aConstantInAFieldA() { desk.take(10); }
    @When("a constant in a field B") public void aConstantInAFieldB() { desk.take(new Sized().size); }

    @When("a flag in a choice A") public void aFlagInAChoiceA() { desk.take("lax"); }
    @When("a flag in a choice B") public void aFlagInAChoiceB() { desk.take(Limits.STRICT ? "strict" : "lax"); }

    @When("a flag in a lambda A") public void aFlagInALambdaA() { desk.ask(() -> 1); }
    @When("a flag in a lambda B") public void aFlagInALambdaB() { desk.ask(() -> Limits.STRICT ? desk.one() : 1); }

    @When("constants compared A") public void constantsComparedA() { desk.one(); }
    @When("constants compared B") public void constantsComparedB() { assertTrue(Limits.MOST > 5); desk.one(); }
}
