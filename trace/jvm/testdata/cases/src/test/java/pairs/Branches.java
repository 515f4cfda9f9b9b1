package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import desk.Desk;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.When;
import org.opentest4j.TestAbortedException;

public class Branches {
    private final World world;
    private final Desk desk;

    public Branches(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    private Scenario scenario;
    @Before public void start(Scenario running) {
        scenario = running;
    }
    private void bump() {
        world.number += world.other;
    }
    private void titleInTry() {
        try {
            desk.take(Scenario.class.getMethod("getName").invoke(scenario));
        } catch (ReflectiveOperationException e) {
            world.kept = e;
        }
    }

    @When("the side not taken A")
    public void theSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            desk.take(1);
        }
    }

    @When("the side not taken B")
    public void theSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            desk.take(2);
        }
    }

    @When("a variable on that side A")
    public void aVariableOnThatSideA() throws Exception {
        int n = 1;
        if (!desk.yes()) {
            desk.take(n);
        }
    }

    @When("a variable on that side B")
    public void aVariableOnThatSideB() throws Exception {
        int n = 2;
        if (!desk.yes()) {
            desk.take(n);
        }
    }

    @When("a field that it would write A")
    public void aFieldThatItWouldWriteA() throws Exception {
        if (!desk.yes()) {
            world.number = 1;
        }
        assertEquals(0, world.number);
    }

    @When("a field that it would write B")
    public void aFieldThatItWouldWriteB() throws Exception {
        if (!desk.yes()) {
            world.number = 1;
        }
        assertEquals(0, world.other);
    }

    @When("a list that it would fill A")
    public void aListThatItWouldFillA() throws Exception {
        if (!desk.yes()) {
            world.list.add(1);
        }
        assertTrue(world.list.isEmpty());
    }

    @When("a list that it would fill B")
    public void aListThatItWouldFillB() throws Exception {
        if (!desk.yes()) {
            world.list.add(1);
        }
    }

    @When("a skip for a failure A")
    public void aSkipForAFailureA() throws Exception {
        if (!desk.yes()) {
            throw new AssertionError();
        }
    }

    @When("a skip for a failure B")
    public void aSkipForAFailureB() throws Exception {
        if (!desk.yes()) {
            throw new TestAbortedException();
        }
    }

    @When("a wider handler A")
    public void aWiderHandlerA() throws Exception {
        try {
            desk.one();
        } catch (IllegalStateException e) {
            world.kept = e;
        }
    }

    @When("a wider handler B")
    public void aWiderHandlerB() throws Exception {
        try {
            desk.one();
        } catch (RuntimeException e) {
            world.kept = e;
        }
    }

    @When("a longer try A")
    public void aLongerTryA() throws Exception {
        try {
            desk.one();
        } catch (RuntimeException e) {
            world.kept = e;
        }
        desk.yes();
    }

    @When("a longer try B")
    public void aLongerTryB() throws Exception {
        try {
            desk.one();
            desk.yes();
        } catch (RuntimeException e) {
            world.kept = e;
        }
    }

    @When("a return in finally A")
    public void aReturnInFinallyA() throws Exception {
        try {
            desk.one();
        } finally {
            world.number++;
        }
    }

    @When("a return in finally B")
    public void aReturnInFinallyB() throws Exception {
        try {
            desk.one();
        } finally {
            if (world.number == 0) {
                return;
            }
        }
    }

    @When("an old value kept A")
    public void anOldValueKeptA() throws Exception {
        world.number = 1;
        if (desk.yes()) {
            world.number = 3;
        }
        desk.take(world.number);
    }

    @When("an old value kept B")
    public void anOldValueKeptB() throws Exception {
        world.number = 2;
        if (desk.yes()) {
            world.number = 3;
        }
        desk.take(world.number);
    }

    @When("every name or the first A")
    public void everyNameOrTheFirstA() throws Exception {
        for (String name : desk.names()) {
            assertNotNull(name);
        }
    }

    @When("every name or the first B")
    public void everyNameOrTheFirstB() throws Exception {
        for (String name : desk.names()) {
            assertNotNull(name);
            break;
        }
    }

    @When("a case not taken A")
    public void aCaseNotTakenA() throws Exception {
        switch (desk.one()) {
            case 2 -> desk.take(1);
            default -> desk.yes();
        }
    }

    @When("a case not taken B")
    public void aCaseNotTakenB() throws Exception {
        switch (desk.one()) {
            case 3 -> desk.take(1);
            default -> desk.yes();
        }
    }

    @When("either of two A")
    public void eitherOfTwoA() throws Exception {
        int one = desk.one();
        assertTrue(one == 1 || one == 2);
    }

    @When("either of two B")
    public void eitherOfTwoB() throws Exception {
        int one = desk.one();
        assertTrue(one == 1 || one == 3);
    }

    @When("a helper that would write A")
    public void aHelperThatWouldWriteA() throws Exception {
        if (!desk.yes()) {
            bump();
        }
        assertEquals(0, world.number);
    }

    @When("a helper that would write B")
    public void aHelperThatWouldWriteB() throws Exception {
        if (!desk.yes()) {
            bump();
        }
    }

    @When("a helper that would read A")
    public void aHelperThatWouldReadA() throws Exception {
        world.other = 1;
        if (!desk.yes()) {
            bump();
        }
    }

    @When("a helper that would read B")
    public void aHelperThatWouldReadB() throws Exception {
        world.other = 2;
        if (!desk.yes()) {
            bump();
        }
    }

    @When("an assumption before the failure A")
    public void anAssumptionBeforeTheFailureA() throws Exception {
        if (!desk.yes()) {
            throw new AssertionError();
        }
    }

    @When("an assumption before the failure B")
    public void anAssumptionBeforeTheFailureB() throws Exception {
        if (!desk.yes()) {
            assumeTrue(false);
            throw new AssertionError();
        }
    }

    @When("a failure turned into a skip A")
    public void aFailureTurnedIntoASkipA() throws Exception {
        try {
            assertTrue(desk.yes());
        } catch (AssertionError e) {
            throw new IllegalStateException(e);
        }
    }

    @When("a failure turned into a skip B")
    public void aFailureTurnedIntoASkipB() throws Exception {
        try {
            assertTrue(desk.yes());
        } catch (AssertionError e) {
            throw new TestAbortedException();
        }
    }

    @When("a cast that may fail quietly A")
    public void aCastThatMayFailQuietlyA() throws Exception {
        Object any = desk.any();
        try {
            String text = (String) any;
        } catch (ClassCastException e) {
            world.number = 1;
        }
    }

    @When("a cast that may fail quietly B")
    public void aCastThatMayFailQuietlyB() throws Exception {
        Object any = desk.any();
        String text = (String) any;
    }

    @When("the title by a method reference A")
    public void theTitleByAMethodReferenceA() throws Exception {
        desk.ask(scenario::getName);
    }

    @When("the title by a method reference B")
    public void theTitleByAMethodReferenceB() throws Exception {
        Scenario running = scenario;
        desk.ask(running::getName);
    }

    @When("the title by a library in a try A")
    public void theTitleByALibraryInATryA() throws Exception {
        titleInTry();
    }

    @When("the title by a library in a try B")
    public void theTitleByALibraryInATryB() throws Exception {
        world.other = 0;
        titleInTry();
    }
}
