package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import desk.Desk;
import desk.Limits;
import desk.Rates;
import io.cucumber.java.en.When;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/** Initialisers, constants and skips that glue reaches by a roundabout way. */
public class Indirect {
    static class Checked {
        static { assertEquals(1, new Desk().one()); }

        static int one() { return 1; }
    }

    static class Plain {
        static int one() { return 1; }
    }

    static class Later {
        static final int NUMBER = start();

        private static int start() { return new Desk().one(); }
    }

    static class Tuned {
        static { Limits.current = 1; }

        static void use() {}
    }

    static class Base {
        int most() { return Limits.MOST; }
    }

    static class Derived extends Base {}

    static class Letters {
        static boolean isLast(int n) {
            switch (n) {
                case 1, Limits.MOST - 1: return true;
                default: return false;
            }
        }
    }

    private void assume() { org.assertj.core.api.Assumptions.assumeThat(desk.yes()).isTrue(); }

    private final World world;
    private final Desk desk;

    public Indirect(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    @When("an initialiser by a method reference A")
    public void anInitialiserByAMethodReferenceA() { desk.ask(Plain::one); }
    @When("an initialiser by a method reference B")
    public void anInitialiserByAMethodReferenceB() { desk.ask(Checked::one); }

    @When("an initialiser in a lambda that is called A")
    public void anInitialiserInALambdaThatIsCalledA() { IntSupplier one = () -> 1; one.getAsInt(); }
    @When("an initialiser in a lambda that is called B")
    public void anInitialiserInALambdaThatIsCalledB() { IntSupplier one = () -> Checked.one(); one.getAsInt(); }

    @When("an initialiser on the side not taken A")
    public void anInitialiserOnTheSideNotTakenA() { if (!desk.yes()) { Plain.one(); } }
    @When("an initialiser on the side not taken B")
    public void anInitialiserOnTheSideNotTakenB() { if (!desk.yes()) { Checked.one(); } }

    @When("an initialiser with a helper A") public void anInitialiserWithAHelperA() {}
    @When("an initialiser with a helper B") public void anInitialiserWithAHelperB() { world.number = Later.NUMBER; }

    @When("an initialiser that sets production A") public void anInitialiserThatSetsProductionA() { desk.one(); }
    @When("an initialiser that sets production B")
    public void anInitialiserThatSetsProductionB() { Tuned.use(); desk.one(); }

    @When("a class named or loaded A") public void aClassNamedOrLoadedA() { world.kept = Rates.class; }
    @When("a class named or loaded B")
    public void aClassNamedOrLoadedB() throws Exception { world.kept = Class.forName("desk.Rates"); }

    @When("an enum among own data A") public void anEnumAmongOwnDataA() { List.of("A").size(); }
    @When("an enum among own data B") public void anEnumAmongOwnDataB() { List.of(Rates.Grade.A).size(); }

    @When("an inherited method with a constant A") public void anInheritedMethodWithAConstantA() { desk.take(10); }
    @When("an inherited method with a constant B")
    public void anInheritedMethodWithAConstantB() { desk.take(new Derived().most()); }

    @When("a sum as a label A") public void aSumAsALabelA() { desk.take(false); }
    @When("a sum as a label B") public void aSumAsALabelB() { desk.take(Letters.isLast(5)); }

    @When("a constant as a bound A") public void aConstantAsABoundA() { desk.one(); }
    @When("a constant as a bound B")
    public void aConstantAsABoundB() { for (int i = 9; i < Limits.MOST; i++) { desk.one(); } }

    @When("a constant as a size A") public void aConstantAsASizeA() { desk.take(new int[10]); }
    @When("a constant as a size B") public void aConstantAsASizeB() { desk.take(new int[Limits.MOST]); }

    @When("a constant as a key A") public void aConstantAsAKeyA() { desk.take(Map.of("p", 1).get("p")); }
    @When("a constant as a key B") public void aConstantAsAKeyB() { desk.take(Map.of("p", 1).get(Limits.PREFIX)); }

    @When("a constant as a pattern A") public void aConstantAsAPatternA() { "p".matches("p"); desk.one(); }
    @When("a constant as a pattern B") public void aConstantAsAPatternB() { "p".matches(Limits.PREFIX); desk.one(); }

    @When("an assumption of AssertJ under a handler A") public void anAssumptionOfAssertjUnderAHandlerA() { assume(); }
    @When("an assumption of AssertJ under a handler B")
    public void anAssumptionOfAssertjUnderAHandlerB() {
        try { assume(); } catch (RuntimeException e) { throw new AssertionError(e); }
    }

    @When("an array that is printed A") public void anArrayThatIsPrintedA() { desk.numbers(); }
    @When("an array that is printed B") public void anArrayThatIsPrintedB() { System.out.println(desk.numbers()[1]); }

    @When("a length that is logged A") public void aLengthThatIsLoggedA() { desk.text(); }
    @When("a length that is logged B")
    public void aLengthThatIsLoggedB() {
        org.slf4j.LoggerFactory.getLogger(getClass()).info("{}", desk.text().length());
    }

    @When("a number that is printed as one A")
    public void aNumberThatIsPrintedAsOneA() { System.out.printf("%s", desk.anyNumber()); }
    @When("a number that is printed as one B")
    public void aNumberThatIsPrintedAsOneB() { System.out.printf("%d", desk.anyNumber()); }

    @When("a copy in an array A") public void aCopyInAnArrayA() { desk.take(new String[] {"a"}); }
    @When("a copy in an array B") public void aCopyInAnArrayB() { desk.take("a,".split(",")); }

    @When("a copy that a lambda holds A")
    public void aCopyThatALambdaHoldsA() { String text = "a"; desk.ask(() -> text); }
    @When("a copy that a lambda holds B")
    public void aCopyThatALambdaHoldsB() { String text = "ab".substring(0, 1); desk.ask(() -> text); }
}
