package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import io.cucumber.java.en.When;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;

public class Sharing {
    private final World world;
    private final Desk desk;

    public Sharing(World world) {
        this.world = world;
        this.desk = world.desk;
    }

    private Desk.Form form(String day) {
        return new Desk.Form() {
            { date = day; }
        };
    }

    private record Line(String item, int count) {
    }

    private Desk.Mailer mailer() {
        return new Desk.Mailer() {
            @Override public boolean send(String to) {
                return world.number > 1;
            }
        };
    }

    private List<String> listOf(String name) {
        return new ArrayList<>() {
            { add(name); }
        };
    }

    private Object pass(Object any) {
        return any;
    }

    private int number() {
        return world.number;
    }

    private record Holder(World world) {
    }

    private void later(Object any) {
        desk.ask(() -> any);
    }

    private Desk.Form subclass() {
        return new Desk.Form() {
            @Override public String toString() {
                return "" + world.number;
            }
        };
    }

    @When("double braces A")
    public void doubleBracesA() throws Exception {
        desk.take(form("1"));
    }

    @When("double braces B")
    public void doubleBracesB() throws Exception {
        desk.take(form("2"));
    }

    @When("a list changed afterwards A")
    public void aListChangedAfterwardsA() throws Exception {
        desk.take(world.list);
        world.list.add(1);
    }

    @When("a list changed afterwards B")
    public void aListChangedAfterwardsB() throws Exception {
        desk.take(world.list);
        world.list.add(2);
    }

    @When("a list read afterwards A")
    public void aListReadAfterwardsA() throws Exception {
        desk.take(world.list);
    }

    @When("a list read afterwards B")
    public void aListReadAfterwardsB() throws Exception {
        desk.take(world.list);
        assertTrue(world.list.isEmpty());
    }

    @When("one object or two A")
    public void oneObjectOrTwoA() throws Exception {
        World.Pojo pojo = new World.Pojo();
        desk.take(pojo);
        desk.take(pojo);
    }

    @When("one object or two B")
    public void oneObjectOrTwoB() throws Exception {
        desk.take(new World.Pojo());
        desk.take(new World.Pojo());
    }

    @When("what a lambda would read A")
    public void whatALambdaWouldReadA() throws Exception {
        desk.take((IntSupplier) () -> world.number);
        world.number = 1;
    }

    @When("what a lambda would read B")
    public void whatALambdaWouldReadB() throws Exception {
        desk.take((IntSupplier) () -> world.number);
        world.number = 2;
    }

    @When("what a lambda would write A")
    public void whatALambdaWouldWriteA() throws Exception {
        desk.take((Runnable) () -> world.number++);
    }

    @When("what a lambda would write B")
    public void whatALambdaWouldWriteB() throws Exception {
        desk.take((Runnable) () -> world.number++);
        assertEquals(0, world.number);
    }

    @When("an array behind a list A")
    public void anArrayBehindAListA() throws Exception {
        String[] all = {"a"};
        desk.take(Arrays.asList(all));
        all[0] = "b";
    }

    @When("an array behind a list B")
    public void anArrayBehindAListB() throws Exception {
        String[] all = {"a"};
        desk.take(Arrays.asList(all));
        all[0] = "c";
    }

    @When("a static field A")
    public void aStaticFieldA() throws Exception {
        World.global = 1;
        desk.one();
    }

    @When("a static field B")
    public void aStaticFieldB() throws Exception {
        World.global = 2;
        desk.one();
    }

    @When("what a stub would throw A")
    public void whatAStubWouldThrowA() throws Exception {
        desk.take((Runnable) () -> { throw new IllegalStateException(); });
    }

    @When("what a stub would throw B")
    public void whatAStubWouldThrowB() throws Exception {
        desk.take((Runnable) () -> { throw new IllegalArgumentException(); });
    }

    @When("a lambda that can be serialized A")
    public void aLambdaThatCanBeSerializedA() throws Exception {
        desk.take((Runnable) () -> world.number++);
    }

    @When("a lambda that can be serialized B")
    public void aLambdaThatCanBeSerializedB() throws Exception {
        desk.take((Runnable & java.io.Serializable) () -> world.number++);
    }

    @When("a captured value A")
    public void aCapturedValueA() throws Exception {
        int n = 1;
        desk.take((IntSupplier) () -> n);
    }

    @When("a captured value B")
    public void aCapturedValueB() throws Exception {
        int n = 2;
        desk.take((IntSupplier) () -> n);
    }

    @When("captured values swapped A")
    public void capturedValuesSwappedA() throws Exception {
        int a = 1;
        int b = 2;
        desk.take((IntSupplier) () -> a - b);
    }

    @When("captured values swapped B")
    public void capturedValuesSwappedB() throws Exception {
        int a = 1;
        int b = 2;
        desk.take((IntSupplier) () -> b - a);
    }

    @When("a cycle A")
    public void aCycleA() throws Exception {
        World.Pojo pojo = new World.Pojo();
        pojo.next = pojo;
        desk.take(pojo);
    }

    @When("a cycle B")
    public void aCycleB() throws Exception {
        World.Pojo pojo = new World.Pojo();
        pojo.next = new World.Pojo();
        desk.take(pojo);
    }

    @When("a field set afterwards A")
    public void aFieldSetAfterwardsA() throws Exception {
        World.Pojo pojo = new World.Pojo();
        desk.take(pojo);
        pojo.name = "b";
    }

    @When("a field set afterwards B")
    public void aFieldSetAfterwardsB() throws Exception {
        World.Pojo pojo = new World.Pojo();
        desk.take(pojo);
        pojo.name = "c";
    }

    @When("a builder changed afterwards A")
    public void aBuilderChangedAfterwardsA() throws Exception {
        StringBuilder text = new StringBuilder();
        desk.take(text);
        text.append("a");
    }

    @When("a builder changed afterwards B")
    public void aBuilderChangedAfterwardsB() throws Exception {
        StringBuilder text = new StringBuilder();
        desk.take(text);
        text.append("b");
    }

    @When("a view of a map A")
    public void aViewOfAMapA() throws Exception {
        Map<String, Integer> map = new HashMap<>();
        desk.take(map.keySet());
        map.put("a", 1);
    }

    @When("a view of a map B")
    public void aViewOfAMapB() throws Exception {
        Map<String, Integer> map = new HashMap<>();
        desk.take(map.keySet());
        map.put("b", 1);
    }

    @When("an inner list A")
    public void anInnerListA() throws Exception {
        List<Object> inner = new ArrayList<>();
        desk.take(List.of(inner));
        inner.add(1);
    }

    @When("an inner list B")
    public void anInnerListB() throws Exception {
        List<Object> inner = new ArrayList<>();
        desk.take(List.of(inner));
        inner.add(2);
    }

    @When("an iterator moved on A")
    public void anIteratorMovedOnA() throws Exception {
        Iterator<String> at = List.of("a", "b").iterator();
        desk.take(at);
    }

    @When("an iterator moved on B")
    public void anIteratorMovedOnB() throws Exception {
        Iterator<String> at = List.of("a", "b").iterator();
        at.next();
        desk.take(at);
    }

    @When("a thread of its own A")
    public void aThreadOfItsOwnA() throws Exception {
        Thread thread = new Thread(() -> desk.take(1));
        thread.start();
        thread.join();
    }

    @When("a thread of its own B")
    public void aThreadOfItsOwnB() throws Exception {
        Thread thread = new Thread(() -> desk.take(2));
        thread.start();
        thread.join();
    }

    @When("a lock of production A")
    public void aLockOfProductionA() throws Exception {
        synchronized (desk) {
            desk.one();
        }
    }

    @When("a lock of production B")
    public void aLockOfProductionB() throws Exception {
        desk.one();
    }

    @When("the state sent by a lambda A")
    public void theStateSentByALambdaA() throws Exception {
        world.number = 1;
        desk.ask(() -> world);
    }

    @When("the state sent by a lambda B")
    public void theStateSentByALambdaB() throws Exception {
        world.number = 2;
        desk.ask(() -> world);
    }

    @When("the state in an array of a lambda A")
    public void theStateInAnArrayOfALambdaA() throws Exception {
        world.number = 1;
        desk.ask(() -> new Object[] {world});
    }

    @When("the state in an array of a lambda B")
    public void theStateInAnArrayOfALambdaB() throws Exception {
        world.number = 2;
        desk.ask(() -> new Object[] {world});
    }

    @When("the state sent as it is A")
    public void theStateSentAsItIsA() throws Exception {
        world.other = 1;
        desk.take(world);
    }

    @When("the state sent as it is B")
    public void theStateSentAsItIsB() throws Exception {
        world.other = 2;
        desk.take(world);
    }

    @When("a double that reads the state A")
    public void aDoubleThatReadsTheStateA() throws Exception {
        world.number = 1;
        desk.take(mailer());
    }

    @When("a double that reads the state B")
    public void aDoubleThatReadsTheStateB() throws Exception {
        world.number = 2;
        desk.take(mailer());
    }

    @When("a double changed afterwards A")
    public void aDoubleChangedAfterwardsA() throws Exception {
        desk.take(mailer());
        world.number = 1;
    }

    @When("a double changed afterwards B")
    public void aDoubleChangedAfterwardsB() throws Exception {
        desk.take(mailer());
        world.number = 2;
    }

    @When("a lambda in a lambda A")
    public void aLambdaInALambdaA() throws Exception {
        desk.ask(() -> (IntSupplier) () -> 1);
    }

    @When("a lambda in a lambda B")
    public void aLambdaInALambdaB() throws Exception {
        desk.ask(() -> (IntSupplier) () -> 2);
    }

    @When("another method referred to A")
    public void anotherMethodReferredToA() throws Exception {
        desk.ask(desk::one);
    }

    @When("another method referred to B")
    public void anotherMethodReferredToB() throws Exception {
        desk.ask(desk::boxed);
    }

    @When("a lambda kept in a list A")
    public void aLambdaKeptInAListA() throws Exception {
        desk.take(List.<IntSupplier>of(() -> 1));
    }

    @When("a lambda kept in a list B")
    public void aLambdaKeptInAListB() throws Exception {
        desk.take(List.<IntSupplier>of(() -> 2));
    }

    @When("a list made with braces A")
    public void aListMadeWithBracesA() throws Exception {
        desk.take(listOf("a"));
    }

    @When("a list made with braces B")
    public void aListMadeWithBracesB() throws Exception {
        desk.take(listOf("b"));
    }

    @When("bytes changed afterwards A")
    public void bytesChangedAfterwardsA() throws Exception {
        byte[] bytes = {1};
        desk.take(bytes);
        bytes[0] = 2;
    }

    @When("bytes changed afterwards B")
    public void bytesChangedAfterwardsB() throws Exception {
        byte[] bytes = {1};
        desk.take(bytes);
        bytes[0] = 3;
    }

    @When("a form filled in A")
    public void aFormFilledInA() throws Exception {
        Desk.Form form = new Desk.Form();
        form.date = "1";
        desk.take(form);
    }

    @When("a form filled in B")
    public void aFormFilledInB() throws Exception {
        Desk.Form form = new Desk.Form();
        desk.take(form);
        form.date = "1";
    }

    @When("a counter in a thread local A")
    public void aCounterInAThreadLocalA() throws Exception {
        var local = new ThreadLocal<Integer>();
        local.set(1);
        desk.take(local.get());
    }

    @When("a counter in a thread local B")
    public void aCounterInAThreadLocalB() throws Exception {
        var local = new ThreadLocal<Integer>();
        local.set(2);
        desk.take(local.get());
    }

    @When("a record A")
    public void aRecordA() throws Exception {
        desk.take(new Line("a", desk.one()));
    }

    @When("a record B")
    public void aRecordB() throws Exception {
        desk.take(new Line("a", desk.boxed()));
    }

    @When("an entry changed A")
    public void anEntryChangedA() throws Exception {
        Map<String, Integer> map = new HashMap<>(Map.of("a", 0));
        map.replaceAll((key, old) -> 1);
        desk.take(map.get("a"));
    }

    @When("an entry changed B")
    public void anEntryChangedB() throws Exception {
        Map<String, Integer> map = new HashMap<>(Map.of("a", 0));
        map.replaceAll((key, old) -> 2);
        desk.take(map.get("a"));
    }

    @When("the state by a helper for anything A")
    public void theStateByAHelperForAnythingA() throws Exception {
        world.number = 1;
        desk.ask(() -> pass(world));
    }

    @When("the state by a helper for anything B")
    public void theStateByAHelperForAnythingB() throws Exception {
        world.number = 2;
        desk.ask(() -> pass(world));
    }

    @When("the state in a plain field A")
    public void theStateInAPlainFieldA() throws Exception {
        world.number = 1;
        world.kept = world;
        desk.ask(() -> world.kept);
    }

    @When("the state in a plain field B")
    public void theStateInAPlainFieldB() throws Exception {
        world.number = 2;
        world.kept = world;
        desk.ask(() -> world.kept);
    }

    @When("the state as a receiver A")
    public void theStateAsAReceiverA() throws Exception {
        world.number = 1;
        desk.ask(world::hashCode);
    }

    @When("the state as a receiver B")
    public void theStateAsAReceiverB() throws Exception {
        world.number = 2;
        desk.ask(world::hashCode);
    }

    @When("the state kept as any object A")
    public void theStateKeptAsAnyObjectA() throws Exception {
        world.number = 1;
        Object any = world;
        desk.ask(() -> any);
    }

    @When("the state kept as any object B")
    public void theStateKeptAsAnyObjectB() throws Exception {
        world.number = 2;
        Object any = world;
        desk.ask(() -> any);
    }

    @When("a method of the steps referred to A")
    public void aMethodOfTheStepsReferredToA() throws Exception {
        world.number = 1;
        desk.ask(this::number);
    }

    @When("a method of the steps referred to B")
    public void aMethodOfTheStepsReferredToB() throws Exception {
        world.number = 2;
        desk.ask(this::number);
    }

    @When("a list that a lambda would fill A")
    public void aListThatALambdaWouldFillA() throws Exception {
        desk.take((Consumer<Object>) world.list::add);
    }

    @When("a list that a lambda would fill B")
    public void aListThatALambdaWouldFillB() throws Exception {
        desk.take((Consumer<Object>) world.list::add);
        assertTrue(world.list.isEmpty());
    }

    @When("a field that gets another list A")
    public void aFieldThatGetsAnotherListA() throws Exception {
        world.kept = new ArrayList<>();
        desk.ask(() -> world.kept);
        world.kept = List.of(1);
    }

    @When("a field that gets another list B")
    public void aFieldThatGetsAnotherListB() throws Exception {
        world.kept = new ArrayList<>();
        desk.ask(() -> world.kept);
        world.kept = List.of(2);
    }

    @When("a copy or the list itself A")
    public void aCopyOrTheListItselfA() throws Exception {
        desk.take(world.list);
        desk.take(new ArrayList<>(world.list));
    }

    @When("a copy or the list itself B")
    public void aCopyOrTheListItselfB() throws Exception {
        desk.take(world.list);
        desk.take(world.list);
    }

    @When("a list sorted A")
    public void aListSortedA() throws Exception {
        List<String> all = new ArrayList<>(List.of(desk.text(), "b"));
        Collections.sort(all);
        desk.take(all.get(0));
    }

    @When("a list sorted B")
    public void aListSortedB() throws Exception {
        List<String> all = new ArrayList<>(List.of(desk.text(), "b"));
        Collections.sort(all);
        desk.take(all.get(1));
    }

    @When("an array copied A")
    public void anArrayCopiedA() throws Exception {
        Object[] to = new Object[1];
        System.arraycopy(new Object[] {desk.text()}, 0, to, 0, 1);
        desk.take(to[0]);
    }

    @When("an array copied B")
    public void anArrayCopiedB() throws Exception {
        Object[] to = new Object[1];
        System.arraycopy(new Object[] {desk.text()}, 0, to, 0, 1);
        desk.take("a");
    }

    @When("a field set by reflection A")
    public void aFieldSetByReflectionA() throws Exception {
        World.Pojo pojo = new World.Pojo();
        World.Pojo.class.getField("name").set(pojo, desk.text());
        desk.take(pojo.name);
    }

    @When("a field set by reflection B")
    public void aFieldSetByReflectionB() throws Exception {
        World.Pojo pojo = new World.Pojo();
        World.Pojo.class.getField("name").set(pojo, desk.text());
        desk.take("a");
    }

    @When("a grid A")
    public void aGridA() throws Exception {
        int[][] grid = new int[2][2];
        grid[0][1] = 1;
        desk.take(grid);
    }

    @When("a grid B")
    public void aGridB() throws Exception {
        int[][] grid = new int[2][2];
        grid[1][0] = 1;
        desk.take(grid);
    }

    @When("the state given to a helper as any A")
    public void theStateGivenToAHelperAsAnyA() throws Exception {
        world.number = 1;
        later(world);
    }

    @When("the state given to a helper as any B")
    public void theStateGivenToAHelperAsAnyB() throws Exception {
        world.number = 2;
        later(world);
    }

    @When("the state from a helper as any A")
    public void theStateFromAHelperAsAnyA() throws Exception {
        world.number = 1;
        Object any = pass(world);
        desk.ask(() -> any);
    }

    @When("the state from a helper as any B")
    public void theStateFromAHelperAsAnyB() throws Exception {
        world.number = 2;
        Object any = pass(world);
        desk.ask(() -> any);
    }

    @When("the state in a list of a lambda A")
    public void theStateInAListOfALambdaA() throws Exception {
        world.number = 1;
        List<World> all = List.of(world);
        desk.ask(() -> all.get(0));
    }

    @When("the state in a list of a lambda B")
    public void theStateInAListOfALambdaB() throws Exception {
        world.number = 2;
        List<World> all = List.of(world);
        desk.ask(() -> all.get(0));
    }

    @When("the state in a text of a lambda A")
    public void theStateInATextOfALambdaA() throws Exception {
        world.number = 1;
        desk.ask(() -> ("" + world).isEmpty());
    }

    @When("the state in a text of a lambda B")
    public void theStateInATextOfALambdaB() throws Exception {
        world.number = 2;
        desk.ask(() -> ("" + world).isEmpty());
    }

    @When("the state held by a new object A")
    public void theStateHeldByANewObjectA() throws Exception {
        world.number = 1;
        desk.ask(() -> new Holder(world));
    }

    @When("the state held by a new object B")
    public void theStateHeldByANewObjectB() throws Exception {
        world.number = 2;
        desk.ask(() -> new Holder(world));
    }

    @When("a double that a lambda would make A")
    public void aDoubleThatALambdaWouldMakeA() throws Exception {
        world.number = 1;
        desk.ask(() -> mailer());
    }

    @When("a double that a lambda would make B")
    public void aDoubleThatALambdaWouldMakeB() throws Exception {
        world.number = 2;
        desk.ask(() -> mailer());
    }

    @When("two lambdas on one state A")
    public void twoLambdasOnOneStateA() throws Exception {
        desk.ask(() -> world.number);
        world.other = 1;
        desk.ask(() -> world.other);
    }

    @When("two lambdas on one state B")
    public void twoLambdasOnOneStateB() throws Exception {
        desk.ask(() -> world.number);
        world.other = 2;
        desk.ask(() -> world.other);
    }

    @When("a write before or after a call A")
    public void aWriteBeforeOrAfterACallA() throws Exception {
        desk.ask(() -> world.number);
        world.number = 1;
        desk.one();
    }

    @When("a write before or after a call B")
    public void aWriteBeforeOrAfterACallB() throws Exception {
        desk.ask(() -> world.number);
        desk.one();
        world.number = 1;
    }

    @When("a read before or after a call A")
    public void aReadBeforeOrAfterACallA() throws Exception {
        desk.ask(() -> world.number++);
        int n = world.number;
        desk.one();
        desk.take(n);
    }

    @When("a read before or after a call B")
    public void aReadBeforeOrAfterACallB() throws Exception {
        desk.ask(() -> world.number++);
        desk.one();
        desk.take(world.number);
    }

    @When("which of two lists is changed A")
    public void whichOfTwoListsIsChangedA() throws Exception {
        List<Object> other = new ArrayList<>();
        desk.take(List.of(world.list, other));
        other.add(1);
    }

    @When("which of two lists is changed B")
    public void whichOfTwoListsIsChangedB() throws Exception {
        List<Object> other = new ArrayList<>();
        desk.take(List.of(world.list, other));
        world.list.add(1);
    }

    @When("a view made before the list went A")
    public void aViewMadeBeforeTheListWentA() throws Exception {
        Map<String, Integer> map = new HashMap<>();
        Set<String> keys = map.keySet();
        desk.take(map);
        assertTrue(keys.isEmpty());
    }

    @When("a view made before the list went B")
    public void aViewMadeBeforeTheListWentB() throws Exception {
        Map<String, Integer> map = new HashMap<>();
        Set<String> keys = map.keySet();
        desk.take(map);
    }

    @When("an array read after its list went A")
    public void anArrayReadAfterItsListWentA() throws Exception {
        String[] all = {"a"};
        desk.take(Arrays.asList(all));
        desk.take(all[0]);
    }

    @When("an array read after its list went B")
    public void anArrayReadAfterItsListWentB() throws Exception {
        String[] all = {"a"};
        desk.take(Arrays.asList(all));
        desk.take("a");
    }

    @When("a builder read afterwards A")
    public void aBuilderReadAfterwardsA() throws Exception {
        StringBuilder text = new StringBuilder("a");
        desk.take(text);
        desk.take(text.toString());
    }

    @When("a builder read afterwards B")
    public void aBuilderReadAfterwardsB() throws Exception {
        StringBuilder text = new StringBuilder("a");
        desk.take(text);
        desk.take("a");
    }

    @When("a lambda called or handed over A")
    public void aLambdaCalledOrHandedOverA() throws Exception {
        Runnable act = () -> desk.one();
        act.run();
    }

    @When("a lambda called or handed over B")
    public void aLambdaCalledOrHandedOverB() throws Exception {
        Runnable act = () -> desk.one();
        java.util.concurrent.CompletableFuture.runAsync(act).join();
    }

    @When("functions composed A")
    public void functionsComposedA() throws Exception {
        Function<Integer, Integer> twice = n -> 2 * n;
        desk.take(twice.andThen(n -> n + 1).apply(1));
    }

    @When("functions composed B")
    public void functionsComposedB() throws Exception {
        Function<Integer, Integer> twice = n -> 2 * n;
        desk.take(twice.<Integer>compose(n -> n + 1).apply(1));
    }

    @When("the state chosen by a lambda A")
    public void theStateChosenByALambdaA() throws Exception {
        world.number = 1;
        desk.ask(() -> desk.yes() ? world : "a");
    }

    @When("the state chosen by a lambda B")
    public void theStateChosenByALambdaB() throws Exception {
        world.number = 2;
        desk.ask(() -> desk.yes() ? world : "a");
    }

    @When("the state chosen last by a lambda A")
    public void theStateChosenLastByALambdaA() throws Exception {
        world.number = 1;
        desk.ask(() -> !desk.yes() ? "a" : world);
    }

    @When("the state chosen last by a lambda B")
    public void theStateChosenLastByALambdaB() throws Exception {
        world.number = 2;
        desk.ask(() -> !desk.yes() ? "a" : world);
    }

    @When("the state in a variable of a lambda A")
    public void theStateInAVariableOfALambdaA() throws Exception {
        world.number = 1;
        desk.ask(() -> { Object any = world; return any; });
    }

    @When("the state in a variable of a lambda B")
    public void theStateInAVariableOfALambdaB() throws Exception {
        world.number = 2;
        desk.ask(() -> { Object any = world; return any; });
    }

    @When("the state that a lambda would store A")
    public void theStateThatALambdaWouldStoreA() throws Exception {
        world.number = 1;
        desk.ask(() -> world.kept = world);
    }

    @When("the state that a lambda would store B")
    public void theStateThatALambdaWouldStoreB() throws Exception {
        world.number = 2;
        desk.ask(() -> world.kept = world);
    }

    @When("the state that a lambda would add A")
    public void theStateThatALambdaWouldAddA() throws Exception {
        world.number = 1;
        desk.ask(() -> world.list.add(world));
    }

    @When("the state that a lambda would add B")
    public void theStateThatALambdaWouldAddB() throws Exception {
        world.number = 2;
        desk.ask(() -> world.list.add(world));
    }

    @When("the steps themselves sent A")
    public void theStepsThemselvesSentA() throws Exception {
        world.number = 1;
        desk.ask(() -> this);
    }

    @When("the steps themselves sent B")
    public void theStepsThemselvesSentB() throws Exception {
        world.number = 2;
        desk.ask(() -> this);
    }

    @When("the state read two helpers deep A")
    public void theStateReadTwoHelpersDeepA() throws Exception {
        world.number = 1;
        desk.ask(() -> pass(number()));
    }

    @When("the state read two helpers deep B")
    public void theStateReadTwoHelpersDeepB() throws Exception {
        world.number = 2;
        desk.ask(() -> pass(number()));
    }

    @When("a double of a double A")
    public void aDoubleOfADoubleA() throws Exception {
        world.number = 1;
        desk.take(List.of(Optional.of(mailer())));
    }

    @When("a double of a double B")
    public void aDoubleOfADoubleB() throws Exception {
        world.number = 2;
        desk.take(List.of(Optional.of(mailer())));
    }

    @When("a subclass that reads the state A")
    public void aSubclassThatReadsTheStateA() throws Exception {
        world.number = 1;
        desk.take(subclass());
    }

    @When("a subclass that reads the state B")
    public void aSubclassThatReadsTheStateB() throws Exception {
        world.number = 2;
        desk.take(subclass());
    }

    @When("a subclass and a later write A")
    public void aSubclassAndALaterWriteA() throws Exception {
        desk.take(subclass());
        world.number = 1;
    }

    @When("a subclass and a later write B")
    public void aSubclassAndALaterWriteB() throws Exception {
        desk.take(subclass());
        world.number = 2;
    }

    @When("a constructor referred to A")
    public void aConstructorReferredToA() throws Exception {
        world.number = 1;
        Function<World, Holder> make = Holder::new;
        desk.take(make.apply(world));
    }

    @When("a constructor referred to B")
    public void aConstructorReferredToB() throws Exception {
        world.number = 2;
        Function<World, Holder> make = Holder::new;
        desk.take(make.apply(world));
    }

    @When("a list in a map in a list A")
    public void aListInAMapInAListA() throws Exception {
        List<Object> inner = new ArrayList<>();
        desk.take(List.of(Map.of("k", inner)));
        inner.add(1);
    }

    @When("a list in a map in a list B")
    public void aListInAMapInAListB() throws Exception {
        List<Object> inner = new ArrayList<>();
        desk.take(List.of(Map.of("k", inner)));
        inner.add(2);
    }

    @When("a list put into a shared list A")
    public void aListPutIntoASharedListA() throws Exception {
        desk.take(world.list);
        List<Object> inner = new ArrayList<>();
        world.list.add(inner);
        inner.add(1);
    }

    @When("a list put into a shared list B")
    public void aListPutIntoASharedListB() throws Exception {
        desk.take(world.list);
        List<Object> inner = new ArrayList<>();
        world.list.add(inner);
        inner.add(2);
    }

    @When("an object put into a shared object A")
    public void anObjectPutIntoASharedObjectA() throws Exception {
        World.Pojo pojo = new World.Pojo();
        desk.take(pojo);
        World.Pojo next = new World.Pojo();
        pojo.next = next;
        next.name = "1";
    }

    @When("an object put into a shared object B")
    public void anObjectPutIntoASharedObjectB() throws Exception {
        World.Pojo pojo = new World.Pojo();
        desk.take(pojo);
        World.Pojo next = new World.Pojo();
        pojo.next = next;
        next.name = "2";
    }

    @When("a list that holds itself A")
    public void aListThatHoldsItselfA() throws Exception {
        world.list.add(world.list);
        world.list.add(1);
        desk.take(world.list);
    }

    @When("a list that holds itself B")
    public void aListThatHoldsItselfB() throws Exception {
        world.list.add(world.list);
        world.list.add(2);
        desk.take(world.list);
    }

    @When("a static that a lambda would read A")
    public void aStaticThatALambdaWouldReadA() throws Exception {
        desk.ask(() -> World.global);
        World.global = 1;
    }

    @When("a static that a lambda would read B")
    public void aStaticThatALambdaWouldReadB() throws Exception {
        desk.ask(() -> World.global);
        World.global = 2;
    }
}
