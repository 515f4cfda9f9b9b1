package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import desk.Desk;
import desk.Limits;
import io.cucumber.java.Before;
import io.cucumber.java.Scenario;
import io.cucumber.java.en.When;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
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

    private void sendWorld() {
        try {
            desk.take(world);
        } catch (RuntimeException e) {
            world.kept = e;
        }
    }

    private boolean quietly(Runnable act) {
        try {
            act.run();
            return true;
        } catch (AssertionError e) {
            return false;
        }
    }

    private int pick(int low, int high) {
        return desk.yes() ? low : high;
    }

    private static RuntimeException skip() {
        return new TestAbortedException();
    }

    private void sendQuietly(Object any) {
        try {
            desk.take(any);
        } catch (RuntimeException e) {
            return;
        }
    }

    private static class Shape {
        void draw(Desk desk) {
            desk.take(1);
        }
    }

    private static class Square extends Shape {
        @Override void draw(Desk desk) {
            desk.take(2);
        }
    }

    private int orElse(int other) {
        try {
            return desk.one();
        } catch (RuntimeException e) {
            return other;
        }
    }

    private int count(int n) {
        return desk.yes() ? 0 : count(n - 1) + 1;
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

    @When("the state sent in a try A")
    public void theStateSentInATryA() throws Exception {
        world.number = 1;
        sendWorld();
    }

    @When("the state sent in a try B")
    public void theStateSentInATryB() throws Exception {
        world.number = 2;
        sendWorld();
    }

    @When("the other of two values A")
    public void theOtherOfTwoValuesA() throws Exception {
        desk.take(pick(1, 2));
    }

    @When("the other of two values B")
    public void theOtherOfTwoValuesB() throws Exception {
        desk.take(pick(1, 3));
    }

    @When("a boolean turned round A")
    public void aBooleanTurnedRoundA() throws Exception {
        desk.take(desk.one() == 1);
    }

    @When("a boolean turned round B")
    public void aBooleanTurnedRoundB() throws Exception {
        desk.take(desk.one() != 1);
    }

    @When("a check swallowed by a helper A")
    public void aCheckSwallowedByAHelperA() throws Exception {
        quietly(() -> assertTrue(desk.yes()));
    }

    @When("a check swallowed by a helper B")
    public void aCheckSwallowedByAHelperB() throws Exception {
        assertTrue(quietly(() -> assertTrue(desk.yes())));
    }

    @When("how often it tries A")
    public void howOftenItTriesA() throws Exception {
        for (int i = 0; i < 3 && !desk.yes(); i++) {
            desk.one();
        }
    }

    @When("how often it tries B")
    public void howOftenItTriesB() throws Exception {
        for (int i = 0; i < 4 && !desk.yes(); i++) {
            desk.one();
        }
    }

    @When("a variable that it would set A")
    public void aVariableThatItWouldSetA() throws Exception {
        int n = 0;
        int m = 0;
        if (!desk.yes()) {
            n = 1;
            m = 2;
        }
        desk.take(n);
    }

    @When("a variable that it would set B")
    public void aVariableThatItWouldSetB() throws Exception {
        int n = 0;
        int m = 0;
        if (!desk.yes()) {
            n = 1;
            m = 2;
        }
        desk.take(m);
    }

    @When("an early return A")
    public void anEarlyReturnA() throws Exception {
        if (!desk.yes()) {
            return;
        }
        desk.one();
    }

    @When("an early return B")
    public void anEarlyReturnB() throws Exception {
        if (!desk.yes()) {
            world.getClass();
        }
        desk.one();
    }

    @When("a static that it would write A")
    public void aStaticThatItWouldWriteA() throws Exception {
        if (!desk.yes()) {
            World.global = 1;
        }
    }

    @When("a static that it would write B")
    public void aStaticThatItWouldWriteB() throws Exception {
        if (!desk.yes()) {
            Limits.current = 1;
        }
    }

    @When("a lambda that it would hand over A")
    public void aLambdaThatItWouldHandOverA() throws Exception {
        if (!desk.yes()) {
            desk.take((IntSupplier) () -> world.number);
        }
        world.number = 1;
    }

    @When("a lambda that it would hand over B")
    public void aLambdaThatItWouldHandOverB() throws Exception {
        if (!desk.yes()) {
            desk.take((IntSupplier) () -> world.number);
        }
        world.number = 2;
    }

    @When("a handler before another A")
    public void aHandlerBeforeAnotherA() throws Exception {
        try {
            desk.one();
        } catch (IllegalStateException e) {
            throw e;
        } catch (RuntimeException e) {
            world.kept = e;
        }
    }

    @When("a handler before another B")
    public void aHandlerBeforeAnotherB() throws Exception {
        try {
            desk.one();
        } catch (IllegalArgumentException e) {
            throw e;
        } catch (RuntimeException e) {
            world.kept = e;
        }
    }

    @When("the message that is expected A")
    public void theMessageThatIsExpectedA() throws Exception {
        try {
            desk.refuse();
            fail();
        } catch (IllegalStateException e) {
            assertEquals("no", e.getMessage());
        }
    }

    @When("the message that is expected B")
    public void theMessageThatIsExpectedB() throws Exception {
        try {
            desk.refuse();
            fail();
        } catch (IllegalStateException e) {
            assertNotNull(e.getMessage());
        }
    }

    @When("an exception that need not come A")
    public void anExceptionThatNeedNotComeA() throws Exception {
        try {
            desk.refuse();
            fail();
        } catch (IllegalStateException e) {
            world.number = 1;
        }
    }

    @When("an exception that need not come B")
    public void anExceptionThatNeedNotComeB() throws Exception {
        try {
            desk.refuse();
        } catch (IllegalStateException e) {
            world.number = 1;
        }
    }

    @When("a constant in a branch A")
    public void aConstantInABranchA() throws Exception {
        if (!desk.yes()) {
            desk.take(Limits.MOST);
        }
    }

    @When("a constant in a branch B")
    public void aConstantInABranchB() throws Exception {
        if (!desk.yes()) {
            desk.take(10);
        }
    }

    @When("a text among cases A")
    public void aTextAmongCasesA() throws Exception {
        switch (desk.text()) {
            case "Aa" -> desk.one();
            default -> desk.yes();
        }
    }

    @When("a text among cases B")
    public void aTextAmongCasesB() throws Exception {
        switch (desk.text()) {
            case "BB" -> desk.one();
            default -> desk.yes();
        }
    }

    @When("a value below a choice A")
    public void aValueBelowAChoiceA() throws Exception {
        desk.take(1 + (desk.yes() ? 2 : 3));
    }

    @When("a value below a choice B")
    public void aValueBelowAChoiceB() throws Exception {
        desk.take(2 + (desk.yes() ? 2 : 3));
    }

    @When("a field for a choice A")
    public void aFieldForAChoiceA() throws Exception {
        world.number = desk.yes() ? 2 : 3;
        desk.take(world.number);
    }

    @When("a field for a choice B")
    public void aFieldForAChoiceB() throws Exception {
        world.other = desk.yes() ? 2 : 3;
        desk.take(world.number);
    }

    @When("a choice among arguments A")
    public void aChoiceAmongArgumentsA() throws Exception {
        desk.take(new Object[] {"a", desk.yes() ? 2 : 3});
    }

    @When("a choice among arguments B")
    public void aChoiceAmongArgumentsB() throws Exception {
        desk.take(new Object[] {"b", desk.yes() ? 2 : 3});
    }

    @When("a choice of two lists A")
    public void aChoiceOfTwoListsA() throws Exception {
        List<Object> other = new ArrayList<>();
        (desk.yes() ? world.list : other).add(1);
        assertTrue(other.isEmpty());
    }

    @When("a choice of two lists B")
    public void aChoiceOfTwoListsB() throws Exception {
        List<Object> other = new ArrayList<>();
        (desk.yes() ? world.list : other).add(1);
    }

    @When("a choice of two objects A")
    public void aChoiceOfTwoObjectsA() throws Exception {
        World.Pojo a = new World.Pojo();
        World.Pojo b = new World.Pojo();
        (desk.yes() ? a : b).name = "x";
        assertEquals("a", b.name);
    }

    @When("a choice of two objects B")
    public void aChoiceOfTwoObjectsB() throws Exception {
        World.Pojo a = new World.Pojo();
        World.Pojo b = new World.Pojo();
        (desk.yes() ? a : b).name = "x";
    }

    @When("a stored exception thrown A")
    public void aStoredExceptionThrownA() throws Exception {
        if (!desk.yes()) {
            throw new IllegalStateException();
        }
    }

    @When("a stored exception thrown B")
    public void aStoredExceptionThrownB() throws Exception {
        RuntimeException skip = skip();
        if (!desk.yes()) {
            throw skip;
        }
    }

    @When("a skip that is thrown again A")
    public void aSkipThatIsThrownAgainA() throws Exception {
        try {
            desk.one();
        } catch (IllegalStateException e) {
            throw e;
        }
    }

    @When("a skip that is thrown again B")
    public void aSkipThatIsThrownAgainB() throws Exception {
        try {
            desk.one();
        } catch (RuntimeException e) {
            e = new TestAbortedException();
            throw e;
        }
    }

    @When("a failure caught further out A")
    public void aFailureCaughtFurtherOutA() throws Exception {
        try {
            try {
                desk.one();
            } finally {
                world.number++;
            }
        } catch (RuntimeException e) {
            world.kept = e;
        }
    }

    @When("a failure caught further out B")
    public void aFailureCaughtFurtherOutB() throws Exception {
        try {
            desk.one();
        } finally {
            world.number++;
        }
    }

    @When("an assumption in finally A")
    public void anAssumptionInFinallyA() throws Exception {
        try {
            desk.one();
            world.number = 1;
        } finally {
            assertTrue(world.number == 1);
        }
    }

    @When("an assumption in finally B")
    public void anAssumptionInFinallyB() throws Exception {
        try {
            desk.one();
            world.number = 1;
        } finally {
            assumeTrue(world.number == 1);
        }
    }

    @When("a loop that is left or goes on A")
    public void aLoopThatIsLeftOrGoesOnA() throws Exception {
        for (int i = 0; i < 2; i++) {
            if (!desk.yes()) {
                break;
            }
        }
    }

    @When("a loop that is left or goes on B")
    public void aLoopThatIsLeftOrGoesOnB() throws Exception {
        for (int i = 0; i < 2; i++) {
            if (!desk.yes()) {
                continue;
            }
        }
    }

    @When("a division that may fail quietly A")
    public void aDivisionThatMayFailQuietlyA() throws Exception {
        int one = desk.one();
        try {
            world.number = 1 / one;
        } catch (ArithmeticException e) {
            world.number = 0;
        }
    }

    @When("a division that may fail quietly B")
    public void aDivisionThatMayFailQuietlyB() throws Exception {
        int one = desk.one();
        world.number = 1 / one;
    }

    @When("a log line that calls production A")
    public void aLogLineThatCallsProductionA() throws Exception {
        System.out.println(new Object() { @Override public String toString() { return desk.text(); } });
    }

    @When("a log line that calls production B")
    public void aLogLineThatCallsProductionB() throws Exception {
        System.out.println("a");
    }

    @When("the state as any in a try A")
    public void theStateAsAnyInATryA() throws Exception {
        world.number = 1;
        sendQuietly(world);
    }

    @When("the state as any in a try B")
    public void theStateAsAnyInATryB() throws Exception {
        world.number = 2;
        sendQuietly(world);
    }

    @When("the state in a variable of a try A")
    public void theStateInAVariableOfATryA() throws Exception {
        world.number = 1;
        Object any = world.other == 0 ? world : "a";
        try {
            desk.take(any);
        } catch (RuntimeException e) {
            return;
        }
    }

    @When("the state in a variable of a try B")
    public void theStateInAVariableOfATryB() throws Exception {
        world.number = 2;
        Object any = world.other == 0 ? world : "a";
        try {
            desk.take(any);
        } catch (RuntimeException e) {
            return;
        }
    }

    @When("a write that a throw would skip A")
    public void aWriteThatAThrowWouldSkipA() throws Exception {
        world.number = 1;
        try {
            desk.one();
            world.number = 3;
        } catch (RuntimeException e) {
            return;
        }
        desk.take(world.number);
    }

    @When("a write that a throw would skip B")
    public void aWriteThatAThrowWouldSkipB() throws Exception {
        world.number = 2;
        try {
            desk.one();
            world.number = 3;
        } catch (RuntimeException e) {
            return;
        }
        desk.take(world.number);
    }

    @When("a variable that a throw would keep A")
    public void aVariableThatAThrowWouldKeepA() throws Exception {
        int n = 1;
        try {
            n = desk.one();
        } catch (RuntimeException e) {
            world.kept = e;
        }
        desk.take(n);
    }

    @When("a variable that a throw would keep B")
    public void aVariableThatAThrowWouldKeepB() throws Exception {
        int n = 2;
        try {
            n = desk.one();
        } catch (RuntimeException e) {
            world.kept = e;
        }
        desk.take(n);
    }

    @When("a long that a branch would keep A")
    public void aLongThatABranchWouldKeepA() throws Exception {
        long n = 1;
        if (desk.yes()) {
            n = 5;
        }
        desk.take(n + 1);
    }

    @When("a long that a branch would keep B")
    public void aLongThatABranchWouldKeepB() throws Exception {
        long n = 2;
        if (desk.yes()) {
            n = 5;
        }
        desk.take(n + 1);
    }

    @When("two decisions on one field A")
    public void twoDecisionsOnOneFieldA() throws Exception {
        if (!desk.yes()) {
            world.number = 1;
        }
        if (!desk.yes()) {
            world.number = 2;
        }
        desk.take(world.number);
    }

    @When("two decisions on one field B")
    public void twoDecisionsOnOneFieldB() throws Exception {
        if (!desk.yes()) {
            world.number = 1;
        }
        int first = world.number;
        if (!desk.yes()) {
            world.number = 2;
        }
        desk.take(first);
    }

    @When("a condition checked or decided A")
    public void aConditionCheckedOrDecidedA() throws Exception {
        boolean yes = desk.yes();
        assertTrue(yes);
        if (yes) {
            desk.one();
        }
    }

    @When("a condition checked or decided B")
    public void aConditionCheckedOrDecidedB() throws Exception {
        boolean yes = desk.yes();
        if (yes) {
            desk.one();
        }
    }

    @When("a failure in one of three cases A")
    public void aFailureInOneOfThreeCasesA() throws Exception {
        switch (desk.one()) {
            case 1 -> desk.yes();
            case 2 -> fail();
            default -> desk.one();
        }
    }

    @When("a failure in one of three cases B")
    public void aFailureInOneOfThreeCasesB() throws Exception {
        switch (desk.one()) {
            case 1 -> desk.yes();
            case 2 -> desk.one();
            default -> fail();
        }
    }

    @When("an overriding helper A")
    public void anOverridingHelperA() throws Exception {
        Shape shape = new Shape();
        if (!desk.yes()) {
            shape.draw(desk);
        }
    }

    @When("an overriding helper B")
    public void anOverridingHelperB() throws Exception {
        Shape shape = new Square();
        if (!desk.yes()) {
            shape.draw(desk);
        }
    }

    @When("a failure of a lambda that is caught A")
    public void aFailureOfALambdaThatIsCaughtA() throws Exception {
        quietly(() -> { if (!desk.yes()) { throw new AssertionError(); } });
    }

    @When("a failure of a lambda that is caught B")
    public void aFailureOfALambdaThatIsCaughtB() throws Exception {
        quietly(() -> { if (!desk.yes()) { throw new IllegalStateException(); } });
    }

    @When("a branch in a loop over own data A")
    public void aBranchInALoopOverOwnDataA() throws Exception {
        List.of(1, 2).forEach(n -> { if (!desk.yes()) { desk.take(n); } });
    }

    @When("a branch in a loop over own data B")
    public void aBranchInALoopOverOwnDataB() throws Exception {
        List.of(1, 3).forEach(n -> { if (!desk.yes()) { desk.take(n); } });
    }

    @When("a null that is tolerated A")
    public void aNullThatIsToleratedA() throws Exception {
        String text = desk.text();
        if (text != null) {
            assertEquals(1, text.length());
        }
    }

    @When("a null that is tolerated B")
    public void aNullThatIsToleratedB() throws Exception {
        assertEquals(1, desk.text().length());
    }

    @When("a type that is tolerated A")
    public void aTypeThatIsToleratedA() throws Exception {
        if (desk.any() instanceof String text) {
            desk.take(text);
        }
    }

    @When("a type that is tolerated B")
    public void aTypeThatIsToleratedB() throws Exception {
        desk.take((String) desk.any());
    }

    @When("a resource that is closed A")
    public void aResourceThatIsClosedA() throws Exception {
        try (var text = new java.io.StringReader("a")) {
            desk.take(text);
        }
    }

    @When("a resource that is closed B")
    public void aResourceThatIsClosedB() throws Exception {
        desk.take(new java.io.StringReader("a"));
    }

    @When("the state chosen in a try A")
    public void theStateChosenInATryA() throws Exception {
        world.number = 1;
        try {
            desk.take(world.other == 0 ? world : "a");
        } catch (RuntimeException e) {
            return;
        }
    }

    @When("the state chosen in a try B")
    public void theStateChosenInATryB() throws Exception {
        world.number = 2;
        try {
            desk.take(world.other == 0 ? world : "a");
        } catch (RuntimeException e) {
            return;
        }
    }

    @When("the state set in a branch as any A")
    public void theStateSetInABranchAsAnyA() throws Exception {
        world.number = 1;
        Object any = null;
        if (world.other == 0) {
            any = world;
        }
        try {
            desk.take(any);
        } catch (RuntimeException e) {
            return;
        }
    }

    @When("the state set in a branch as any B")
    public void theStateSetInABranchAsAnyB() throws Exception {
        world.number = 2;
        Object any = null;
        if (world.other == 0) {
            any = world;
        }
        try {
            desk.take(any);
        } catch (RuntimeException e) {
            return;
        }
    }

    @When("the state that a handler would send A")
    public void theStateThatAHandlerWouldSendA() throws Exception {
        world.number = 1;
        try {
            desk.one();
        } catch (RuntimeException e) {
            desk.take(world);
        }
    }

    @When("the state that a handler would send B")
    public void theStateThatAHandlerWouldSendB() throws Exception {
        world.number = 2;
        try {
            desk.one();
        } catch (RuntimeException e) {
            desk.take(world);
        }
    }

    @When("a list that a handler would send A")
    public void aListThatAHandlerWouldSendA() throws Exception {
        world.list.add(1);
        try {
            desk.one();
        } catch (RuntimeException e) {
            desk.take(world.list);
        }
    }

    @When("a list that a handler would send B")
    public void aListThatAHandlerWouldSendB() throws Exception {
        world.list.add(2);
        try {
            desk.one();
        } catch (RuntimeException e) {
            desk.take(world.list);
        }
    }

    @When("a lambda that a handler would run A")
    public void aLambdaThatAHandlerWouldRunA() throws Exception {
        int n = 1;
        Runnable retry = () -> desk.take(n);
        try {
            desk.one();
        } catch (RuntimeException e) {
            retry.run();
        }
    }

    @When("a lambda that a handler would run B")
    public void aLambdaThatAHandlerWouldRunB() throws Exception {
        int n = 2;
        Runnable retry = () -> desk.take(n);
        try {
            desk.one();
        } catch (RuntimeException e) {
            retry.run();
        }
    }

    @When("a value that a handler would return A")
    public void aValueThatAHandlerWouldReturnA() throws Exception {
        desk.take(orElse(1));
    }

    @When("a value that a handler would return B")
    public void aValueThatAHandlerWouldReturnB() throws Exception {
        desk.take(orElse(2));
    }

    @When("a finally on the side not taken A")
    public void aFinallyOnTheSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            try {
                desk.one();
            } finally {
                desk.take(1);
            }
        }
    }

    @When("a finally on the side not taken B")
    public void aFinallyOnTheSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            try {
                desk.one();
            } finally {
                desk.take(2);
            }
        }
    }

    @When("a step of a counter A")
    public void aStepOfACounterA() throws Exception {
        int n = 0;
        while (n < desk.one()) {
            n += 1;
        }
    }

    @When("a step of a counter B")
    public void aStepOfACounterB() throws Exception {
        int n = 0;
        while (n < desk.one()) {
            n += 2;
        }
    }

    @When("a double on the side not taken A")
    public void aDoubleOnTheSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            desk.take(0.0);
        }
    }

    @When("a double on the side not taken B")
    public void aDoubleOnTheSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            desk.take(-0.0);
        }
    }

    @When("a type on the side not taken A")
    public void aTypeOnTheSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            desk.take(1000000);
        }
    }

    @When("a type on the side not taken B")
    public void aTypeOnTheSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            desk.take(1000000f);
        }
    }

    @When("a text on the side not taken A")
    public void aTextOnTheSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            desk.take("1" + desk.one());
        }
    }

    @When("a text on the side not taken B")
    public void aTextOnTheSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            desk.take("2" + desk.one());
        }
    }

    @When("a cast on the side not taken A")
    public void aCastOnTheSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            desk.take((String) desk.any());
        }
    }

    @When("a cast on the side not taken B")
    public void aCastOnTheSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            desk.take((Integer) desk.any());
        }
    }

    @When("a recursion A")
    public void aRecursionA() throws Exception {
        desk.take(count(1));
    }

    @When("a recursion B")
    public void aRecursionB() throws Exception {
        desk.take(count(2));
    }

    @When("a failure on the side of a side A")
    public void aFailureOnTheSideOfASideA() throws Exception {
        if (!desk.yes()) {
            if (desk.one() == 1) {
                fail();
            }
        }
    }

    @When("a failure on the side of a side B")
    public void aFailureOnTheSideOfASideB() throws Exception {
        if (!desk.yes()) {
            if (desk.one() == 2) {
                fail();
            }
        }
    }

    @When("a lock on the side not taken A")
    public void aLockOnTheSideNotTakenA() throws Exception {
        if (!desk.yes()) {
            synchronized (desk) {
                desk.one();
            }
        }
    }

    @When("a lock on the side not taken B")
    public void aLockOnTheSideNotTakenB() throws Exception {
        if (!desk.yes()) {
            synchronized (Limits.class) {
                desk.one();
            }
        }
    }
}
