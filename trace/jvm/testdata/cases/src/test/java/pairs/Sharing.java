package pairs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import desk.Desk;
import io.cucumber.java.en.When;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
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
}
